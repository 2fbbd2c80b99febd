import { parseDocument } from '../../lib/markdown/document.js'
import { isInside, resolvePath } from '../../lib/paths.js'
import { pathInCatalog, type Entry } from './entries.js'
import type { CatalogSection } from './section.js'

type Scope = NonNullable<CatalogSection['scope']>

function isAtPath(entry: Entry, hint: string): boolean {
  const path = resolvePath('', hint.replaceAll('\\', '/'))
  if (path === undefined) return false
  // A bare word is left to the category, which names the same folder.
  const names = /[/\\.]/.test(hint) ? [entry.path, pathInCatalog(entry)] : [entry.path]
  return names.some((name) => name === path || isInside(name, path))
}

function opening({ path, title, text }: Entry): string {
  const { lines, frontMatter, blocks } = parseDocument(path, text)
  const paragraph = blocks.find(({ kind }) => kind === 'paragraph')?.text ?? ''
  return [title, ...lines.slice(0, frontMatter.bodyLine - 1), paragraph].join(' ').replace(/\s+/g, ' ')
}

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

/** Tried in this order. */
const MATCHERS: [Scope['matchedBy'], (entry: Entry, hint: string) => boolean][] = [
  ['path', isAtPath],
  ['category', ({ category }, hint) => same(category, hint)],
  ['tag', ({ tags }, hint) => tags.some((tag) => same(tag, hint))],
  ['keyword', (entry, hint) => opening(entry).toLowerCase().includes(hint.toLowerCase())],
]

/** The entries that the first form of match to find any finds. */
export function applyScope(all: readonly Entry[], typed = ''): { entries: readonly Entry[]; scope: Scope | null } {
  const hint = typed.trim()
  if (hint === '') return { entries: all, scope: null }
  for (const [matchedBy, matches] of MATCHERS) {
    const entries = all.filter((entry) => matches(entry, hint))
    if (entries.length > 0) return { entries, scope: { hint, matchedBy } }
  }
  return { entries: [], scope: { hint, matchedBy: null } }
}
