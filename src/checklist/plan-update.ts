import type { RepositoryLinks } from '../core/links.js'
import { shortDigest } from '../lib/digest.js'
import { compareText } from '../lib/words.js'
import { applyBoxes } from './answers.js'
import type { Body } from './body.js'
import { deltaComment } from './compose.js'
import { radarItems } from './radar-items.js'
import type { Reconciled } from './reconcile.js'
import type { State } from './state.js'

/** The live issue as it was read. */
export interface IssueAsRead {
  state: State
  body: Body
  isOpen: boolean
}

export interface IssueUpdate {
  state: State
  shouldBeOpen: boolean
  /** False for a rerun that would tell nobody anything. */
  isWorthWriting: boolean
}

/** What a state says, without what moves by itself: line numbers, day counts, the mix of commits. */
function contentDigestOf({ items, backlog, answers, fixes, handled, radar, isClosed, report }: State): string {
  const sorted = (rows: unknown[][]): string[] => rows.map((row) => JSON.stringify(row)).sort(compareText)
  return shortDigest(
    ...sorted([
      ...[...items, ...radarItems(radar, '')].map(({ id, fingerprint, severity, action }) => [
        id,
        fingerprint,
        severity,
        action,
      ]),
      ...backlog.map(({ rule, count, seen }) => [rule, count, seen.map(([id]) => id).sort()]),
      ...Object.entries(answers).map(([id, { kind, fingerprint, until, reason, item }]) => [
        id,
        kind,
        fingerprint,
        until,
        reason,
        !item,
      ]),
      ...Object.entries(fixes).map(([id, { isApproved, status, number, note }]) => [
        id,
        isApproved,
        status,
        number,
        note,
      ]),
      ...radar.targets.map(({ id, state }) => [id, state]),
      ...radar.umbrellas.map(({ number, quietDays }) => [number, quietDays]),
      [handled, isClosed, report?.digest],
    ]),
  )
}

/** A person's close sticks until there is news, and so does their reopening of what we closed. */
function belongsOpen({ state, isOpen }: IssueAsRead, { openCount, hasNews }: Reconciled): boolean {
  if (openCount === 0) return isOpen && state.isClosed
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

/** What is to be written, and whether at all. */
export function planUpdate(
  present: IssueAsRead,
  reconciled: Reconciled,
  links: RepositoryLinks,
  report: State['report'],
): IssueUpdate {
  const { state: previous, isOpen } = present
  const shouldBeOpen = belongsOpen(present, reconciled)
  const next = { ...reconciled.state, isClosed: reconciled.openCount === 0, report: report ?? previous.report }
  // With no earlier run to go by, everything looks new and nothing is known to be.
  const isTold = previous.lastRun !== undefined && (isOpen || shouldBeOpen)
  const delta = isTold ? deltaComment(reconciled.delta, next, links) : undefined
  const state = { ...next, delta, deltas: previous.deltas + Number(delta !== undefined) }
  const isChanged =
    shouldBeOpen !== isOpen ||
    lacksLines(present) ||
    hasChangedBox(present) ||
    contentDigestOf(state) !== contentDigestOf(previous)
  return {
    state,
    shouldBeOpen,
    isWorthWriting: isChanged || (shouldBeOpen && !state.isClosed && hasAged(previous, state)),
  }
}
