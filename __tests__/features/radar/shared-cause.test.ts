import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from '@jest/globals'
import { isClean, isQueuedTarget, watchedFindings, watchedTargets } from '../../../src/features/index.js'
import { sharedWord } from '../../../src/features/radar/fixes/shared-cause.js'
import type { RadarMemory } from '../../../src/features/radar/memory.js'
import { scan } from '../../../src/scan/scan.js'
import { aGitHub } from '../../support/github/index.js'
import { aProject, change, fixThrice, radarOf, remembering } from '../../support/radar.js'
import type { TestRepo } from '../../support/repo.js'

const EXPORT = 'src/export.ts'
const UNRELATED = ['fix: empty rows', 'fix: quoted headers', 'fix: slow start']
const RELATED = ['fix: timezone of totals', 'fix: keep timezones', 'fix: a missing timezone']

/** Each rewrites the line that the one before wrote. */
function rewriting(repo: TestRepo, path: string, subjects: string[], firstPull = 1) {
  subjects.forEach((subject, n) => change(repo, `2026-06-0${n + 2}`, `${subject} (#${firstPull + n})`, path))
  return repo
}

/** Each puts its own line in the place of the given one, or at the end. */
function editing(repo: TestRepo, edits: [subject: string, line: string, replaced?: string][], path = EXPORT) {
  edits.forEach(([subject, line, replaced], n) => {
    const text = repo.read(path)
    repo
      .on(`2026-06-0${n + 2}`)
      .commit({ [path]: replaced ? text.replace(replaced, line) : `${text}${line}\n` }, subject)
  })
  return repo
}

async function queueOf(repo: TestRepo, config?: object, memory?: RadarMemory, now?: string) {
  const report = await scan(remembering(await repo.sources({ config, now }), memory), { only: ['radar'] })
  const queued = report.findings.filter(({ queued }) => queued).map(({ id }) => id)
  expect(report.radar!.memory.targets.filter(isQueuedTarget).map(({ id }) => id)).toEqual(queued)
  return { report, queued, watched: watchedFindings(report).map(({ id }) => id) }
}

describe('the shared word', () => {
  it.each([
    [['fix: cached totals', 'fix: caching of rows'], 'cached'],
    [['Fix parseHeaders (#1)', 'fix(api): a long header (#2)'], 'header'],
    [['fix: stale entries', 'fix: lost entries', 'fix: a', 'fix: b'], 'entries'],
    [['fix: lost entries', 'fix: stale entries', 'fix: a', 'fix: b', 'fix: c'], undefined],
    [['fix: export totals', 'fix: exporting rows'], undefined],
    [['fix: correctly handle rows', 'fix: handles totals correctly'], undefined],
    [['fix: timezone', 'Revert "fix: timezone"'], undefined],
    [['fix: timezone', 'fix: timezone', 'Revert "a"', 'revert: b', 'Revert "c"'], 'timezone'],
  ])('of %j is %s', (subjects, word) => {
    expect(sharedWord(subjects, EXPORT)).toBe(word)
  })
})

describe('a target from git', () => {
  it('is queued when its fixes share a word and rewrite each other, and says so', async () => {
    const { report, queued } = await queueOf(rewriting(aProject(EXPORT), EXPORT, RELATED))
    expect(queued).toEqual(['RADAR-export'])
    expect(report.findings[0]?.message).toBe(
      '`src/export.ts` took 3 fixes about "timezone" in 3 days: #1, #2 and #3; #2 and #3 rewrote 2 lines of an earlier fix. Add one test that would have caught all 3.',
    )
    expect(report.radar?.memory.targets).toMatchObject([
      { word: 'timezone', fixes: [{ pullRequest: 1 }, { pullRequest: 2 }, { pullRequest: 3 }] },
    ])
  })

  it('is watched with one sign alone, a shared word first, and the run is clean', async () => {
    const repo = rewriting(aProject(EXPORT, 'src/a.ts'), 'src/a.ts', UNRELATED, 10)
    editing(
      repo,
      RELATED.map((subject, n) => [subject, `registerHandler(${n})`]),
    )
    const { report, queued, watched } = await queueOf(repo)
    expect([queued, watched, isClean(report)]).toEqual([[], ['RADAR-export', 'RADAR-a'], true])
    expect(report.findings.map(({ severity }) => severity)).toEqual(['notice', 'notice'])
    expect(report.radar?.targets).toHaveLength(2)
  })

  it.each([
    ['offset(1234)', 0],
    ['offset(12345)', 1],
    ['// the offset is in minutes', 0],
    ["import zones from 'zones'", 0],
    ['useZone(currentZone)', 1],
  ])('counts the rewritten line %j %i times', async (line, count) => {
    const repo = editing(aProject(EXPORT), [
      [RELATED[0]!, `  ${line}`],
      [RELATED[1]!, 'other()', line],
      [RELATED[2]!, 'last()'],
    ])
    expect((await queueOf(repo)).queued).toHaveLength(count)
  })

  it.each([
    ['one of four changes', [1, 2, 3, 4], 1],
    ['one of five changes', [1, 2, 3, 4, 5], 0],
    ['the change that wrote it', [1, 1, 2, 3], 0],
  ])('goes by who rewrites a line: %s', async (_, pulls, count) => {
    const line = (n: number) => `registerHandler(${n})`
    const edits = pulls.map((pull, n) => [`fix: timezone (#${pull})`, line(n), n === 1 ? line(0) : undefined])
    expect((await queueOf(editing(aProject(EXPORT), edits as never))).queued).toHaveLength(count)
  })

  it('is not crowded out by a busier file without proof', async () => {
    const repo = rewriting(aProject(EXPORT, 'src/a.ts'), 'src/a.ts', [...UNRELATED, 'fix: a crash'], 10)
    const { report, queued, watched } = await queueOf(rewriting(repo, EXPORT, RELATED), { radar: { targetsShown: 1 } })
    expect([queued, watched]).toEqual([['RADAR-export'], ['RADAR-a']])
    expect(report.radar?.targets.map(({ id }) => id)).toEqual(['RADAR-a', 'RADAR-export'])
  })

  it.each([
    [{ radar: { checklist: 'all' } }, UNRELATED, 1],
    [{ rules: { 'radar-target': 'warning' } }, UNRELATED, 1],
    [{ rules: { 'radar-target': 'notice' } }, RELATED, 0],
    [{ rules: { 'radar-target': 'notice' }, radar: { checklist: 'all' } }, RELATED, 0],
  ])('follows the configuration %j, in the findings and in the memory', async (config, subjects, count) => {
    const { report, queued } = await queueOf(rewriting(aProject(EXPORT), EXPORT, subjects), config)
    expect([queued.length, isClean(report)]).toEqual([count, count === 0])
  })

  it('has no box when a comment in its file ignores it', async () => {
    const repo = rewriting(aProject(EXPORT), EXPORT, RELATED)
    repo.commit({ [EXPORT]: `// decay-radar-ignore radar-target\n${repo.read(EXPORT)}` }, 'chore: known')
    const { report } = await queueOf(repo)
    expect([isClean(report), report.ignored?.map(({ id }) => id)]).toEqual([true, ['RADAR-export']])
  })

  it('keeps its box, but earns none, while the lines of its fixes cannot be read', async () => {
    const repo = rewriting(aProject(EXPORT), EXPORT, RELATED)
    const { memory } = await radarOf(repo)
    const blob = repo.git('rev-parse', `HEAD~1:${EXPORT}`).trim()
    fs.rmSync(join(repo.root, '.git/objects', blob.slice(0, 2), blob.slice(2)), { force: true })
    const { report, queued } = await queueOf(repo)
    expect(queued).toEqual([])
    expect(report.signals).toContainEqual(
      expect.objectContaining({ name: 'radar-shared-causes', state: 'unavailable' }),
    )
    expect((await queueOf(repo, undefined, memory)).queued).toEqual(['RADAR-export'])
  })

  it('keeps its fingerprint when an old fix leaves the window, and changes it for a new one', async () => {
    const repo = change(fixThrice(aProject(EXPORT), EXPORT), '2026-06-12', 'fix: stale entries (#4)', EXPORT)
    const { memory } = await radarOf(repo)
    const later = async () => (await radarOf(repo, { memory, now: '2026-06-25T12:00:00Z' })).memory.targets[0]!
    const slid = await later()
    expect([slid.fixes?.length, slid.fingerprint]).toEqual([3, memory.targets[0]?.fingerprint])
    change(repo, '2026-06-24', 'fix: stale entries (#5)', EXPORT)
    expect((await later()).fingerprint).not.toBe(slid.fingerprint)
  })
})

describe('a target that goes quiet', () => {
  it('is watched for a window, then leaves, and has its age if it returns', async () => {
    const repo = fixThrice(aProject(EXPORT), EXPORT)
    let { memory } = await radarOf(repo)
    const watchedOn = async (day: string) => {
      const { report } = await queueOf(repo, undefined, memory, `${day}T12:00:00Z`)
      memory = report.radar!.memory
      return [watchedTargets(memory).length, isClean(report)]
    }
    expect(await watchedOn('2026-07-10')).toEqual([1, true])
    expect(await watchedOn('2026-07-30')).toEqual([1, true])
    expect(await watchedOn('2026-07-31')).toEqual([0, true])
    expect(memory.targets).toEqual([])

    for (const n of [1, 2]) change(repo, `2026-08-0${n}`, `fix: stale entries (#1${n})`, EXPORT)
    expect(await watchedOn('2026-08-05')).toEqual([0, false])
    expect([memory.targets, memory.lapsed]).toMatchObject([
      [{ id: 'RADAR-export', firstSeen: '2026-06-15' }],
      undefined,
    ])
  })

  it('keeps its box under `checklist: all`', async () => {
    const [repo, config] = [fixThrice(aProject(EXPORT), EXPORT), { radar: { checklist: 'all' } }]
    let { memory } = await radarOf(repo, { config })
    for (const now of ['2026-07-10T12:00:00Z', '2026-09-10T12:00:00Z'])
      memory = (await radarOf(repo, { config, memory, now })).memory
    expect(memory.targets.filter(isQueuedTarget)).toMatchObject([{ state: 'quiet' }])
  })
})

it('ranks a red trunk and a change that a bug report blames first, and keeps a class in the report', async () => {
  const [repo, github] = [rewriting(aProject(EXPORT, 'src/cart.ts'), EXPORT, RELATED), await aGitHub()]
  change(repo, '2026-06-08', 'feat: coupons (#20)', 'src/cart.ts')
  github.addPull({ number: 20, mergedAt: '2026-06-08T12:00:00Z', files: ['src/cart.ts'] })
  const bug = (title: string, body: string, day: string) =>
    github.addIssue({ title, body, labels: ['bug'], createdAt: `2026-06-${day}T12:00:00Z` })
  bug('Totals are wrong', 'It broke since #20.', '10')
  for (const day of ['02', '06']) bug('Stale prices after deploy', 'See `src/cart.ts`.', day)
  github.addRun({ createdAt: '2026-06-10T10:00:00Z', conclusion: 'failure' })

  const report = await scan(await github.sources(repo), { only: ['radar'] })
  expect(report.radar?.memory.targets.map(({ kind, level }) => `${kind} ${level}`)).toEqual([
    'red-trunk queue',
    'follow-up queue',
    'seam queue',
    'class report',
  ])
  expect(report.findings.map(({ data, queued }) => [data?.kind, queued])).toEqual([
    ['red-trunk', true],
    ['follow-up', true],
    ['seam', true],
    ['class', false],
  ])
  expect(watchedFindings(report)).toEqual([])
})
