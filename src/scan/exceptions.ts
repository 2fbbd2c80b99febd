import type { Finding } from '../core/finding.js'
import { commentMatcher, ignoreMatcher } from '../core/ignore.js'
import type { FileTree } from '../core/workspace.js'
import type { Config, Report } from '../features/index.js'

/** Applies rule settings, the `ignore` list and the comments in `tree`, which for a pull request is its base. */
export function applyExceptions(
  all: readonly Finding[],
  { rules, ignore }: Config,
  tree: FileTree,
): Pick<Report, 'findings' | 'ignored'> {
  const matchers = ignore.map(ignoreMatcher)
  const isCommentedOut = commentMatcher(
    all.flatMap(({ path }) => path ?? []),
    tree,
  )
  const exceptionFor = (finding: Finding): string | undefined => {
    if (matchers.some((matches) => matches(finding))) return 'the configuration'
    return isCommentedOut(finding) ? 'a comment in the document' : undefined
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
