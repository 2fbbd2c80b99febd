import type { FileTree } from '../../../core/workspace.js'
import { folderOf, isInside, resolvePath } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import { manifestAt, type Family, type Manifest } from './manifest-files.js'
import { definitionsIn, type Definitions } from './manifests.js'

/** A manifest of today. Without `definitions`, it could not be read. */
export type Current = Manifest & { path: string; definitions?: Definitions }

/** mise can be told to take its tasks from any file or folder. */
function includedByMise(tree: FileTree, { home, definitions }: Current): Current[] {
  return (definitions?.includes ?? []).flatMap((typed) => {
    const place = resolvePath(home, typed)
    const paths = place ? tree.files.filter((path) => path === place || isInside(path, place)) : []
    return [...tree.readAll(paths)].map(([path, text]): Current => {
      const name = path === place ? path : path.slice(`${place ?? ''}/`.length)
      return {
        family: 'mise',
        home,
        isFragment: true,
        path,
        definitions: definitionsIn('mise', name, valueOf(text) ?? ''),
      }
    })
  })
}

/** Any file can be included, whatever it is called: `justfile.ci`, `build/rules.inc`. */
function includedByName(tree: FileTree, { family, home, path: parent, definitions }: Current): Current[] {
  const { includes = [], spaces = [] } = definitions ?? {}
  const typed = [...includes.flatMap((line) => line.match(/[\w.][\w./-]*/g) ?? []), ...new Map(spaces).values()].flat()
  const paths = typed.flatMap((name) => resolvePath(folderOf(parent), name) ?? [])
  return [...tree.readAll(paths.filter((path) => tree.hasFile(path) && !manifestAt(path)))].map(([path, text]) => ({
    family,
    home,
    isFragment: true,
    path,
    definitions: definitionsIn(family, path, valueOf(text) ?? ''),
  }))
}

export function currentManifests(tree: FileTree, family: Family): Current[] {
  const texts = tree.readAll(tree.files.filter((path) => manifestAt(path)?.family === family))
  const manifests = [...texts].flatMap(([path, text]) => {
    const manifest = manifestAt(path)
    const definitions = text.available ? definitionsIn(family, path, text.value) : undefined
    return manifest ? { ...manifest, path, definitions } : []
  })
  const included = family === 'mise' ? includedByMise : includedByName
  return manifests.flatMap((manifest) => [manifest, ...included(tree, manifest)])
}
