import type { Finding } from '../../core/finding.js'
import type { FileTree } from '../../core/workspace.js'
import { dayOf } from '../../lib/dates.js'
import { valueOf } from '../../lib/reading.js'
import { listed, plural } from '../../lib/words.js'
import type { Activity } from './activity.js'
import { archiveCommand, type Change } from './change.js'
import { SHARING } from './groups.js'
import { finding } from './rules.js'
import { readVerification } from './verification.js'

// Spec Kit keeps every feature for ever, so only the newest can be news.
const NEWEST_FEATURES = 3
const CLOSED_OUT =
  /^\W{0,4}status\W{1,8}(complete|done|implemented|shipped|released|merged|closed|delivered|archived|superseded|abandoned|cancel)/im

/** Of Spec Kit's features, the newest few whose spec does not already say that they are over. */
export function recentFeatures(tree: FileTree, changes: readonly Change[]): Set<Change> {
  const features = changes.filter(({ layout }) => layout.name === 'spec-kit')
  const numbered = features.toSorted((a, b) => Number.parseInt(a.name, 10) - Number.parseInt(b.name, 10))
  return new Set(
    numbered
      .slice(-NEWEST_FEATURES)
      .filter(({ path }) => !CLOSED_OUT.test(valueOf(tree.read(`${path}/spec.md`)) ?? '')),
  )
}

export interface Circumstances {
  handle: string
  /** The changes that share a requirement with it. */
  rivals: readonly string[]
  /** Unmerged work on its folder. */
  waiting?: string
}

function nextStep({ layout }: Change, { rivals, waiting }: Circumstances): string {
  if (layout.archive === undefined) return 'Spec Kit has no archive: set the status in its `spec.md` to Complete.'
  if (waiting !== undefined) return `But ${waiting}. Merge or drop that, then archive it.`
  if (rivals.length === 0) return 'Archive it.'
  const names = [...rivals.slice(0, 3).map((name) => `\`${name}\``), ...(rivals.length > 3 ? ['others'] : [])]
  return `It shares a requirement with ${listed(names)}, so the order matters: compare what they change, then archive it.`
}

export function readyChange(tree: FileTree, change: Change, circumstances: Circumstances): Finding {
  const { name, path, layout, tasks, gate, document } = change
  const { handle, rivals, waiting } = circumstances
  const proof = gate.declaresDone
    ? `\`${gate.record}\` says so`
    : `${tasks.length} of ${plural(tasks.length, 'task')} ticked`
  const doubts = readVerification(tree, path)?.doubts ?? []
  const caution = doubts.length > 0 ? ` \`verify.md\` does not confirm it: ${listed(doubts)}.` : ''
  const canPropose = layout.archive !== undefined && rivals.length === 0 && waiting === undefined
  return finding({
    rule: 'change-ready',
    path,
    facts: [gate.record, tasks.length],
    message: `\`${name}\` is finished (${proof}).${caution} ${nextStep(change, circumstances)}`,
    evidence: [{ kind: 'file', path: document }],
    data: { name, layout: layout.name },
    ...(layout.archive === undefined ? { severity: 'notice' } : { next: [{ command: archiveCommand(handle) }] }),
    ...(layout.archive !== undefined && rivals.length > 0 && { group: SHARING }),
    ...(canPropose && {
      group: 'archive',
      proposal: { action: `archives ${name}`, request: { command: 'archive', name: handle } },
    }),
  })
}

export function stalledChange(change: Change, handle: string, { last }: Activity, idleDays: number): Finding {
  const { name, path, layout, gate } = change
  const date = dayOf(last.time)
  const state = gate.blockers.length > 0 ? gate.blockers.join('; ') : 'it has no tasks to count'
  const answer =
    layout.archive === undefined
      ? 'Finish it, or say in its `spec.md` that it is abandoned.'
      : 'Finish it, set it aside with a `.paused` file, or give it up.'
  return finding({
    rule: 'change-stalled',
    path,
    facts: [last.sha],
    message: `\`${name}\` has had no commit for ${plural(idleDays, 'day')}, since ${date}: ${state}. ${answer}`,
    evidence: [
      { kind: 'file', path: change.document },
      { kind: 'commit', sha: last.sha, subject: last.subject, date },
    ],
    data: { name, layout: layout.name },
    ...(layout.archive !== undefined && {
      next: [{ when: 'Given up?', command: `${archiveCommand(handle)} --abandoned "<reason>"` }],
    }),
  })
}
