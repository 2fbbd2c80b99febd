import { once } from 'es-toolkit'
import type { FileTree } from '../core/workspace.js'
import { groupBy } from '../lib/collections.js'
import { unescaped } from '../lib/markdown/document.js'
import { folderOf, foldersOf, isMarkdown, nameOf, resolvePath } from '../lib/paths.js'
import { pageFolderOf } from './addresses.js'

// Finds where any text, of any format, points at one of some given documents or folders.

export interface Reference {
  target: string
  /** Where the target's name ends in the text. */
  end: number
  /** It is written from the folder of the file that holds it. */
  isRelative: boolean
}

const LETTER = String.raw`\w%+@&\u00c0-\u1fff\u3040-\ud7ff-`
const PATH_CHARACTER = new RegExp(`[./${LETTER}]`)
const NAME_CHARACTER = new RegExp(`[.${LETTER}]`)
const PAGE_ENDING = /\.(mdx?|markdown|html|rst|adoc|asciidoc)$/i
/** A match ends where a name may: at a page's extension, after a slash, or at the start of an address. */
const NAME_END = new RegExp(
  String.raw`\.(?:mdx?|markdown|html|rst|adoc|asciidoc)(?![\w/-]|\.\w)|(?:/|\]\(<?|\]: +<?|href=["'])[${LETTER}]+(?:\.(?!(?:mdx?|markdown|html|rst|adoc|asciidoc)\b)[${LETTER}]+)*(?![${LETTER}]|\.\w)`,
  'gi',
)
const WIKI_LINK = /\[\[([^[\]|#^\\\n]{1,200})(?=[^[\]\n]{0,300}\]\])/g
/** These link to a neighbour by its bare name, with or without the extension. */
const BARE_NAMES = /\.(rst|adoc|asciidoc)$|(^|\/)(_?sidebars?|_?toc|_meta)\.(\w?js|ts|json|ya?ml)$/i
const WORD = new RegExp(`(?<![./${LETTER}])[${LETTER}]+(?![/${LETTER}]|\\.\\w)`, 'g')
const FORGE_FILE = /^\/\/[^/]+\/([^/]+\/[^/]+)\/(?:-\/)?(?:blob|tree|raw|blame)\/([^/]+)\//
const PINNED = /^([\da-f]{7,64}|v?\d+\.\d.*)$/
const LONGEST_PATH = 400

const pageOf = (path: string): string => path.replace(PAGE_ENDING, '')

function pathEndingAt(text: string, end: number, characters = PATH_CHARACTER): string {
  let start = end
  while (start > 0 && end - start < LONGEST_PATH) {
    if (text.endsWith('&amp;', start)) start -= 5
    else if (characters.test(text.charAt(start - 1))) start--
    else break
  }
  return text.slice(start, end)
}

function decoded(path: string): string {
  try {
    return unescaped(path.includes('%') ? decodeURIComponent(path) : path)
  } catch {
    return path
  }
}

function isOfElsewhere(written: string, repository: string | undefined): boolean {
  const [, name, ref = ''] = FORGE_FILE.exec(written) ?? []
  if (name === undefined) return false
  return PINNED.test(ref) || (repository !== undefined && name.toLowerCase() !== repository.toLowerCase())
}

/** How many segments two paths share at their ends. */
function sharedEnding(a: readonly string[], b: readonly string[]): number {
  let count = 0
  while (count < Math.min(a.length, b.length) && a.at(-1 - count) === b.at(-1 - count)) count++
  return count
}

/** `repository` is `owner/name`. Each look-up takes the same time however many targets there are. */
export function referenceFinder(
  tree: FileTree,
  targets: readonly string[],
  repository?: string,
): (from: string, text: string) => Reference[] {
  const wanted = new Set(targets)
  const names = new Set(targets.map((target) => nameOf(pageOf(target))))
  const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, '')
  // Source files are among them, so that `import './pool'` is never taken for `pool.md`.
  const namesakes = once(() =>
    groupBy(
      [...tree.files, ...foldersOf(tree.files)].filter((path) => names.has(stemOf(path)) || wanted.has(path)),
      (path) => (wanted.has(path) ? nameOf(pageOf(path)) : stemOf(path)),
    ),
  )
  const addressOf = (path: string): string => (wanted.has(path) ? pageOf(path) : path.replace(/\.\w+$/, ''))
  const byWikiName = groupBy(names, (name) => name.toLowerCase())
  // A space in a name cuts the mention short, so such names are found by their last word.
  const byLastWord = groupBy(
    [...names].filter((name) => pathEndingAt(name, name.length) !== name),
    (name) => pathEndingAt(name, name.length),
  )

  const meant = (from: string, page: string, ending: string, isWiki = false): Omit<Reference, 'end'> | undefined => {
    const isNamed = ending !== '' && ending !== '.html'
    const isDocument = isMarkdown(from) || BARE_NAMES.test(from)
    const candidates = (namesakes().get(nameOf(page)) ?? []).filter((path) =>
      isNamed ? path.endsWith(ending) : !(isWiki || ending === '.html') || PAGE_ENDING.test(path) || wanted.has(path),
    )
    const found = (places: readonly string[], isRelative: boolean): Omit<Reference, 'end'> | undefined => {
      const target = places.find((place) => wanted.has(place))
      const isContested = !isDocument && places.some((place) => !wanted.has(place) && !PAGE_ENDING.test(place))
      return target === undefined || isContested ? undefined : { target, isRelative }
    }
    const bases = [folderOf(from), '', ...(isMarkdown(from) && !isNamed ? [pageFolderOf(from)] : [])]
    for (const base of bases) {
      const address = resolvePath(base, base === '' ? page.replace(/^\//, '') : page)
      const exact = candidates.filter((path) => addressOf(path) === address)
      if (exact.length > 0) return found(exact, base !== '')
    }
    const segments = page.split('/').filter((segment) => !/^\.{0,2}$/.test(segment))
    const shares = groupBy(candidates, (path) => sharedEnding(segments, addressOf(path).split('/')))
    const shared = Math.max(0, ...shares.keys())
    const best = shares.get(shared) ?? []
    if (shared === 1)
      return best.length === 1 && (isNamed || (isWiki && segments.length === 1)) ? found(best, false) : undefined
    // Without an extension, two names in a row may be anything, unless they are all of it or end a web address.
    const isWhole = shared === segments.length || best.some((path) => path.split('/').length === shared)
    const isPlain = isNamed || shared > 2 || isWhole || page.startsWith('/')
    return isPlain && best.every((path) => wanted.has(path) || PAGE_ENDING.test(path)) ? found(best, false) : undefined
  }

  const writtenAt = (from: string, text: string, end: number): Reference[] => {
    const ending = PAGE_ENDING.exec(text.slice(Math.max(0, end - 9), end))?.[0] ?? ''
    const pageEnd = end - ending.length
    const name = pathEndingAt(text, pageEnd, NAME_CHARACTER)
    const spaced = byLastWord.get(name)?.find((whole) => text.endsWith(whole, pageEnd))
    if (!names.has(spaced ?? decoded(name))) return []
    const folders = pathEndingAt(text, pageEnd - (spaced ?? name).length)
    const page = decoded(folders) + (spaced ?? decoded(name))
    const reference = !isOfElsewhere(folders, repository) && meant(from, page, ending)
    return reference ? [{ ...reference, end }] : []
  }

  const wikiLinkAt = (from: string, written: string, end: number): Reference[] => {
    const page = pageOf(written.trim())
    return (byWikiName.get(nameOf(page).toLowerCase()) ?? []).flatMap((name) => {
      const reference = meant(from, page.slice(0, -name.length) + name, '', true)
      return reference ? { ...reference, end } : []
    })
  }

  return (from, text) => {
    const references: Reference[] = []
    for (const pattern of BARE_NAMES.test(from) ? [NAME_END, WORD] : [NAME_END]) {
      for (const { 0: match, index } of text.matchAll(pattern))
        if (pattern === NAME_END || /\p{L}/u.test(match))
          references.push(...writtenAt(from, text, index + match.length))
    }
    for (const { 0: match, 1: written = '', index } of isMarkdown(from) ? text.matchAll(WIKI_LINK) : [])
      references.push(...wikiLinkAt(from, written, index + match.length))
    return references.sort((a, b) => a.end - b.end)
  }
}
