import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { indexFiles } from '../../src/core/file-index.js'
import { LIMITS } from '../../src/core/limits.js'
import { partlyRead } from '../../src/core/partly-read.js'
import type { FileTree } from '../../src/core/workspace.js'
import { readEntries } from '../../src/features/catalog/entries.js'
import { readDecisions } from '../../src/features/decisions/read.js'
import { available } from '../../src/lib/reading.js'
import { defaultConfig } from '../../src/setup/config.js'
import { branched, checked, code } from '../support/check.js'
import { cliJson, PROJECT } from '../support/cli.js'
import { aRepo } from '../support/repo.js'

it.each(Object.entries(LIMITS))('the manual gives %s its value', (name, value) => {
  const rows = fs.readFileSync(`${PROJECT}docs/limits.md`, 'utf8').split('\n')
  expect(rows.find((row) => row.includes(`\`${name}\``))).toContain(` ${value.toLocaleString('en-US')} `)
})

it('reads a file of exactly the limit, and no longer one', async () => {
  const repo = aRepo().commit({ 'a.md': 'a'.repeat(LIMITS.fileBytes), 'b.md': 'b'.repeat(LIMITS.fileBytes + 1) })
  const { workspace, history } = await repo.sources()
  const committed = await history.treeAt(repo.head)
  for (const tree of [workspace, ...(committed.available ? [committed.value] : [])])
    expect([tree.read('a.md').available, tree.read('b.md').available]).toEqual([true, false])
  expect(committed.available).toBe(true)
})

it('reports no more dead links of one document than the limit', async () => {
  const links = Array.from({ length: LIMITS.deadLinks + 1 }, (_, n) => `- [a](../${n}.md)\n`).join('')
  const { findings } = await cliJson(aRepo().commit({ 'docs/solutions/db/a.md': links }), ['scan', '--only', 'catalog'])
  expect(findings.filter(({ rule }: { rule: string }) => rule === 'link-broken')).toHaveLength(LIMITS.deadLinks)
})

it('offers `mend` and no patch for a document past the limit', async () => {
  const text = `See \`src/a.ts\`.\n\n${'Words. '.repeat(LIMITS.patchedChars / 5)}\n`
  const repo = branched({ 'src/a.ts': code('a'), 'docs/solutions/db/a.md': text }).move('src/a.ts', 'src/b.ts')
  expect((await checked(repo)).check).toMatchObject({ mend: { findings: [expect.any(String)] }, patch: undefined })
})

it.each([
  ['records', 'docs/adr', readDecisions],
  ['entries', 'docs/solutions', readEntries],
])('names the %s past the limit', (_, folder, read) => {
  const paths = Array.from({ length: LIMITS.documentsPerFeature + 1 }, (_, n) => `${folder}/${100_000 + n}-a.md`)
  const tree: FileTree = {
    ...indexFiles(paths),
    read: () => available(''),
    readAll: (wanted) => new Map(wanted.map((path) => [path, available('')])),
  }
  expect(read(tree, defaultConfig()).skipped.filter(({ reason }) => reason.includes('50000'))).toEqual([
    { path: paths.at(-1), reason: expect.any(String) },
  ])
})

it.each([
  ['ten nested lists', Array.from({ length: 10 }, (_, depth) => `${'    '.repeat(depth)}- a\n`).join('')],
  ['deeply indented code', `\`\`\`\n${' '.repeat(80)}a\n\`\`\`\n`],
  ['a long rule', `a\n\n${'-'.repeat(80)}\n`],
  ['a few aliases', '---\na: &a [x]\ntags: *a\n---\n'],
  ['many stars beside an ampersand', `---\ntitle: R &D\nnote: |\n${'  *.ts\n'.repeat(100)}---\n`],
  ['a long text between two rules', `---\n\n# A\n\n${'Words.\n'.repeat(20_000)}\n---\n`],
])('says nothing of a document with %s', (_, text) => {
  expect(partlyRead({ path: 'a.md', text })).toEqual([])
})
