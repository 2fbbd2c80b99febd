import { describe, expect, it } from '@jest/globals'
import type { Sources } from '../../../../src/features/index.js'
import type { RadarMemory } from '../../../../src/features/radar/memory.js'
import { available } from '../../../../src/lib/reading.js'
import { addRuns, aProject, aRunSummary, review } from '../../../support/delivery.js'
import { aGitHub, type FakeGitHub } from '../../../support/github/index.js'

const USUAL = 'docs/CI-CHURN-RECOVERY-SOP.md'
const SOP = `| Id | Sign | Limit | Where |
|---|---|---|---|
| **E1** | Gate | 50% or more of the last 10 runs, or 8 in a row | \`gh run list --workflow gate.yml\` |
| E8 | Mix | Run at 60% twice | the radar |

We declare on any three triggers, or any one for 14 consecutive days.
`
const plain = aProject()
const withSop = aProject({ [USUAL]: '# Recovery\n\nDeclare one on any two triggers.' })
const classes = [{ name: 'stale-cache', repeatFixes14Days: 1, issues: [3, 4] }]

/** E1 and E6 fire. */
async function churning(): Promise<FakeGitHub> {
  const github = await aGitHub()
  addRuns(github, '2026-06-12', 'FFFFF.')
  return github
}

function remembering(sources: Sources, churn: RadarMemory['churn'], churnDeclined?: string): Sources {
  const radar = { targets: [], umbrellas: [], runs: [aRunSummary('2026-06-08')], churn }
  return { ...sources, memory: available({ issueNumber: 1, firstSeen: new Map(), radar, churnDeclined }) }
}

describe('the SOP', () => {
  it.each([
    [{ [USUAL]: '# Ours' }, `${USUAL} (landed)`],
    [{ 'docs/ops/x.md': '---\ndoc_type: sop\ntitle: When CI churn hits\n---\n' }, 'docs/ops/x.md (landed)'],
    [{ 'PLAY.md': '---\ndoc_type: sop\ncontext_tags: [ci-churn]\n---\n' }, 'PLAY.md (landed)'],
    [{ 'SOP.md': '## 4\nCI churn: see [it](ops/churn.md).', 'ops/churn.md': '# It' }, 'ops/churn.md (landed)'],
    [{ 'docs/x.md': '---\ndoc_type: sop\ntitle: Onboarding\n---\nOn CI churn' }, 'none'],
    [{ 'docs/x.md': '---\ndoc_type: report\ntitle: CI churn\n---\n' }, 'none'],
  ])('among %j is %s', async (files, sop) => {
    expect((await review(await aProject(files).sources())).evidence.sop).toBe(sop)
  })

  it('is read from trunk, not from the branch at hand', async () => {
    const repo = aProject()
      .branch('topic')
      .commit({ [USUAL]: '# Ours' })
    expect((await review(await repo.sources())).evidence.sop).toBe('none')
  })

  it.each<[Parameters<FakeGitHub['addIssue']>[0], string, string]>([
    [{ title: 'SOP: ci churn' }, '#1 (draft, not landed)', '(draft)'],
    [{ title: 'Our CI playbook', labels: ['sop'] }, '#1 (draft, not landed)', '(draft)'],
    [{ title: 'SOP: CI churn', state: 'closed' }, '#1 (completed, but its document is missing)', 'no SOP document'],
    [{ title: 'SOP: CI churn', state: 'closed', notPlanned: true }, 'none', 'not planned'],
    [{ title: 'Hiring', labels: ['sop'] }, 'none', 'default declaration rule'],
  ])('in the issue %j is %s', async (issue, sop, said) => {
    const github = await aGitHub()
    github.addIssue(issue)
    const { evidence, report } = await review(await github.sources(plain))
    expect([evidence.sop, report]).toEqual([sop, expect.stringContaining(said)])
  })

  it('sets thresholds, lane and rule, overrules an issue, and says what it leaves to defaults', async () => {
    const github = await aGitHub()
    github.addIssue({ title: 'SOP: CI churn' })
    addRuns(github, '2026-06-01', '............')
    addRuns(github, '2026-06-01', 'F.F.F.F.F.', { workflowPath: '.github/workflows/gate.yml' })
    const seed = { runShare: 65, runs: [aRunSummary('2026-06-08', { run: 65, churnFired: ['E8'] })] }
    const { trigger, churnFired, churn, evidence } = await review(
      await github.sources(aProject({ [USUAL]: SOP })),
      seed,
    )
    expect(trigger('E1').threshold).toBe('≥ 50% of the last 10 runs fail, or ≥ 8 in a row')
    expect([churnFired, churn]).toEqual([['E1', 'E8'], undefined])
    expect(evidence.churn.notes).toEqual([
      expect.stringContaining('#1 also'),
      expect.stringContaining('E2, E3, E4, E5, E6 and E7'),
    ])
  })
})

describe('the declaration rule', () => {
  it('proposes a pause where there is no SOP, with every element', async () => {
    const { proposal, churn } = await review(await (await churning()).sources(plain), { classes })
    expect(churn).toMatchObject({
      since: '2026-06-15',
      proposal: expect.stringMatching(/^CI keeps failing and the default branch is often red/),
    })
    for (const element of [
      '5 of the last 6 runs failed',
      '≥ 30%',
      'runs of `ci.yml`',
      '`stale-cache` (`#3`, `#4`)',
      'end date',
      'exit condition',
      '4. ',
      'decline',
    ])
      expect(proposal).toContain(element)
  })

  it.each([
    ['green', '..........'],
    ['not measured', ''],
  ])('proposes no pause while CI is %s, whatever else has fired', async (_, letters) => {
    const github = await aGitHub()
    addRuns(github, '2026-06-12', letters)
    const runs = [aRunSummary('2026-06-01', { run: 90, churnFired: ['E5', 'E8'] })]
    const seed = { runShare: 90, runs, classes: [{ ...classes[0]!, repeatFixes14Days: 5 }] }
    const { churnFired, churn, proposal, report } = await review(await github.sources(plain), seed)
    expect([churnFired, churn, proposal]).toEqual([['E5', 'E8'], undefined, ''])
    expect(report).toContain('call for no pause')
  })

  it.each([
    ['# Recovery\n\nPause, and find the cause.', false],
    ['| Id | Limit |\n|---|---|\n| E2 | 3 days |', false],
    ['| Id | Limit |\n|---|---|\n| E8 | 85% |', true],
    ['We declare when any one trigger lasts a week.', true],
  ])('with green CI and the SOP %j is met: %s', async (sop, isMet) => {
    const runs = [aRunSummary('2026-06-08', { run: 90, churnFired: ['E8'] })]
    const { churnFired, churn } = await review(await aProject({ [USUAL]: sop }).sources(), { runShare: 90, runs })
    expect([churnFired, churn !== undefined]).toEqual([['E8'], isMet])
  })

  it('does not speak of failures when no trigger is about one', async () => {
    const runs = [aRunSummary('2026-06-08', { run: 90, churnFired: ['E8'] })]
    const { proposal, churn } = await review(await withSop.sources(), { runShare: 90, runs })
    for (const text of [proposal, churn?.proposal]) expect(text).toContain('No failing CI run is among these signs')
    expect(proposal).not.toMatch(/It is churning|the failures|CI failures/)
    expect((await review(await (await churning()).sources(plain))).proposal).not.toContain('No failing CI run')
  })

  it('proposes to declare where there is one', async () => {
    const { proposal } = await review(await (await churning()).sources(withSop))
    expect(proposal).toMatch(/declare a CI churn recovery and start its Day 0 checklist.*CI-CHURN-RECOVERY-SOP/)
    expect(proposal).not.toContain('umbrella')
  })

  it.each([
    [{ '2026-06-08': ['E5'] }, true],
    [{ '2026-06-09': ['E5'] }, false],
    [{ '2026-06-01': ['E5'], '2026-06-08': [], '2026-06-14': ['E5'] }, false],
    [{ '2026-06-08': ['E2'] }, false],
  ])('for one trigger after %j is met: %s', async (earlier, isMet) => {
    const runs = Object.entries(earlier).map(([date, churnFired]) => aRunSummary(date, { churnFired }))
    const seed = { runs, classes: [{ ...classes[0]!, repeatFixes14Days: 5 }] }
    const { churn, proposal, report } = await review(await (await aGitHub()).sources(withSop), seed)
    expect([churn !== undefined, proposal !== '']).toEqual([isMet, isMet])
    expect(report).toContain(`1/8 triggers fired (E5), ${isMet ? 'which meets' : 'below'}`)
  })

  it('is never met by a timeout alone', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-10', '.', { minutes: 9 })
    const repo = aProject({ '.github/workflows/ci.yml': 'jobs: { test: { timeout-minutes: 10 } }' })
    const runs = [aRunSummary('2026-05-01', { churnFired: ['E7'] })]
    expect(await review(await github.sources(repo), { runs })).toMatchObject({ churnFired: ['E7'], churn: undefined })
  })
})

describe('a standing proposal', () => {
  const standing = { since: '2026-06-08', proposal: 'As it was.', fingerprint: 'abc' }
  const runs = [aRunSummary('2026-06-08', { churnFired: ['E1', 'E6'] })]

  it('is the same on a rerun, though more runs have failed', async () => {
    const github = await churning()
    const { churn, churnFired } = await review(await github.sources(plain))
    addRuns(github, '2026-06-15', 'F')
    const again = remembering(await github.sources(plain), churn)
    expect((await review(again, { runs: [aRunSummary('2026-06-15', { churnFired })] })).churn).toEqual(churn)
  })

  it('is carried through an outage, and ends when its triggers are seen to be quiet', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-10', '.....')
    expect((await review(remembering(await github.sources(plain), standing), { runs })).churn).toBeUndefined()
    github.denied = ['actions: read']
    expect((await review(remembering(await github.sources(plain), standing), { runs })).churn).toEqual(standing)
  })

  it('is recorded and not repeated once declined', async () => {
    const sources = await (await churning()).sources(plain)
    const declined = await review(remembering(sources, standing, '2026-06-09'), { runs })
    expect(declined).toMatchObject({ proposal: '', churn: { since: '2026-06-08' } })
    expect(declined.report).toContain('declined on 2026-06-09')
    expect((await review(remembering(sources, undefined, '2026-03-01'))).proposal).not.toBe('')
  })
})

describe('a recovery window', () => {
  const gates = '- [x] **X1 Lane:** green\r\n  again\r\n- [x] X2 Gate\r\n- [ ] **X3** Metric'
  const titled = (start: string, stop: string) => `CI churn recovery: flakes (${start} → hard stop ${stop})`

  it.each([
    [
      { title: titled('2026-06-14', '2026-06-24'), body: gates },
      '2/10 exit gates met; hard stop 2026-06-24. Still open: X3',
    ],
    [{ title: titled('2026-06-06', '2026-06-16'), body: gates }, 'X9 and X10 will miss it'],
    [{ title: 'CI churn recovery: flakes' }, 'exit gates unavailable'],
  ])('replaces the triggers and the proposal (%#)', async (issue, line) => {
    const github = await churning()
    github.addIssue(issue)
    const { report, proposal, churn } = await review(await github.sources(withSop))
    expect([report, proposal, churn]).toEqual([expect.stringContaining(line), '', undefined])
    expect(report).not.toContain('triggers fired')
  })

  it('that is closed does not', async () => {
    const github = await churning()
    github.addIssue({ title: 'CI churn recovery: flakes', state: 'closed' })
    expect((await review(await github.sources(withSop))).churn).toBeDefined()
  })
})
