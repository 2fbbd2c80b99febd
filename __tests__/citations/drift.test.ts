import fs from 'node:fs'
import path from 'node:path'
import { audit, code, lesson, POOL } from '../support/catalog.js'
import { aRepo, type TestRepo } from '../support/repo.js'

const citing = (text: string) => aRepo().commit({ 'src/a.ts': code('a'), 'src/keep.ts': code('keep'), [POOL]: text })
const findings = async (repo: TestRepo) => (await audit(repo)).findings
const signal = async (repo: TestRepo) => (await audit(repo)).signals.find(({ name }) => name === 'catalog-drift')

describe('a path that moved', () => {
  it('is followed through two renames, and can be mended', async () => {
    const repo = citing('Intro.\n\nSee `src/a.ts`.').move('src/a.ts', 'src/b.ts')
    const first = repo.head
    repo.move('src/b.ts', 'lib/c.ts')
    expect(await findings(repo)).toMatchObject([
      {
        rule: 'reference-moved',
        path: POOL,
        line: 3,
        data: { ref: 'src/a.ts', to: 'lib/c.ts' },
        evidence: [{ kind: 'file' }, { sha: first }, { sha: repo.head }],
        proposal: { request: { command: 'mend', paths: [POOL] } },
      },
    ])
  })

  it('follows the file, not a newcomer that took a name on its way', async () => {
    const repo = citing('See `src/a.ts`.')
      .move('src/a.ts', 'src/b.ts')
      .move('src/b.ts', 'src/c.ts')
      .commit({ 'src/b.ts': code('new') })
    expect(await findings(repo)).toMatchObject([{ data: { to: 'src/c.ts' } }])
  })

  it.each(['docs/adr/retired/0001-a.md', 'docs/archived/adr/0001-a.md'])(
    'is followed to %s, however much the mark changed a short record',
    async (to) => {
      const repo = citing('See `docs/adr/0001-a.md`.')
        .commit({ 'docs/adr/0001-a.md': '# A\n' })
        .commit({ 'docs/adr/0001-a.md': null, [to]: '# A\n\nStatus: Superseded by ADR-0002\n' })
      expect(await findings(repo)).toMatchObject([{ rule: 'reference-moved', data: { to, safe: false } }])
    },
  )

  it('is seen when a merge brings the rename in', async () => {
    const repo = citing('See `src/a.ts`.').branch('side').move('src/a.ts', 'lib/a.ts').switch('main').merge('side')
    expect(await findings(repo)).toMatchObject([{ data: { to: 'lib/a.ts', commit: repo.head } }])
  })

  it('is only suggested when the file changed much, is a folder, or is cited by its end', async () => {
    const repo = aRepo()
      .commit({
        'src/a.ts': code('a'),
        'old/b.ts': code('b'),
        'pkg/lib/c.ts': code('c'),
        'src/k.ts': 'k',
        [POOL]: '`src/a.ts`, `old/` and `lib/c.ts`',
      })
      .commit({ 'src/a.ts': null, 'src/z.ts': code('a') + code('z').slice(0, 200) })
      .move('old', 'new')
      .move('pkg/lib/c.ts', 'pkg/c2.ts')
    const found = await findings(repo)
    expect(found.map(({ data }) => [data?.ref, data?.to])).toEqual([
      ['src/a.ts', 'src/z.ts'],
      ['old', 'new'],
      ['pkg/lib/c.ts', 'pkg/c2.ts'],
    ])
    expect(found.filter(({ proposal }) => proposal)).toEqual([])
  })

  it('keeps its id and fingerprint when lines shift', async () => {
    const repo = citing('See `src/a.ts`.').move('src/a.ts', 'src/b.ts')
    const [before] = await findings(repo)
    const [after] = await findings(repo.commit({ [POOL]: 'More.\n\nSee `src/a.ts`.' }))
    expect(after).toMatchObject({ id: before?.id, fingerprint: before?.fingerprint, line: 3 })
  })
})

describe('a path that was deleted', () => {
  it('is reported with the commit, also after a rename', async () => {
    const repo = citing('See `src/a.ts` and `src/keep.ts`.').move('src/a.ts', 'src/b.ts').commit({ 'src/b.ts': null })
    expect(await findings(repo)).toMatchObject([
      { rule: 'reference-deleted', data: { ref: 'src/a.ts', commit: repo.head } },
    ])
  })

  it.each([
    ['the paragraph says so', '`src/a.ts` was removed in March.'],
    ['the heading says so', '## Deprecated helpers\n\n`src/a.ts` does it.'],
    ['the lead-in says so', 'We deleted these:\n\n- `src/a.ts`'],
    ['a note at the top says so', '> This tool is retired.\n\n# Pool\n\n`src/a.ts` does it.'],
    ['only a code block names it', '```\nnode src/a.ts\n```'],
    ['only its bare name is cited', 'See `a.ts`.'],
    ['another path never existed', 'Create `src/example.ts`.'],
  ])('is no finding when %s', async (_, text) => {
    expect(await findings(citing(text).commit({ 'src/a.ts': null }))).toEqual([])
  })

  it('is no finding when a file of a package still matches, or it came back', async () => {
    const repo = citing('See `src/a.ts`.').commit({ 'src/a.ts': null })
    expect(await findings(repo.commit({ 'pkg/src/a.ts': 'other' }))).toEqual([])
    expect(await findings(repo.commit({ pkg: null, 'src/a.ts': 'again' }))).toEqual([])
  })

  it('is no finding when the deleting commit wrote the line, but is when it changed another', async () => {
    const wrote = citing('Intro.\n').commit({ 'src/a.ts': null, [POOL]: 'Intro.\n\nThe bug was in `src/a.ts`.\n' })
    expect(await findings(wrote)).toEqual([])
    const other = citing('Intro.\n\nSee `src/a.ts`.\n').commit({
      'src/a.ts': null,
      [POOL]: 'Start.\n\nSee `src/a.ts`.\n',
    })
    expect(await findings(other)).toMatchObject([{ rule: 'reference-deleted' }])
  })

  it('is reported for a document written later only as an exact file', async () => {
    const repo = aRepo()
      .commit({ 'src/a.ts': code('a'), 'old/b.ts': code('b') })
      .commit({ src: null, old: null })
      .commit({ [POOL]: 'See `src/a.ts` and `old/`.' })
    expect((await findings(repo)).map(({ data }) => data?.ref)).toEqual(['src/a.ts'])
  })

  it('is no finding among fixtures, or when git only stopped tracking it', async () => {
    const repo = aRepo().commit({
      'fixtures/a.json': '1',
      'conf/local.json': '2',
      [POOL]: '`fixtures/a.json`, `conf/local.json`',
    })
    repo.git('rm', '--quiet', '--cached', 'conf/local.json')
    expect(await findings(repo.commit({ fixtures: null, '.gitignore': 'conf/local.json' }))).toEqual([])
  })
})

describe('links', () => {
  it('reports one that never resolved, apart from drift, and names the likely file', async () => {
    const repo = citing(
      lesson({ files: '[src/typo.ts, other/thing.ts]' }, '[a](src/a.ts) and [ok](../../../src/keep.ts)'),
    )
    expect(await findings(repo)).toMatchObject([
      { rule: 'link-broken', line: 2, data: { ref: 'src/typo.ts' } },
      {
        rule: 'link-broken',
        data: { ref: 'docs/solutions/db/src/a.ts' },
        message: expect.stringContaining('perhaps to `src/a.ts`'),
      },
    ])
  })

  it('reports one to a moved file once, as drift', async () => {
    const repo = citing('[it](../../../src/a.ts)').move('src/a.ts', 'lib/a.ts')
    expect(await findings(repo)).toMatchObject([{ rule: 'reference-moved', data: { ref: 'src/a.ts' } }])
  })

  it('leaves alone what only a site or the forge can resolve, and samples', async () => {
    const text =
      '[a](./pool-leak) [b](/guide/intro.md) [c](../../../../../issues/4) [d](url) `[e](no.md)`\n\n```\n[f](no.md)\n```'
    expect(await findings(citing(text))).toEqual([])
  })
})

describe('without all of history', () => {
  it('says that drift was not checked in a shallow clone', async () => {
    const clone = citing('See `src/a.ts`.').move('src/a.ts', 'src/b.ts').clone('--depth=1')
    expect(await findings(clone)).toEqual([])
    expect(await signal(clone)).toMatchObject({ state: 'unavailable', cure: expect.stringContaining('fetch-depth') })
  })

  it('falls back to exact renames when objects are missing, and says so', async () => {
    const repo = aRepo().commit({ 'src/a.ts': code('a'), 'src/b.ts': code('b'), [POOL]: '`src/a.ts` and `src/b.ts`' })
    const blob = repo.git('rev-parse', 'HEAD:src/b.ts')
    repo.move('src/a.ts', 'lib/a.ts').commit({ 'src/b.ts': null, 'lib/b.ts': `${code('b')}more\n` })
    fs.rmSync(path.join(repo.root, '.git/objects', blob.slice(0, 2), blob.slice(2)), { force: true })
    expect(await findings(repo)).toMatchObject([
      { rule: 'reference-moved' },
      { rule: 'reference-deleted', message: expect.stringContaining('or moved and changed') },
    ])
    expect(await signal(repo)).toMatchObject({ state: 'ok', reason: expect.stringContaining('only exact renames') })
  })
})
