import { once, uniqBy } from 'es-toolkit'
import type { KnowledgeDocument } from '../../core/document.js'
import { LIMITS } from '../../core/limits.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { groupBy } from '../../lib/collections.js'
import { folderOf, isInside } from '../../lib/paths.js'
import type { Config, Sources } from './config.js'
import { companionsAmong, copiesAmong, papersAmong } from './reading/copies.js'
import { findCandidates, type Candidate } from './reading/discover.js'
import { pastOf } from './reading/past.js'
import { isPlainlyRecord, isTemplate, looksLikeRecord, readLog, readRecord, type Decision } from './reading/record.js'
import { readTriggers } from './triggers/parse.js'

export interface Decisions {
  records: Decision[]
  skipped: Skipped[]
  /** Every file that was tried. */
  seen: Set<string>
}

/** Sphinx shows a record in a second place through a file of one line. So does a symbolic link that is read as text. */
const ONLY_AN_INCLUDE = /^(\.\. include::|include::|--8<--|\{%-? include)[^\n]*$|^[\w./-]+\.(md|rst|adoc)$/
const NO_RECORD = 'it has no status and no decision section'

/** The records in a file, or why it holds none. */
function recordsIn({ path, kind, isInFolder }: Candidate, text: string): Decision[] | string {
  if (text.trim() === '') return 'it is empty'
  if (ONLY_AN_INCLUDE.test(text.trim())) return []
  if (kind !== 'sure') {
    const entries = readLog(path, text)
    if (!entries) return 'it holds too many records for one file'
    if (entries.length > (kind === 'log' ? 0 : 1) && entries.some(looksLikeRecord)) return entries
    if (kind === 'log') return 'it holds no records under headings such as `ADR-001`, each with a status or a decision'
  }
  const record = readRecord(path, text)
  if (isTemplate(record)) return record.number ? 'its title is still that of a template' : []
  if (!isInFolder && record.serial === undefined && !isPlainlyRecord(record)) return []
  return kind === 'sure' || looksLikeRecord(record) ? [record] : NO_RECORD
}

/** Every decision record of a tree. `forgeBranch` picks the `.forge/branch/` root that is read beside the base.
 * A file with the same text as one of the `known` records is not parsed again. */
export function readDecisions(
  tree: FileTree,
  config: Config,
  forgeBranch?: string,
  known: readonly Decision[] = [],
): Decisions {
  const earlier = groupBy(known, ({ path }) => path)
  const candidates = findCandidates(tree, config, forgeBranch)
  const texts = tree.readAll(candidates.slice(0, LIMITS.documentsPerFeature).map(({ path }) => path))
  const records: Decision[] = []
  const skipped: Skipped[] = []
  for (const candidate of candidates) {
    const text = texts.get(candidate.path)
    const tooMany = `there are over ${LIMITS.documentsPerFeature} records`
    const same = earlier.get(candidate.path)?.filter((record) => text?.available && record.text === text.value)
    const found = same?.length ? same : text?.available ? recordsIn(candidate, text.value) : (text?.reason ?? tooMany)
    if (typeof found !== 'string') records.push(...found)
    else if (candidate.isInFolder || !text?.available)
      skipped.push({ path: candidate.path, reason: found, ...(found === NO_RECORD && { isSetAside: true }) })
  }
  // A file that sums up records which have files of their own is an index.
  const filed = groupBy(
    records.filter(({ sharesFile }) => !sharesFile),
    ({ serial }) => serial,
  )
  const isSummary = ({ path, serial, sharesFile }: Decision): boolean =>
    sharesFile && filed.get(serial)?.some((record) => isInside(record.path, folderOf(path))) === true
  const indexes = new Set(records.filter(isSummary).map(({ path }) => path))
  for (const path of indexes)
    skipped.push({ path, reason: 'it sums up records that have files of their own', isSetAside: true })
  const copies = copiesAmong(records, tree)
  const inFolder = new Set(candidates.filter(({ isInFolder }) => isInFolder).map(({ path }) => path))
  const papers = papersAmong(records, ({ path }) => inFolder.has(path))
  const originals = records.filter((record) => !indexes.has(record.path) && !copies.has(record) && !papers.has(record))
  const companions = companionsAmong(originals)
  const kept = originals.flatMap((record) => {
    const main = companions.get(record)
    if (!main) return record
    if (main.inForce && readTriggers(record).triggers.some(({ condition }) => condition))
      return { ...record, isCompanion: true }
    skipped.push({
      path: record.path,
      reason: `it adds to \`${main.path}\`, and is no record of its own`,
      isSetAside: true,
    })
    return []
  })
  return { records: kept, skipped, seen: new Set(candidates.map(({ path }) => path)) }
}

export function hasForgeBranches(tree: FileTree): boolean {
  return tree.files.some((path) => path.startsWith('.forge/branch/'))
}

/** The branch whose `.forge/branch/` root applies. Undefined on a detached HEAD, where only the base is read. */
export async function forgeBranchOf({ workspace, history, headBranch, config }: Sources): Promise<string | undefined> {
  const named = config.decisions.forgeBranch ?? headBranch
  return named ?? (hasForgeBranches(workspace) ? await history.currentBranch() : null) ?? undefined
}

export function documentsInForce(records: readonly Decision[]): KnowledgeDocument[] {
  const inForce = records.filter((record) => record.inForce)
  const byPath = groupBy(inForce, ({ path }) => path)
  return uniqBy(inForce, ({ path }) => path).map(({ path, title, text }) => {
    const past = once(() => pastOf(byPath.get(path) ?? []))
    return { kind: 'decision', path, title, text, tellsOfPast: (line) => past()(line) }
  })
}
