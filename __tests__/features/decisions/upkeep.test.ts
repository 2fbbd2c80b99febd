import { describe, expect, it } from '@jest/globals'
import { analyze, numbered, record } from './support.js'

describe('line limits', () => {
  const LIGHT = ['# ADR-001: Queues', '## Revisit Trigger (Evidence Decay) — MUST']
  const FULL = ['# ADR-001: Queues', '## Decision drivers', '## Considered options', '## Compliance / Revisit Trigger']
  const ofLength = (headings: string[], length: number, status = 'active') =>
    `---\nstatus: ${status}\n---\n${[...headings, ...Array(length - headings.length).fill('Text.')].join('\n')}\n`

  it('are 400 for a light record and 3,000 for a full one, after front matter', async () => {
    const within = [
      ofLength(LIGHT, 400),
      ofLength(FULL, 3000),
      ofLength(['# Neither'], 4000),
      ofLength(LIGHT, 500, 'draft'),
    ]
    const { findings } = await analyze(numbered([...within, ofLength(LIGHT, 401), ofLength([...FULL, ...LIGHT], 3001)]))
    expect(findings.map(({ data }) => data)).toEqual([
      { class: 'LINE-LIMIT-EXCEEDED', lines: 401 },
      { class: 'LINE-LIMIT-EXCEEDED', lines: 3001 },
    ])
  })
})

describe('a stale record', () => {
  it('is reported, and stays in force', async () => {
    const { findings, section } = await analyze(numbered([record('stale'), record('Accepted, with stale reads')]))
    expect(findings).toMatchObject([{ rule: 'decision-stale', path: section.records[0]?.path }])
    expect(section.records[0]?.inForce).toBe(true)
  })
})

describe('delta-specs', () => {
  const artifact = (id: string, status: string, fields = '', body = '') =>
    `---\nid: ${id}\nstatus: ${status}\n${fields}\n---\n# A title\n\n${body}\n`
  const link = (target: string) => `links:\n- target: ${target}\n  relation: supersedes`
  const NEW = '.forgeplan/prds/PRD-002-new.md'

  it.each([
    ['a delta section', 'superseded', 'created: 2026-06-01', '## Delta-spec (OpenSpec format)', 'HAS-DELTA', undefined],
    ['one of its parts', 'superseded', 'created: 2026-06-01', '### UNCHANGED — the rest', 'HAS-DELTA', undefined],
    [
      'none, from the first day',
      'superseded',
      'created: 2026-05-25',
      '### Added value',
      'NO-DELTA-WHEN-REQUIRED',
      'warning',
    ],
    ['none, dated in the body', 'superseded', '', '- **Date**: 2026-06-01', 'NO-DELTA-WHEN-REQUIRED', 'warning'],
    ['none, the day before', 'superseded', 'created: 2026-05-24', '', 'MISSING-DELTA', 'notice'],
    ['none, by an early commit', 'superseded', 'last_modified_at: 2026-06-10', '', 'MISSING-DELTA', 'notice'],
    ['none, on an unsure link', 'active', 'created: 2026-06-01', '', 'MISSING-DELTA', 'notice'],
  ])('classify %s', async (_, oldStatus, fields, body, expected, severity) => {
    const { section, findings } = await analyze({
      '.forgeplan/prds/PRD-001-old.md': artifact('PRD-001', oldStatus),
      [NEW]: artifact('PRD-002', 'active', `${fields}\n${link('PRD-001')}`, body),
    })
    expect([section.deltaSpecs, findings[0]?.severity]).toEqual([[{ path: NEW, class: expected }], severity])
  })

  it('fall on the successor when the link runs from the old to the new', async () => {
    const files = {
      '.forgeplan/prds/PRD-001-old.md': artifact('PRD-001', 'superseded', link('PRD-002')),
      [NEW]: artifact('PRD-002', 'active'),
    }
    expect((await analyze(files)).section.deltaSpecs).toMatchObject([{ path: NEW }])
  })

  it('are asked for outside forgeplan only when configured', async () => {
    const files = numbered([record('Superseded by ADR-1002'), record()])
    expect((await analyze(files)).section.deltaSpecs).toEqual([])
    const { section } = await analyze(files, { config: { decisions: { deltaSpecFrom: '2026-01-01' } } })
    expect(section.deltaSpecs).toMatchObject([{ class: 'NO-DELTA-WHEN-REQUIRED' }])
  })
})
