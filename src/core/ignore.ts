import { uniq } from 'es-toolkit'
import { pathMatcher } from '../lib/globs.js'
import { parseDocument } from '../lib/markdown/document.js'
import { valueOf } from '../lib/reading.js'
import type { CommonConfig } from './config.js'
import type { Finding } from './finding.js'
import type { FileTree } from './workspace.js'

type Subject = Pick<Finding, 'id' | 'rule' | 'path'>

/** Matches findings against one entry of the configuration's `ignore` list. */
export function ignoreMatcher(entry: CommonConfig['ignore'][number]): (finding: Subject) => boolean {
  const pattern = typeof entry === 'string' ? entry : entry.path
  const isPath = pathMatcher(pattern === undefined ? [] : [pattern])
  const hasPath = ({ path }: Subject): boolean => path !== undefined && isPath(path)
  if (typeof entry === 'string') return (finding) => entry === finding.id || entry === finding.rule || hasPath(finding)
  return (finding) =>
    (entry.id ?? finding.id) === finding.id &&
    (entry.rule ?? finding.rule) === finding.rule &&
    (pattern === undefined || hasPath(finding))
}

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

/** Matches findings against the ignore comments in these files. */
export function commentMatcher(paths: readonly string[], tree: FileTree): (finding: Subject) => boolean {
  const texts = tree.readAll(uniq(paths).filter((path) => tree.hasFile(path)))
  const comments = new Map([...texts].map(([path, text]) => [path, ignoredNames(path, valueOf(text) ?? '')]))
  return ({ id, rule, path = '' }) =>
    (comments.get(path) ?? []).some((names) => names.length === 0 || names.includes(rule) || names.includes(id))
}
