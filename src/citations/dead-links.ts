import { posix } from 'node:path'
import { uniqBy } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import { unlistedFolderOf } from '../core/file-index.js'
import { LIMITS } from '../core/limits.js'
import type { FileTree } from '../core/workspace.js'
import { folderOf, isMarkdown, nameOf, resolvePath } from '../lib/paths.js'
import { siteOf } from './addresses.js'
import type { Citation } from './extract.js'
import { extensionOf, isShortLived } from './path-tokens.js'
import { linkTarget, type Resolver } from './resolve.js'

/** A link, or a path in front matter, that leads nowhere and is no drift. */
export interface DeadLink {
  /** From the root. It starts with `../` when the link climbs above that. */
  ref: string
  citation: Citation
  /** The only file of that name. */
  namesake?: string
  /** The repository's site may serve a page there all the same. */
  mayBeServed: boolean
  /** No link, and named only in the document's account of the past. */
  isHistory: boolean
}

/** From a file on GitHub, enough `../` reach the repository's other pages. */
const FORGE_PAGE = /^(actions|blob|commits?|compare|discussions|issues|labels|pulls?|releases|security|tree|wiki)(\/|$)/
const PAGE_SOURCES = ['/index.md', '/README.md']

/** Whether only a built site or the forge can tell where it leads. */
function isPageAddress(tree: FileTree, link: string, target: string): boolean {
  const extension = extensionOf(target)
  if (link.startsWith('/') && !tree.hasFolder(target.split('/')[0] ?? '')) return true
  if (extension !== undefined && extension !== 'html') return false
  const page = target.replace(/\.html$/, '')
  if (PAGE_SOURCES.some((ending) => tree.hasFile(page + ending))) return true
  return extension === undefined && (link.startsWith('/') || !link.includes('/') || FORGE_PAGE.test(target))
}

/** A file that a link names above the root. Other pages of the forge lie there too, and other repositories. */
function aboveRoot(link: string, documentPath: string): string | undefined {
  const target = posix.join(folderOf(documentPath), link)
  const rest = target.replace(/^(\.\.\/)+/, '')
  const isPage = [undefined, 'html'].includes(extensionOf(rest)) || FORGE_PAGE.test(rest)
  return rest === target || isPage || /(^|\/)(blob|tree|raw|wiki|-)\//.test(rest) ? undefined : target
}

/** Where a citation that matches nothing plainly claims a file to be. Undefined when it may mean something else. */
export function claimedPath(
  tree: FileTree,
  document: KnowledgeDocument,
  { path, place, isUrl }: Pick<Citation, 'path' | 'place' | 'isUrl'>,
): string | undefined {
  const target = place === 'link' ? linkTarget(path, document.path) : resolvePath('', path)
  if (target === undefined)
    return place === 'link' && isMarkdown(document.path) ? aboveRoot(path, document.path) : undefined
  if (unlistedFolderOf(tree, target)) return undefined
  if (isUrl) return target
  if (place === 'link') return isMarkdown(document.path) && !isPageAddress(tree, path, target) ? target : undefined
  // A decision's front matter may name files that it only plans.
  if (place !== 'front-matter' || document.kind === 'decision' || isShortLived(target)) return undefined
  const [top = '', ...rest] = target.split('/')
  return rest.length > 0 && tree.hasFolder(top) && extensionOf(target) !== undefined ? target : undefined
}

export function deadLinksIn(
  tree: FileTree,
  document: KnowledgeDocument,
  missing: readonly Citation[],
  alive: Resolver,
): DeadLink[] {
  const links = missing.flatMap((citation) => {
    const ref = claimedPath(tree, document, citation)
    if (ref === undefined) return []
    const [namesake, other] = alive({ path: nameOf(ref), place: 'code-span' }, '')?.paths ?? []
    // A name at the root matches first, however common it is.
    const isOnlyOne = other === undefined && namesake?.includes('/')
    const isPage = !citation.isUrl && [undefined, 'html'].includes(extensionOf(ref))
    return {
      ref,
      citation,
      namesake: isOnlyOne ? namesake : undefined,
      mayBeServed: isPage && siteOf(tree)?.byPath === false,
      isHistory:
        citation.place !== 'link' && (document.isHistory === true || document.tellsOfPast?.(citation.line) === true),
    }
  })
  const current = new Set(links.filter(({ isHistory }) => !isHistory).map(({ ref }) => ref))
  const telling = links.filter(({ ref, isHistory }) => !isHistory || !current.has(ref))
  return uniqBy(telling, ({ ref }) => ref).slice(0, LIMITS.deadLinks)
}
