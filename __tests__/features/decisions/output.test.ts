import { describe, expect, it } from '@jest/globals'
import { cli } from '../../support/cli.js'
import { aRepo, type Files } from '../../support/repo.js'
import { numbered, PATH, record, row } from './support.js'

async function printed(files: Files, ...flags: string[]) {
  const repo = aRepo().commit(files)
  const { status, stdout } = await cli(repo, ['scan', '--only', 'decisions', ...flags])
  expect([status, repo.status()]).toEqual([0, ''])
  return stdout
}

describe('the output', () => {
  it('says where we looked when there are no records', async () => {
    expect(await printed({ 'README.md': '# Shop' }, '--full')).toMatch(
      /No decision records were found\. We looked in folders/,
    )
  })

  it('is nothing with --quiet until something needs attention', async () => {
    const calm = row('date', '2026-06-20') + row('metric', 'depth passes 500')
    expect(await printed({ [PATH]: record('Accepted', calm) }, '--quiet')).toBe('')
    const text = await printed({ [PATH]: record('Accepted', calm + row('date', '2026-06-01')) }, '--quiet')
    expect(text).toContain(`${PATH}:15`)
    expect(text).not.toMatch(/depth|2026-06-20/)
  })

  it('sums up, and lists what a person must check', async () => {
    const bodies = [row('date', '2026-06-01') + row('event', '<what>'), '## Revisit Triggers\n\n- Traffic doubles', '']
    const text = await printed(numbered(bodies.map((body) => record('Accepted', body))), '--format', 'markdown')
    expect(text).toContain('Read 3 records in `docs/adr`: 3 accepted. 3 in force.')
    expect(text).toContain(
      "1 fired, 0 waiting, 1 pending a person's check, 1 unfilled. Prose only (LEGACY-FORMAT): 1 record. No trigger: 1 record.",
    )
    expect(text).toMatch(/For a person to check[^#]*Traffic doubles/)
    expect(text).toContain('Nothing looks retirable.')
  })

  it('cuts a long list of triggers short, and says so', async () => {
    const text = await printed({ [PATH]: record('Accepted', row('event', 'v1 ends').repeat(23)) }, '--full')
    expect([text.match(/v1 ends/g)?.length, text]).toEqual([20, expect.stringContaining('3 more are in the JSON')])
  })

  it('draws the chains, within one file too, and keeps a title from breaking out', async () => {
    const files = {
      ...numbered(['# Say "hi"] --> x\n\nStatus: Superseded by ADR-1002', record()]),
      'web/DECISIONS.md':
        '## ADR-1: A\n\nStatus: Superseded by ADR-2\n\n## ADR-2: B\n\nStatus: Accepted\n\n## ADR-3: C\n',
    }
    const [, chart = ''] = /```mermaid\n([^]*?)\n```/.exec(await printed(files, '--format', 'markdown')) ?? []
    expect(chart.replace(/\["[^"]*"\]/g, '').split('\n')).toEqual(['flowchart LR', '  d0 --> d1', '  d2 --> d3'])
  })
})
