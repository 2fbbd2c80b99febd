import { clipped, listed, plural } from '../../../lib/words.js'
import type { Timeline } from '../activity.js'
import { archiveCommand, handles, type Change } from '../change.js'
import { deferredTasks, type Audit } from './retrospect.js'

export function artifactsLine(files: readonly string[]): string {
  const entries = new Set(files.map((file) => file.replace(/\/.*/s, '/')))
  return `Artifacts included: ${listed([...entries].sort(), 20)}`
}

export function retrospectLine({ change, divergences, evidence }: Audit): string {
  const deferred = deferredTasks(change).length
  return [
    `Retrospect: divergences ${divergences.notReviewed ? 'not reviewed' : divergences.found.length || 'none'}`,
    `evidence ${evidence.isAttached ? 'attached' : 'not verified'}`,
    `deferred ${deferred === 0 ? 'none' : plural(deferred, 'item')}`,
  ].join(' · ')
}

/** The changes that remain, and the one to take up: the last that was worked on, of those not paused or finished. */
export function nextSteps(remaining: readonly Change[], timeline: Timeline | undefined, current?: string): string[] {
  const handleOf = handles(remaining)
  const archivable = remaining.filter(({ layout }) => layout.archive !== undefined)
  const rank = ({ paused, ready, path }: Change): number =>
    paused !== undefined ? 3 : ready ? 2 : Number(path !== current)
  const lastCommit = ({ path }: Change): number => timeline?.activity.get(path)?.last.time ?? Number.MAX_SAFE_INTEGER
  const ordered = archivable.toSorted((a, b) => rank(a) - rank(b) || lastCommit(b) - lastCommit(a))
  const [next] = ordered
  if (!next) return ['No other change is active.']
  const standing = ({ paused, ready, gate }: Change): string =>
    paused ?? (ready ? 'ready to archive' : clipped(gate.blockers[0] ?? 'no tasks', 80))
  const others = ordered.map((change) => `${handleOf(change)} (${standing(change)})`)
  return [
    `Still active: ${listed(others, 8)}`,
    next.ready ? `Next: \`${archiveCommand(handleOf(next))}\`` : `Next: resume ${handleOf(next)}`,
  ]
}
