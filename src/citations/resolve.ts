import { once } from 'es-toolkit'
import { groupBy } from '../lib/collections.js'
import { folderOf, foldersOf, nameOf, relativePath, resolvePath } from '../lib/paths.js'
import type { Splice } from '../lib/splice.js'
import type { Citation } from './extract.js'

/** How a citation names its target: from the root, from the document's folder, or by its last segments. */
export type Form = 'root' | 'document' | 'suffix'

export interface Resolution {
  /** Files or folders. Only a suffix can match more than one. */
  paths: readonly string[]
  form: Form
}

export type Resolver = (citation: Pick<Citation, 'path' | 'place'>, documentPath: string) => Resolution | undefined

/** The one place that a link leads to. Undefined when that is outside the repository. */
export function linkTarget(link: string, documentPath: string): string | undefined {
  return link.startsWith('/') ? resolvePath('', link.slice(1)) : resolvePath(folderOf(documentPath), link)
}

function lastTwoSegments(path: string): string {
  return path.slice(path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1)
}

/** Tells which of these files, or of the folders above them, a citation means. A link is never read loosely. */
export function citationResolver({ files }: { files: Iterable<string> }): Resolver {
  const known = once(() => {
    const paths = new Set(files)
    for (const folder of foldersOf(paths)) paths.add(folder)
    return paths
  })
  const byName = once(() => groupBy(known(), nameOf))
  const byLastTwo = once(() => groupBy(known(), lastTwoSegments))
  const exact = (path: string | undefined, form: Form): Resolution | undefined =>
    path !== undefined && (path === '' || known().has(path)) ? { paths: [path], form } : undefined
  const bySuffix = (suffix = ''): Resolution | undefined => {
    const paths = suffix.includes('/')
      ? byLastTwo()
          .get(lastTwoSegments(suffix))
          ?.filter((path) => path.endsWith(`/${suffix}`))
      : byName().get(suffix)
    return paths?.length ? { paths, form: 'suffix' } : undefined
  }

  return ({ path, place }, documentPath) => {
    if (place === 'link') return exact(linkTarget(path, documentPath), path.startsWith('/') ? 'root' : 'document')
    const fromRoot = resolvePath('', path)
    return exact(fromRoot, 'root') ?? exact(resolvePath(folderOf(documentPath), path), 'document') ?? bySuffix(fromRoot)
  }
}

/** Points a citation at `to`, in the form that its author chose. A suffix becomes a path from the root. */
export function rewriteCitation(citation: Citation, documentPath: string, form: Form, to: string): Splice {
  const path = form === 'document' ? relativePath(folderOf(documentPath), to) : to
  const lead = path.startsWith('../') ? '' : (/^\.?\//.exec(citation.path)?.[0] ?? '')
  const text = lead + path + (citation.path.endsWith('/') ? '/' : '')
  const escape = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`
  return {
    start: citation.start,
    end: citation.end,
    text: citation.place === 'link' ? text.replace(/[ \t\n"'#%()<>?]/g, escape) : text,
  }
}
