import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import fc from 'fast-check'
import { changeFile, moveFile, type Edit } from '../../src/core/edit.js'
import { applyChanges } from '../../src/edits/apply.js'
import { unifiedDiff } from '../../src/edits/diff.js'
import { resolveEdits } from '../../src/edits/resolve.js'
import { valueOf } from '../../src/lib/reading.js'
import { treeWriter } from '../../src/repo/tree-writer.js'
import { parseEditCommand } from '../../src/scan/commands.js'
import { applyTo } from '../support/edits.js'
import { aRepo, scratchFolder } from '../support/repo.js'

const ENCODERS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  (text: string) => Buffer.from(text, 'latin1'),
]

it('changes only the spans of an edit, in any encoding and with mixed line ends', async () => {
  const repo = aRepo()
  const { workspace } = await repo.sources()
  const word = fc.constantFrom('a', 'café ', '\t', '# b  ', 'c\n', 'd\r\n', 'e\rf')
  const piece = fc.record({ old: word, replacement: fc.option(fc.constantFrom('x', 'née'), { freq: 2 }) })
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), fc.constantFrom(...ENCODERS), (pieces, encode) => {
      repo.write({ 'a.md': encode(`é${pieces.map(({ old }) => old).join('')}.`) })
      let position = 1
      const splices = pieces.flatMap(({ old, replacement }) => {
        const start = position
        position += old.replace('\r\n', '\n').length
        return replacement === null ? [] : [{ start, end: position, text: replacement }]
      })
      const edit = changeFile('a.md', valueOf(workspace.read('a.md'))!, splices)
      applyChanges(treeWriter(repo.root), resolveEdits(workspace, [edit]))
      expect(repo.bytes('a.md')).toEqual(
        encode(`é${pieces.map(({ old, replacement }) => replacement ?? old).join('')}.`),
      )
    }),
    { seed: 1, numRuns: 300 },
  )
})

it("ends new lines as the file's own end", async () => {
  const repo = aRepo().commit({ 'a.md': 'one\r\ntwo' })
  await applyTo(repo, [changeFile('a.md', 'one\ntwo', [{ start: 4, end: 4, text: 'new\n' }])])
  expect(repo.read('a.md')).toBe('one\r\nnew\r\ntwo')
})

it('keeps the bytes that Windows-1252 has no character for, and refuses text that it cannot hold', async () => {
  const repo = aRepo().commit({ 'a.md': Buffer.from('\x81 \x93one\x9d\n', 'latin1') })
  const text = '\x81 “one\x9d\n'
  await expect(applyTo(repo, [changeFile('a.md', text, [{ start: 2, end: 7, text: '→' }])])).rejects.toThrow(
    /cannot hold/,
  )
  await applyTo(repo, [changeFile('a.md', text, [{ start: 2, end: 7, text: '“two€\x9d' }])])
  expect(repo.bytes('a.md').toString('latin1')).toBe('\x81 \x93two\x80\x9d\n')
})

const files = { 'docs/a.md': 'one\n', 'old/b.md': 'two\n', 'old/.state': 'x' }
const edits: Edit[] = [
  changeFile('docs/a.md', 'one\n', [{ start: 0, end: 3, text: '1' }]),
  { kind: 'create', path: 'new/deep/c.md', text: 'three\n' },
  moveFile('old/b.md', 'archive/b.md'),
  changeFile('old/b.md', 'two\n', [{ start: 0, end: 3, text: '2' }]),
  { kind: 'delete', path: 'old/.state' },
]

it('creates, moves, changes and deletes, and leaves no empty folder', async () => {
  const repo = aRepo().commit(files)
  await applyTo(repo, edits)
  expect(['docs/a.md', 'new/deep/c.md', 'archive/b.md'].map((path) => repo.read(path))).toEqual([
    '1\n',
    'three\n',
    '2\n',
  ])
  expect(repo.has('old')).toBe(false)
})

it.each([1, 2, 3, 4, 5])('leaves the tree as it was when write %i fails', async (failing) => {
  const repo = aRepo().commit(files)
  const real = treeWriter(repo.root)
  let calls = 0
  const faulty = new Proxy(real, {
    get: (_, name: keyof typeof real) =>
      name !== 'prune' && ++calls === failing
        ? () => {
            throw new Error('disk full')
          }
        : real[name],
  })
  const changes = resolveEdits((await repo.sources()).workspace, edits)
  expect(() => applyChanges(faulty, changes)).toThrow(/disk full.*Nothing was changed/)
  expect(repo.status()).toBe('')
  expect(fs.readdirSync(repo.root).sort()).toEqual(['.git', 'docs', 'old'])
})

it.each<[string, Edit, RegExp]>([
  ['a file that changed meanwhile', changeFile('docs/a.md', 'other\n', []), /has changed since/],
  ['an existing destination', moveFile('old/b.md', 'docs/a.md'), /already exists/],
  ['a file in the way', moveFile('old/b.md', 'docs/a.md/b.md'), /a folder is needed/],
  ['a path out of the repository', moveFile('old/b.md', '../b.md'), /not a place in the repository/],
  ['an absolute path', { kind: 'create', path: '/b.md', text: '' }, /not a place in the repository/],
  ["git's own folder", { kind: 'create', path: '.GIT/hooks/x', text: '' }, /not a place in the repository/],
  ['a link', moveFile('old/b.md', 'out/b.md'), /symbolic link/],
])('refuses %s', async (_, edit, message) => {
  const repo = aRepo().commit(files)
  fs.symlinkSync(scratchFolder(), `${repo.root}/out`, 'junction')
  await expect(applyTo(repo, [edits[1]!, edit])).rejects.toThrow(message)
  expect(repo.has('new')).toBe(false)
})

it('prints a diff that git applies to the same result', async () => {
  const [byGit, byUs] = [aRepo().commit(files), aRepo().commit(files)]
  const patch = `${scratchFolder()}/edit.patch`
  fs.writeFileSync(patch, unifiedDiff(resolveEdits((await byGit.sources()).workspace, edits)))
  byGit.git('apply', patch)
  await applyTo(byUs, edits)
  expect(byGit.commit().git('rev-parse', 'HEAD^{tree}')).toBe(byUs.commit().git('rev-parse', 'HEAD^{tree}'))
})

it('prints a diff that git applies to odd names, empty files and plain renames', async () => {
  const odd = { 'é a.md': '\ufeffone\r\ntwo', 'b c.md': 'same\n', 'd e.md': 'one\n', empty: '' }
  const oddEdits: Edit[] = [
    changeFile('é a.md', 'one\ntwo', [{ start: 0, end: 3, text: '1' }]),
    moveFile('b c.md', 'ü/b c.md'),
    moveFile('d e.md', 'f/d e.md'),
    changeFile('d e.md', 'one\n', [{ start: 0, end: 3, text: '1' }]),
    { kind: 'delete', path: 'empty' },
    { kind: 'create', path: '.keep', text: '' },
  ]
  const [byGit, byUs] = [aRepo().commit(odd), aRepo().commit(odd)]
  const patch = `${scratchFolder()}/edit.patch`
  fs.writeFileSync(patch, unifiedDiff(resolveEdits((await byGit.sources()).workspace, oddEdits)))
  byGit.git('apply', patch)
  await applyTo(byUs, oddEdits)
  expect(byGit.commit().git('rev-parse', 'HEAD^{tree}')).toBe(byUs.commit().git('rev-parse', 'HEAD^{tree}'))
})

it("reads a comment's words as the CLI does", () => {
  expect(parseEditCommand(['retire', '7', '8', '--by', '9'])).toMatchObject({
    command: 'retire',
    targets: ['7', '8'],
    by: '9',
  })
  expect(() => parseEditCommand(['archive', '--forse', 'x'])).toThrow(/unknown option.*--force/)
  expect(() => parseEditCommand(['catalog', '--replace', 'a.md'])).toThrow(/--with/)
  expect(() => parseEditCommand(['catalog'])).toThrow(/--fix/)
})
