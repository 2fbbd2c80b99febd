import { inFolder } from '../../../lib/path-kind.js'

export type Family = 'package' | 'deno' | 'make' | 'just' | 'task' | 'mise'

export interface Manifest {
  family: Family
  /** The folder in which its tasks are run. */
  home: string
  /** It is only ever included by another, which may be anywhere. */
  isFragment: boolean
}

const FILES: { family: Family; name: RegExp; isFragment?: true }[] = [
  { family: 'package', name: /(^|\/)package\.json$/ },
  { family: 'deno', name: /(^|\/)deno\.jsonc?$/ },
  { family: 'make', name: /(^|\/)(GNUm|M|m)akefile$/ },
  { family: 'make', name: /(^|\/)([^/]+\.(mk|make)|Makefile\.(?!toml|PL)[^/]+)$/, isFragment: true },
  { family: 'just', name: /(^|\/)\.?justfile$/i },
  { family: 'just', name: /(^|\/)[^/]+\.just$/, isFragment: true },
  { family: 'task', name: /(^|\/)[Tt]askfile(\.dist)?\.ya?ml$/ },
  {
    family: 'task',
    name: /((^|\/)(\.?taskfiles\/.*|[^/]*Task(file|s)[^/]*)|^\.?tasks?\/[^/]+)\.ya?ml$/,
    isFragment: true,
  },
  { family: 'mise', name: /(^|\/)(\.config\/|\.)?mise(\/config|\/conf\.d\/[^/]+)?(\.\w+)?\.toml$/ },
  { family: 'mise', name: /(^|\/)(\.config\/|\.)?mise[-/]tasks\/.+$/ },
]
/** Each of those names holds one of these words, which rules out most of a repository at a glance. */
const MAY_BE_ONE = /package\.json|deno|make|\.mk|just|task|mise/i
const NOT_OURS = inFolder('vendored')

export function manifestAt(path: string): Manifest | undefined {
  const file = MAY_BE_ONE.test(path) ? FILES.find(({ name }) => name.test(path)) : undefined
  if (!file || NOT_OURS.test(path)) return undefined
  return { family: file.family, home: path.replace(file.name, ''), isFragment: file.isFragment ?? false }
}
