import type { FileTree } from '../../../core/workspace.js'
import { append } from '../../../lib/collections.js'
import { inFolder } from '../../../lib/path-kind.js'
import { nameOf } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'

export interface Declaration {
  path: string
  /** As the manifest writes it, such as `^18.2.0`. */
  range: string
}

export interface Manifests {
  declared: Map<string, Declaration[]>
  count: number
  unreadable: string[]
  /** A manifest, in a format that we do not parse, that has this name in it. */
  mentioning: (name: string) => string | undefined
}

const NOT_OURS = inFolder('fixture', 'example', 'vendored')
const UNPARSED =
  /^(pyproject\.toml|Pipfile|setup\.(py|cfg)|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|.*\.(csproj|gemspec|versions\.toml)|pubspec\.yaml|mix\.exs|deno\.jsonc?|Package\.swift)$/
const NPM_KEYS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies', 'engines']

function pairs(text: string, pattern: RegExp): [string, string][] {
  return Array.from(text.matchAll(pattern), ([, name = '', range = '']) => [name, range])
}

function npmPairs(text: string): [string, string][] {
  const manifest = JSON.parse(text) as Partial<Record<string, object>>
  return NPM_KEYS.flatMap((key) => Object.entries(manifest[key] ?? {})).map(([name, range]) => [name, String(range)])
}

function cargoPairs(text: string): [string, string][] {
  const tables = text.split(/^(?=\[)/m).filter((table) => /^\[[^\]\n]*dependencies\]/.test(table))
  return pairs(
    tables.join(''),
    /^([\w-]+)[.\w]*[ \t]*=[ \t]*(?:(?:\{[^\n]{0,200}?version[ \t]*=[ \t]*)?"([^"\n]*)")?/gm,
  )
}

const READERS: [RegExp, (text: string) => [string, string][]][] = [
  [/^package\.json$/, npmPairs],
  [/^Cargo\.toml$/, cargoPairs],
  [/^go\.mod$/, (text) => pairs(text, /^(?:require )?[ \t]*([\w./-]+) v?(\d\S*)/gm)],
  [/^requirements.*\.txt$/, (text) => pairs(text, /^(\w[\w.-]*)(?:\[[^\]\n]*\])?[ \t]*(?:[=>~]=[ \t]*([\d.]+))?/gm)],
]

export function readManifests(tree: FileTree): Manifests {
  const readerOf = (path: string): (typeof READERS)[0][1] | undefined =>
    READERS.find(([name]) => name.test(nameOf(path)))?.[1]
  const texts = tree.readAll(tree.files.filter((path) => readerOf(path) && !NOT_OURS.test(path)))
  const unparsed = [...tree.readAll(tree.files.filter((path) => UNPARSED.test(nameOf(path)) && !NOT_OURS.test(path)))]
  const mentioning = (name: string): string | undefined =>
    unparsed.find(([, text]) => valueOf(text)?.toLowerCase().includes(name.toLowerCase()))?.[0]
  const manifests: Manifests = { declared: new Map(), count: texts.size, unreadable: [], mentioning }
  for (const [path, text] of texts) {
    try {
      for (const [name, range] of readerOf(path)?.(valueOf(text) ?? '') ?? [])
        append(manifests.declared, name.toLowerCase(), { path, range })
      if (!text.available) manifests.unreadable.push(path)
    } catch {
      manifests.unreadable.push(path)
    }
  }
  return manifests
}
