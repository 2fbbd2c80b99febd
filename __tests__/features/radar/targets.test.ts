import { describe, expect, it } from '@jest/globals'
import type { RadarMemory, TrackedTarget } from '../../../src/features/radar/memory.js'
import { analyzeRadar } from '../../../src/features/radar/scan.js'
import { aGitHub } from '../../support/github/index.js'
import { aProject, change, fixThrice, radarOf, remembering } from '../../support/radar.js'

const CACHE = 'src/cache.ts'
const NEXT_WEEK = '2026-06-22T12:00:00Z'
const NEXT_MONTH = '2026-07-15T12:00:00Z'

async function aTrackedSeam(...others: string[]) {
  const repo = fixThrice(aProject(CACHE, ...others), CACHE)
  return { repo, memory: (await radarOf(repo)).memory }
}

/** Runs twice on one day, and checks that the second run changes nothing. */
async function nextMemory(...[repo, options]: Parameters<typeof radarOf>) {
  const { memory } = await radarOf(repo, options)
  const later = new Date(Date.parse(options!.now!) + 11 * 3_600_000).toISOString()
  expect(JSON.stringify((await radarOf(repo, { ...options, memory, now: later })).memory)).toBe(JSON.stringify(memory))
  return memory
}

function adopted(target: Partial<TrackedTarget>): RadarMemory {
  const base = { id: '', kind: 'seam' as const, paths: [], members: [], headline: '', notes: [], items: [] }
  const age = { firstSeen: '2026-03-01', runs: 4, lastCounted: '2026-06-08', state: 'active' as const }
  return { targets: [{ ...base, ...age, ...target }], umbrellas: [], runs: [] }
}

describe('a carried target', () => {
  it('keeps its age, and has an item that names its file, function and acceptance', async () => {
    const { repo, memory } = await aTrackedSeam()
    const { targets, runs } = await nextMemory(repo, { memory, now: NEXT_WEEK })
    expect(targets).toMatchObject([{ id: 'RADAR-cache', firstSeen: '2026-06-15', runs: 2, state: 'active' }])
    expect(targets[0]?.items).toEqual(memory.targets[0]?.items)
    expect(targets[0]?.items[0]?.text).toMatch(/`src\/cache.ts`.*`load\(\)`.*acceptance: /)
    expect(runs.map(({ date }) => date)).toEqual(['2026-06-15', '2026-06-22'])
  })

  it('is the same later that day, when a commit has left the window and our report has been committed', async () => {
    const repo = fixThrice(aProject(CACHE).on('2026-05-25T13:00:00Z').commit({}, 'feat: early'), CACHE)
    const { memory } = await radarOf(repo)
    const report = JSON.stringify({ schemaVersion: 1, radar: { memory } })
    const files = {
      'docs/radar/RADAR-REPORT-2026-06-15.md': '# Report',
      'docs/radar/RADAR-REPORT-2026-06-15.json': report,
    }
    repo.on('2026-06-15T12:01:00Z').commit(files, 'Add the Decay Radar report for 2026-06-15')
    for (const given of [memory, undefined])
      expect(JSON.stringify((await radarOf(repo, { memory: given, now: '2026-06-15T23:00:00Z' })).memory)).toBe(
        JSON.stringify(memory),
      )
  })

  it('keeps its id when its file is renamed', async () => {
    const { repo, memory } = await aTrackedSeam()
    repo.on('2026-06-16').move(CACHE, 'lib/store.ts')
    expect((await nextMemory(repo, { memory, now: NEXT_WEEK })).targets).toMatchObject([
      { id: 'RADAR-cache', paths: ['lib/store.ts'], runs: 2, notes: ['formerly `src/cache.ts`'] },
    ])
  })

  it('outlives the display cap, which a new target does not pass', async () => {
    const { repo, memory } = await aTrackedSeam('src/a.ts', 'src/b.ts')
    fixThrice(fixThrice(repo, 'src/a.ts', 10), 'src/b.ts', 20)
    const radar = await radarOf(repo, { memory, now: NEXT_WEEK, config: { radar: { targetsShown: 1 } } })
    expect([radar.findings.map(({ id }) => id), radar.moreTargets.length]).toEqual([['RADAR-a'], 2])
    expect(radar.memory.targets).toMatchObject([{ id: 'RADAR-a' }, { id: 'RADAR-cache', runs: 2, state: 'active' }])
  })

  it('is dropped when the configuration ignores it', async () => {
    const { repo, memory } = await aTrackedSeam()
    expect(await radarOf(repo, { memory, config: { ignore: ['RADAR-cache'] } })).toMatchObject({
      targets: [],
      memory: { targets: [] },
    })
  })

  it.each(['RADAR-cache', 'RADAR-cache.ts', 'RADAR-load'])('is matched when adopted as %s', async (id) => {
    const { repo } = await aTrackedSeam()
    expect((await nextMemory(repo, { memory: adopted({ id }), now: NEXT_WEEK })).targets).toMatchObject([
      { id, paths: [CACHE], firstSeen: '2026-03-01', runs: 5 },
    ])
  })

  it('is left alone when it is an adopted class and GitHub was not asked', async () => {
    const memory = adopted({ id: 'RADAR-class-stale', kind: 'class' })
    expect((await radarOf(aProject(CACHE), { memory })).memory.targets).toEqual([
      { ...memory.targets[0], level: 'report' },
    ])
  })
})

describe('a class', () => {
  it('keeps its id as it grows, and comes back when a report follows its fix', async () => {
    const [repo, github] = [aProject(CACHE), await aGitHub()]
    const report = (title: string, day: string) =>
      github.addIssue({ title, body: `See \`${CACHE}\`.`, labels: ['bug'], createdAt: `${day}T00:00:00Z` })
    const run = async (now: string, memory?: RadarMemory) =>
      (await analyzeRadar(remembering(await github.sources(repo, { now }), memory))).section.memory
    for (const day of ['02', '06', '10']) report('Stale prices after deploy', `2026-06-${day}`)
    const first = await run('2026-06-15T00:00:00Z')
    const id = first.targets[0]?.id
    expect(first.targets).toMatchObject([{ kind: 'class', items: [{ key: 'fix' }, { key: 'close' }] }])

    change(repo, '2026-06-16', 'fix: expire on deploy (#9)\n\nFixes #1, fixes #2, fixes #3', CACHE)
    const second = await run('2026-06-17T00:00:00Z', first)
    expect(second.targets).toMatchObject([{ id, state: 'struck' }])

    report('Stale prices after rollback', '2026-06-18')
    const third = await run('2026-06-19T00:00:00Z', second)
    expect(third.targets).toMatchObject([{ id, state: 'active', members: ['#1', '#2', '#3', '#4'], runs: 3 }])
    expect(await run('2026-06-19T20:00:00Z', third)).toEqual(third)
  })
})

describe('striking', () => {
  it('follows a fix that names the target, until it recurs', async () => {
    const { repo, memory } = await aTrackedSeam()
    change(repo, '2026-06-17', 'fix: key by tenant (#8)\n\nRetires RADAR-cache.', CACHE)
    const struck = await nextMemory(repo, { memory, now: NEXT_WEEK })
    expect(struck.targets).toMatchObject([{ state: 'struck', notes: ['struck: fixed by #8 (2026-06-17)'] }])
    expect(struck.runs.at(-1)).toMatchObject({ targets: [], struck: ['RADAR-cache'] })
    expect((await radarOf(repo, { memory: struck, now: NEXT_WEEK })).findings).toEqual([])

    change(repo, '2026-06-23', 'fix: stale again (#9)', CACHE)
    expect((await nextMemory(repo, { memory: struck, now: '2026-06-24T00:00:00Z' })).targets).toMatchObject([
      { state: 'active', firstSeen: '2026-06-15', runs: 3, notes: ['came back after #8 (2026-06-17)'] },
    ])
  })

  it('forgets a struck target in time, all but its id', async () => {
    const { repo, memory } = await aTrackedSeam()
    change(repo, '2026-06-17', 'refactor: one key for RADAR-cache', CACHE)
    const struck = await nextMemory(repo, { memory, now: NEXT_WEEK })
    expect(await nextMemory(repo, { memory: struck, now: '2026-10-01T00:00:00Z' })).toMatchObject({
      targets: [],
      retired: ['RADAR-cache'],
    })
  })

  it.each<[string, (repo: ReturnType<typeof aProject>) => unknown]>([
    ['silence', () => undefined],
    ['a fix that does not name it', (repo) => change(repo, '2026-07-01', 'fix: keys', CACHE)],
    ['a fix for a longer id', (repo) => change(repo, '2026-07-01', 'fix: RADAR-cache-keys', CACHE)],
    ['a note about it', (repo) => repo.on('2026-07-01').commit({ 'docs/a.md': 'a' }, 'docs: on RADAR-cache')],
    [
      'a fix that another had to follow',
      (repo) => change(change(repo, '2026-07-01', 'fix: RADAR-cache', CACHE), '2026-07-03', 'fix: more', CACHE, 'save'),
    ],
  ])('does not follow %s', async (_, act) => {
    const { repo, memory } = await aTrackedSeam()
    act(repo)
    const { targets } = await nextMemory(repo, { memory, now: NEXT_MONTH })
    expect(targets).toMatchObject([{ id: 'RADAR-cache', state: 'quiet', runs: 2 }])
    expect(targets[0]?.notes).toContain('quiet, unexplained — no lasting fix names it')
  })

  it.each([
    ['a new commit', true, { state: 'struck', notes: ['struck: fixed by #8 (2026-06-16)'] }],
    ['the commit that failed', false, { state: 'quiet' }],
  ])('a red trunk that passes on %s', async (_, isFixed, expected) => {
    const [repo, github] = [aProject(CACHE), await aGitHub()]
    github.addRun({ createdAt: '2026-06-10T00:00:00Z', headSha: repo.head, conclusion: 'failure' })
    const { memory } = (await analyzeRadar(await github.sources(repo))).section
    if (isFixed) change(repo, '2026-06-16', 'fix: the build (#8)', CACHE)
    github.addRun({ createdAt: '2026-06-16T10:00:00Z', headSha: repo.head })
    const { section } = await analyzeRadar(remembering(await github.sources(repo, { now: NEXT_WEEK }), memory))
    expect(section.memory.targets).toMatchObject([{ id: 'RADAR-red-trunk', ...expected }])
  })

  it('names, under both, the target that may be masking a quiet one', async () => {
    const repo = fixThrice(fixThrice(aProject(CACHE, 'lib/pool.ts'), CACHE), 'lib/pool.ts', 4)
    const { memory } = await radarOf(repo)
    change(repo, '2026-06-17', 'fix: bound it, for RADAR-pool (#8)', 'lib/pool.ts')
    const { targets } = await nextMemory(repo, { memory, now: NEXT_MONTH })
    expect(Object.fromEntries(targets.map(({ id, guesses }) => [id, guesses?.at(-1)]))).toEqual({
      'RADAR-cache': 'possible symptom masking by RADAR-pool',
      'RADAR-pool': 'may be masking RADAR-cache',
    })
  })

  it.each([
    ['names it', { body: 'For RADAR-cache.' }, 'struck'],
    ['names it, on another branch', { body: 'For RADAR-cache.', baseBranch: 'next' }, 'quiet'],
    ['closes its issues and touches it', { body: 'Fixes #31, fixes #32' }, 'struck'],
    ['closes one of its issues', { body: 'Fixes #31' }, 'quiet'],
    ['closes its issues elsewhere', { body: 'Fixes #31, fixes #32', files: ['src/other.ts'] }, 'quiet'],
  ])('by a merged pull request that %s', async (_, pull, state) => {
    const { repo, memory } = await aTrackedSeam()
    memory.targets[0]!.members = ['#31', '#32']
    const github = await aGitHub()
    github.addPull({ number: 40, mergedAt: '2026-07-01T00:00:00Z', files: [CACHE], ...pull })
    const { section } = await analyzeRadar(remembering(await github.sources(repo, { now: NEXT_MONTH }), memory))
    expect(section.memory.targets).toMatchObject([{ state }])
  })
})
