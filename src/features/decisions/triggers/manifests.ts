import { escapeRegExp, isPlainObject } from 'es-toolkit'
import type { FileTree } from '../../../core/workspace.js'
import { append } from '../../../lib/collections.js'
import { toml } from '../../../lib/on-demand.js'
import { inFolder } from '../../../lib/path-kind.js'
import { folderOf, nameOf, resolvePath } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'

export interface Declaration {
  path: string
  /** As the manifest writes it, such as `^18.2.0`. */
  range: string
}

export interface Manifests {
  declarationsOf: (name: string) => Declaration[]
  count: number
  unreadable: string[]
  /** A manifest, in a format that we do not parse, that has this name in it. */
  mentioning: (name: string) => string | undefined
}

type Pair = [name: string, range: string]

interface Format {
  path: RegExp
  read: (text: string) => Pair[]
  /** `-`, `_` and `.` are one in its names, as on PyPI (PEP 503) and crates.io. */
  hasLooseNames?: boolean
}

const NOT_OURS = inFolder('fixture', 'example', 'vendored')
const UNPARSED =
  /^(setup\.(py|cfg)|tox\.ini|environment\.ya?ml|Gemfile|composer\.json|pom\.xml|build\.(gradle(\.kts)?|sbt)|.*\.(csproj|gemspec|versions\.toml)|Directory\.Packages\.props|pubspec\.yaml|mix\.exs|deno\.jsonc?|Package\.swift)$/
const NPM_KEYS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies', 'engines']
const TOML_KEY = /(^|[-_])dependencies$|^(dependency-groups|requires|(dev-)?packages)$/
const REQUIREMENT = /^[ \t]*(?:\S[^\n#]{0,300}#egg=)?(\w[\w.-]*)[ \t]*(?:\[[^\]\n]*\])?([^;#\n]*)/gm
const INCLUDE = /^(?:-r|--requirement)[ =]*(\S+)/gm

function npmPairs(text: string): Pair[] {
  const manifest = JSON.parse(text) as Partial<Record<string, object>>
  return NPM_KEYS.flatMap((key) => Object.entries(manifest[key] ?? {})).map(([name, range]) => [name, String(range)])
}

function goPairs(text: string): Pair[] {
  return Array.from(text.matchAll(/^(?:require )?[ \t]*([\w./-]+) v?(\d\S*)/gm), ([, name = '', range = '']) => [
    name,
    range,
  ])
}

function requirementPairs(text: string): Pair[] {
  return Array.from(text.matchAll(REQUIREMENT), ([, name = '', bounds = '']) => [
    name,
    /(?:[=>~]=|>)[ \t]*([\d.]+)/.exec(bounds)?.[1] ?? '',
  ])
}

/** A list of requirements, a table of such lists, or a table from names to versions. */
function declaredPairs(value: unknown): Pair[] {
  if (Array.isArray(value)) return requirementPairs(value.filter((item) => typeof item === 'string').join('\n'))
  return Object.entries(isPlainObject(value) ? value : {}).flatMap(([name, spec]: [string, unknown]): Pair[] => {
    if (Array.isArray(spec) && !spec.some((item) => isPlainObject(item) && 'version' in item))
      return declaredPairs(spec)
    const { version, package: renamed } = isPlainObject(spec) ? (spec as Record<string, unknown>) : { version: spec }
    const range = typeof version === 'string' ? version : ''
    return [name, ...(typeof renamed === 'string' ? [renamed] : [])].map((one) => [one, range])
  })
}

/** Cargo, Poetry, uv and their kin each nest their tables of dependencies somewhere else. */
function tomlPairs(table: unknown): Pair[] {
  return Object.entries(isPlainObject(table) ? table : {}).flatMap(([key, value]) =>
    TOML_KEY.test(key) ? declaredPairs(value) : tomlPairs(value),
  )
}

const REQUIREMENTS: Format = {
  path: /(^|\/)([^/]*requirements[^/]*|(requirements|reqs)[^/]*\/.*)\.(txt|in|pip)$/i,
  read: requirementPairs,
  hasLooseNames: true,
}
const FORMATS: Format[] = [
  { path: /(^|\/)package\.json$/, read: npmPairs },
  { path: /(^|\/)go\.mod$/, read: goPairs },
  {
    path: /(^|\/)((Cargo|pyproject|pixi)\.toml|Pipfile)$/,
    read: (text) => tomlPairs(toml().parse(text, { integersAsBigInt: 'asNeeded' })),
    hasLooseNames: true,
  },
  REQUIREMENTS,
]

const formatOf = (path: string): Format | undefined => FORMATS.find((format) => format.path.test(path))
const looseName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-')

export function isManifest(path: string): boolean {
  return (formatOf(path) !== undefined || UNPARSED.test(nameOf(path))) && !NOT_OURS.test(path)
}

/** Finds a package's name in a manifest's text, in any of its spellings. */
export function namePattern(name: string): RegExp {
  const spellings = name
    .split(/[-_.]+/)
    .map(escapeRegExp)
    .join('[-_.]+')
  return new RegExp(String.raw`(?<![\w@/-])${spellings}(?![\w/-])`, 'i')
}

export function readManifests(tree: FileTree): Manifests {
  const all = tree.readAll(tree.files.filter(isManifest))
  const formats = new Map([...all.keys()].flatMap((path) => (formatOf(path) ? [[path, formatOf(path)] as const] : [])))
  const unparsed = [...all].filter(([path]) => !formats.has(path))
  const [exact, loose] = [new Map<string, Declaration[]>(), new Map<string, Declaration[]>()]
  const unreadable: string[] = []
  // The loop also reaches the files that it adds.
  for (const [path, format] of formats) {
    const reading = all.get(path) ?? tree.read(path)
    const text = valueOf(reading) ?? ''
    for (const [, file = ''] of format === REQUIREMENTS ? text.matchAll(INCLUDE) : []) {
      const included = resolvePath(folderOf(path), file)
      if (included && tree.hasFile(included) && !formats.has(included)) formats.set(included, REQUIREMENTS)
    }
    try {
      for (const [name, range] of format?.read(text) ?? []) {
        if (format?.hasLooseNames) append(loose, looseName(name), { path, range })
        else append(exact, name.toLowerCase(), { path, range })
      }
      if (!reading.available) unreadable.push(path)
    } catch {
      unreadable.push(path)
    }
  }
  return {
    count: formats.size,
    unreadable,
    declarationsOf: (name) => [...(exact.get(name.toLowerCase()) ?? []), ...(loose.get(looseName(name)) ?? [])],
    mentioning: (name) => unparsed.find(([, text]) => looseName(valueOf(text) ?? '').includes(looseName(name)))?.[0],
  }
}
