import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { linksAfterMoves } from '../../src/citations/after-moves.js'
import { planEdits } from '../../src/scan/plan.js'
import { audit, edit, lesson, POOL } from '../support/catalog.js'
import { applyTo } from '../support/edits.js'
import { aRepo } from '../support/repo.js'

const moves = [{ from: 'spec/changes/csv', to: 'spec/archive/2026/csv' }]

it('mends links into and out of a moved folder, and nothing else', async () => {
  const inbound = (path: string) =>
    `---\nnote: "[a](changes/csv/plan.md)"\n---\n[![i](${path}/a%20b.png)](./${path}/plan.md#why "t") [dir](${path}/) ` +
    `[root](/spec/${path}/plan.md) <img src="${path}/a b.png">\n\n[ref]: <${path}/a b.png>\n\n` +
    '`[code](changes/csv/plan.md)` [gone](changes/csv/none.md) [web](https://host.example/changes/csv/plan.md)\n'
  const repo = aRepo().commit({
    'spec/index.md': inbound('changes/csv'),
    'spec/changes/csv/plan.md': '[up](../../index.md) [beside](a%20b.png) [here](#why)\n',
    'spec/changes/csv/a b.png': 'x',
  })
  const { edits, left } = await linksAfterMoves(await repo.sources(), moves, () => false)
  await applyTo(repo, edits)
  expect(repo.read('spec/index.md')).toBe(inbound('archive/2026/csv'))
  expect(repo.read('spec/changes/csv/plan.md')).toBe('[up](../../../index.md) [beside](a%20b.png) [here](#why)\n')
  expect(left.map((line) => line.split(' ')[0])).toEqual(['spec/index.md:2', 'spec/index.md:8'])
})

it('lists the links in protected documents and reports, and leaves them', async () => {
  const text = '[plan](../../spec/changes/csv/plan.md)\n'
  const repo = aRepo().commit({
    'docs/adr/1.md': text,
    'docs/radar/RADAR-REPORT-2026-01-01.md': text,
    'spec/changes/csv/plan.md': '',
  })
  expect(await linksAfterMoves(await repo.sources(), moves, (path) => path.includes('/adr/'))).toEqual({
    edits: [],
    left: [
      expect.stringContaining('docs/adr/1.md:1 links to'),
      expect.stringContaining('RADAR-REPORT-2026-01-01.md:1'),
    ],
  })
})

const replace = { command: 'catalog', action: 'replace', path: POOL, successor: 'docs/solutions/db/locks.md' } as const
const catalog = (files: Record<string, string>) =>
  aRepo().commit({ [POOL]: 'Pools leak.\n', [replace.successor]: 'Locks wait.\n', ...files })
const inbound = async (repo: ReturnType<typeof aRepo>) =>
  (await audit(repo)).section.entries.find(({ path }) => path === POOL)!.inboundRefs

it.each([
  ['no extension', '[x](./solutions/@db/pool-leak#why)'],
  ['a built page', '[x](solutions/@db/pool-leak.html)'],
  ["a site's relative address", '[x](../solutions/@db/pool-leak/)'],
  ["a site's rooted address", '[x](/solutions/@db/pool-leak/)'],
  ['a reference link', '[x][a]\n\n[a]: solutions/@db/pool-leak "Title"'],
  ['a definition in a list', '- [a]: solutions/@db/pool-leak.md'],
  ['a footnote of one word', 'So.[^1]\n\n[^1]: [x](solutions/@db/pool-leak.md)'],
  ["a footnote's second paragraph", 'So.[^1]\n\n[^1]: Long ago.\n\n    Read [x](solutions/@db/pool-leak.md).'],
])('counts and mends a link with %s', async (_, link) => {
  const repo = catalog({ 'mkdocs.yml': 'site_name: Shop\n', 'docs/guide.md': link.replace('@', '') })
  expect(await inbound(repo)).toBe(1)
  expect((await edit(repo, replace)).warnings).toEqual([])
  expect(repo.read('docs/guide.md')).toBe(link.replace('@', 'archived/'))
})

it.each([
  ['docs/guide.md', 'Read [[pool-leak]].'],
  ['docs/guide.md', 'Read [[db/Pool-Leak#Fix|this]].'],
  ['README.md', 'Read <https://shop.example/solutions/db/pool-leak/>.'],
  ['mkdocs.yml', 'nav: [solutions/db/pool-leak.md]'],
  ['site/sidebars.js', "export default ['solutions/db/pool-leak']"],
  ['docs/index.rst', ':doc:`solutions/db/pool-leak`'],
])('counts %s with %s, refuses to archive under it, and lists it on a move', async (path, text) => {
  const repo = catalog({ [path]: text })
  expect(await inbound(repo)).toBe(1)
  await expect(edit(repo, { command: 'catalog', action: 'archive', path: POOL })).rejects.toThrow(`${path}:1`)
  expect((await edit(repo, replace)).warnings).toEqual([expect.stringContaining(`${path}:1 names ${POOL}`)])
})

it('takes no import, bare word or pinned address for a link', async () => {
  const repo = catalog({
    'src/db/pool-leak.ts': '',
    'src/main.ts': "import './db/pool-leak'\nimport 'db/pool-leak'\nconst grid = [[pool-leak]]\n",
    'README.md': `A pool-leak. Then: https://forge.example/acme/shop/blob/1a2b3c4d/${POOL}\n`,
  })
  expect(await inbound(repo)).toBe(0)
  expect((await edit(repo, replace)).warnings).toEqual([])
})

it('sees the files outside a sparse checkout, and the symbolic links', async () => {
  const repo = catalog({ 'site/guide.md': `[x](../${POOL})\n`, 'site/nav.yml': `- ${POOL}\n` })
  fs.symlinkSync('solutions/db/pool-leak.md', `${repo.root}/docs/latest.txt`)
  repo.commit().git('sparse-checkout', 'set', 'docs')
  expect(await inbound(repo)).toBe(2)
  const { edits, warnings } = await planEdits(await repo.sources(), replace)
  expect(edits.map(({ path }) => path)).toEqual([POOL, 'site/guide.md'])
  expect(warnings).toEqual([
    expect.stringContaining('docs/latest.txt is a symbolic link'),
    expect.stringContaining('site/nav.yml:1 names'),
  ])
})

it('lists a configuration file that names a moved folder', async () => {
  const repo = aRepo().commit({
    'mkdocs.yml': 'nav:\n  - spec/changes/csv/plan.md\n  - spec/changes/csv-old/plan.md\n  - lib/csv/plan.md\n',
    'spec/changes/csv/plan.md': '',
  })
  const { left } = await linksAfterMoves(await repo.sources(), moves, () => false)
  expect(left).toEqual([expect.stringContaining('mkdocs.yml:2 names spec/changes/csv,')])
})

it("keeps each original's reference links and footnotes apart in a consolidated draft", async () => {
  const body = (name: string) =>
    `## Fix\n\nRead [docs], [it][1] and \`a[1]\`.[^n]\n\n[docs]: https://${name}.example/\n[1]: https://${name}.example/1\n\n[^n]: From ${name}.`
  const repo = catalog({
    [POOL]: lesson({ title: 'a' }, body('a')),
    [replace.successor]: lesson({ title: 'b' }, body('b')),
  })
  await edit(repo, { command: 'catalog', action: 'consolidate', paths: [POOL, replace.successor] })
  const draft = repo.read('docs/solutions/db/pool-leak-consolidated.md')
  expect(draft).toContain(body('a'))
  expect(draft).toContain(
    'Read [docs][docs-2], [it][1-2] and `a[1]`.[^n-2]\n\n[docs-2]: https://b.example/\n[1-2]: https://b.example/1\n\n[^n-2]: From b.',
  )
})
