import { parseDocument } from '../markdown/document.js'
import { append, groupBy, once } from '../model/collections.js'
import type { KnowledgeDocument } from '../model/knowledge.js'
import { folderOf, foldersOf, nameOf } from '../model/paths.js'
import type { FileTree } from '../model/workspace.js'
import { documentKnows } from './awareness.js'
import { citedPaths, possibleCitations, type Citation } from './citations.js'
import { pathKind } from './path-kind.js'
import { citationResolver } from './resolve.js'

/** A document names a wide folder to say where things are, not to govern each file in it. */
const MOST_FILES_IN_FOLDER = 15
const HUB_KINDS = ['lock', 'changelog', 'manifest', 'generated', 'docs']

/** Changed paths that a document cites, each with the line of its first mention and how often it is named. */
export type Touched = Map<string, { line: number; mentions: number }>

/** Tells which of the changed paths a document cites beyond doubt. Files that every change touches do not count. */
export function touchFinder(
  changed: readonly string[],
  tree: FileTree,
): (document: Pick<KnowledgeDocument, 'path' | 'text'>) => Touched {
  const wanted = changed.filter((path) => !HUB_KINDS.includes(pathKind(path)))
  const resolve = once(() => citationResolver({ files: [...tree.files, ...changed] }))
  const covered = once(() => {
    const places = new Map(wanted.map((path) => [path, [path]]))
    const sizes = new Map([...foldersOf(wanted)].map((folder) => [folder, 0]))
    for (const [folder, { length }] of groupBy(tree.files, folderOf)) {
      for (const above of foldersOf([`${folder}/.`]))
        if (sizes.has(above)) sizes.set(above, (sizes.get(above) ?? 0) + length)
    }
    for (const path of wanted) {
      for (const folder of foldersOf([path]))
        if (folder.includes('/') && (sizes.get(folder) ?? 0) <= MOST_FILES_IN_FOLDER) append(places, folder, path)
    }
    return { places, names: new Set([...places.keys()].map(nameOf)) }
  })
  const pathsOf = (citation: Pick<Citation, 'path' | 'place'>, from: string): string[] => {
    const { places, names } = covered()
    if (!names.has(nameOf(citation.path.replace(/\/$/, '')))) return []
    const { paths: [only, other] = [], form } = resolve()(citation, from) ?? {}
    const isLooseFolder = form === 'suffix' && !tree.hasFile(only ?? '') && !/[^/]\/[^/]/.test(citation.path)
    return other === undefined && !isLooseFolder ? (places.get(only ?? '') ?? []) : []
  }
  return ({ path, text }) => {
    const touched: Touched = new Map()
    if (wanted.length === 0 || !possibleCitations(text).some((citation) => pathsOf(citation, path).length > 0))
      return touched
    const parsed = parseDocument(path, text)
    for (const citation of citedPaths(parsed).filter(({ place }) => place !== 'fence')) {
      for (const file of pathsOf(citation, path)) {
        if (!tree.hasFile(file) && documentKnows(parsed, [citation])) continue
        touched.set(file, {
          line: touched.get(file)?.line ?? citation.line,
          mentions: (touched.get(file)?.mentions ?? 0) + 1,
        })
      }
    }
    return touched
  }
}
