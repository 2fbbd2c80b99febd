import type { Writing } from '../../src/core/why.js'
import { affecting, code, guardian, POOL, POOL_ADR, record } from '../support/check.js'
import { cli, cliJson } from '../support/cli.js'
import { aProject, fixThrice } from '../support/radar.js'
import { aRepo, type TestRepo } from '../support/repo.js'

const LESSON = 'docs/solutions/db/leak.md'
const shop = () =>
  aRepo().commit({
    [POOL]: code('pool', '// See ADR-0004\n'),
    'src/db/query.ts': code('query'),
    'src/ui/list.ts': code('list'),
    [POOL_ADR]: record({ title: 'Strict types', rest: affecting('src/**', '!src/ui/**') }),
    'docs/adr/0002-db.md': record({ title: 'One database', rest: affecting('src/db/') }),
    'docs/adr/0003-old.md': record({ status: 'Deprecated', rest: affecting(POOL) }),
    'docs/adr/0004-retry.md': record({ title: 'Retry once', decision: 'A failed query is tried once more.' }),
    [LESSON]: `---\ntitle: The pool leaks\nproblem: A thrown error kept its connection.\n---\n\nSee \`${POOL}\`.\n`,
    'src/db/AGENTS.md': '# Database\n\nNever open a raw connection.\n',
    'docs/solutions/db/layout.md': '# Layout\n\nAll of it is in `src/db/`.\n',
  })
const about = async (repo: TestRepo, ...args: string[]) => (await cliJson(repo, ['why', ...args])).paths
const paths = (writings: Writing[]) => writings.map(({ path }) => path)

it('lists what is in force about a file, the most specific first, with the sentence and the reason', async () => {
  expect(await about(shop(), POOL)).toMatchObject([
    {
      path: POOL,
      decisions: [
        { title: 'Retry once', sentence: 'A failed query is tried once more.', reason: `is named in \`${POOL}:41\`` },
        { title: 'One database', reason: 'governs `src/db/`' },
        { title: 'Strict types', reason: 'governs `src/**`' },
      ],
      lessons: [{ path: LESSON, sentence: 'A thrown error kept its connection.', reason: `cites \`${POOL}\`` }],
      guides: [{ path: 'src/db/AGENTS.md', sentence: 'Never open a raw connection.' }],
      targets: [],
    },
  ])
})

it('answers for a folder, for an excluded file, and for one that is yet to be written', async () => {
  const [folder, excluded, planned] = await about(shop(), 'src/db/', 'src/ui/list.ts', 'src/db/new.ts')
  expect(paths(folder.lessons)).toEqual([LESSON, 'docs/solutions/db/layout.md'])
  expect(folder.decisions).toHaveLength(3)
  expect(excluded.decisions).toEqual([])
  expect(planned).toMatchObject({ exists: false, decisions: [{ title: 'One database' }, { title: 'Strict types' }] })
})

it('takes a path as it is typed in a subfolder', async () => {
  const repo = shop()
  const typed = ['pool.ts', './pool.ts:12:3', '../db/pool.ts', POOL, `${repo.root}/${POOL}`, 'SRC\\db\\Pool.ts']
  expect(paths(await about(repo, '-C', 'src/db', ...typed, '.', '../..'))).toEqual([POOL, 'src/db', '.'])
  expect(await cli(repo, ['why', '../elsewhere'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('outside'),
  })
})

it('prints text and Markdown, and says when nothing is written or something could not be read', async () => {
  const repo = shop()
  expect((await cli(repo, ['why', POOL])).stdout).toMatch(
    /^.?src\/db\/pool.ts.?: 3 decisions, 1 lesson and 1 guide\.[^]*once more/,
  )
  expect((await cli(repo, ['why', 'src/ui', '--format', 'markdown'])).stdout).toBe(
    '**`src/ui`: nothing is written about it.**\n',
  )
  repo.commit({ [LESSON]: Buffer.from([0, 1, 2, 0, 0, 0, 255]) })
  expect((await cli(repo, ['why', 'src/ui'])).stdout).toMatch(/nothing in what could be read[^]*leak.md.? was not read/)
})

it('knows Decision Guardian entries, and a file that keeps being fixed', async () => {
  const repo = aProject(POOL, 'src/calm.ts').commit({ '.decispher/a.md': guardian('DB', '**Files**: `src/db/**`') })
  expect(await about(fixThrice(repo, POOL), POOL, 'src/calm.ts')).toMatchObject([
    {
      decisions: [{ id: 'DECISION-DB', sentence: 'The replicas allow twenty connections.' }],
      targets: [{ path: POOL, sentence: expect.stringContaining('3 fixes') }],
    },
    { decisions: [], targets: [] },
  ])
})
