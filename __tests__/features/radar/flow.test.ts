import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from '@jest/globals'
import { analyzeRadar } from '../../../src/features/radar/scan.js'
import { aGitHub } from '../../support/github/index.js'
import { aProject, fixThrice, radarOf } from '../../support/radar.js'
import { aRepo, type TestRepo } from '../../support/repo.js'

const commitAll = (repo: TestRepo, subjects: string[]) => subjects.reduce((r, subject) => r.commit({}, subject), repo)
const missing = ({ degraded }: { degraded: { missing: string }[] }) => degraded.map((row) => row.missing)

describe('the mix of work', () => {
  it('is counted by whole weeks that end now, without bots', async () => {
    const repo = aProject('src/a.ts').on('2026-05-04T11:59:00Z')
    commitAll(repo, ['feat: a minute too early', 'feat: just in time'])
    commitAll(repo.on('2026-06-08T11:59:00Z'), ['fix: last week', 'fix: this week', 'feat: this week too'])
    repo.by('renovate[bot]').commit({}, 'chore(deps): bump')
    const { mix } = await radarOf(repo)
    expect(mix?.weeks?.map(({ start, buckets: { run, grow } }) => `${start} ${run}+${grow}`)).toEqual([
      '2026-05-04 0+1',
      '2026-05-11 0+0',
      '2026-05-18 0+0',
      '2026-05-25 0+0',
      '2026-06-01 1+0',
      '2026-06-08 1+1',
    ])
  })

  it('is read mechanically and adjusted, beside the prior window', async () => {
    const repo = aProject('src/a.ts').on('2026-05-10').commit({}, 'feat: earlier').on('2026-06-01')
    commitAll(repo, ['relay: turn', 'fix: a', 'feat: b', 'Add coupons', 'cart: tweak', 'cart: more', 'fix(x) loose'])
    repo.by('renovate[bot]').commit({}, 'chore(deps): bump')
    const { flow, mix } = await radarOf(repo)
    expect(flow).toEqual({ commits: 8, buckets: { harness: 1, run: 2, grow: 1, transform: 0, unclassified: 4 } })
    expect(mix).toMatchObject({
      bots: 1,
      adjusted: { commits: 7, buckets: { run: 2, grow: 2, unclassified: 2 } },
      prior: { mechanical: { commits: 1, buckets: { grow: 1 } } },
      malformed: [{ family: 'component-as-type', count: 2 }],
    })
    expect(mix?.unclassified.map(({ subject }) => subject)).toEqual([
      'Add coupons',
      'cart: tweak',
      'cart: more',
      'fix(x) loose',
    ])
  })

  it('takes Transform only from a governing document', async () => {
    const repo = aRepo()
      .commit({
        'PROJECT/2-WORKING/GH-7-PLATFORM.md': '---\nrgt: transform\n---\n',
        'PROJECT/2-WORKING/GH-8-BUG.md': '---\ndoc_type: bugfix\n---\n',
      })
      .on('2026-06-01')
    commitAll(repo, ['fix(GH-7): a', 'wip: #7', 'Tweak for #8', 'feat: b (#8)', 'refactor: rewrite everything'])
    const { flow, mix } = await radarOf(repo)
    expect(flow.buckets).toEqual({ harness: 1, run: 2, grow: 1, transform: 1, unclassified: 0 })
    expect(mix?.rgtDocs).toBe(1)
  })

  it('follows configured prefixes', async () => {
    const repo = commitAll(aRepo().on('2026-06-01'), ['perf: a', 'agent-7: b', 'plan: c'])
    const config = { radar: { prefixes: { perf: 'run', 'agent*': 'harness', plan: 'grow' } } }
    expect((await radarOf(repo, { config })).flow.buckets).toMatchObject({ run: 1, harness: 1, grow: 1 })
  })

  it('counts a half-open window on trunk, past a commit with a wrong date, without merges', async () => {
    const repo = aProject('src/a.ts')
    for (const time of ['05-25T11:59:59', '05-25T12:00:00', '01-02T00:00:00', '06-10T00:00:00', '06-15T12:00:00'])
      repo.on(`2026-${time}Z`).commit({}, 'fix: a')
    repo.on('2026-06-11').branch('merged').commit({}, 'feat: b').switch('main').merge('merged')
    repo.branch('unmerged').commit({}, 'feat: c')
    expect((await radarOf(repo)).flow).toMatchObject({ commits: 3, buckets: { run: 2, grow: 1 } })
    expect((await radarOf(repo, { config: { radar: { trunk: 'unmerged' } } })).flow.commits).toBe(4)
  })

  it('survives any commit message', async () => {
    const repo = aProject('src/a.ts').on('2026-06-01')
    commitAll(repo, [
      '',
      '\x1e\x1f>abc 1 x\n\ndiff --git a b',
      `fix(${'('.repeat(25_000)}`,
      `Revert "${'[a] '.repeat(6000)}`,
    ])
    expect((await radarOf(repo)).flow.commits).toBe(4)
  })
})

describe('a clone', () => {
  const stateOf = (radar: Awaited<ReturnType<typeof radarOf>>, name: string) =>
    radar.signals.find((s) => s.name === name)

  it('that is shallow says so, and keeps the carried targets as they were', async () => {
    const repo = fixThrice(aProject('src/cache.ts'), 'src/cache.ts')
    const { memory } = await radarOf(repo)
    const radar = await radarOf(repo.clone('--depth=1'), { memory, now: '2026-06-22T00:00:00Z' })
    expect(stateOf(radar, 'radar')).toMatchObject({
      state: 'unavailable',
      cure: expect.stringContaining('fetch-depth: 0'),
    })
    expect(radar.memory).toEqual(memory)
    expect(missing(radar)).toContain('git history')
  })

  it('that is empty has no figures', async () => {
    const radar = await radarOf(aRepo())
    expect([radar.mix, radar.memory.runs, stateOf(radar, 'radar-seams')?.state]).toEqual([undefined, [], 'unavailable'])
  })

  it('with a detached HEAD and no branch is read from HEAD', async () => {
    const repo = fixThrice(aProject('src/cache.ts'), 'src/cache.ts')
    repo.git('switch', '--quiet', '--detach')
    repo.git('branch', '-D', 'main')
    expect(await radarOf(repo)).toMatchObject({ trunk: { name: 'HEAD' }, targets: [{ id: 'RADAR-cache' }] })
  })

  it.each([
    ['a blob', 'HEAD~1:src/cache.ts', ['RADAR-cache'], 'radar-seam-functions'],
    ['a tree', 'HEAD~1:src', [], 'radar-seams'],
  ])('that lacks %s gives what it can', async (_, object, ids, lost) => {
    const repo = fixThrice(aProject('src/cache.ts'), 'src/cache.ts')
    const sha = repo.git('rev-parse', object)
    fs.rmSync(path.join(repo.root, '.git/objects', sha.slice(0, 2), sha.slice(2)), { force: true })
    const radar = await radarOf(repo)
    expect([radar.flow.commits, radar.targets.map(({ id }) => id)]).toEqual([3, ids])
    expect(stateOf(radar, lost)?.state).toBe('unavailable')
  })

  it('with GitHub says when there is no plan, and when nothing has had time to recur', async () => {
    const [repo, github] = [aProject('PROJECT/a.md'), await aGitHub()]
    const rows = async () => missing((await analyzeRadar(await github.sources(repo))).section)
    github.addRun({ createdAt: '2026-06-10T00:00:00Z' })
    expect(await rows()).toEqual(['release plan', 'closed issues', 'CI-churn SOP'])
    github.addIssue({ closedAt: '2026-06-01T00:00:00Z' })
    github.milestones.push({ title: 'v2' })
    expect(await rows()).toEqual(['CI-churn SOP'])
  })

  it('lists the degradation rows that apply, and no others', async () => {
    const young = await radarOf(aRepo().on('2026-06-01').commit({}, 'First words'))
    expect(young.mix?.prior).toBeUndefined()
    expect(missing(young)).toEqual([
      'GitHub access',
      'CI data',
      '`PROJECT/` documents',
      'conventional commits',
      'CI-churn SOP',
      'full prior window',
    ])
    const old = await radarOf(aProject('PROJECT/a.md').on('2026-06-01').commit({}, 'fix: a'))
    expect(missing(old)).toEqual(['GitHub access', 'CI data', 'CI-churn SOP'])
  })
})
