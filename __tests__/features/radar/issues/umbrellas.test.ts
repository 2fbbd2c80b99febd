import type { TrackedUmbrella } from '../../../../src/features/radar/memory.js'
import { analyzeRadar } from '../../../../src/features/radar/scan.js'
import { aGitHub, type FakeGitHub } from '../../../support/github/index.js'
import type { TestRepo } from '../../../support/repo.js'
import { aShop, at, scanIssues } from './support.js'

const FIELDS = {
  cluster: 'stale-cache',
  run: '20260501T100000Z',
  window: '2026-04-10 → 2026-05-01',
  weights: 'reopen=3 repeat_fix=3 revert=4 member=1 comments=1/5 open_days=1/7',
  paths: '["src/cache.ts", "src/store/"]',
  errors: '["stale entry"]',
  issues: '["#1"]',
  commits: '[]',
  signals: 'reopens=1 repeat_fixes=2 reverts=1 size=5 comments=11 open_days=9 score=21',
}
const TASK = '## Remediation\n- [x] **Guard:** #40\n- [x] **Fix:** key by deploy,\n  in #3\n- [ ] **Sweep:** #41\n'
const LATER = at('06-16')

function body(fields: object = {}, task = TASK) {
  const lines = Object.entries({ ...FIELDS, ...fields }).flatMap(([key, value]) => (value ? `${key}: ${value}` : []))
  return `${task}\n### Cluster signature — re-scored on every run\n\`\`\`\n${lines.join('\n')}\n\`\`\`\n`
}

/** Member #1, umbrella #2, and its fix #3, merged on 1 June. */
async function aFixedClass({ umbrella = {}, member = {}, pull = {} } = {}) {
  const repo = aShop().on(at('06-01', '10:00:01')).commit({ 'src/cache.ts': 'keyed' }, 'fix: stale entry for #1 (#3)')
  const github = await aGitHub()
  github.addIssue({ title: 'Old prices', closedAt: at('06-01', '10:00:02'), ...member })
  github.addIssue({
    title: 'Umbrella: stale cache',
    body: body(),
    createdAt: at('05-01'),
    closedAt: at('06-02'),
    ...umbrella,
  })
  github.addPull({ mergedAt: at('06-01'), mergeCommit: repo.head, files: ['src/cache.ts'], ...pull })
  return { repo, github }
}

async function rowOf(repo: TestRepo, github?: FakeGitHub, before?: TrackedUmbrella, now?: string, radar?: object) {
  const { umbrellas } = await scanIssues(repo, github, { now, radar, previous: { umbrellas: before ? [before] : [] } })
  return umbrellas[0]!
}

function relapse(repo: TestRepo) {
  repo.on('2026-06-05')
  for (const n of [1, 2, 3]) repo.commit({ 'src/cache.ts': `${n}` }, `fix: stale entry (#1${n})`)
}

it('finds the fix in a clone that has no branch', async () => {
  const { repo, github } = await aFixedClass()
  repo.git('checkout', '--detach')
  repo.git('branch', '-D', 'main')
  expect((await rowOf(repo, github)).row).toContain('fix merged 2026-06-01')
})

it('is solved by a merged fix and two quiet days, and a rerun is no second day', async () => {
  const { repo, github } = await aFixedClass()
  const first = await rowOf(repo, github)
  expect(first).toMatchObject({
    state: 'holding',
    row: 'filed at 21 (20260501T100000Z), now 0 (2026-05-25..2026-06-15), fix merged 2026-06-01 PR `#3` → holding',
    detail: 'cluster stale-cache · baseline observed · quiet 1/2 (2026-06-15) · class none',
  })
  expect(await rowOf(repo, github, first, at('06-15', '23:00:00'))).toEqual(first)
  const second = await rowOf(repo, github, first, LATER)
  expect(second).toMatchObject({ state: 'solved', quietDays: ['2026-06-15', '2026-06-16'] })
  expect(await rowOf(repo, github, second, LATER)).toEqual(second)
  expect(await rowOf(repo, undefined, second, at('06-17'))).toEqual(second)
  relapse(repo)
  expect(await rowOf(repo, github, second, at('06-17'))).toMatchObject({ state: 'survived', quietDays: [] })
})

it('counts each of the six fields, for members only and after the fix only', async () => {
  const history = {
    closedAt: null,
    closings: [{ at: at('05-26') }, { at: at('06-01') }],
    reopenedAt: [at('05-28'), at('06-03')],
  }
  const { repo, github } = await aFixedClass({ member: history })
  github.addIssue({ title: 'Wrong total', body: 'A stale entry in `src/store/disk.ts`.', createdAt: at('06-04') })
  github.addIssue({ title: 'Slow start', body: 'In `src/cache.ts`.', createdAt: at('06-04') })
  github.addIssue({ title: 'Shouting', body: 'STALE ENTRY in `src/cache.ts`.', createdAt: at('06-04') })
  for (const day of ['05-30', '06-04', '06-05', '06-06', '06-07', '06-08'])
    github.addComment(1, 'Me too', 'user', at(day))
  github.addComment(1, 'Inactive', 'stale[bot]', at('06-09'))
  relapse(repo)
  repo
    .commit({ 'src/cache.ts': 'near' }, 'fix: size limit')
    .commit({ 'src/cache.ts': '2' }, 'Revert "fix: stale entry (#13)" (#14)')
  const { evidence, umbrellas, candidates } = await scanIssues(repo, github)
  const counts = { reopens: 1, repeatFixes: 2, reverts: 1, size: 6, comments: 5, openDays: 14, score: 22 }
  expect(evidence).toMatchObject({
    umbrellas: [{ measured: counts }],
    classes: [{ score: 22, repeatFixes14Days: 2, issues: [2, 1, 4] }],
  })
  expect(umbrellas[0]?.row).toMatch(/→ class survived — recommend reopening$/)
  expect(umbrellas[0]?.detail).toContain('class RADAR-class-stale-cache')
  expect(candidates).toMatchObject([{ name: 'stale-cache', members: [1, 4] }])
  expect(github.writes).toEqual([])
})

it.each([
  ['it is still open', { umbrella: { closedAt: null } }],
  ['its fix has not merged', { pull: { mergedAt: null } }],
  ['its fix went to another branch', { pull: { baseBranch: 'next' } }],
])('holds at a high score when %s', async (_, seed) => {
  const { repo, github } = await aFixedClass(seed)
  relapse(repo)
  const { umbrellas, evidence, candidates } = await scanIssues(repo, github)
  expect(evidence.umbrellas[0]?.measured?.score).toBeGreaterThanOrEqual(5)
  expect([umbrellas[0]?.state, umbrellas[0]?.quietDays, candidates]).toEqual(['holding', [], []])
})

it.each([
  [1, 'holding', 4],
  [2, 'survived', 5],
])('draws the line at five (%i)', async (newIssues, state, score) => {
  const { repo, github } = await aFixedClass({ member: { reopenedAt: [at('06-03')], closedAt: at('06-04') } })
  if (newIssues > 1) github.addIssue({ body: 'A stale entry, like #1.', createdAt: at('06-14') })
  expect(await rowOf(repo, github)).toMatchObject({ state, row: expect.stringContaining(`now ${score} `) })
})

describe('the cutoff', () => {
  it.each([
    [['src/cache.ts'], 'PR `#3`'],
    [['docs/cache.md'], 'not yet'],
  ])('comes from a closing comment that cites a change to %j', async (files, merged) => {
    const { repo, github } = await aFixedClass({ umbrella: { body: body({}, '') }, pull: { files } })
    github.addComment(2, 'Done in #3.', 'lead', at('06-02'))
    expect((await rowOf(repo, github)).row).toContain(merged)
  })

  it('is void once the fix is reverted, until it is reapplied', async () => {
    const { repo, github } = await aFixedClass()
    repo.on('2026-06-03').commit({ 'src/cache.ts': 'cache' }, `Revert the keys\n\nThis reverts commit ${repo.head}.`)
    expect(await rowOf(repo, github)).toMatchObject({ row: expect.stringContaining('not yet'), quietDays: [] })
    repo.on('2026-06-04').commit({ 'src/cache.ts': 'keyed' }, 'Reapply "fix: stale entry (#3)"')
    expect((await rowOf(repo, github)).row).toContain('PR `#3`')
  })
})

describe('the streak', () => {
  it.each([
    ['signature', body({ errors: '["old entry"]' })],
    ['weights', body({ weights: 'reopen=1' })],
    ['cutoff', body({}, '## Remediation\n- [x] **Fix:** #3, then #4\n')],
  ])('starts again when the %s changes', async (_, changed) => {
    const { repo, github } = await aFixedClass()
    github.addPull({ mergedAt: at('06-10'), files: [] })
    const first = await rowOf(repo, github)
    github.editBody(2, changed)
    expect(await rowOf(repo, github, first, LATER)).toMatchObject({ state: 'holding', quietDays: ['2026-06-16'] })
  })

  it('ends, without a zero, when an input is missing', async () => {
    const { repo, github } = await aFixedClass()
    github.addComment(1, 'Thanks', 'user', at('06-02'))
    const first = await rowOf(repo, github)
    const offline = await rowOf(repo, undefined, first, LATER)
    const shallow = await rowOf(repo.clone('--depth=1'), github, first, LATER)
    github.failWhen(/comments\(last/, 'partial')
    const refused = await rowOf(repo, github, first, LATER)
    for (const row of [offline, shallow, refused])
      expect(row).toMatchObject({
        state: 'holding',
        quietDays: [],
        row: expect.stringContaining('now unavailable'),
        detail: expect.stringContaining('quiet 0/2'),
      })
    expect(await rowOf(repo, undefined, offline, LATER)).toEqual(offline)
  })

  it.each([
    ['2026-06-10 03:00:00 stale entry', 'holding'],
    ['stale entry', 'holding'],
    [undefined, 'holding'],
    ['2026-05-30 03:00:00 stale entry', 'solved'],
  ])('with a log of %j ends in %s', async (log, state) => {
    const { repo, github } = await aFixedClass()
    const first = await rowOf(repo, github)
    if (log) repo.write({ 'logs/app.log': log })
    expect(await rowOf(repo, github, first, LATER, { logs: { paths: 'logs' } })).toMatchObject({ state })
  })

  it('counts a member in another repository, and earns nothing when that cannot be read', async () => {
    const { repo, github } = await aFixedClass({ umbrella: { body: body({ issues: '["acme/api#7"]' }) } })
    expect(await rowOf(repo, github)).toMatchObject({ quietDays: [], detail: expect.stringContaining('acme/api#7') })
    github.elsewhere['acme/api#7'] = {}
    expect(await rowOf(repo, github)).toMatchObject({
      quietDays: ['2026-06-15'],
      row: expect.stringContaining('now 2 '),
    })
  })
})

it('reaches the report and the memory through the whole radar, under the id of its class', async () => {
  const { repo, github } = await aFixedClass({
    member: { closings: [{ at: at('06-01', '10:00:02'), pullRequest: 3 }] },
  })
  github.addIssue({ title: 'Old prices again', body: 'A stale entry, like #1.', createdAt: at('06-04') })
  const { section } = await analyzeRadar(await github.sources(repo))
  expect(section.targets).toMatchObject([{ id: 'RADAR-class-stale-cache', members: [1, 4] }])
  expect(section.memory.umbrellas).toMatchObject([
    { number: 2, detail: expect.stringContaining('class RADAR-class-stale-cache') },
  ])
  expect(section.issues?.comebacks).toMatchObject([{ fixed: { issue: 1 }, cameBack: { issue: 4 } }])
})

it('reconstructs a legacy umbrella, which can survive but is never quiet', async () => {
  const { repo, github } = await aFixedClass({
    umbrella: { body: `## Symptoms this explains\n- #1 in \`src/cache.ts\`\n\n${TASK}` },
  })
  expect(await rowOf(repo, github)).toMatchObject({
    quietDays: [],
    row: expect.stringMatching(/^filed at legacy, now 0 /),
    detail: expect.stringContaining('legacy — no signature (reconstructed)'),
  })
  for (const n of [1, 2]) repo.commit({ 'src/cache.ts': `${n}` }, 'fix: #1 once more')
  expect((await rowOf(repo, github)).state).toBe('survived')
})

it('scores with the default weights whatever the signature says', async () => {
  const { repo, github } = await aFixedClass({ umbrella: { body: body({ weights: 'repeat_fix=0 member=0' }) } })
  relapse(repo)
  expect(await rowOf(repo, github)).toMatchObject({
    row: expect.stringContaining('now 9 '),
    detail: expect.stringContaining('filed-custom (non-comparable)'),
  })
})

it.each([{ paths: 'src/cache.ts' }, { errors: undefined }, { issues: '["soon"]' }, { commits: '["main"]' }])(
  'reports a parser failure for %j',
  async (fields) => {
    const { repo, github } = await aFixedClass({ umbrella: { body: body(fields) } })
    const { umbrellas, signal } = await scanIssues(repo, github)
    expect(signal('umbrellas')).toMatchObject({
      state: 'parser-failure',
      reason: expect.stringContaining(Object.keys(fields)[0]!),
    })
    expect(umbrellas).toMatchObject([
      { state: 'holding', quietDays: [], row: expect.stringContaining('now unavailable') },
    ])
  },
)

it("keeps a person's strike, whatever the score", async () => {
  const { repo, github } = await aFixedClass()
  const struck = { ...(await rowOf(repo, github)), state: 'solved' as const }
  const quiet = await rowOf(repo, github, struck, LATER)
  relapse(repo)
  expect(await rowOf(repo, github, quiet, at('06-17'))).toMatchObject({
    state: 'solved',
    detail: expect.stringContaining('struck by a person'),
  })
})

it('leaves out other groupings, and drops the row of one that was renamed', async () => {
  const { repo, github } = await aFixedClass()
  const before = await rowOf(repo, github)
  github.find(2).title = '[Umbrella] stale cache'
  github.addIssue({ title: 'MARATHON umbrella: week 3', body: body() })
  const { umbrellas, signal } = await scanIssues(repo, github, { previous: { umbrellas: [before] } })
  expect(umbrellas).toEqual([])
  expect(signal('umbrellas')).toMatchObject({
    state: 'empty',
    reason: expect.stringMatching(/^2 titles.*, 0 in the form/),
  })
})
