import { describe, expect, it } from '@jest/globals'
import fc from 'fast-check'
import { LIMITS } from '../../../src/core/limits.js'
import { readLog, readRecord } from '../../../src/features/decisions/reading/record.js'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { readTriggers } from '../../../src/features/decisions/triggers/parse.js'
import { isDay } from '../../../src/lib/dates.js'
import { cli } from '../../support/cli.js'
import { aRepo } from '../../support/repo.js'
import { analyze, PATH, record, row } from './support.js'

describe('a record saved another way', () => {
  const TEXT = `---\nreview-by: 2026-01-01\n---\n${record('Accepté', row('date', '2026-02-01'))}`
  const utf16 = () => Buffer.from(`\ufeff${TEXT}`, 'utf16le')

  it.each([
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${TEXT}`],
    ['UTF-16LE', utf16()],
    ['UTF-16BE', utf16().swap16()],
    ['Windows-1252', Buffer.from(TEXT.replace('—', '\x97'), 'latin1')],
    ['capitals', TEXT.toUpperCase()],
    ['en dashes', TEXT.replace('—', '–').replace('2026-02-01', '2026–02–01')],
    ['no-break spaces', TEXT.replace(/(?<=:|—|#) (?!2026-01-01)/g, '\u00a0')],
    ['trailing spaces', TEXT.replaceAll('\n', '  \n')],
    ['decomposed accents', TEXT.normalize('NFD')],
  ])('reads the same with %s', async (_, content) => {
    expect((await analyze({ [PATH]: content })).section.records).toMatchObject([
      {
        status: 'accepted',
        date: '2026-01-31',
        triggers: [
          { line: 2, due: '2026-01-01' },
          { line: 16, due: '2026-02-01' },
        ],
      },
    ])
  })

  it('never has its front matter run', async () => {
    const repo = aRepo().commit({ [PATH]: `---js\n{ status: (globalThis.ran = 'rejected') }\n---\n${record()}` })
    const { section, findings } = await analyzeDecisions(await repo.sources())
    expect('ran' in globalThis).toBe(false)
    expect([section.records, findings]).toMatchObject([[{ status: 'accepted' }], [{ rule: 'record-unclear', line: 1 }]])
  })
})

const PIECES = [
  ...[
    '\n',
    '\n\n',
    ' ',
    '---\n',
    '# ',
    '## ',
    '=====\n',
    '```',
    '<!--',
    '|',
    '- ',
    '> ',
    '**',
    '[',
    '](',
    '(',
    '`',
    ':',
  ],
  ...['Status', 'Date: ', 'accepted', 'Superseded by ', 'Supersedes: ', 'ADR-1', '2026-02-31', '1/2/24', 'links: '],
  ...['- [ ] **Type**: date — ', '- [x] **Kind**: issue — ', 'Revisit if ', 'Valid until', '+9999 years', 'Changelog'],
]

describe('any text', () => {
  it('is read without an error, into real days and lines', () => {
    const texts = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: 'binary' })),
      { maxLength: 60, size: 'max' },
    )
    const property = fc.property(texts, fc.constantFrom('md', 'rst', 'adoc'), (pieces, ending) => {
      const [path, text] = [`adr/1-a.${ending}`, pieces.join('')]
      for (const decision of [readRecord(path, text), ...(readLog(path, text) ?? [])]) {
        expect(decision.date === null || isDay(decision.date)).toBe(true)
        const lines = [...decision.claims, ...readTriggers(decision).triggers].map(({ line }) => line)
        expect(lines.filter((line) => line < 1 || line > text.split('\n').length)).toEqual([])
      }
    })
    fc.assert(property, { seed: 1, numRuns: 1500 })
  })
})

describe('a large hostile file', () => {
  // Short lines cost the most, so a quarter of the largest size keeps the suite quick.
  const filled = (unit: string, start = '') =>
    start + unit.repeat((LIMITS.fileBytes - 100) / unit.length / (unit.length < 100 && unit.includes('\n') ? 4 : 1))
  const longLines = (start: string, unit: string) => filled(`${start}${unit.repeat(1900 / unit.length)}x\n`)

  it.each([
    ['one line', filled('Superseded by ADR-1 ')],
    ['one front matter value', `${filled('a/', '---\nreview-by: ')}\n---`],
    ['front matter keys', `${filled('review-by: 1\n', '---\n')}---`],
    ['headings', filled('## Revisit\ntext\n')],
    ['labels', filled('Revisit if: traffic doubles\n')],
    ['statuses', filled('Status: Superseded by ADR-1\n')],
    ['table rows', filled('| Status | Date |\n')],
    ['trigger rows', filled(row('file', '`a/*.ts` appears'))],
    ['log entries', filled('## ADR-1\nStatus: accepted\n')],
    ['changes', filled('- 1/2/24\n', '## Changelog\n')],
    ['spaces in labels', longLines('Status: a', ' ')],
    ['spaces in headings', longLines('## a', ' ')],
    ['claims', longLines('', 'Supersedes ADR-1. ')],
    ['brackets', longLines('Revisit if ', '[')],
    ['issue names', longLines('- [ ] Kind: issue - ', 'a-')],
    ['dashes', longLines('|', '-')],
  ])('is read in time: %s', async (_, text) => {
    const repo = aRepo().commit({ [text.startsWith('## ADR') ? 'adr/decisions.md' : PATH]: text })
    const start = performance.now()
    const { status, stdout } = await cli(repo, ['scan', '--only', 'decisions', '--full'])
    expect([status, /Read 1 record|too many records/.test(stdout)]).toEqual([0, true])
    // Generous, because other tests share the machine.
    expect(performance.now() - start).toBeLessThan(20_000)
  })
})
