import type { FileTree } from '../../core/workspace.js'
import { append } from '../../lib/collections.js'
import { LOOKALIKE } from '../../lib/path-kind.js'
import type { ChangeSummary } from './section.js'

export interface Layout {
  name: ChangeSummary['layout']
  /** The tool's folder, as `openspec` in `openspec/changes/x`. */
  home: string
  /** From a path inside `home`, takes what leads to a change's folder, and the change's name. */
  active: RegExp
  /** The same for an archived change. */
  archived?: RegExp
  /** Where finished changes go, inside `home`. */
  archive?: string
  /** A change holds such a file. Other tools, RSpec for one, use the same folder names. */
  mark: RegExp
}

const LAYOUTS: readonly Layout[] = [
  {
    name: 'spec',
    home: 'spec',
    active: /^(changes\/)(?!archive\/|\.)(fixes\/\d{4}-\d\d-\d\d[^/]*|[^/]+)\//,
    archived: /^(archive\/)([^/]+)\//,
    archive: 'archive',
    mark: /^(research\/.+|[^/]+\.md|.+\/(tasks|proposal)\.md|\.paused|\.loop-state)$/,
  },
  {
    name: 'openspec',
    home: 'openspec',
    active: /^(changes\/)(?!archive\/|\.)([^/]+)\//,
    archived: /^(changes\/archive\/)([^/]+)\//,
    archive: 'changes/archive',
    mark: /./,
  },
  { name: 'spec-kit', home: 'specs', active: /^()(\d{3,}-[^/]+)\//, mark: /^(spec|tasks)\.md$/ },
]

// A package of a monorepo can have changes of its own. What a tool's folder or an archive holds is no package.
const NOT_A_PACKAGE = /(^|\/)(archived?|specs?|openspec)\//i

export interface Place {
  layout: Layout
  /** From the repository root: `spec`, or `packages/api/openspec`. */
  home: string
  name: string
  path: string
}

export interface ChangeFolder extends Place {
  /** From the change's folder. */
  files: string[]
}

/** The folder of this layout's tool that holds `file`, and the rest of the path. */
export function homeOf(file: string, folder: string): { home: string; rest: string } | undefined {
  const at = file.startsWith(`${folder}/`) ? 0 : file.indexOf(`/${folder}/`) + 1 || -1
  if (at < 0 || [LOOKALIKE, NOT_A_PACKAGE].some((place) => place.test(file.slice(0, at)))) return undefined
  return { home: file.slice(0, at + folder.length), rest: file.slice(at + folder.length + 1) }
}

/** The change that holds a file. */
export function placeOf(file: string, stage: 'active' | 'archived'): Place | undefined {
  for (const layout of LAYOUTS) {
    const found = homeOf(file, layout.home)
    const [, lead = '', name] = (found && layout[stage]?.exec(found.rest)) ?? []
    if (found && name !== undefined) return { layout, home: found.home, name, path: `${found.home}/${lead}${name}` }
  }
  return undefined
}

export function changeFolders(tree: FileTree, stage: 'active' | 'archived' = 'active'): ChangeFolder[] {
  const places = new Map<string, Place>()
  const files = new Map<string, string[]>()
  for (const file of tree.files) {
    const place = placeOf(file, stage)
    if (!place) continue
    places.set(place.path, place)
    append(files, place.path, file.slice(place.path.length + 1))
  }
  return [...places.values()]
    .map((place) => ({ ...place, files: files.get(place.path) ?? [] }))
    .filter(({ layout, files }) => files.some((file) => layout.mark.test(file)))
}

/** The file that names the selected change. */
export function pointerPath(home: string): string {
  return `${home}/changes/.current`
}
