import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { pathMatcher } from '../../../lib/globs.js'
import { LOOKALIKE, SPECIMEN, unlessPackage } from '../../../lib/path-kind.js'
import { folderOf, isInside, nameOf, resolvePath } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import type { Config } from '../config.js'
import { wordsFor } from '../languages/match.js'
import { DOCUMENT, FOLDER_INDEX, homeOf, nameOfRecord, parseName, recordStem } from './names.js'

export interface Candidate {
  path: string
  /** `sure`: its place and name make it a record. `maybe`: its content must. `log`: it may hold many. */
  kind: 'sure' | 'maybe' | 'log'
  /** In a folder of records, a file that is none is worth a word. */
  isInFolder: boolean
}

export const WHERE_WE_LOOK =
  'folders named adr, adrs, decisions or *decision-records, those that `.adr-dir` and `.log4brains.yml` name, files named adr-<number or subject>, and folders of numbered files with a status, a context and a decision'

/** Read as Markdown, but only where the configuration names them. */
export const PLAIN_TEXT = /\.(txt|text|mdown|mkd)$/i
const RECORD_FOLDER =
  /^[._]?(?:\d+[-_. ]+)?(?:(?:.+[-_ ])?adrs?|(?:(?:architecture|architectural|design|tech|technical)[-_ ]?)?decisions|.*decision[-_ ]?(?:records?|logs?|register))$/i
const RECORD_FILE = /^(?:[a-z]{1,12}[-_])?adr(?:[-_][a-z]{1,20})?[-_ ]?\d/i
const UNNUMBERED_FILE = /^adr[-_ ]\p{L}|[-_.]adr$/iu
const ABOUT_RECORDS =
  /^(?:[\W_]|adrs?|process|guide(?:lines?)?|how|to|writ(?:e|ing)|format|workflow|example|sample|index|review|new|create)+$/i
const LOG_FILE =
  /^(adrs?|decisions|(architecture|architectural|design)[-_ ]decisions|(architecture[-_ ])?decision[-_ ](log|records))$/i
const AGENT_OR_ASSET_FOLDER = unlessPackage(
  /(^|\/)([._]?(assets|skills|commands|prompts|evidence)|_?agents|\.serena)\//,
)
/** Agents keep records here, beside their reviews, logs and instructions. */
const AGENTS_OTHER_FOLDER = /(^|\/)\.agents\/(?!$|(docs\/)?((architecture|design)\/|$))/
const NOT_A_RECORD =
  /^(?:adrs?[-_])?(readme|index|toc|summary|agents|claude|contributing|changelog|license)([._-][a-z]{2}([-_][a-z]{2})?)?$/i
const TEMPLATE = new RegExp(
  String.raw`^(?:[\W_]|adr|madr|x+|n+|y+m+d+|decision|record|short|long|minimal|bare|full|light)*${wordsFor('template')}(?:[\W_]|adr|short|long|minimal|bare|full|light)*$|^(adr[-_]?)?(x{3,}|n{3,}|yyyy)`,
  'i',
)

const ATTACHMENT_FOLDER = /(^|\/)_?(assets|images?|attachments|evidence)\//i
/** Their documents weigh decisions too, and are no records. */
export const OTHER_SERIES =
  /(^|\/)[._]?(rf[cd]s?|prds?|[a-z]{1,3}[ei]ps?|specs?|plans?|proposals?|tasks?|issues?|tickets?|stories|changes|features|spikes?|solutions|lessons)\//i
const NUMBERED_FILE = /^\d{3,5}[-_ ]\D/
const RECORD_PARTS = [
  /^[^\w\n]{0,8}status\b/im,
  /^#{2,3} [^\n]{0,16}context\b/im,
  /^#{2,3} decision( outcome)?[ \t]*$/im,
]
/** How many of a folder's numbered files are read to tell what they are. */
const SAMPLED = 6

function isLookalike(path: string): boolean {
  return LOOKALIKE.test(path) || AGENT_OR_ASSET_FOLDER.test(path) || AGENTS_OTHER_FOLDER.test(path)
}

function pointedFolders(tree: FileTree): string[] {
  const pointers = tree.files.filter((path) => /(^|\/)\.(adr-dir|log4brains\.ya?ml)$/.test(path) && !isLookalike(path))
  return [...tree.readAll(pointers)].flatMap(([path, reading]) => {
    const text = valueOf(reading) ?? ''
    const named = path.endsWith('.adr-dir')
      ? text.trim().split('\n', 1)
      : Array.from(text.matchAll(/^[ \t-]*adrFolder:[ \t]*["']?([^"'#\n]+)/gm), ([, folder = '']) => folder)
    return named.flatMap((folder) => resolvePath(folderOf(path), folder.trim()) || [])
  })
}

export function isLogFile(path: string): boolean {
  return LOG_FILE.test(recordStem(path)) && !OTHER_SERIES.test(path)
}

export function hasRecordParts(text: string): boolean {
  return RECORD_PARTS.every((part) => part.test(text))
}

export function isTemplateName(slug: string): boolean {
  return slug.length < 40 && TEMPLATE.test(slug)
}

/** The folders, among those of these files, in which at least half of the files have every part of a record. */
function foldersByContent(tree: FileTree, paths: readonly string[]): Set<string> {
  const samples = [...groupBy(paths, folderOf)].map(([folder, files]) => ({ folder, files: files.slice(0, SAMPLED) }))
  const texts = tree.readAll(samples.flatMap(({ files }) => files))
  const isWhole = (path: string): boolean => {
    const text = texts.get(path)
    return text?.available === true && hasRecordParts(text.value)
  }
  return new Set(
    samples.filter(({ files }) => 2 * files.filter(isWhole).length >= files.length).map(({ folder }) => folder),
  )
}

/** Whether a folder holds records, by its name or that of one above it. Undefined for a test's or a template's. */
export function holdsRecords(folder: string, pointed: readonly string[]): boolean | undefined {
  if (pointed.some((root) => isInside(`${folder}/`, root))) return true
  const names = folder.split('/')
  const at = names.findLastIndex((name) => RECORD_FOLDER.test(name))
  const [above, below] = [`${names.slice(0, at < 0 ? undefined : at).join('/')}/`, `${names.slice(at + 1).join('/')}/`]
  if (isLookalike(above) || (names.includes('.forgeplan') && names[at] !== 'adrs')) return undefined
  if (at < 0) return false
  return SPECIMEN.test(below) || ATTACHMENT_FOLDER.test(below) ? undefined : true
}

/** Whether an index file stands for a folder that is named as a record is. */
function isRecordHome(path: string): boolean {
  const name = nameOf(folderOf(path))
  const { serial, day, slug } = parseName(name)
  const isYear = /^(19|20)\d\d$/.test(name)
  return (serial ?? day) !== undefined && !isYear && !RECORD_FOLDER.test(slug)
}

function kindInFolder(path: string, recordHomes: ReadonlySet<string>): Candidate['kind'] | undefined {
  const { serial, day, slug, number } = nameOfRecord(path)
  // Beside a record in a folder of its own, other files are its attachments.
  if (homeOf(path) === path && recordHomes.has(folderOf(path))) return undefined
  if (!isTemplateName(slug) && !NOT_A_RECORD.test(slug)) return (serial ?? day) === undefined ? 'maybe' : 'sure'
  // `0007-license.md` and `0003-adr-template.md` may well be decisions. Number 0 or 999 keeps a place.
  const isCounted = day !== undefined || (number !== null && !/^(0|9{3,})$/.test(String(number)))
  return isCounted && !/^(template|index|readme)$/i.test(slug) ? 'maybe' : undefined
}

/** `.forge/branch/<branch>/adr` counts on that branch alone, where its files win over the base's. */
function onForgeBranch(candidates: Candidate[], branch: string | undefined): Candidate[] {
  const overlay = `.forge/branch/${branch ?? ''}/adr`
  const overlaid = new Set(candidates.filter(({ path }) => isInside(path, overlay)).map(({ path }) => nameOf(path)))
  return candidates.filter(({ path }) =>
    isInside(path, '.forge/branch')
      ? isInside(path, overlay)
      : !(isInside(path, '.forge/adr') && overlaid.has(nameOf(path))),
  )
}

/** The files that may be records, told from their paths alone. */
export function findCandidates(tree: FileTree, { decisions }: Config, forgeBranch?: string): Candidate[] {
  const [isAdded, isExcluded] = [pathMatcher(decisions.paths), pathMatcher(decisions.exclude)]
  const pointed = pointedFolders(tree)
  const documents = tree.files.filter(
    (path) => (DOCUMENT.test(path) || (PLAIN_TEXT.test(path) && isAdded(path))) && !isExcluded(path),
  )
  const inFolder = groupBy(documents, folderOf)
  const folders = new Map([...inFolder.keys()].map((folder) => [folder, holdsRecords(folder, pointed)]))
  const isPlaced = (path: string): boolean | undefined => isAdded(path) || folders.get(folderOf(path))

  const isIndex = (path: string): boolean => FOLDER_INDEX.test(recordStem(path))
  const isLoneIndex = (path: string): boolean =>
    isPlaced(path) === true &&
    !RECORD_FOLDER.test(nameOf(folderOf(path))) &&
    inFolder.get(folderOf(path))?.every(isIndex) === true
  const isStray = (path: string): boolean =>
    isPlaced(path) === false && NUMBERED_FILE.test(nameOf(path)) && !OTHER_SERIES.test(path)
  const indexes = documents.filter(isIndex)
  const byContent = foldersByContent(tree, [...documents.filter(isStray), ...indexes.filter(isLoneIndex)])
  const recordHomes = new Set(
    indexes.filter((path) => isRecordHome(path) || (isLoneIndex(path) && byContent.has(folderOf(path)))).map(folderOf),
  )

  const candidates = documents.flatMap((path): Candidate[] => {
    const folder = folderOf(path)
    const isInFolder = (isStray(path) && byContent.has(folder)) || isPlaced(path)
    // Of a `README.md` and an `index.md`, one is a copy for a site.
    const isHome = recordHomes.has(folder) && inFolder.get(folder)?.find(isIndex) === path
    if (isInFolder === undefined || (isIndex(path) && !isHome)) return []
    if (LOG_FILE.test(recordStem(path)))
      return isInFolder || !OTHER_SERIES.test(path) ? [{ path, kind: 'log', isInFolder }] : []
    const stem = recordStem(path)
    const isNamed =
      RECORD_FILE.test(nameOf(homeOf(path))) ||
      (UNNUMBERED_FILE.test(stem) && !ABOUT_RECORDS.test(stem) && !OTHER_SERIES.test(path))
    const kind = isInFolder || isNamed ? kindInFolder(path, recordHomes) : undefined
    return kind ? [{ path, kind: isInFolder ? kind : 'maybe', isInFolder }] : []
  })
  return onForgeBranch(candidates, decisions.forgeBranch ?? forgeBranch)
}
