import { picomatch } from './on-demand.js'
import { isInside } from './paths.js'

/** Matches paths against the configuration's patterns. A folder stands for all that is in it. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const isMatch = picomatch()(
    patterns.filter((pattern) => pattern !== '').flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, windows: false },
  )
  return (path) => patterns.some((pattern) => path === pattern || isInside(path, pattern)) || isMatch(path)
}

/** The paths that one pattern from a document matches. It can run long: call it through `mapInTime`. */
export function matchingPaths(pattern: string, paths: readonly string[]): string[] {
  const glob = pattern.replace(/^\.?\/+|\/+$/g, '')
  // Compiling a glob is slow, and most can be ruled out by how they start, or by a plain word that they ask for.
  const start = /^[^*?[{(!+@\\]*/.exec(glob)?.[0] ?? ''
  const folder = start.replace(/\/$/, '')
  const words = /[[{(!\\"]/.test(glob) ? [] : (glob.match(/[\w-]+/g) ?? [])
  const candidates = paths.filter((path) => path.startsWith(folder) && words.every((word) => path.includes(word)))
  if (glob === '' || candidates.length === 0) return []
  const isNamed = (path: string): boolean => path === glob || isInside(path, glob)
  if (start === glob) return candidates.filter(isNamed)
  // `src/*` means the files of one folder. A name, or anything before a final slash, may be a folder.
  const mayBeFolder = pattern.endsWith('/') || !/\*[^/]*$/.test(glob)
  // Brackets that open no extended glob are part of a name, as in `app/(admin)/**`.
  const escaped = glob.replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, '\\($1\\)')
  const isMatch = picomatch()(mayBeFolder ? [escaped, `${escaped}/**`] : escaped, { dot: true, windows: false })
  return candidates.filter((path) => isNamed(path) || isMatch(path))
}
