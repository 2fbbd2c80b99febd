import { expect, it } from '@jest/globals'
import { aRepo } from '../../support/repo.js'
import { archive, specChange } from './fixtures.js'

const FROM = 'evidence: spec/archive/2026-06-15-csv'
const WHEN = '2026-06-15 (csv)'
const CHANGE = specChange('csv', {
  'loop.md':
    'status: done\n\n## Acceptance\n- [x] A-1 opens\n\n## Lessons\n### L-1 Excel needs a BOM (source: Round 2)\n',
  'index.md': [
    '## Requirements\n- R-1: "opens in Excel" | source: ticket',
    '## Assets\n- A-1: lib/stream.ts | use: extend\n- A-2: lib/old.ts | use: rejected: too slow',
    '## Exemplars\n- E-1: export page → import page\n',
  ].join('\n\n'),
})

it('sediments lessons, assets and exemplars into the named domain, and indexes it', async () => {
  const repo = aRepo().commit(CHANGE)
  const { summary } = await archive(repo, { domain: 'export' })
  expect(repo.read('spec/knowledge/export.md').split('\n')).toEqual([
    '# export',
    '',
    `- Excel needs a BOM | ${FROM}/loop.md L-1, Round 2 | ${WHEN}`,
    `- lib/stream.ts; use: extend | ${FROM}/index.md A-1 | ${WHEN}`,
    `- export page → import page | ${FROM}/index.md E-1 | ${WHEN}`,
    '',
  ])
  expect(repo.read('spec/knowledge.md')).toMatch(/^# Knowledge\n\n- \[fact\/export\] export\.md — [^|\n]+\n$/)
  expect(summary).toContain('Knowledge: 3 facts sedimented (spec/knowledge/export.md)')
})

it('routes a fact to the domain that cites its path, and repeats none', async () => {
  const index = '- [fact/io] io.md — before touching streams\r\n'
  const io = `- Streams close late | evidence: lib/stream.ts | 2026-01-01 (a)\r\n- Excel needs a BOM | evidence: x | 2026-01-01 (a)\r\n${'\r\n- note'.repeat(60)}`
  const repo = aRepo().commit({ ...CHANGE, 'spec/knowledge.md': index, 'spec/knowledge/io.md': io })
  const { summary, warnings } = await archive(repo)
  expect(repo.read('spec/knowledge/io.md')).toBe(
    `${io}\r\n- lib/stream.ts; use: extend | ${FROM}/index.md A-1 | ${WHEN}\r\n`,
  )
  expect(repo.read('spec/knowledge/general.md')).not.toContain('BOM')
  expect(repo.read('spec/knowledge.md')).toBe(
    `${index}- [fact/general] general.md — facts that have no domain of their own\r\n`,
  )
  expect(summary).toContain('1 fact already recorded')
  expect(warnings).toContain('already has a fact about `lib/stream.ts`')
  expect(warnings).toContain('io.md has 64 lines, more than 60')
})

it('migrates a flat index with nothing dropped', async () => {
  const facts = [
    '- Rows are *UTF-8* | evidence: a.ts | 2025-01-01',
    '  even on Windows',
    '- Jobs retry | evidence: b.ts',
  ]
  const flat = `# What we know\n\nSee [the plan](changes/csv/proposal.md).\n\n${facts.join('\n')}\n- a loose note\n`
  const repo = aRepo().commit({ ...specChange('csv'), 'spec/knowledge.md': flat })
  await archive(repo)
  expect(repo.read('spec/knowledge/general.md')).toBe(`# general\n\n${facts.join('\n')}\n`)
  expect(repo.read('spec/knowledge.md')).toBe(
    '# What we know\n\nSee [the plan](archive/2026-06-15-csv/proposal.md).\n\n- a loose note\n- [fact/general] general.md — facts that have no domain of their own\n',
  )
})

it('refuses to write over an index that it cannot read', async () => {
  const repo = aRepo().commit({ ...CHANGE, 'spec/knowledge.md': Buffer.from([0, 1, 2]) })
  await expect(archive(repo)).rejects.toThrow('spec/knowledge.md cannot be read')
})
