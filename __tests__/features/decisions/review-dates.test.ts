import { describe, expect, it } from '@jest/globals'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { aRepo, type TestRepo } from '../../support/repo.js'
import { analyze, body, head, matter, PATH, record, row, table } from './support.js'

const due = (cases: Record<string, string>) =>
  Object.entries(cases).flatMap(([text, expected]): [string, string][] => [
    [head(`Review by: ${text}`), `date ${expected}`],
    [head(`\n${row('date', text)}`), `date ${expected}`],
  ])

table(
  'months and quarters are due once they are over',
  due({
    'March 2026': 'fired 2026-03-31',
    'Feb. 2024': 'fired 2024-02-29',
    'June 2026': 'waiting 2026-06-30',
    '2026-03': 'fired 2026-03-31',
    '03/2026': 'fired 2026-03-31',
    'Q1 2026': 'fired 2026-03-31',
    '2026-Q2': 'waiting 2026-06-30',
    'H2 2025': 'fired 2025-12-31',
    'end of 2025': 'fired 2025-12-31',
    '2026': 'waiting 2026-12-31',
    'septiembre de 2025': 'fired 2025-09-30',
    '3 de septiembre de 2025': 'fired 2025-09-03',
    'août 2025': 'fired 2025-08-31',
    '2026年3月': 'fired 2026-03-31',
    'Q1 2026 (fiscal)': 'manual',
    'Marketing 2025': 'manual',
  }),
)

table('the date that is meant', [
  ...due({
    '~~2026-03-01~~ 2027-03-01': 'waiting 2027-03-01',
    '~2026-03-01~ 2027-03-01': 'waiting 2027-03-01',
    '<del>2026-03-01</del> March 2027': 'waiting 2027-03-31',
    '2026-03-01 → 2027-03-01': 'waiting 2027-03-01',
    '2026-03-01, postponed to 2027-03-01': 'waiting 2027-03-01',
    '2027-03-01 (moved from 2026-03-01)': 'waiting 2027-03-01',
    'March 1, 2027 (set after the audit of 2026-01-10)': 'waiting 2027-03-01',
    'July 2027, last reviewed 2026-01-10': 'waiting 2027-07-31',
    '+12 months from 2026-01-10': 'waiting 2027-01-10',
    '2026-01-10 + 1 year': 'waiting 2027-01-10',
    '3 months after 2026-01-10': 'fired 2026-04-10',
    '30 days before 2026-07-01': 'fired 2026-06-01',
    '6 months after launch': 'manual',
    'after 3 months of use': 'manual',
  }),
  [head('Review by: ~~2026-03-01~~')],
  [head('~~Review by: 2026-03-01~~')],
  [body(row('date', '~~2026-03-01~~'))],
  [body('## Revisit triggers\n\n- ~~On 2026-03-01~~')],
  [body('## Revisit triggers\n\n- After the outage of May 2025'), 'prose manual'],
])

table('a last review and an interval', [
  [matter('last_reviewed_on: 2025-11-10\nreview_in: 6 months'), 'date fired 2026-05-10'],
  [matter('last_reviewed_on: 2026-01-10\nreview_in: 1 year'), 'date waiting 2027-01-10'],
  [matter('date: 2025-01-10\nreview_in: 1 year'), 'date fired 2026-01-10'],
  [head('Last reviewed: 2026-01-10\nReview cadence: quarterly'), 'date fired 2026-04-10'],
  [head('Review cadence: quarterly'), 'date manual'],
  [head('Last reviewed: 2025-03-01\nReview cycle: monthly\nNext review: 2027-01-01'), 'date waiting 2027-01-01'],
  [head('Last reviewed: 2026-03-05\nReview by: 2026-03-01'), 'date manual'],
  [head('Last reviewed: 2026-03-05\nValid until: 2026-03-01'), 'date fired 2026-03-01'],
  [head('Last reviewed: 2025-03-01')],
  [body('## Log\n\n- Next review: 2026-03-01\n- Next review: 2027-03-01'), 'date waiting 2027-03-01'],
  [body('## Review\n\n| Field | Value |\n|---|---|\n| Next review | May 2026 |'), 'date fired 2026-05-31'],
  [head('Prochaine révision : mars 2026'), 'date fired 2026-03-31'],
])

table('sentences', [
  [body('## Review Date\n\nLook again by 2026-06-01.'), 'date fired 2026-06-01'],
  [
    body('## Review Date\n\nIt is to be reviewed in 3 months (April 2026) or when:\n\n- Load doubles'),
    'date fired 2026-04-30',
  ],
  [
    body('## Review Date\n\nThis decision will be reviewed in two months or when load doubles.'),
    'date fired 2026-03-31',
  ],
  [body('## Review Date\n\n2026-05-20'), 'date fired 2026-05-20'],
  [body('## Outcome\n\nReevaluate this rule on 2026-05-27. Keep it if it helps.'), 'date fired 2026-05-27'],
  [body('## Review schedule\n\nReview in Q1 2027.'), 'date waiting 2027-03-31'],
  [body('## Outcome\n\nIt is cheap. We will revisit this decision\nin May 2026.'), 'date fired 2026-05-31'],
  [head('Next review: 2027-01-01') + '\n## Outcome\n\nWe will revisit this in May 2026.', 'date waiting 2027-01-01'],
  [body('## Review Date\n\nReviewed on 2026-05-20 by the platform team.')],
  [body('## Review Date\n\nThis will be reviewed when:\n\n- An outage like that of 2026-05-20 recurs')],
  [body('## Review\n\nThe security team signed it off on 2026-05-20.')],
  [body('## Outcome\n\nThis decision will be reviewed in 2 months after launch.')],
  [body('## Outcome\n\nIf it fails, we will revisit this in May 2026.')],
  [body('## Outcome\n\nWe may revisit this in May 2026. Access keys will be reviewed in May 2026.')],
  [body('## Alternatives\n\n### Streams\n\nWe will revisit this in May 2026.')],
])

table('a status with an end', [
  [record('Provisional (until 2026-06-14)'), 'date fired 2026-06-14'],
  [record('Provisional (until 2026-06-15)'), 'date waiting 2026-06-15'],
  [matter('status: accepted, on trial through Q1 2026'), 'date fired 2026-03-31'],
  [record('Accepted; review by 2026-06-15'), 'date fired 2026-06-15'],
  [record('Provisional (2026-02-01 to 2026-02-15)\n\n**Final acceptance criteria**:'), 'date fired 2026-02-15'],
  [record('Accepted (peer-review consensus 2026-03-01)')],
  [record('Accepted through RFC 12 on 2026-03-01')],
  [record('Accepted (reviewed 2026-03-01)')],
  [record('Accepted after review on 2026-03-01')],
  [record('Accepted until the vendor leaves (decided 2026-03-01)')],
])

describe('review dates', () => {
  it('do not take the end of a status for the day of the decision', async () => {
    const { section } = await analyze({ [PATH]: '# Queues\n\nStatus: Provisional (until 2027-03-01)\n' })
    expect(section.records).toMatchObject([{ date: null, inForce: true }])
  })

  it('tell a planned "review date" from a past one by when it was written', async () => {
    const text = (day: string) => `# Queues\n\nDate: 2026-01-01\n**Review date**: ${day}\n`
    const repo = aRepo().commit({ 'adr/1-planned.md': text('2026-05-20'), 'adr/2-held.md': text('2026-01-02') })
    repo
      .on('2026-05-21')
      .commit({ 'adr/1-planned.md': `${text('2026-05-20')}\nMore.\n`, 'adr/2-held.md': text('2026-05-20') })
    const scan = async (one: TestRepo) => analyzeDecisions(await one.sources())
    expect((await scan(repo)).findings).toMatchObject([{ rule: 'trigger-fired', path: 'adr/1-planned.md' }])
    const shallow = await scan(repo.clone('--depth=1'))
    expect(shallow.findings).toEqual([])
    expect(shallow.signals).toContainEqual(expect.objectContaining({ name: 'trigger-history', state: 'unavailable' }))
  })

  it('are read up to a limit, which is named', async () => {
    const { section, skipped } = await analyze({ [PATH]: body(row('date', '2027-01-01').repeat(1001)) })
    expect(section.records[0]?.triggers).toHaveLength(1000)
    expect(skipped).toEqual([{ path: PATH, reason: expect.stringContaining('limit of 1000') }])
  })
})
