import type { Fix } from '../checklist/state.js'
import type { EditRequest, Report } from '../features/index.js'
import { isTransient } from '../github/failures.js'
import { getPull } from '../github/pulls.js'
import { shortDigest } from '../lib/digest.js'
import { clipped } from '../lib/words.js'
import { openFix, type FixContext } from './fix-pull.js'

type Context = FixContext & { report: Report }

/** Opens the pull request for an approved act, with edits computed afresh. */
export async function openApprovedFix(context: Context, id: string, act: string): Promise<Fix> {
  const finding = context.report.findings.find((found) => found.id === id)
  // Its check did not run this time.
  if (!finding) return { isApproved: true, act, status: 'pending' }
  const { proposal } = finding
  if (!proposal || shortDigest(clipped(proposal.action, 200)) !== act) {
    return { isApproved: false, act, status: 'refused', note: 'The proposal has changed since it was approved.' }
  }
  const { status, number, url, note } = await openFix(context, proposal.request as EditRequest, finding)
  return { isApproved: status === 'opened' || status === 'merged', act, status, number, url, note }
}

async function refreshed(context: Context, fix: Fix): Promise<Fix> {
  if (fix.number === undefined || fix.status === 'merged') return fix
  const pull = await getPull(context.client, fix.number).catch((error: unknown) => {
    if (isTransient(error)) throw error
  })
  if (!pull) return fix
  return {
    ...fix,
    status: pull.state === 'open' ? 'opened' : pull.state,
    isApproved: fix.isApproved && pull.state !== 'closed',
  }
}

/** Carries out what is approved, and notes what became of earlier pull requests. */
export async function openApprovedFixes(
  context: Context,
  fixes: Readonly<Record<string, Fix>>,
): Promise<Record<string, Fix>> {
  const served: Record<string, Fix> = {}
  for (const [id, fix] of Object.entries(fixes))
    served[id] = await (fix.status === 'pending' ? openApprovedFix(context, id, fix.act) : refreshed(context, fix))
  return served
}
