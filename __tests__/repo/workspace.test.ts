import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { valueOf } from '../../src/lib/reading.js'
import { aRepo, scratchFolder } from '../support/repo.js'

const text = '# Café — “one”\ntwo\n'
const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le')

it.each([
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['CR', text.replaceAll('\n', '\r')],
  ['a byte order mark', `\ufeff${text}`],
  ['UTF-16', utf16()],
  ['big-endian UTF-16', utf16().swap16()],
  ['Windows-1252', Buffer.from('# Caf\xe9 \x97 \x93one\x94\ntwo\n', 'latin1')],
])('reads %s as a clean file', async (_, content) => {
  const { workspace } = await aRepo().commit({ 'a.md': content }).sources()
  expect(valueOf(workspace.read('a.md'))).toBe(text)
})

it('says why it does not read a binary file, a huge one or a link out of the repository', async () => {
  const outside = scratchFolder()
  fs.writeFileSync(`${outside}/secret.md`, 'secret')
  const repo = aRepo().write({ 'binary.md': Buffer.from([1, 0, 2]), 'huge.md': 'x'.repeat(3_000_000) })
  fs.symlinkSync(outside, `${repo.root}/out`, 'junction')
  const { workspace } = await repo.sources()
  expect(['binary.md', 'huge.md', 'out/secret.md', '.git/config'].map(workspace.read)).toMatchObject([
    { reason: expect.stringContaining('binary') },
    { reason: expect.stringContaining('2 MiB') },
    { reason: expect.stringContaining('out of the repository') },
    { available: false },
  ])
})

it('lists tracked files and a move that is not staged, and no other untracked file', async () => {
  const repo = aRepo()
    .commit({ 'a.md': 'a', 'b.md': 'b' })
    .write({ 'a.md': null, 'retired/a.md': 'a', 'draft.md': 'c' })
  expect((await repo.sources()).workspace.files).toEqual(['b.md', 'retired/a.md'])
  expect((await repo.sources({ withUntracked: true })).workspace.files).toEqual(['b.md', 'draft.md', 'retired/a.md'])
})

it('searches with one hit for each match', async () => {
  const { workspace } = await aRepo().commit({ 'a b.ts': 'x\n// ADR-1 and adr-22\n' }).sources()
  expect(await workspace.search(['ADR-[0-9]+'], { regex: true, ignoreCase: true })).toEqual([
    { path: 'a b.ts', line: 2, match: 'ADR-1' },
    { path: 'a b.ts', line: 2, match: 'adr-22' },
  ])
})
