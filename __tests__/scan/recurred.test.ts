import { readEntries } from '../../src/features/catalog/entries.js'
import type { FeatureName } from '../../src/features/index.js'
import type { RadarTarget } from '../../src/features/radar/section.js'
import { recurredLessons } from '../../src/scan/recurred.js'
import { scan } from '../../src/scan/scan.js'
import { code, lesson, POOL } from '../support/catalog.js'
import { aRepo, type TestRepo } from '../support/repo.js'

const start = () => aRepo().commit({ 'src/pool.ts': code('pool'), 'src/other.ts': code('other') })

function fix(repo: TestRepo, times: number, file = 'src/pool.ts') {
  return Array.from({ length: times }, () => {
    repo.commit({ [file]: `${repo.read(file)}// again\n` }, 'fix: leak on timeout')
    return { sha: repo.head, subject: 'fix: leak on timeout', date: '2026-01-01' }
  })
}

async function recurred(repo: TestRepo, fixes: RadarTarget['fixes'], paths = ['src/pool.ts']) {
  const sources = await repo.sources()
  const target = { id: 'seam', kind: 'seam', paths, fixes } as RadarTarget
  return recurredLessons(sources, [target], { lesson: readEntries(sources.workspace, sources.config).entries })
}

it('names the lesson and only the fixes that came after it', async () => {
  const repo = start()
  const before = fix(repo, 1)
  const after = fix(repo.commit({ [POOL]: 'Always release in `src/pool.ts`.' }), 2)
  expect((await recurred(repo, [...before, ...after])).findings).toMatchObject([
    {
      rule: 'lesson-recurred',
      path: POOL,
      message: expect.stringMatching(`${after.map(({ sha }) => sha.slice(0, 7)).join(' and ')}.*a test or a lint rule`),
      data: { fixes: after.map(({ sha }) => sha) },
    },
  ])
})

it('is quiet about a lesson that the fixes taught', async () => {
  const repo = start()
  const fixes = fix(repo, 3)
  fixes.push(...fix(repo.commit({ [POOL]: 'Always release in `src/pool.ts`.' }), 1))
  expect(await recurred(repo, fixes)).toMatchObject({
    findings: [],
    signals: [{ name: 'catalog-recurrence', state: 'ok' }],
  })
})

it.each(['All of `src/`.', '```\nsrc/pool.ts\n```', 'See `src/other.ts`.'])('is quiet about %j', async (text) => {
  const repo = start().commit({ [POOL]: text })
  expect((await recurred(repo, fix(repo, 3), ['src/pool.ts', 'src/other.ts'])).findings).toEqual([])
})

it('names the two lessons that are most about the fixes', async () => {
  const titles = ['Fonts', 'Icons', 'Leak', 'Timeout leak']
  const repo = start().commit(
    Object.fromEntries(titles.map((title, n) => [`docs/solutions/${n}.md`, lesson({ title }, 'See `src/pool.ts`.')])),
  )
  expect((await recurred(repo, fix(repo, 2))).findings.map(({ path }) => path)).toEqual([
    'docs/solutions/3.md',
    'docs/solutions/2.md',
  ])
})

it('warns only when the fixes speak of what the lesson does', async () => {
  const about = (title: string) => lesson({ title }, 'See `src/pool.ts`.')
  const repo = start().commit({ [POOL]: about('Pool leak'), 'docs/solutions/a.md': about('Pool naming') })
  expect((await recurred(repo, fix(repo, 2))).findings).toMatchObject([
    { path: POOL, severity: 'warning', data: { terms: ['leak'] } },
    { path: 'docs/solutions/a.md', severity: 'notice' },
  ])
})

it('takes words that only stray fixes share with the title for no sign', async () => {
  const repo = start().commit({ [POOL]: lesson({ title: 'Forged fence in reviewer output' }, 'See `src/pool.ts`.') })
  const subjects = ['rename the reviewer', 'output arrives late', 'reviewer keys', 'wrong base', 'a new slot']
  const fixes = fix(repo, 5).map((one, n) => ({ ...one, subject: `fix: ${subjects[n]}` }))
  expect((await recurred(repo, fixes)).findings).toMatchObject([{ severity: 'notice' }])
})

it('joins the radar with lessons and decisions in a scan', async () => {
  const record = 'docs/adr/0001-pool.md'
  const repo = start().commit({
    [POOL]: 'See `src/pool.ts`.',
    [record]: '# Pool\n\nStatus: accepted\n\nUse `src/pool.ts`.',
  })
  for (const day of ['01', '04', '08', '11']) {
    repo
      .on(`2026-06-${day}`)
      .commit({ 'src/pool.ts': code('pool').replace('pool 3', day) }, `fix: leak on timeout (#1${day})`)
  }
  const found = async (only?: FeatureName[]) =>
    (await scan(await repo.sources(), { only })).findings.filter(({ rule }) => rule === 'lesson-recurred')
  expect(await found()).toMatchObject([
    { path: POOL, signal: 'catalog-recurrence' },
    { path: record, signal: 'decision-recurrence' },
  ])
  expect(await found(['radar'])).toEqual([])
})

it('is unavailable in a shallow clone', async () => {
  const clone = start()
    .commit({ [POOL]: 'Text.' })
    .clone('--depth=1')
  expect((await recurred(clone, [])).signals).toMatchObject([{ state: 'unavailable' }])
})
