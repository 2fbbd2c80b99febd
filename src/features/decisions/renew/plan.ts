import { changeFile, type Plan } from '../../../core/edit.js'
import { dayOf, type Day } from '../../../lib/dates.js'
import { Refusal, UsageError } from '../../../lib/errors.js'
import { clipped, compareText, listed, plural } from '../../../lib/words.js'
import type { RenewRequest } from '../commands.js'
import type { Sources } from '../config.js'
import { deferredItems, deferringDocuments } from '../deferred.js'
import { isStale } from '../findings/records.js'
import { updateIndexes } from '../indexes/statuses.js'
import { recordLookup } from '../lookup.js'
import { forgeBranchOf, readDecisions } from '../read.js'
import type { Decision } from '../reading/record.js'
import { wordingOf } from '../retire/language.js'
import { markStatus } from '../retire/mark.js'
import { chooseTargets } from '../targets.js'
import { triggerTester, type TestedTrigger, type Tester } from '../triggers/evaluate.js'
import { readTriggers } from '../triggers/parse.js'
import type { Trigger } from '../triggers/trigger.js'
import { REVIEW_KEY, type Renewal } from './dates.js'
import { A_YEAR, askedDay, dayAfter, ownInterval, spreadDay } from './schedule.js'
import { writeRenewal } from './write.js'

/** The latest records of a folder are enough to show its habits. */
const MOST_PEERS = 100

interface Round {
  sources: Sources
  records: readonly Decision[]
  tester: Tester
  today: Day
  /** From `--for` or `--until`. */
  asked?: Day
}

async function tested(record: Decision, triggers: readonly Trigger[], tester: Tester): Promise<TestedTrigger[]> {
  const results: TestedTrigger[] = []
  for (const trigger of triggers) results.push(await tester.test(trigger, record))
  return results
}

function renewalOf(record: Decision, next: Day, { records, today }: Round): Renewal {
  return {
    record,
    next,
    today,
    wording: wordingOf(record),
    peers: records.filter(({ series }) => series === record.series).slice(-MOST_PEERS),
  }
}

function refuseEnded({ id, status, inForce }: Decision): void {
  if (inForce) return
  if (status === 'proposed')
    throw new Refusal(`${id} is only proposed, so there is nothing to renew. Use \`accept\` or \`reject\`.`)
  throw new Refusal(`${id} is no longer in force, so it cannot be renewed. To take it up again, write a new record.`)
}

async function renewOne(record: Decision, note: string | undefined, round: Round): Promise<Omit<Plan, 'title'>> {
  const { sources, records, tester, today, asked } = round
  const { id, path, text } = record
  refuseEnded(record)
  const triggers = await tested(record, readTriggers(record).triggers, tester)
  const renewal = {
    ...renewalOf(record, asked ?? dayAfter(today, ownInterval(record, triggers)), round),
    review: { note },
  }
  const status = isStale(record)
    ? markStatus(record, { status: 'accepted' }, { peers: renewal.peers, lookup: recordLookup(records) })
    : []
  const { splices, struck, earlier } = await writeRenewal(renewal, triggers, {
    tester,
    status,
    ...sources.config.decisions,
  })
  const deferred = await deferredItems(deferringDocuments([], [record], sources.config), tester, sources)
  const untested = triggers.filter(
    ({ condition, state }) => condition && condition.kind !== 'date' && state === 'manual',
  )
  return {
    edits: splices.length > 0 ? [changeFile(path, text, splices)] : [],
    summary: [
      `${id} ${splices.length > 0 ? 'still holds' : 'was already renewed today'}, and is next due on ${renewal.next}: ${path}`,
      ...struck.map((trigger) => `Its trigger “${clipped(trigger.text, 80)}” is struck out, and stays as history`),
    ],
    warnings: [
      ...earlier.map(
        ({ line, due = '' }) =>
          `${path}:${line} has a date of its own, which was left: ${id} also comes due on ${due}.`,
      ),
      ...untested.map(
        ({ line, note: why = '' }) => `${path}:${line} was left, as that trigger could not be tested: ${why}.`,
      ),
      ...deferred.items
        .filter(({ state }) => state === 'fired')
        .map(
          ({ line }) =>
            `${path}:${line} is a deferred item, and is still due. Tick it as closed, or give it a later date.`,
        ),
    ],
  }
}

/** A date that cannot be read is a finding of its own, and `never` is an answer. */
async function isUndated(record: Decision, tester: Tester): Promise<boolean> {
  if (!record.inForce || record.isCompanion) return false
  if (record.labels.some(({ key, value }) => REVIEW_KEY.test(key) && /^\W*never\W*$/i.test(value))) return false
  const dates = readTriggers(record).triggers.filter(({ kind }) => kind === 'date')
  return (await tested(record, dates, tester)).every(({ due, isUnreadable }) => due === undefined && !isUnreadable)
}

/** It claims no review: nobody has looked at these records yet. */
async function dateUndated(round: Round): Promise<Plan> {
  const { sources, records, tester, today, asked = dayAfter(today, A_YEAR) } = round
  const undated: { record: Decision; created: Day }[] = []
  for (const record of records)
    if (await isUndated(record, tester)) undated.push({ record, created: (await tester.createdOn(record)) ?? today })
  undated.sort((a, b) => compareText(a.created, b.created) || (a.record.number ?? 0) - (b.record.number ?? 0))

  const plan: Omit<Plan, 'title'> = { edits: [], summary: [], warnings: [] }
  for (const [place, { record }] of undated.entries()) {
    const renewal = renewalOf(record, spreadDay(place, undated.length, today, asked), round)
    try {
      const { splices } = await writeRenewal(renewal, [], { tester, ...sources.config.decisions })
      plan.edits.push(changeFile(record.path, record.text, splices))
      plan.summary.push(`${record.id} is due for review on ${renewal.next}: ${record.path}`)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      plan.warnings.push(error.message)
    }
  }
  if (undated.length === 0) plan.summary.push('No record in force lacks a review date.')
  return { title: `Give ${plural(plan.edits.length, 'decision')} a review date`, ...plan }
}

/** Plans the renewal of all the named records, or throws a Refusal. */
export async function planRenew(sources: Sources, request: RenewRequest): Promise<Plan> {
  const { workspace, config, now } = sources
  if ((request.undated === true) === request.targets.length > 0)
    throw new UsageError(
      'Name the records that still hold, or pass --undated alone to date those that have no review date.',
    )
  const note = request.note?.replace(/\s+/g, ' ').trim()
  if (note !== undefined && /^(--[a-z-]+)?$/.test(note))
    throw new UsageError('--note needs a text, which is recorded: --note "what you found".')
  const today = dayOf(now)
  const asked = askedDay(request, today)
  const { records } = readDecisions(workspace, config, await forgeBranchOf(sources))
  const round = { sources, records, today, asked, tester: triggerTester(sources, workspace) }
  if (request.undated) return dateUndated(round)

  const targets = chooseTargets(sources, records, request.targets)
  const parts = []
  for (const record of targets) parts.push(await renewOne(record, note, round))
  parts.push(
    updateIndexes(
      workspace,
      records,
      targets.filter(isStale).map((record) => ({ record, wanted: { status: 'accepted' } })),
    ),
  )
  return {
    title: `Renew ${listed(
      targets.map(({ id }) => id),
      4,
    )}`,
    edits: parts.flatMap(({ edits }) => edits),
    summary: parts.flatMap(({ summary }) => summary),
    warnings: parts.flatMap(({ warnings }) => warnings),
  }
}
