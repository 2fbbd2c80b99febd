import { difference } from 'es-toolkit'
import { boxOfKey, SAFE_FIXES, subjectsOf } from '../checklist/fixes.js'
import { actOf, proposalsOf } from '../checklist/items.js'
import type { Fix, State } from '../checklist/state.js'
import { tellsOfPast } from '../citations/groups.js'
import type { Finding } from '../core/finding.js'
import { queueItems } from '../core/queue.js'
import { RULES, type EditRequest, type Report } from '../features/index.js'
import { isTransient } from '../github/failures.js'
import { getPull } from '../github/pulls.js'
import { parseEditCommand } from '../scan/commands.js'
import { openFix, withdrawFix, type FixContext, type FixOutcome } from './fix-pull.js'

export interface ApprovalContext extends FixContext {
  report: Report
  /** Set where `report` is of a brief scan. It scans again, and looks up the issues that these findings cite. */
  rescan?: (ids: readonly string[]) => Promise<Report>
  /** Whether a finding is still there, checked or not. */
  stands: (id: string) => boolean
}

async function findingsFor({ report, rescan, stands }: ApprovalContext, ids: readonly string[]): Promise<Finding[]> {
  const wanted = new Set(ids.filter(stands))
  const among = ({ findings }: Report): Finding[] => findings.filter(({ id }) => wanted.has(id))
  return among(report).length < wanted.size && rescan ? among(await rescan([...wanted])) : among(report)
}

/**
 * A box names documents to say which it covers. It approves their accounts of the past only if it lists one, and
 * nothing in them that a person has put away.
 */
function asApproved(request: EditRequest, findings: readonly Finding[], answers: State['answers']): EditRequest {
  if (request.command !== 'mend') return request
  const answered = difference(
    Object.keys(answers),
    findings.map(({ id }) => id),
  )
  return { ...request, sparesPast: !findings.some(tellsOfPast), answered }
}

function settled({ act, covers, words }: Fix, { status, number, url, note }: FixOutcome): Fix {
  return { isApproved: ['pending', 'opened', 'merged'].includes(status), act, covers, words, status, number, url, note }
}

/** Opens the pull request for an approved act, with edits computed afresh. */
export async function openApprovedFix(
  context: ApprovalContext,
  key: string,
  fix: Fix,
  answers: State['answers'],
): Promise<Fix> {
  if (fix.words) return settled(fix, await openFix(context, parseEditCommand(fix.words)))
  // A tick often comes with the approval. A snooze or a dismissal takes a finding out of a box for many.
  const isWanted = (id: string): boolean => !fix.covers || (answers[id]?.kind ?? 'reviewed') === 'reviewed'
  const findings = await findingsFor(context, subjectsOf(key, fix).filter(isWanted))
  // Its check did not run this time, or it is gone.
  if (findings.length === 0) return fix
  const open = async (request: EditRequest, name?: string): Promise<Fix> =>
    settled(fix, await openFix(context, asApproved(request, findings, answers), { findings, name }))
  if (key === SAFE_FIXES) return open({ command: 'mend', paths: [] }, 'all')
  const { id, place } = boxOfKey(key)
  const [item] = queueItems(findings, RULES)
  const proposal = item && proposalsOf(item)[place]
  if (!proposal || actOf(proposal, fix.covers !== undefined) !== fix.act)
    return settled(fix, { status: 'refused', note: 'The proposal has changed since it was approved.' })
  return open(proposal.request as EditRequest, fix.covers && id)
}

/** Notes what became of a pull request, and closes one that nothing needs any more. Undefined when it is over. */
async function followedUp(context: ApprovalContext, fix: Fix, isNeeded: boolean): Promise<Fix | undefined> {
  if (fix.number === undefined || fix.status === 'merged') return fix
  const pull = await getPull(context.client, fix.number).catch((error: unknown) => {
    if (isTransient(error)) throw error
  })
  if (!pull) return isNeeded ? fix : undefined
  const request = fix.words && parseEditCommand(fix.words)
  if (pull.state === 'open' && !isNeeded && (await withdrawFix(context, pull, request))) return undefined
  const status = pull.state === 'open' ? 'opened' : pull.state
  return { ...fix, status, isApproved: fix.isApproved && pull.state !== 'closed' }
}

/** Carries out what is approved. A whole scan also follows up the earlier pull requests. */
export async function serveFixes(
  context: ApprovalContext,
  { fixes, answers }: Pick<State, 'fixes' | 'answers'>,
): Promise<State['fixes']> {
  const entries = Object.entries(fixes)
  const standing = entries.filter(([key, fix]) => subjectsOf(key, fix).some(context.stands))
  const needed = new Set(standing.map(([, { number }]) => number))
  const served: State['fixes'] = {}
  for (const [key, fix] of entries) {
    const next =
      fix.status === 'pending'
        ? await openApprovedFix(context, key, fix, answers)
        : context.rescan
          ? fix
          : await followedUp(context, fix, needed.has(fix.number))
    if (next) served[key] = next
  }
  return served
}
