import { expect, it } from '@jest/globals'
import fc from 'fast-check'
import { citedPaths } from '../../src/citations/extract.js'
import { partlyRead } from '../../src/core/partly-read.js'
import { parseTasks } from '../../src/features/changes/tasks.js'
import { parseGuardianFile } from '../../src/features/decisions/guardian/parse.js'
import { readLog, readRecord } from '../../src/features/decisions/reading/record.js'
import { readTriggers } from '../../src/features/decisions/triggers/parse.js'
import { parseDocument } from '../../src/lib/markdown/document.js'
import { scan } from '../../src/scan/scan.js'
import { lesson } from '../support/catalog.js'
import { aRepo } from '../support/repo.js'
import { aRottenRepo, ENTRY, OVERDUE, RECORD } from './support.js'

const seeded = (numRuns: number) => ({ seed: 20260615, numRuns })
const joined = (piece: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''))

/** Pieces of every format that we read. */
const PIECES = [
  ...[
    '\n',
    '\n',
    '\n\n',
    '\n---\n',
    '\n# ',
    '\n## ',
    '\n- ',
    '\n- [x] ',
    '\n> ',
    '\n```',
    '\n====\n',
    '\n|',
    '|',
    '\t',
  ],
  ...['Status: ', '**Status**: ', 'accepted', 'Superseded by ', 'supersedes: ', 'ADR-001', 'reviewBy: ', 'Revisit '],
  ...[
    '**Type**: ',
    'date',
    'issue',
    'dependency',
    'constructor',
    '__proto__',
    ' — ',
    '2026-02-31',
    '2026-01-05',
    '#12',
  ],
  ...['after 99999999 months', '\n<!-- DECISION-A-1 -->\n', '**Files**: ', '**Rules**: ', 'links:', 'tags: ', '<!--'],
  ...['`src/a.ts`', '[a](', '../', '%', '%E0', ')', '[', ']', '{', '"', '&a ', '*a', ': ', '\\', '\ud800', '队', ' '],
]
const documents = fc
  .tuple(fc.constantFrom('', '---\n'), joined(fc.constantFrom(...PIECES), 60))
  .map((parts) => parts.join(''))

it('parses any text, and points only at lines and offsets that it has', () => {
  const property = fc.property(documents, fc.constantFrom('md', 'rst', 'adoc'), (text, ending) => {
    const path = `docs/adr/0001-a.${ending}`
    const document = parseDocument(path, text)
    const records = [readRecord(path, text), ...readLog(path, text)]
    const citations = citedPaths(document)
    const places = [
      ...document.blocks,
      ...document.frontMatter.fields,
      ...citations,
      ...records.flatMap((record) => [...record.claims, ...readTriggers(record).triggers]),
      ...parseGuardianFile(path, text),
      ...parseTasks(path, text),
    ]
    expect(places.filter(({ line }) => !(line >= 1 && line <= document.lines.length))).toEqual([])
    expect(citations.filter(({ start, end }) => !(start < end && end <= text.length))).toEqual([])
  })
  fc.assert(property, seeded(1000))
})

it('scans any text in any place', async () => {
  const places = ['docs/adr/N-a.md', 'docs/solutions/N.md', 'openspec/changes/N/tasks.md', '.decispher/N.md']
  places.push('openspec/changes/N/specs/a/spec.md', '.forgeplan/notes/NOTE-N.md', 'PROJECT/N.md')
  const texts = fc.sample(documents, seeded(100))
  const files = places.flatMap((place) => texts.map((text, n) => [place.replace(/\bN\b/, String(100 + n)), text]))
  const report = await scan(await aRepo().commit(Object.fromEntries(files)).sources())
  const named = [...(report.catalog?.entries ?? []), ...report.skipped].map(({ path }) => path)
  expect(new Set(named.filter((path) => path.startsWith('docs/solutions/'))).size).toBe(100)
  expect(report.findings.filter(({ evidence }) => evidence.length === 0)).toEqual([])
})

it('names every document that is nested too deep', () => {
  const property = fc.property(joined(fc.constantFrom('>', '>', '> ', '- ', '1. ', '-\t'), 45), (margin) => {
    const document = parseDocument('a.md', `${margin}a\n`)
    expect(partlyRead(document).length > 0).toBe(document.isTooDeep)
  })
  fc.assert(property, seeded(300))
})

it('puts every commit of the window in exactly one bucket', async () => {
  const words = ['fix', 'feat', 'chore(ci)', 'Revert "', 'constructor', '!', ': ', ': ', ' ', '(#1)', '>', '\n\n', '修']
  const repo = aRepo().on('2026-06-10')
  for (const message of fc.sample(joined(fc.constantFrom(...words), 5), seeded(40)))
    repo.git('commit', '--allow-empty', '--allow-empty-message', '--message', message)
  const { radar } = await scan(await repo.sources(), { only: ['radar'] })
  for (const flow of [radar?.flow, radar?.mix?.adjusted]) {
    expect(flow?.commits).toBe(40)
    expect(Object.values(flow?.buckets ?? {}).reduce((sum, count) => sum + count)).toBe(40)
  }
})

it('keeps ids and fingerprints when lines shift', async () => {
  const repo = aRottenRepo()
  const identities = async (padding: string) => {
    repo.write({
      [RECORD]: `${OVERDUE}${padding}\n## Revisit\n\n- [ ] **Type**: date — 2026-04-01\n\n[Gone](gone.md)\n`,
      [ENTRY]: lesson({ title: 'Pool leak' }, `${padding}\nSee \`src/pool.ts\`.`),
    })
    const { findings } = await scan(await repo.sources(), { only: ['decisions', 'catalog'] })
    return findings.map(({ id, fingerprint }) => [id, fingerprint])
  }
  const expected = await identities('')
  expect(expected).toHaveLength(4)
  for (const padding of fc.sample(joined(fc.constantFrom('\n', '\nMore words.\n', '\n## More\n'), 30), seeded(8)))
    expect(await identities(padding)).toEqual(expected)
})
