import picomatch from 'picomatch'
import { isInside } from './paths.js'

/** Matches paths against the configuration's patterns. A folder stands for all that is in it. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const isMatch = picomatch(
    patterns.filter((pattern) => pattern !== '').flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, windows: false },
  )
  return (path) => patterns.some((pattern) => path === pattern || isInside(path, pattern)) || isMatch(path)
}
