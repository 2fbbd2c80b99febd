import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { homeOf, recordStem } from './names.js'
import { DECISION_HEADING, hasSection, isPlainlyRecord, isWholeRecord, type Decision } from './record.js'

// One decision can lie in several files. Only one of them is the record.

const LANGUAGE =
  '(?:ar|cn|cs|da|de|en|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|no|pl|pt|ro|ru|sv|th|tr|tw|uk|vi|zh)(?:[-_][a-z]{2,4})?'
const LANGUAGE_FOLDER = new RegExp(`(?<=^|/)(?:(?:translations?|locales?)/)?${LANGUAGE}(?:/|$)`, 'gi')
const DOTTED_LANGUAGE = /\.[a-z]{2}(?:[-_][A-Za-z]{2,4})?$/
const JOINED_LANGUAGE = new RegExp(`[-_]${LANGUAGE}$`, 'i')
const ENGLISH = /(^|[/._-])en([-_][a-z]{2})?(\/|\.\w+$)/i
/** A site keeps these as they were on the day of a release, or as a translator left them. */
const SNAPSHOT = /(^|\/)(\w*versioned[-_]docs|i18n)\//i
const VERSION_FOLDER = /(^|\/)(v\d+(\.[\dx]+)*|(version-)?\d+(\.[\dx]+)+|version-[^/]+)\//i

const ADDITION =
  'addend(?:um|a)|amendments?|appendi(?:x|ces)|annex|supplement(?:al|ary)?|errat(?:um|a)|companion|attachments?'
const SIDE_PAPER =
  'notes?|review|critique|debate|discussion|log|plan|implementation|summary|checklist|prd|diagrams?|examples?|research|analysis|evidence|guide|details|follow|up|quick|reference|results|report|status|technical|spec(?:ification)?|tasks|runbook'
const NAMES_ADDITION = new RegExp(`^(?:${ADDITION})(?![a-z])|[-_. ](?:${ADDITION})[-_. ]?(?:\\d+|[a-z])?$`, 'i')
const PAPERS_FOLDER = /(^|\/)(plan(s|ning)?|specs?|tasks?|audits?|reviews?|critiques?|analysis|sessions?|reports?)\//i
const ENDS_AS_SIDE_PAPER = new RegExp(`[-_. ](?:${SIDE_PAPER})$`, 'i')
const NAMES_SIDE_PAPER = new RegExp(`^(?:[-_. ]*(?:${SIDE_PAPER}))+[-_. \\d]*$`, 'i')
const CALLS_ITSELF_ADDITION = new RegExp(String.raw`^\W*(?:an? )?(?:${ADDITION})(?: \w+)? (?:to|of|for)\b.*`, 'i')
const OPENING_LINES = 12

const stemOf = ({ path }: Decision): string => (homeOf(path) === path ? recordStem(path) : nameOf(homeOf(path)))
const idOf = ({ prefix, serial, id }: Decision): string => (serial === undefined ? id : `${prefix} ${serial}`)

/** Of each group with one key, those that `isCopy` marks, less the first of them when there is no other to keep. */
function copiesBy(
  records: readonly Decision[],
  keyOf: (record: Decision) => string,
  isCopy: (record: Decision) => boolean,
): Decision[] {
  if (!records.some(isCopy)) return []
  return [...groupBy(records, keyOf).values()].flatMap((group) => {
    const copies = group.filter(isCopy)
    if (copies.length < group.length) return copies
    const newestFirst = copies.toSorted((a, b) => b.path.localeCompare(a.path, 'en', { numeric: true }))
    const kept = newestFirst.find(({ path }) => ENGLISH.test(path)) ?? newestFirst[0]
    return copies.filter(({ path }) => path !== kept?.path)
  })
}

function translations(records: readonly Decision[]): Decision[] {
  const place = ({ series }: Decision): string => `${series}/`.replace(LANGUAGE_FOLDER, '')
  const isMarked = (record: Decision): boolean =>
    place(record) !== `${record.series}/` || DOTTED_LANGUAGE.test(stemOf(record))
  const plainStem = (record: Decision): string => stemOf(record).replace(DOTTED_LANGUAGE, '')
  const pathOf = (record: Decision, stem: string): string => `${record.series}/${stem}`
  const stems = new Set(records.map((record) => pathOf(record, stemOf(record))))
  // `-it` and `-id` end many a title, so only the same name without them shows a translation.
  const joined = records.filter((record) => {
    const stem = stemOf(record)
    return JOINED_LANGUAGE.test(stem) && stems.has(pathOf(record, stem.replace(JOINED_LANGUAGE, '')))
  })
  const keyOf = (record: Decision): string =>
    `${place(record)} ${record.serial === undefined ? plainStem(record) : idOf(record)}`
  // In one folder of one language, two records with one id are no translations of each other.
  const markOf = (record: Decision): string => record.series + (DOTTED_LANGUAGE.exec(stemOf(record))?.[0] ?? '')
  const copies = new Set(copiesBy(records, keyOf, isMarked))
  const kept = new Set(
    records.filter((record) => !copies.has(record)).map((record) => `${keyOf(record)} ${markOf(record)}`),
  )
  return [...joined, ...[...copies].filter((record) => !kept.has(`${keyOf(record)} ${markOf(record)}`))]
}

function snapshots(records: readonly Decision[]): Decision[] {
  const frozen = records.filter(({ path }) => SNAPSHOT.test(path) && /docs/.test(path))
  const isVersioned = ({ path }: Decision): boolean => VERSION_FOLDER.test(`${folderOf(path)}/`)
  return [
    ...(frozen.length < records.length ? frozen : []),
    ...copiesBy(records, (record) => `${stemOf(record)} ${record.id}`, isVersioned),
  ]
}

function symbolicLinks(records: readonly Decision[], tree: FileTree): Decision[] {
  const alike = [...groupBy(records, ({ text, sharesFile, id }) => (sharesFile ? id : text)).values()]
  const twins = alike.filter((group) => group.length > 1).flat()
  return copiesBy(
    twins,
    ({ text }) => text,
    ({ path }) => tree.passesLink?.(path) === true,
  )
}

/** The records that are another record again: a link to it, a translation, or a copy for a version of a site. */
export function copiesAmong(records: readonly Decision[], tree: FileTree): Set<Decision> {
  const links = new Set(symbolicLinks(records, tree))
  const files = records.filter((record) => !links.has(record))
  const frozen = new Set(snapshots(files))
  return new Set([...links, ...frozen, ...translations(files.filter((record) => !frozen.has(record)))])
}

function accompanies(record: Decision, main: Decision): boolean {
  const { slug, title, outline } = record
  const namesMain = (line: string): boolean =>
    CALLS_ITSELF_ADDITION.exec(line)?.[0].includes(nameOf(main.path)) === true
  if (outline.lines.slice(0, OPENING_LINES).some(namesMain)) return true
  if (ENDS_AS_SIDE_PAPER.test(slug) && !hasSection(record, DECISION_HEADING) && hasSection(main, DECISION_HEADING))
    return true
  const added = main.slug !== '' && slug.startsWith(main.slug) ? slug.slice(main.slug.length) : slug
  return (
    NAMES_ADDITION.test(added) || NAMES_SIDE_PAPER.test(added) || new RegExp(`^(?:${ADDITION})\\b`, 'i').test(title)
  )
}

/** The files that add to a record under its id, such as `0007-addendum.md`, each with that record. */
export function companionsAmong(records: readonly Decision[]): Map<Decision, Decision> {
  const numbered = records.filter(({ serial, sharesFile }) => serial !== undefined && !sharesFile)
  const groups = [...groupBy(numbered, idOf).values()].filter((group) => group.length > 1)
  return new Map(
    groups.flatMap((group) => {
      const bySeries = groupBy(group, ({ series }) => series)
      return group.flatMap((record) => {
        const near = [...(bySeries.get(record.series) ?? []), ...(bySeries.get(folderOf(record.series)) ?? [])].slice(
          0,
          50,
        )
        const main = near.find((other) => other !== record && accompanies(record, other) && !accompanies(other, record))
        return main ? [[record, main] as const] : []
      })
    }),
  )
}

/** Plans and checklists outside a folder of records, named after the record that they carry out. */
export function papersAmong(records: readonly Decision[], isInFolder: (record: Decision) => boolean): Set<Decision> {
  const isPaper = ({ path, slug }: Decision): boolean => PAPERS_FOLDER.test(path) || ENDS_AS_SIDE_PAPER.test(slug)
  const standsAlone = (record: Decision): boolean =>
    isInFolder(record) || isWholeRecord(record) || (isPlainlyRecord(record) && !isPaper(record))
  const numbered = records.filter(({ serial, sharesFile }) => serial !== undefined && !sharesFile)
  return new Set(
    [...groupBy(numbered, idOf).values()].flatMap((group) => {
      const homes = new Set(group.length > 1 ? group.filter(standsAlone).map(({ series }) => series) : [])
      return homes.size === 0 ? [] : group.filter((record) => !homes.has(record.series))
    }),
  )
}
