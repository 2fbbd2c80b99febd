import { uniqueBy } from '../../../model/collections.js'
import type { Config } from '../../../model/config/index.js'
import { pathMatcher } from '../../../model/globs.js'
import { folderOf, resolvePath } from '../../../model/paths.js'
import { unavailable, valueOf, type Reading } from '../../../model/reading.js'
import type { Skipped } from '../../../model/signal.js'
import type { FileTree } from '../../../model/workspace.js'
import { parseGuardianFile, type GuardianEntry } from './parse.js'
import { parseRules, type Condition } from './rules.js'

export interface GuardianDecision extends GuardianEntry {
  /** Its content rules, or why they cannot be used. */
  condition?: Reading<Condition>
}

export interface GuardianFiles {
  paths: string[]
  decisions: GuardianDecision[]
  skipped: Skipped[]
}

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/
const DEFAULT_PLACE = /^(?!(.*\/)?(tests?|__tests__|fixtures?|examples?|templates?)\/)(.*\/)?\.decispher\//

/** The places that the repository's own Decision Guardian workflow reads. */
function placesInWorkflows(tree: FileTree): string[] {
  return [...tree.readAll(tree.files.filter((path) => WORKFLOW.test(path))).values()].flatMap((text) =>
    Array.from(
      (valueOf(text) ?? '').matchAll(/^[ \t]*decision_file:[ \t]*["']?(?:\.\/)?([^\s"'#$]*[^\s"'#$/])/gm),
      ([, place = '']) => place,
    ),
  )
}

export function guardianPaths(tree: FileTree, config: Config): string[] {
  const isNamed = pathMatcher([...config.check.guardianPaths, ...placesInWorkflows(tree)])
  return tree.files.filter((path) => /\.(md|markdown)$/i.test(path) && (DEFAULT_PLACE.test(path) || isNamed(path)))
}

function withConditions(tree: FileTree, entries: readonly GuardianEntry[]): GuardianDecision[] {
  const fileOf = ({ path, rules }: GuardianEntry): string | undefined =>
    rules?.file && resolvePath(folderOf(path), rules.file)
  const files = tree.readAll(entries.flatMap((entry) => fileOf(entry) ?? []))
  const conditionOf = (entry: GuardianEntry): Reading<Condition> => {
    if (entry.rules?.json !== undefined) return parseRules(entry.rules.json)
    const text = files.get(fileOf(entry) ?? '')
    if (!text) return unavailable('they are neither a `json` fence nor a file inside the repository')
    return text.available
      ? parseRules(text.value)
      : unavailable(`${entry.rules?.file ?? ''} was not read, as ${text.reason}`)
  }
  return entries.map((entry) => (entry.rules ? { ...entry, condition: conditionOf(entry) } : entry))
}

export function readGuardianFiles(tree: FileTree, config: Config): GuardianFiles {
  const paths = guardianPaths(tree, config)
  const skipped: Skipped[] = []
  const entries = [...tree.readAll(paths)].flatMap(([path, text]) => {
    if (!text.available) skipped.push({ path, reason: text.reason })
    // In one file, the first of two equal ids wins.
    return text.available ? uniqueBy(parseGuardianFile(path, text.value), ({ id }) => id) : []
  })
  return { paths, decisions: withConditions(tree, entries), skipped }
}
