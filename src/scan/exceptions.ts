import { uniq } from 'es-toolkit'
import type { Finding } from '../core/finding.js'
import { ignoreMatcher } from '../core/ignore.js'
import type { FileTree } from '../core/workspace.js'
import type { Config, Report } from '../features/index.js'
import { parseDocument } from '../lib/markdown/document.js'
import { valueOf } from '../lib/reading.js'

const KEYWORD = 'decay-radar-ignore'
// As a Markdown, reStructuredText or AsciiDoc comment. A reason may follow a spaced dash or a colon.
const IGNORE_COMMENT = new RegExp(`(?:<!--|^\\.\\.|^//)[ \\t]*${KEYWORD}\\b:?([^\\n>]*)`, 'gim')

function ignoredNames(path: string, text: string): string[][] {
  if (!text.toLowerCase().includes(KEYWORD)) return []
  const { lines, blocks } = parseDocument(path, text)
  const prose = [...lines]
  for (const { kind, line, endLine } of blocks) if (kind === 'code') prose.fill('', line - 1, endLine)
  const comments = prose
    .join('\n')
    .replace(/`[^`\n]*`/g, '')
    .matchAll(IGNORE_COMMENT)
  return Array.from(comments, ([, rest = '']) => rest.split(/:|\s[-–—]|--/)[0]?.match(/[^\s,]+/g) ?? [])
}

/** Applies rule settings, the `ignore` list and the comments in `tree`, which for a pull request is its base. */
export function applyExceptions(
  all: readonly Finding[],
  { rules, ignore }: Config,
  tree: FileTree,
): Pick<Report, 'findings' | 'ignored'> {
  const matchers = ignore.map(ignoreMatcher)
  const texts = tree.readAll(uniq(all.flatMap(({ path }) => (path !== undefined && tree.hasFile(path) ? path : []))))
  const comments = new Map([...texts].map(([path, text]) => [path, ignoredNames(path, valueOf(text) ?? '')]))
  const exceptionFor = (finding: Finding): string | undefined => {
    if (matchers.some((matches) => matches(finding))) return 'the configuration'
    const covers = (names: string[]): boolean =>
      names.length === 0 || names.includes(finding.rule) || names.includes(finding.id)
    return comments.get(finding.path ?? '')?.some(covers) ? 'a comment in the document' : undefined
  }

  const findings: Finding[] = []
  const ignored: NonNullable<Report['ignored']> = []
  for (const finding of all) {
    const severity = rules[finding.rule] ?? finding.severity
    if (severity === 'off') continue
    const by = exceptionFor(finding)
    if (by === undefined) findings.push({ ...finding, severity })
    else ignored.push({ id: finding.id, rule: finding.rule, path: finding.path, by })
  }
  return ignored.length === 0 ? { findings } : { findings, ignored }
}
