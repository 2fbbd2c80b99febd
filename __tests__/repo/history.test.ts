import { expect, it } from '@jest/globals'
import { valueOf } from '../../src/lib/reading.js'
import { aRepo } from '../support/repo.js'

const code = Array.from({ length: 20 }, (_, index) => `export const value${index} = ${index}\n`).join('')

it('reads commits whatever their messages hold', async () => {
  const repo = aRepo().commit({ a: '1' }, '').commit({ a: '2' }, '>abc 1 x\x1e\x1f\n\nM\ta\ncommit 123')
  const { history } = await repo.sources()
  expect(valueOf(await history.commits(repo.head))).toMatchObject([
    { subject: '>abc 1 x\x1e\x1f', body: 'M\ta\ncommit 123\n', authorName: 'Test Author' },
    { subject: '', parents: [], time: Date.parse('2026-01-01T09:00:00Z') },
  ])
})

it('follows the first parent, with renames, odd names and empty commits', async () => {
  const repo = aRepo().commit({ 'src/a b.ts': code, M: 'x' }).commit({}, 'Nothing')
  repo.branch('side').move('src/a b.ts', 'src/é.ts').commit({ M: null }).switch('main').merge('side')
  const { history } = await repo.sources()
  expect(valueOf(await history.mainline())?.commits.map(({ changes }) => changes)).toEqual([
    [
      { kind: 'added', path: 'M' },
      { kind: 'added', path: 'src/a b.ts' },
    ],
    [],
    [
      { kind: 'deleted', path: 'M' },
      { kind: 'renamed', path: 'src/é.ts', from: 'src/a b.ts', similarity: 100 },
    ],
  ])
})

it('falls back to exact renames when objects are missing', async () => {
  const repo = aRepo()
    .commit({ 'a.ts': code })
    .commit({ 'a.ts': null, 'b.ts': `${code}more\n` })
  const blob = repo.git('rev-parse', 'HEAD~:a.ts')
  repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null })
  const { history } = await repo.sources()
  expect(valueOf(await history.mainline())).toMatchObject({ exactRenamesOnly: true, commits: { length: 2 } })
})

it('names the cure for a shallow clone, and the cause for an empty one', async () => {
  const shallow = await aRepo().commit({ a: '1' }).commit({ a: '2' }).clone('--depth=1').sources()
  expect(await shallow.history.mainline()).toMatchObject({
    available: false,
    cure: expect.stringContaining('fetch-depth: 0'),
  })
  expect(await (await aRepo().sources()).history.mainline()).toMatchObject({ reason: 'the repository has no commits' })
})

it('names the method in a hunk, and blames its lines', async () => {
  const source = (value: number) =>
    `class Pool {\n  async drain(limit: number): Promise<void> {\n    if (limit) {\n      use(${value})\n    }\n  }\n}\n`
  const repo = aRepo().commit({ 'my pool.ts': source(1) })
  const first = repo.head
  repo.commit({ 'my pool.ts': source(2) })
  const { history } = await repo.sources()
  expect(valueOf(await history.patchesOf([repo.head]))?.get(repo.head)).toMatchObject([
    {
      path: 'my pool.ts',
      hunks: [{ oldStart: 4, context: expect.stringContaining('drain('), removed: ['      use(1)'] }],
    },
  ])
  const blame = await history.blame('my pool.ts', { commit: repo.head, ranges: [{ start: 3, count: 2 }] })
  expect(valueOf(blame)?.map(({ sha }) => sha)).toEqual([first, repo.head])
})

it('prefers the remote trunk to a stale local one', async () => {
  const origin = aRepo().commit({ a: '1' })
  const clone = origin.clone().branch('feature')
  origin.commit({ a: '2' })
  clone.git('fetch', '--quiet')
  expect(valueOf(await (await clone.sources()).history.trunk())).toEqual({ name: 'main', sha: origin.head })
})

it('reads the files of an earlier commit', async () => {
  const repo = aRepo().commit({ 'docs/a.md': 'one\r\n', 'docs/b.md': '' }).commit({ 'docs/a.md': null })
  const tree = valueOf(await (await repo.sources()).history.treeAt('HEAD~'))!
  expect([...tree.readAll(['docs/a.md', 'docs/b.md', 'c.md']).values()].map(valueOf)).toEqual(['one\n', '', undefined])
})
