import { queueItems } from '../../src/core/queue.js'
import { RULES, type EditRequest } from '../../src/features/index.js'
import { scan } from '../../src/scan/scan.js'
import { code, edit, lesson, POOL } from '../support/catalog.js'
import { cli } from '../support/cli.js'
import { aRepo, type TestRepo } from '../support/repo.js'

const RECORD = 'docs/adr/0001-queues.md'
const ENDED = 'docs/adr/0002-streams.md'
const record = (status: string, text: string) => lesson({ status }, `# Queues\n\n## Decision\n\n${text}`)
const BOTH = 'Use `src/a.ts` and `src/b.ts`.'
const project = () =>
  aRepo().commit({
    'src/a.ts': code('a'),
    'src/b.ts': code('b'),
    [RECORD]: record('accepted', BOTH),
    [ENDED]: record('rejected', BOTH),
    [POOL]: BOTH,
  })
const changed = (repo: TestRepo) => repo.git('diff', '--name-only').split('\n')

async function items(repo: TestRepo) {
  const { findings } = await scan(await repo.sources(), { only: ['decisions', 'catalog'] })
  return queueItems(
    findings.filter(({ queued }) => queued),
    RULES,
  )
}

describe('mend', () => {
  it('makes every safe fix without a path, and leaves a record that has ended', async () => {
    const repo = project().move('src', 'lib')
    expect((await cli(repo, ['mend'])).status).toBe(0)
    expect(changed(repo)).toEqual([RECORD, POOL])
    expect(await items(repo)).toEqual([])
    expect((await cli(repo, ['mend', '.'])).stdout).toBe('Nothing to change.\n')
  })

  it('gives no front matter to a lesson that has none', async () => {
    const repo = project().move('src', 'lib')
    await cli(repo, ['mend'])
    expect(repo.read(POOL)).toBe(BOTH.replaceAll('src/', 'lib/'))
  })

  it('is advised without a path, where to name the document would rewrite its past too', async () => {
    const text = '# Pool\n\n## Symptoms\n\nA trace in `src/a.ts`.\n\n## Solution\n\nUse `src/b.ts`.\n'
    const repo = project()
      .commit({ [RECORD]: null, [POOL]: text })
      .move('src', 'lib')
    expect(await items(repo)).toMatchObject([{ next: [{ command: 'decay-radar mend' }] }])
  })

  it('keeps to a folder, and refuses a path that is not there', async () => {
    const repo = project().move('src', 'lib')
    await cli(repo, ['mend', 'docs/solutions/'])
    expect(changed(repo)).toEqual([POOL])
    expect(await cli(repo, ['mend', 'docs/solution'])).toMatchObject({ status: 1 })
  })

  it('mends only what the branch broke, with --base', async () => {
    const repo = project().move('src/a.ts', 'lib/a.ts').branch('topic').move('src/b.ts', 'lib/b.ts')
    await cli(repo, ['mend', '--base', 'main'])
    expect(repo.read(RECORD)).toContain('Use `src/a.ts` and `lib/b.ts`.')
    expect(await cli(repo, ['mend', '--base', 'nowhere'])).toMatchObject({ status: 2 })
  })
})

describe('citations in the queue', () => {
  it('are one item where one mend ends them, however many commits moved them', async () => {
    const repo = project().move('src/a.ts', 'lib/a.ts').move('src/b.ts', 'lib/b.ts')
    const [item, ...others] = await items(repo)
    expect(others).toEqual([])
    expect(item).toMatchObject({
      message: '4 citations in 2 documents point at files that moved.',
      next: [{ command: 'decay-radar mend' }],
    })
    await edit(repo, item!.proposal!.request as EditRequest)
    expect(await items(repo)).toEqual([])
  })

  it('are one item for a deletion that strikes several documents, and one for the rest of a document', async () => {
    const repo = aRepo()
      .commit({
        ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`src/${name}.ts`, code(name)])),
        [POOL]: 'See `src/a.ts`, `src/b.ts`, `src/c.ts` and `src/d.ts`.',
        'docs/solutions/ui/menu.md': 'Mind `src/a.ts` beside `src/d.ts`.',
      })
      .commit({ 'src/a.ts': null })
      .commit({ 'src/b.ts': null })
      .commit({ 'src/c.ts': null })
    expect((await items(repo)).map(({ message }) => message)).toEqual([
      expect.stringMatching(/^2 citations in 2 documents point at `src\/a.ts`, which was deleted in \w{7}\./),
      expect.stringContaining(`2 citations in \`${POOL}\` point at files that were deleted: `),
    ])
  })
})
