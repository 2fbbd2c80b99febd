import type { Workspace } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { pathMatcher } from '../../../lib/globs.js'
import { folderOf, nameOf } from '../../../lib/paths.js'
import { unavailable, valueOf, type Unavailable } from '../../../lib/reading.js'
import { listed } from '../../../lib/words.js'
import type { Config } from '../config.js'
import { hasRecordParts, holdsRecords, isLogFile, isTemplateName, OTHER_SERIES, PLAIN_TEXT } from './discover.js'
import { DOCUMENT, nameOfRecord } from './names.js'
import { looksLikeRecord, readLog, type Decision } from './record.js'

const RECORD_HEADING = String.raw`^(#+|=+) +(\[?ADR[- ]?[0-9]|([0-9]+\. )?Decision( Outcome)?[[:space:]]*$)`
const OTHER_FORMAT = /\.(html?|docx?|odt|pdf|tex|typ|ya?ml|json|toml|qmd|ipynb)$/i
const TITLED_AS_RECORD = /^(#|=|title:) +\W?(ADR\b|Architectur\w+ Decision|Decision( Record)?:)/im
const LOG_ENTRY = /^#{2,3} .*\d{4}-\d\d|^\W*(status|decision|date)\W{0,2}:/gim
const MOST_READ = 500
const SEARCHED = ['*.md', '*.mdx', '*.adoc']

/** Documents with every part of a record, or files with many records, in places that no rule names. */
async function elsewhere(
  workspace: Workspace,
  isOpen: (path: string) => boolean,
  records: readonly Decision[],
): Promise<string[]> {
  if (!workspace.files.some((path) => SEARCHED.some((glob) => path.endsWith(glob.slice(1))) && isOpen(path))) return []
  const hits = await workspace.search([RECORD_HEADING], { regex: true, within: SEARCHED })
  const known = new Set(records.flatMap(({ serial }) => serial ?? []))
  // What carries the id of a record that we have is about that record.
  const isNew = (path: string): boolean =>
    !/adr\W?\d/i.test(nameOf(path)) || !known.has(nameOfRecord(path).serial ?? '')
  const found = groupBy(
    hits.filter(({ path }) => isOpen(path) && isNew(path)),
    ({ path }) => path,
  )
  const texts = workspace.readAll([...found.keys()].filter((path) => !OTHER_SERIES.test(path)).slice(0, MOST_READ))
  const textOf = (path: string): string => valueOf(texts.get(path) ?? unavailable('')) ?? ''
  const isLog = (path: string): boolean =>
    (found.get(path)?.length ?? 0) > 1 && (readLog(path, textOf(path)) ?? []).filter(looksLikeRecord).length > 1
  const logs = records.length === 0 ? [...texts.keys()].filter(isLog) : []
  const whole = [...texts.keys()].filter((path) => hasRecordParts(textOf(path)) && !logs.includes(path))
  const folders = [...groupBy(whole, folderOf)].flatMap(([folder, files]) => {
    const all = workspace.files.filter((path) => folderOf(path) === folder && DOCUMENT.test(path))
    const isSeries = files.length >= (records.length === 0 ? 2 : 3) && 2 * files.length >= all.length
    const titled = files.filter((path) => TITLED_AS_RECORD.test(textOf(path)))
    return isSeries && folder !== '' ? [folder] : records.length === 0 || titled.length >= 3 ? titled : []
  })
  return [...folders, ...logs]
}

function quoted(places: readonly string[]): string {
  return listed(
    places.map((place) => `\`${place}\``),
    3,
  )
}

/** Why records that the repository plainly has were not read, and the cure. `seen` holds the paths that were tried. */
export async function unreadRecords(
  workspace: Workspace,
  { decisions }: Config,
  records: readonly Decision[],
  seen: ReadonlySet<string>,
): Promise<Unavailable | undefined> {
  const isExcluded = pathMatcher(decisions.exclude)
  const isOurs = (path: string): boolean => !isExcluded(path) && !isTemplateName(nameOfRecord(path).slug)
  const isOpen = (path: string): boolean =>
    !seen.has(path) && isOurs(path) && holdsRecords(folderOf(path), []) === false
  const hasRecords = new Set(records.map(({ series }) => series))
  const inBareFolder = (format: RegExp): string[] => {
    const files = workspace.files.filter((path) => /adr|decision/i.test(path) && format.test(path) && !seen.has(path))
    const isRecord = (path: string): boolean => /^(adr\W?)?\d/i.test(nameOf(path)) && isOurs(path)
    return [...groupBy(files.filter(isRecord), folderOf).keys()].filter(
      (folder) => holdsRecords(folder, []) === true && !hasRecords.has(folder),
    )
  }
  const places = [...inBareFolder(PLAIN_TEXT), ...(await elsewhere(workspace, isOpen, records))]
  if (places.length > 0)
    return unavailable(
      `decision records seem to be in ${quoted(places)}, and were not read`,
      `Add ${quoted(places)} to \`decisions.paths\`, or to \`decisions.exclude\` if they are none.`,
    )
  if (records.length > 0) return undefined
  // Deeper down, or without entries, a `decisions.md` is a page like any other.
  const isFilled = (path: string): boolean =>
    path.split('/').length <= 2 && (valueOf(workspace.read(path))?.match(LOG_ENTRY)?.length ?? 0) > 1
  const others = [...inBareFolder(OTHER_FORMAT), ...[...seen].filter((path) => isLogFile(path) && isFilled(path))]
  return others.length === 0
    ? undefined
    : unavailable(
        `the decisions in ${quoted(others)} are in a form that we do not read`,
        `Keep each in a Markdown file or under a heading such as \`## ADR-001\`, or add ${quoted(others)} to \`decisions.exclude\`.`,
      )
}
