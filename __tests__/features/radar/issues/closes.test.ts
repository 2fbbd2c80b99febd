import { issueEvidenceReport } from '../../../../src/features/radar/view/issues.js'
import { contents } from '../../../../src/lib/markdown/nodes.js'
import { toMarkdown } from '../../../../src/lib/markdown/write.js'
import { aGitHub } from '../../../support/github/index.js'
import { aCandidate, aShop, at, doc, scanIssues } from './support.js'

const BUG = { title: 'Cache serves stale prices', labels: ['bug'], body: 'In `src/cache.ts`.', createdAt: at('04-01') }
const closedBy = (day: string, change: object) => ({ closedAt: at(day), closings: [{ at: at(day), ...change }] })

async function cameBack(files: string[], body = BUG.body) {
  const github = await aGitHub()
  github.addIssue({ ...BUG, ...closedBy('04-03', { pullRequest: 3 }) })
  github.addIssue({ ...BUG, body, createdAt: at('06-05') })
  github.addPull({ mergedAt: at('04-03'), files })
  return scanIssues(aShop(), github)
}

describe('a class that came back', () => {
  it('weighs more after a close without code, and its guard is prose only', async () => {
    const { candidates, evidence, findings } = await cameBack(['docs/cache.md'])
    expect(candidates).toMatchObject([{ score: 1.95, age: 'chronic' }])
    expect(evidence.falseCloses).toMatchObject([{ issue: 1, kind: 'docs-only', source: { number: 3 } }])
    expect(findings).toMatchObject([
      { rule: 'regression-unguarded', message: expect.stringContaining('came back as `#2`') },
    ])
    const markdown = toMarkdown(contents(issueEvidenceReport(evidence, { ref: 'HEAD' })))
    expect(markdown).toMatch(
      /\| cache-serve-stale +\| `#1` \(2026-04-03\) +\| `#2` \(2026-06-05\) +\| none written +\| \*\*prose only\*\*/,
    )
  })

  it('names the test that the fix changed, and the rule that a person wrote', async () => {
    const { candidates, evidence, findings } = await cameBack(
      ['src/cache.ts', 'test/cache.test.ts'],
      `${BUG.body}\n\n**Rule:** Key by deploy.`,
    )
    expect(evidence).toMatchObject({
      falseCloses: [],
      comebacks: [{ guards: ['test/cache.test.ts'], rule: 'Key by deploy.' }],
    })
    expect([candidates[0]?.score, findings]).toEqual([1.3, []])
  })

  it('claims nothing about a fix that cannot be read', async () => {
    const github = await aGitHub()
    github.addIssue({ ...BUG, ...closedBy('04-03', { commit: 'f'.repeat(40) }) })
    github.addIssue({ ...BUG, createdAt: at('06-05') })
    const { evidence, findings, signal } = await scanIssues(aShop(), github)
    expect([evidence.comebacks.length, evidence.comebacks[0]?.guards, findings]).toEqual([1, undefined, []])
    expect(signal('false-closes')?.reason).toContain('1 closing change not read')
  })

  it('is not one whose second report came before the fix', async () => {
    const github = await aGitHub()
    github.addIssue({ ...BUG, closedAt: at('06-08') })
    github.addIssue({ ...BUG, createdAt: at('06-05') })
    const { candidates, evidence } = await scanIssues(aShop(), github)
    expect([candidates.length, evidence.comebacks]).toEqual([1, []])
  })
})

describe('false closes', () => {
  it.each([
    ['a bug', {}, 1],
    ['a fault in the documents', { title: 'README is wrong about expiry' }, 0],
    ['a question', { labels: ['question'] }, 0],
  ])('by a commit that changes only documents: %s', async (_, issue, count) => {
    const repo = aShop().on('2026-06-02').commit({ 'README.md': 'Restart it.' }, 'docs: work around')
    const github = await aGitHub()
    github.addIssue({ ...BUG, ...closedBy('06-02', { commit: repo.head }), ...issue })
    const { evidence, signal } = await scanIssues(repo, github)
    expect([evidence.falseCloses.length, signal('false-closes')?.state]).toEqual([count, count ? 'ok' : 'empty'])
  })

  it('are read from the document of the issue', async () => {
    const github = await aGitHub()
    github.addIssue({ ...BUG, closedAt: at('06-02') })
    const repo = aShop().commit({ 'PROJECT/GH-1-A.md': doc('title: A', 'Resolved doc-only.') })
    expect((await scanIssues(repo, github)).evidence.falseCloses).toMatchObject([
      { source: { path: 'PROJECT/GH-1-A.md', line: 4 } },
    ])
  })

  it.each([
    [at('06-04'), 1],
    [at('06-02', '10:00:31'), 0],
  ])('count a reopen at %s %i times', async (reopened, count) => {
    const github = await aGitHub()
    github.addIssue({ ...BUG, closings: [{ at: at('06-02'), pullRequest: 9 }], reopenedAt: [reopened] })
    const { evidence, candidates } = await scanIssues(aShop(), github)
    expect([evidence.falseCloses.length, evidence.comebacks.length, candidates]).toEqual([count, count, []])
  })

  it('are unavailable until an issue has been closed', async () => {
    const github = await aGitHub()
    github.addIssue(BUG)
    expect((await scanIssues(aShop(), github)).signal('false-closes')).toMatchObject({
      state: 'unavailable',
      reason: expect.stringContaining('nothing has had time to recur'),
    })
  })
})

describe('a bug report that cites a merge', () => {
  async function reported(
    issue: (sha: string) => object,
    found: (sha: string) => ReturnType<typeof aCandidate>[] = () => [],
  ) {
    const repo = aShop().on('2026-05-26').commit({ 'src/cart.ts': 'coupons' }, 'feat: coupons (#1)')
    const github = await aGitHub()
    github.addPull({ mergedAt: at('05-28'), files: ['src/cart.ts'] })
    github.addIssue({ title: 'Totals are wrong', body: 'Since #1.', createdAt: at('05-30'), ...issue(repo.head) })
    return scanIssues(repo, github, { found: found(repo.head) })
  }

  it.each([() => ({}), (sha: string) => ({ body: `Bisected to ${sha.slice(0, 9)}` })])(
    'becomes a target',
    async (issue) => {
      const { candidates, evidence, signal } = await reported(issue)
      expect(candidates).toMatchObject([{ kind: 'follow-up', name: 'pr-1', members: [2], paths: ['src/cart.ts'] }])
      expect(evidence.fastFollows).toMatchObject([{ merged: '2026-05-28', issues: [2] }])
      expect(signal('bug-reports-after-merge')?.state).toBe('ok')
    },
  )

  it('joins the follow-up that git found', async () => {
    const origin = (sha: string) => ({ sha, unit: '#1', gist: 'coupons', outcome: 'fixed' as const })
    const { candidates } = await reported(
      () => ({}),
      (sha) => [aCandidate({ kind: 'follow-up', origin: origin(sha) })],
    )
    expect(candidates).toMatchObject([{ name: 'cache', members: [2] }])
  })

  it.each([{ body: 'Noticed while reviewing #1.\nThe old form is no longer used.' }, { closedAt: at('06-01') }])(
    'is evidence only: %j',
    async (issue) => {
      expect(await reported(() => issue)).toMatchObject({
        candidates: [],
        evidence: { fastFollows: [{ issues: [2] }] },
      })
    },
  )

  it.each([
    ['came before the merge', () => ({ createdAt: at('05-27') })],
    ['came weeks later', () => ({ createdAt: at('06-14') })],
    ['is a wish', () => ({ title: 'Add gift cards' })],
    ['only names the version', (sha: string) => ({ body: `Commit: ${sha}` })],
  ])('is nothing when it %s', async (_, issue) => {
    const { candidates, signal } = await reported(issue)
    expect([candidates, signal('bug-reports-after-merge')?.state]).toEqual([[], 'empty'])
  })
})
