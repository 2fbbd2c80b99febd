import { fieldOf } from '../../../lib/markdown/front-matter.js'
import { pathKind } from '../../../lib/path-kind.js'
import { BULLET, keyOf, linesUnder, type Outline } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'

/** A path or a glob that a record gives as its scope. An exclusion starts with `!`. */
export interface ScopePattern {
  glob: string
  line: number
}

const SCOPE_KEYS = ['affects', 'affected_files', 'affected_paths', 'applies_to', 'paths', 'files', 'globs', 'governs']
const SCOPE_HEADING = /^(affected(files|paths|code)|files(affected|changed)|impactedfiles)/
const MOST_PATTERNS = 1000
const GUIDE = /(^|\/)(readme|claude|agents)\.md$/i

/** Tags such as `backend` are no paths. */
function isPathLike(word: string): boolean {
  return !word.includes(':') && /[/*]|\.[a-z]\w{0,9}$/i.test(word)
}

/** A string, or adrkit's `{ type: path, pattern: …, negate: … }`. */
function patternsIn(item: unknown): string[] {
  if (typeof item === 'string') return item.split(/,\s+/)
  const { type = 'path', pattern, path = pattern, negate } = (item ?? {}) as Record<string, unknown>
  const namesFiles = type === 'path' || type === 'file' || type === 'glob'
  return typeof path === 'string' && namesFiles ? [negate === 'true' ? `!${path}` : path] : []
}

function inFrontMatter({ frontMatter }: Outline): ScopePattern[] {
  return SCOPE_KEYS.flatMap((key) => {
    const field = fieldOf(frontMatter, key)
    if (!field) return []
    const globs = [field.value].flat().slice(0, MOST_PATTERNS).flatMap(patternsIn)
    return globs.filter((glob) => key !== 'applies_to' || isPathLike(glob)).map((glob) => ({ glob, line: field.line }))
  })
}

/** The paths in a bullet or a table row. What follows a dash, or stands in the next cell, is a note. */
function pathsInRow(text: string): string[] {
  const [cell = ''] = text
    .replace(BULLET, '')
    .replace(/^\s*\|/, '')
    .split(/\||\s[-–—(]/)
  const quoted = Array.from(cell.matchAll(/`([^`]+)`/g), ([, glob = '']) => glob)
  const unlinked = cell.replace(/^\s*\[([^\]]*)\].*/, '$1')
  const words = quoted.length > 0 ? quoted : unlinked.trim().split(/[,\s]+/)
  return words.map((word) => word.replace(/:\d.*|:$/, '')).filter(isPathLike)
}

function inSections(outline: Outline): ScopePattern[] {
  const listed = outline.headings
    .filter(({ text }) => SCOPE_HEADING.test(keyOf(text)))
    .flatMap((heading) => linesUnder(outline, heading))
    .filter(({ text }) => BULLET.test(text) || /^\s*[|`]/.test(text))
    .flatMap(({ text, line }) => pathsInRow(text).map((glob) => ({ glob, line })))
  // Such a list tells what was edited to carry the decision out. The guides that describe it were, and are not bound.
  const bound = listed.filter(({ glob }) => !GUIDE.test(glob) && pathKind(glob) !== 'changelog')
  return bound.length > 0 ? bound : listed
}

export function declaredScope({ outline }: Decision): ScopePattern[] {
  return [...inFrontMatter(outline), ...inSections(outline)]
}
