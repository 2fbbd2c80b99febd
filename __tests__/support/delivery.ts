import type { Sources } from '../../src/features/index.js'
import type { Candidate } from '../../src/features/radar/context.js'
import { reviewDelivery, type DeliveryInput } from '../../src/features/radar/delivery/index.js'
import { radarContext } from '../../src/features/radar/git-context.js'
import type { DefectClass, IssueEvidence } from '../../src/features/radar/issues/section.js'
import type { RunSummary } from '../../src/features/radar/memory.js'
import { churnProposal, deliveryReport } from '../../src/features/radar/view/delivery.js'
import { toMarkdown } from '../../src/lib/markdown/write.js'
import type { FakeGitHub } from './github/index.js'
import type { FakeRun } from './github/state.js'
import { aRepo, type Files } from './repo.js'

export function aProject(files: Files = {}) {
  return aRepo().commit({ 'src/cart.ts': 'export {}\n', ...files })
}

export function aTarget(seed: Partial<Candidate> & { id?: string } = {}): Candidate & { id: string } {
  return {
    id: 'RADAR-cart',
    kind: 'seam',
    name: 'cart',
    signal: 'radar',
    paths: ['src/cart.ts'],
    fixes: [],
    members: [],
    functions: [],
    headline: '3 fixes over 9 days',
    reason: 'It was fixed three times.',
    action: 'Find the cause',
    acceptance: 'no further fix',
    age: 'recent',
    score: 3,
    evidence: [{ kind: 'file', path: 'src/cart.ts' }],
    ...seed,
  }
}

export function aRunSummary(date: string, seed: Partial<RunSummary> = {}): RunSummary {
  return { date, windowDays: 21, run: 50, grow: 50, transform: 0, targets: [], struck: [], churnFired: [], ...seed }
}

/** One run a letter, an hour apart: `F` failed, `.` passed. */
export function addRuns(github: FakeGitHub, from: string, letters: string, seed: Partial<FakeRun> = {}) {
  const start = Date.parse(`${from}T01:00:00Z`)
  for (const [hour, letter] of [...letters].entries()) {
    const createdAt = new Date(start + hour * 3_600_000).toISOString()
    github.addRun({ createdAt, conclusion: letter === 'F' ? 'failure' : 'success', ...seed })
  }
}

export type ReviewSeed = Partial<Omit<DeliveryInput, 'issues'>> & { classes?: DefectClass[] }

/** The review, with its report and its proposal as Markdown. */
export async function review(sources: Sources, { classes = [], ...input }: ReviewSeed = {}) {
  const issues = (sources.tracker.available ? { classes } : {}) as IssueEvidence
  const result = await reviewDelivery(await radarContext(sources), {
    targets: [],
    runShare: 50,
    runs: [],
    issues,
    ...input,
  })
  const links = { ref: 'HEAD' }
  return {
    ...result,
    report: toMarkdown(deliveryReport(result.evidence, links)),
    proposal: toMarkdown(churnProposal(result.evidence, links)).trim(),
    signal: (name: string) => result.signals.find((signal) => signal.name === name),
    trigger: (id: string) => result.evidence.churn.triggers.find((trigger) => trigger.id === id)!,
  }
}
