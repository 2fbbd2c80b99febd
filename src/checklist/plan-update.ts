import { shortDigest } from '../lib/digest.js'
import { compareText } from '../lib/words.js'
import { applyBoxes } from './answers.js'
import type { Body } from './body.js'
import { countOf, unreportedChanges } from './delta.js'
import { offersOf } from './items.js'
import { radarItems } from './radar-items.js'
import type { Reconciled } from './reconcile.js'
import type { State } from './state.js'

/** The live issue as it was read. */
export interface IssueAsRead {
  state: State
  body: Body
  isOpen: boolean
  /** A person opened it, so only a person closes it. */
  isPersons: boolean
}

export interface IssueUpdate {
  state: State
  shouldBeOpen: boolean
  /** Whether people get a comment on what changed. */
  isTold: boolean
}

/** What a state says, without what moves by itself: line numbers, day counts, the mix of commits. */
function contentDigestOf(state: State): string {
  const { items, unshown, backlog, answers, fixes, handled, radar, isClosed, report, layout, unsent } = state
  const rows = [
    ...items.map((item) => {
      const { id, fingerprint, severity, group, owners } = item
      return [id, fingerprint, severity, group, owners, offersOf(item).map(({ act }) => act)]
    }),
    ...[...unshown, ...radarItems(radar, '')].map(({ id, fingerprint, isQuiet }) => [id, fingerprint, isQuiet]),
    ...backlog.map(({ rule, count }) => [rule, count]),
    ...Object.entries(answers).map(([id, { kind, fingerprint, until, reason, item }]) => [
      id,
      kind,
      fingerprint,
      until,
      reason,
      !item,
    ]),
    ...Object.entries(fixes).map(([id, { isApproved, status, number, note, covers }]) => [
      id,
      isApproved,
      status,
      number,
      note,
      covers,
    ]),
    ...radar.targets.map(({ id, state: now, level }) => [id, now, level]),
    ...radar.umbrellas.map(({ number, quietDays }) => [number, quietDays]),
    [handled, isClosed, report?.digest, layout, unsent],
  ]
  return shortDigest(
    rows
      .map((row) => JSON.stringify(row))
      .sort(compareText)
      .join(),
  )
}

/** A person's close sticks until there is news, and so does their reopening of what we closed. */
function belongsOpen({ state, isOpen, isPersons }: IssueAsRead, { openCount, hasNews }: Reconciled): boolean {
  if (openCount === 0) return isOpen && (state.isClosed || isPersons)
  return isOpen || state.isClosed || hasNews
}

/** Whether a check has run for the first time today, so that ages have grown. */
function hasAged(previous: State, next: State): boolean {
  return (
    next.lastRun !== previous.lastRun ||
    next.items.some(({ signal }) => next.counted[signal] !== previous.counted[signal])
  )
}

/** Whether a person removed lines of ours. */
function lacksLines({ body, state }: IssueAsRead): boolean {
  return body.region.filter((line) => line.trim() !== '').length < state.written.length
}

/** Such a box must be drawn again even if nothing comes of it, or each run would take it for a new approval. */
function hasChangedBox({ body, state }: IssueAsRead): boolean {
  return contentDigestOf({ ...state, ...applyBoxes(state, body.boxes, '') }) !== contentDigestOf(state)
}

/** What is to be written. `report` is the one that this run stored. */
export function planUpdate(present: IssueAsRead, reconciled: Reconciled, report: State['report']): IssueUpdate {
  const { state: previous, isOpen } = present
  const { delta, openCount } = reconciled
  const shouldBeOpen = belongsOpen(present, reconciled)
  // With no earlier run to go by, everything looks new and nothing is known to be.
  const isKnown = previous.lastRun !== undefined
  const isTold = isKnown && (isOpen || shouldBeOpen) && Object.values(delta).some((part) => countOf(part) > 0)
  const state = {
    ...reconciled.state,
    isClosed: openCount === 0,
    report: report ?? previous.report,
    unreported: isKnown && !report && previous.report ? unreportedChanges(previous.unreported, delta) : undefined,
    deltas: previous.deltas + Number(isTold),
  }
  return { state, shouldBeOpen, isTold }
}

/** False for a rerun that would tell nobody anything. */
export function isWorthWriting(present: IssueAsRead, { state, shouldBeOpen }: IssueUpdate): boolean {
  return (
    shouldBeOpen !== present.isOpen ||
    lacksLines(present) ||
    hasChangedBox(present) ||
    contentDigestOf(state) !== contentDigestOf(present.state) ||
    (shouldBeOpen && !state.isClosed && hasAged(present.state, state))
  )
}
