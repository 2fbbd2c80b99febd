import { aGitHub } from '../../../support/github/index.js'
import { aCandidate, aShop, at, doc, scanIssues } from './support.js'

const STALE = { title: 'Cache serves stale prices after deploy', labels: ['bug'], createdAt: at('05-28') }
const AGAIN = { title: '[Bug]: cache serves stale prices on rollback', labels: ['bug'], createdAt: at('06-06') }
const IN_CACHE = 'See `src/cache.ts`.'

describe('kinship', () => {
  const kin = (note: string) => ({
    'PROJECT/1-INBOX/GH-2-B.md': doc(`title: Vendored ignore rule lost\neffort: 4\nrelated:\n  - "#1 — ${note}"`),
  })
  const first = { 'PROJECT/3-COMPLETED/GH-1-A.md': doc('title: Ignore rule missing when vendored\neffort: 1') }

  it('forms a class from documents alone, scored by median effort', async () => {
    const { candidates, signal, evidence } = await scanIssues(
      aShop().commit(first).on('2026-06-01').commit(kin('same seam')),
    )
    expect(candidates).toMatchObject([
      { kind: 'class', name: 'ignore-rule-vendored', members: [1, 2], score: 0.8, signal: 'kinship' },
    ])
    expect(candidates[0]!.evidence).toContainEqual(
      expect.objectContaining({ path: 'PROJECT/1-INBOX/GH-2-B.md', line: 5 }),
    )
    expect(signal('kinship')).toMatchObject({ state: 'ok', reason: expect.stringContaining('1 reference extracted') })
    expect(evidence.classes).toBeUndefined()
  })

  it('cannot call a class idle in a shallow clone without GitHub', async () => {
    const repo = aShop().commit(first).on('2026-06-01').commit(kin('same seam'))
    expect((await scanIssues(repo.clone('--depth=1'))).signal('kinship')?.state).toBe('unavailable')
  })

  it('takes background for no kinship', async () => {
    const { candidates, signal } = await scanIssues(aShop().commit(first).on('2026-06-01').commit(kin('the release')))
    expect([candidates, signal('kinship')?.state]).toEqual([[], 'empty'])
  })

  it('takes a sweep of old documents for no activity, and says that the corpus moved', async () => {
    const repo = aShop()
      .commit({ ...first, ...kin('same seam') })
      .on('2026-06-01')
      .move('PROJECT/1-INBOX/GH-2-B.md', 'PROJECT/3-COMPLETED/GH-2-B.md')
    const run = { windowDays: 21, run: 0, grow: 0, transform: 0, targets: [], struck: [], churnFired: [] }
    const today = { ...run, date: '2026-06-15', corpus: { '3-COMPLETED': 2 } }
    const runs = [{ ...run, date: '2026-05-30', corpus: { '1-INBOX': 1, '3-COMPLETED': 1 } }, today]
    const { candidates, evidence } = await scanIssues(repo, undefined, { previous: { runs } })
    expect(candidates).toEqual([])
    expect(evidence.corpusDrift).toEqual({
      since: '2026-05-30',
      folders: [
        { name: '1-INBOX', before: 1, now: 0 },
        { name: '3-COMPLETED', before: 1, now: 2 },
      ],
    })
    const still = await scanIssues(repo, undefined, { previous: { runs: [{ ...today, date: '2026-06-10' }] } })
    expect(still.evidence.corpusDrift).toBeUndefined()
  })

  it.each([
    ['ticket 12', 'parser-failure'],
    ['caching', 'empty'],
    ['"TODO: fill in 1"', 'unavailable'],
  ])('reports related: %s as %s', async (related, state) => {
    const { signal } = await scanIssues(aShop().commit({ 'PROJECT/GH-2-B.md': doc(`related: ${related}`) }))
    expect(signal('kinship')?.state).toBe(state)
  })

  it.each([
    ['This is a regression of #1.', 1],
    ['This is not a regression of #1.', 0],
  ])('reads an issue that says: %s', async (body, classes) => {
    const github = await aGitHub()
    github.addIssue({ title: 'Totals are wrong' })
    github.addIssue({ ...AGAIN, body })
    expect((await scanIssues(aShop(), github)).candidates).toHaveLength(classes)
  })
})

describe('similar issues', () => {
  it.each([
    ['the file `src/cache.ts`', IN_CACHE, 'It starts in /srv/app/src/cache.ts:12.'],
    ['the error', 'KeyError: price 12 is gone', '```\nKeyError: price 409 is gone\n```'],
    ['a link between them', '', 'Like #1.'],
  ])('form a class with %s', async (tie, one, other) => {
    const github = await aGitHub()
    github.addIssue({ ...STALE, body: one })
    github.addIssue({ ...AGAIN, body: other })
    const { candidates, evidence, signal } = await scanIssues(aShop(), github)
    expect(candidates).toMatchObject([
      {
        name: 'cache-serve-stale',
        members: [1, 2],
        headline: '2 issues over 9 days',
        age: 'recent',
        score: 1,
        reason: expect.stringContaining(tie),
      },
    ])
    expect([evidence.hints, signal('issue-similarity')?.state]).toEqual([[], 'ok'])
  })

  it.each([
    ['nothing else is shared', { body: '' }, {}],
    ['only a document is shared', { body: 'See README.md' }, { body: 'See README.md' }],
    ['the file is in a template comment', { body: `<!-- ${IN_CACHE} -->` }, {}],
    ['both came on one day', { createdAt: STALE.createdAt }, {}],
  ])('are only a hint when %s', async (_, second, first) => {
    const github = await aGitHub()
    github.addIssue({ ...STALE, body: IN_CACHE, ...first })
    github.addIssue({ ...AGAIN, body: IN_CACHE, ...second })
    expect(await scanIssues(aShop(), github)).toMatchObject({
      candidates: [],
      evidence: { hints: [{ issues: [1, 2] }] },
    })
  })

  it.each([
    ['old, and closed by a sweep', { createdAt: at('02-01'), closedAt: at('06-01') }],
    ['from a bot', { author: 'watch[bot]' }],
    ['the live issue', { labels: ['Radar'] }],
    ['a wish', { labels: ['enhancement'] }],
    ['a duplicate', { closedAt: at('06-07'), notPlanned: true }],
    ['from after now', { createdAt: at('07-01') }],
    ['about something else', { title: 'Cache warm-up crashes without a network' }],
  ])('are nothing when the second is %s', async (_, second) => {
    const github = await aGitHub()
    github.addIssue({ ...STALE, body: IN_CACHE, createdAt: at('01-10') })
    github.addIssue({ ...AGAIN, body: IN_CACHE, ...second })
    const { candidates, evidence, signal } = await scanIssues(aShop(), github)
    expect([candidates, evidence.hints, signal('issue-similarity')?.state]).toEqual([[], [], 'empty'])
  })

  it('counts repeat fixes for the CI-churn check', async () => {
    const github = await aGitHub()
    github.addIssue({ ...STALE, body: IN_CACHE })
    github.addIssue({ ...AGAIN, body: IN_CACHE })
    const repo = aShop().on('2026-05-29').commit({ 'src/cache.ts': '0' }, 'fix: too early for #1').on('2026-06-08')
    for (const n of [1, 2, 3]) repo.commit({ 'src/cache.ts': `${n}` }, `fix: expire (#2${n})\n\nFixes #2`)
    expect((await scanIssues(repo, github)).evidence.classes).toEqual([
      { name: 'cache-serve-stale', repeatFixes14Days: 2, issues: [1, 2] },
    ])
  })

  it('gives a seam its issues, and does not show them again as a class', async () => {
    const github = await aGitHub()
    github.addIssue({ ...STALE, body: IN_CACHE })
    github.addIssue({ ...AGAIN, body: IN_CACHE })
    github.addIssue({ title: 'Blank page', closedAt: at('06-09'), closings: [{ at: at('06-09'), pullRequest: 20 }] })
    github.addIssue({ title: 'Add a size limit', body: IN_CACHE, createdAt: at('06-01') })
    const repo = aShop().on('2026-06-09').commit({ 'src/cache.ts': '1' }, 'fix: expire (#20)')
    const found = [aCandidate({ fixes: [{ sha: repo.head, subject: '', date: '2026-06-09' }] })]
    expect((await scanIssues(repo, github, { found })).candidates).toMatchObject([{ kind: 'seam', members: [1, 2, 3] }])
  })

  it('makes one class of 1,000 recent issues that all look alike', async () => {
    const github = await aGitHub()
    for (let n = 0; n < 1000; n++)
      github.addIssue({
        ...STALE,
        title: `${STALE.title} part${n % 70}`,
        body: IN_CACHE,
        createdAt: at(`06-0${1 + (n % 9)}`),
      })
    const { candidates } = await scanIssues(aShop(), github)
    expect(candidates).toHaveLength(1)
    expect(candidates[0]!.evidence.length).toBeLessThan(30)
    expect(github.requests.length).toBeLessThanOrEqual(12)
  })
})

describe('reports from several repositories', () => {
  const reports = (...names: string[]) =>
    aShop()
      .on('2026-06-01')
      .commit(
        Object.fromEntries(
          names.map((name, n) => [
            `PROJECT/GH-${n + 1}-X.md`,
            doc(`title: Vendored hook fails to start\nreported_from: ${name}`),
          ]),
        ),
      )

  it('are one target, as wide as the repositories are many', async () => {
    const { candidates, signal } = await scanIssues(reports('shop', 'api', 'acme/Blog'))
    expect(candidates).toMatchObject([{ members: [1, 2, 3], headline: '3 issues from 3 repositories', score: 4.5 }])
    expect(signal('cross-repo-reports')?.state).toBe('ok')
  })

  it('are not made of spellings and aliases', async () => {
    const radar = { repositoryAliases: { Store: 'shop-front' } }
    const { candidates, signal } = await scanIssues(reports('Shop-Front', 'acme/shop_front.git', 'store'), undefined, {
      radar,
    })
    expect([candidates, signal('cross-repo-reports')?.state]).toEqual([[], 'empty'])
  })
})

it.each(['rate-limit', 'partial', undefined] as const)(
  'reads nothing as zero when GitHub is away (%s)',
  async (fault) => {
    const github = fault && (await aGitHub())
    if (fault) github!.failWhen(/graphql/, fault)
    const { signals, evidence } = await scanIssues(aShop(), github)
    expect(signals.map(({ state }) => state)).toEqual(Array(7).fill('unavailable'))
    expect(evidence.classes).toBeUndefined()
  },
)
