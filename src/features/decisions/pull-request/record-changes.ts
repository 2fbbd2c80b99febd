import type { Finding } from '../../../core/finding.js'
import { groupBy } from '../../../lib/collections.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped, listed } from '../../../lib/words.js'
import { examine } from '../examine.js'
import { named, onRecord } from '../findings/records.js'
import { isInRetiredFolder } from '../reading/names.js'
import { readRecord, type Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import { rewrittenRecord } from './rewrites.js'
import type { Versions } from './versions.js'

const MOST_LINKS = 10

function statusWords({ status }: Decision): string {
  return status === 'unknown' ? 'no status' : status
}

function statusChange(old: Decision | undefined, record: Decision): string | undefined {
  if (!old) return `Adds ${named(record)} (${statusWords(record)}).`
  if (old.status !== record.status) return `${named(record)} goes from ${statusWords(old)} to ${statusWords(record)}.`
  return isInRetiredFolder(record.path) && !isInRetiredFolder(old.path) ? `${named(record)} is retired.` : undefined
}

/** Whether the old record had asked for this, by a trigger that fired before the pull request. */
async function triggerClause(old: Decision, { before, earlierOf, sources }: Versions): Promise<string> {
  const asItWas = earlierOf(old) ?? old
  // It may have stepped down in an earlier pull request, and its triggers sleep since.
  const { summary } = await examine({ ...asItWas, inForce: true }, before.graph, before.tester, sources)
  const triggers = summary.triggers.filter(({ state }) => state !== 'unfilled')
  const fired = triggers.find(({ state }) => state === 'fired')
  if (fired) return `whose trigger had fired (“${clipped(fired.text, 100)}”)`
  if (triggers.length === 0) return 'which had no revisit trigger'
  return triggers.every(({ state }) => state === 'waiting')
    ? 'whose triggers had not fired'
    : 'whose triggers had not fired, as far as can be tested'
}

function recordChanged(record: Decision, was: Decision | undefined, message: string, data = {}): Finding {
  const states = { id: record.id, status: record.status, was: was?.status ?? null }
  return finding({
    ...onRecord(record),
    rule: 'record-changed',
    facts: [message],
    message,
    data: { ...states, ...data },
  })
}

/** A record that shares its file is judged by its own section. */
function ownText({ sharesFile, text, outline }: Decision): string {
  return sharesFile ? outline.lines.join('\n').trim() : text
}

function plainEdit(old: Decision, record: Decision): Finding[] {
  const isEdited = ownText(old) !== ownText(record)
  if (!isEdited && old.path === record.path) return []
  const message = `${isEdited ? 'Edits' : 'Moves'} ${named(record)} (${statusWords(record)}).`
  return [{ ...recordChanged(record, old, message), group: isEdited ? 'edited' : 'moved' }]
}

/** The deletion of any other record is a warning of its own. */
function lostRecords({ before, after, changed, laterOf }: Versions): Finding[] {
  const unread = new Map(after.skipped.map(({ path, reason }) => [path, reason]))
  return before.records
    .filter((old) => changed.has(old.path) && !laterOf(old))
    .flatMap((old) => {
      const reason = unread.get(old.path)
      if (reason !== undefined) return recordChanged(old, old, `${named(old)} can no longer be read: ${reason}.`)
      return old.status === 'proposed' ? recordChanged(old, old, `Withdraws ${named(old)}.`, { onBase: true }) : []
    })
}

async function changedRecord(record: Decision, predecessors: Decision[], versions: Versions): Promise<Finding[]> {
  const { before, after, earlierOf, laterOf } = versions
  const old = earlierOf(record)
  const change = statusChange(old, record)
  const isNews = (from: Decision, to: Decision): boolean => {
    const earlier = earlierOf(from)
    if (change !== undefined || !earlier) return true
    return !before.graph.successorsOf(earlier).some((successor) => laterOf(successor) === to)
  }

  const links: string[] = []
  const verb = record.status === 'proposed' ? 'would supersede' : 'supersedes'
  for (const predecessor of predecessors.filter((one) => isNews(one, record)).slice(0, MOST_LINKS)) {
    links.push(`It ${verb} ${predecessor.id}, ${await triggerClause(predecessor, versions)}.`)
  }
  const successors = after.graph.successorsOf(record).filter((successor) => isNews(record, successor))
  const successorIds = successors.map(({ id }) => id)
  if (successors.length > 0) links.push(`It is superseded by ${listed(successorIds, MOST_LINKS)}.`)

  if (change === undefined && links.length === 0) return old ? plainEdit(old, record) : []
  return [recordChanged(record, old, [change ?? `${named(record)} gets a new link.`, ...links].join(' '))]
}

/** Where the base has edited a record too, only the branch's own edit is judged. */
function rewrites(touched: readonly Decision[], { change, earlierOf }: Versions): Finding[] {
  const originals = change.original.readAll(touched.flatMap((record) => earlierOf(record)?.path ?? []))
  return touched.flatMap((record) => {
    const old = earlierOf(record)
    const original = old?.inForce ? originals.get(old.path) : undefined
    if (!old || !original?.available) return []
    if (original.value === old.text) return rewrittenRecord(old, record)
    const own = record.sharesFile ? undefined : valueOf(change.head.read(record.path))
    return own === undefined ? [] : rewrittenRecord(readRecord(old.path, original.value), readRecord(record.path, own))
  })
}

/** Where a warning tells of the same edit, a reader hears it once. */
function withWarning(change: Finding, warnings: readonly Finding[]): Finding {
  const warning = change.group === 'edited' ? warnings.find(({ path }) => path === change.path) : undefined
  return warning ? { ...change, data: { ...change.data, saidBy: warning.id } } : change
}

/** What a pull request does to the status, the links and the words of records. */
export async function recordChanges(versions: Versions): Promise<Finding[]> {
  const { after, changed } = versions
  const touched = after.records.filter(({ path }) => changed.has(path))
  const bySuccessor = groupBy(after.graph.links, ({ successor }) => successor)
  const rewritten = rewrites(touched, versions)
  const findings = lostRecords(versions)
  for (const record of touched) {
    const predecessors = bySuccessor.get(record)?.map(({ old }) => old) ?? []
    findings.push(...(await changedRecord(record, predecessors, versions)))
  }
  return [...rewritten, ...findings.map((one) => withWarning(one, rewritten))]
}
