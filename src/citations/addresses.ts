import type { FileTree } from '../core/workspace.js'
import { LOOKALIKE } from '../lib/path-kind.js'
import { folderOf, foldersOf, isMarkdown, resolvePath } from '../lib/paths.js'

/** `byPath`: a page's address follows from its file's path. Otherwise the page may choose its own. */
const SITE_GENERATORS = [
  { config: /(^|\/)(mkdocs[\w.-]*\.ya?ml|zensical\.toml|book\.toml)$/, byPath: true },
  { config: /(^|\/)\.(vitepress|vuepress)\//, byPath: true },
  {
    config: /(^|\/)(docusaurus|astro|eleventy|theme)\.config\.\w+$|(^|\/)(\.eleventy\.c?js|gatsby-config\.\w+)$/,
    byPath: false,
  },
  {
    config: /(^|\/)(_config\.ya?ml|hugo\.(toml|ya?ml|json)|config\/_default\/\w+\.\w+|archetypes\/default\.md)$/,
    byPath: false,
  },
]
const PAGE_SOURCES = ['.md', '.mdx', '.markdown', '.rst', '.adoc']

type Tree = Pick<FileTree, 'files' | 'hasFile' | 'hasFolder'>
type Site = { byPath: boolean } | undefined

const sites = new WeakMap<Tree['files'], Site>()

/** Defined when the repository builds a site from its documents. */
export function siteOf({ files }: Tree): Site {
  if (!sites.has(files)) {
    const used = SITE_GENERATORS.filter(({ config }) =>
      files.some((path) => config.test(path) && !LOOKALIKE.test(path)),
    )
    sites.set(files, used.length === 0 ? undefined : { byPath: used.every(({ byPath }) => byPath) })
  }
  return sites.get(files)
}

/** A site serves `a/b.md` as `a/b/`, so a relative address starts one level further down. */
export function pageFolderOf(documentPath: string): string {
  return documentPath.replace(/(^|\/)(_?index|readme)\.\w+$|\.\w+$/i, '')
}

export interface FollowedLink {
  /** The file or folder that it leads to. */
  target: string
  /** The folder from which it is read, in a document at this path. */
  baseOf: (documentPath: string) => string
  /** A target as this link spells it: without `.md`, say, or with `.html`. */
  spell: (target: string) => string
}

function basesOf(tree: Tree, documentPath: string, link: string): FollowedLink['baseOf'][] {
  if (!link.startsWith('/')) return !isMarkdown(link) && siteOf(tree) ? [folderOf, pageFolderOf] : [folderOf]
  // The site's root is some folder above the document.
  return ['', ...(siteOf(tree) ? foldersOf([documentPath]) : [])].map((root) => () => root)
}

/** Where a link leads, on the forge or on a site built from the documents. */
export function followLink(tree: Tree, documentPath: string, link: string): FollowedLink | undefined {
  for (const baseOf of basesOf(tree, documentPath, link)) {
    const written = resolvePath(baseOf(documentPath), link.replace(/^\//, ''))
    if (written === undefined) continue
    if (tree.hasFile(written) || tree.hasFolder(written)) return { target: written, baseOf, spell: (target) => target }
    const page = written.replace(/\.html$/, '')
    const source = PAGE_SOURCES.find((ending) => tree.hasFile(page + ending))
    if (source !== undefined)
      return {
        target: page + source,
        baseOf,
        spell: (target) => target.slice(0, -source.length) + written.slice(page.length),
      }
  }
  return undefined
}
