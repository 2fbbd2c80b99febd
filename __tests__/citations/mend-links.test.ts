import { expect, it } from '@jest/globals'
import { mendLinks } from '../../src/citations/mend-links.js'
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
  const { edits, left } = mendLinks((await repo.sources()).workspace, moves, () => false)
  await applyTo(repo, edits)
  expect(repo.read('spec/index.md')).toBe(inbound('archive/2026/csv'))
  expect(repo.read('spec/changes/csv/plan.md')).toBe('[up](../../../index.md) [beside](a%20b.png) [here](#why)\n')
  expect(left).toEqual([])
})

it('lists the links in protected documents and reports, and leaves them', async () => {
  const text = '[plan](../../spec/changes/csv/plan.md)\n'
  const repo = aRepo().commit({
    'docs/adr/1.md': text,
    'docs/radar/RADAR-REPORT-2026-01-01.md': text,
    'spec/changes/csv/plan.md': '',
  })
  expect(mendLinks((await repo.sources()).workspace, moves, (path) => path.includes('/adr/'))).toEqual({
    edits: [],
    left: [
      expect.stringContaining('docs/adr/1.md:1 links to'),
      expect.stringContaining('RADAR-REPORT-2026-01-01.md:1'),
    ],
  })
})
