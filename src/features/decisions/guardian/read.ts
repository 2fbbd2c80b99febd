import { isDeepStrictEqual } from 'node:util'
import { uniqBy } from 'es-toolkit'
import type { Skipped } from '../../../core/signal.js'
import type { FileTree } from '../../../core/workspace.js'
import { pathMatcher } from '../../../lib/globs.js'
import { LOOKALIKE, SPECIMEN } from '../../../lib/path-kind.js'
import { folderOf, resolvePath } from '../../../lib/paths.js'
import { unavailable, valueOf, type Reading } from '../../../lib/reading.js'
import type { Config } from '../config.js'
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
  /** The text of each file that they were read from, those with rules included. */
  texts: Map<string, Reading<string>>
}

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/
const DECISION_FILE_INPUT = /^[ \t]*decision_file:[ \t]*["']?(?:\.\/)?([^\s"'#$]*[^\s"'#$/])/gm

function isInDefaultPlace(path: string): boolean {
  const [above = '', below] = path.split(/(?<=^|\/)\.decispher\//)
  return below !== undefined && !LOOKALIKE.test(above) && !SPECIMEN.test(below)
}

/** The places that the repository's own Decision Guardian workflow reads. */
function placesInWorkflows(tree: FileTree): string[] {
  const workflows = tree.readAll(tree.files.filter((path) => WORKFLOW.test(path)))
  return [...workflows.values()].flatMap((text) =>
    Array.from((valueOf(text) ?? '').matchAll(DECISION_FILE_INPUT), ([, place = '']) => place),
  )
}

export function guardianPaths(tree: FileTree, config: Config): string[] {
  const isNamed = pathMatcher([...config.check.guardianPaths, ...placesInWorkflows(tree)])
  return tree.files.filter((path) => /\.(md|markdown)$/i.test(path) && (isInDefaultPlace(path) || isNamed(path)))
}

function rulesFileOf({ path, rules }: GuardianEntry): string | undefined {
  return rules?.file && resolvePath(folderOf(path), rules.file)
}

function conditionOf(entry: GuardianEntry, texts: GuardianFiles['texts']): Reading<Condition> {
  if (entry.rules?.json !== undefined) return parseRules(entry.rules.json)
  const text = texts.get(rulesFileOf(entry) ?? '')
  if (!text) return unavailable('they are neither a `json` fence nor a file inside the repository')
  if (!text.available) return unavailable(`${entry.rules?.file ?? ''} was not read, as ${text.reason}`)
  return parseRules(text.value)
}

function standsUnchanged({ paths, texts }: GuardianFiles, tree: FileTree, pathsNow: readonly string[]): boolean {
  if (paths.join('\0') !== pathsNow.join('\0')) return false
  const now = tree.readAll([...texts.keys()])
  return [...now].every(([path, text]) => isDeepStrictEqual(text, texts.get(path)))
}

/** Gives back `known`, which was read from another tree, if this one holds the same. */
export function readGuardianFiles(tree: FileTree, config: Config, known?: GuardianFiles): GuardianFiles {
  const paths = guardianPaths(tree, config)
  if (known && standsUnchanged(known, tree, paths)) return known
  const documents = [...tree.readAll(paths)]
  const skipped = documents.flatMap(([path, text]) => (text.available ? [] : [{ path, reason: text.reason }]))
  // In one file, the first of two equal ids wins.
  const entries = documents.flatMap(([path, text]) =>
    uniqBy(parseGuardianFile(path, valueOf(text) ?? ''), ({ id }) => id),
  )
  const texts = new Map([...documents, ...tree.readAll(entries.flatMap((entry) => rulesFileOf(entry) ?? []))])
  const decisions = entries.map((entry) => (entry.rules ? { ...entry, condition: conditionOf(entry, texts) } : entry))
  return { paths, decisions, skipped, texts }
}
