import { describe, expect, it } from '@jest/globals'
import { supersedeGraph } from '../../../src/features/decisions/graph.js'
import { readRecord } from '../../../src/features/decisions/reading/record.js'
import type { Files } from '../../support/repo.js'
import { analyze, record } from './support.js'

const [OLD, OTHER, NEW] = ['docs/adr/0003-polling.md', 'docs/adr/0004-cron.md', 'docs/adr/0009-streams.md']
const matter = (fields: string, body = '') => `---\n${fields}\n---\n# A decision\n\n${body}`
const saying = (text: string) => record('Accepted', text)

function links(files: Record<string, string>) {
  const all = { [OLD]: record(), [OTHER]: record(), [NEW]: '# Use streams\n', ...files }
  const graph = supersedeGraph(Object.entries(all).map(([path, text]) => readRecord(path, text)))
  return graph.links.map(({ old, successor }) => `${old.number}>${successor.number}`)
}

async function findingsOf(files: Files, config?: object) {
  return (await analyze(files, { config })).findings
}

describe('a full supersession', () => {
  it.each([
    ...['[ADR-9](0009-streams.md)', '[the new way](./0009-streams.md#top)', '[x](0009-streams.html)', 'ADR9', 'adr 9']
      .concat('9', '[9. Use streams](0008-gone.md)', '[x](0008-streams.md)', '[Use streams]', '[[0009-streams]]')
      .concat(':doc:`0009-streams`', '`Use streams`_', 'xref:0009-streams.adoc[x]', 'ADR-9: Streams for exports only')
      .map((successor) => record(`Superseded by ${successor}`)),
    record('Deprecated by [ADR 9](0009-streams.md)'),
    ...['superseded_by: 9', 'superseded_by: ["0009"]', 'supersededBy: "0009"', 'superseded_by: Use streams'].map(
      (field) => matter(field),
    ),
    '# Polling\n\n> This decision has been\n> superseded by ADR-9.',
    '# Polling\n\n| Supersedes | N/A |\n|---|---|\n| Superseded by | ADR-9 |',
  ])('is read from the old record: %j', (text) => expect(links({ [OLD]: text })).toEqual(['3>9']))

  it.each([
    ...['supersedes: ["0003"]', 'Supersedes: 003', 'status: supersedes ADR-3'].map((field) => matter(field)),
    ...['- Supersedes [x](0003-polling.md)', 'Replaces: ADR-3', '**Supersedes**: ADR-3', 'Supersedes:\n\n- ADR-3']
      .concat('## Supersedes\n\n- ADR-3', 'This ADR supersedes ADR-3.', 'Streams won.\nIt supersedes\nADR-3.')
      .concat('Supersedes: ADR-3, ADR-4 (in part)', 'Supersedes: ADR-4 (the schedule only) and ADR-3')
      .map(saying),
  ])('is read from the new record: %j', (text) => expect(links({ [NEW]: text })).toEqual(['3>9']))

  it('may have several ends', () => {
    expect(links({ [OLD]: matter('Superseded-by: 004, 009') })).toEqual(['3>4', '3>9'])
    expect(links({ [NEW]: saying('Supersedes ADR-3 (polling) and ADR-4.') })).toEqual(['3>9', '4>9'])
  })

  it.each([
    ...['Amends ADR-3', 'Refines ADR-3', 'Relates to ADR-3', 'This in part supersedes ADR-3.']
      .concat('Supersedes the caching portion of ADR-3.', '**Supersedes**: ADR-3 on the retry point only')
      .concat('This amends but does not supersede ADR-3.', 'If this fails, it supersedes ADR-3.')
      .concat('The new token supersedes ADR-3 tokens.', 'ADR-4: superseded by ADR-3', '```\nSupersedes: ADR-3\n```')
      .concat('- Replaces 3 services with one.', '- Replaces 4% of calls', 'Supersedes: ADR-3 (일부)')
      .concat('Supersedes [a pull request](https://example.test/pull/3)', 'Supersedes: NOTE-003', 'Supersedes:')
      .map(saying),
    matter('supersedes: ["0003"]', 'Supersedes ADR-3 for exports only.'),
    matter('supersedes: []\nsuperseded_by:'),
  ])('is not read from %j', (text) => expect(links({ [NEW]: text })).toEqual([]))

  it('counts a number within its own folder', () => {
    expect(links({ 'web/adr/0009-x.md': saying('Supersedes ADR-3') })).toEqual([])
  })

  it("lets the statuses say which way forgeplan's link runs", () => {
    const link = (status: string, target: string) =>
      matter(`status: ${status}\nlinks:\n- target: ${target}\n  relation: supersedes`)
    expect(links({ [OLD]: link('superseded', 'ADR-009') })).toEqual(['3>9'])
    expect(links({ [OLD]: record('Superseded'), [NEW]: link('active', 'ADR-003') })).toEqual(['3>9'])
  })
})

describe('the graph', () => {
  it('is silent when both sides agree', async () => {
    const files = { [OLD]: record('Superseded by ADR-9'), [NEW]: saying('Supersedes ADR-3') }
    expect(await findingsOf(files)).toEqual([])
  })

  it('quotes both lines of a one-sided link, and proposes to mark the old record once', async () => {
    const [oneSided, candidate, ...rest] = await findingsOf({ [OLD]: record(), [NEW]: saying('Supersedes ADR-3') })
    expect(oneSided).toMatchObject({
      rule: 'supersede-one-sided',
      path: OLD,
      evidence: [
        { path: NEW, line: 13, quote: 'Supersedes ADR-3' },
        { path: OLD, line: 7, quote: 'Accepted' },
      ],
      proposal: { request: { targets: [OLD], by: NEW, inPlace: true } },
    })
    expect([candidate, rest]).toMatchObject([{ rule: 'retirement-candidate', sameAs: oneSided?.id }, []])
  })

  it('proposes nothing for a link that may run either way', async () => {
    const link = matter('status: active\nlinks:\n- target: ADR-003\n  relation: supersedes')
    expect(await findingsOf({ [OLD]: record(), [NEW]: link })).toMatchObject([
      { severity: 'warning', data: { isAmbiguous: true }, proposal: undefined },
    ])
  })

  it.each<[string, string, string, string[]]>([
    ['a proposal', record(), record('Proposed', 'Supersedes ADR-3'), ['notice supersede-unaccepted']],
    ['a rejected claim', record(), record('Rejected', 'Supersedes ADR-3'), []],
    ['stepping down for a draft', record('Superseded by ADR-9'), record('Draft'), ['warning supersede-unaccepted']],
    ['a missing successor', record('Superseded by ADR-12'), record(), ['warning supersede-dangling']],
    ['a missing predecessor', record(), saying('Supersedes [x](0002-gone.md)'), ['notice supersede-dangling']],
    ['no successor', record('Superseded (2026-02-01)'), record(), ['notice supersede-dangling']],
    ['a pull request as successor', record('Superseded in pull request 12'), record(), []],
    ['a document as successor', record('Superseded by [the guide](../guide.md)'), record(), []],
    ['a circle', saying('Supersedes ADR-9'), saying('Supersedes ADR-3'), ['warning supersede-cycle']],
  ])('judges %s', async (_, old, successor, expected) => {
    const findings = await findingsOf({ [OLD]: old, [NEW]: successor, 'docs/guide.md': 'Guide' })
    expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected)
  })

  it('finds a duplicate id within a series, state folders included', async () => {
    const paths = ['adr/0001-a.md', 'adr/drafts/0001-b.md', 'adr/web/0001-c.md', 'adr/0001-a.fr.md', 'adr/0001.1-d.md']
    const dated = ['adr/20260101-a.md', 'adr/20260101-b.md']
    expect(await findingsOf(Object.fromEntries([...paths, ...dated].map((path) => [path, record()])))).toMatchObject([
      { rule: 'duplicate-id', path: 'adr/drafts/0001-b.md', evidence: [{ path: 'adr/0001-a.md' }] },
    ])
  })
})

describe('retirement candidates', () => {
  const marked = { [OLD]: record('Superseded by ADR-9'), [NEW]: record() }

  it('include a marked record only where there is a folder to move it to', async () => {
    const withFolder = { ...marked, 'docs/adr/retired/0001-a.md': record('Deprecated') }
    expect(await findingsOf(withFolder)).toMatchObject([
      { rule: 'retirement-candidate', proposal: { request: { by: NEW } } },
    ])
    expect(await findingsOf(withFolder, { decisions: { retireInPlace: true } })).toEqual([])
  })

  it('always include one in .forge, but never one that is partly superseded', async () => {
    const findings = await findingsOf({
      '.forge/adr/0001-a.md': record('superseded by ADR 260601-101500'),
      '.forge/adr/0002-b.md': record('accepted (partly superseded by ADR 260601-101500: expiry)'),
      '.forge/adr/260601-101500-c.md': '# Use streams\n',
    })
    expect(findings).toMatchObject([{ rule: 'retirement-candidate', path: '.forge/adr/0001-a.md' }])
  })

  it('include a record that another in force contradicts', async () => {
    const link = (status: string) => matter(`status: ${status}\nlinks:\n- target: ADR-003\n  relation: contradicts`)
    expect(await findingsOf({ [OLD]: record(), [NEW]: link('active') })).toMatchObject([
      { rule: 'retirement-candidate', path: OLD },
    ])
    expect(await findingsOf({ [OLD]: record(), [NEW]: link('draft') })).toEqual([])
  })

  it('name the source files that cite a retired decision unawares', async () => {
    const findings = await findingsOf({
      ...marked,
      'src/poll.ts': '\n// See ADR-0003.\n',
      'src/both.ts': '// ADR-3\n// ADR-9\n',
      'src/knows.ts': '// Formerly ADR-3\n',
      'src/live.ts': '// ADR-9, ADR-30\n',
      'docs/history.md': 'ADR-3',
    })
    expect(findings).toMatchObject([{ rule: 'retired-decision-cited', path: 'src/poll.ts', line: 2 }])
  })
})
