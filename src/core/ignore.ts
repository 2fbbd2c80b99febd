import { pathMatcher } from '../lib/globs.js'
import type { CommonConfig } from './config.js'
import type { Finding } from './finding.js'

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
