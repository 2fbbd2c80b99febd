import { describe, expect, it } from '@jest/globals'
import { affecting, branched, code, POOL, POOL_ADR, record, revisitOn, told } from '../../../support/check.js'

const EDIT = { [POOL]: code('pool', '// more\n') }
const due = (day: string, status?: string) => record({ status, rest: affecting(POOL) + revisitOn(day) })
const overdue = () => branched({ [POOL_ADR]: due('2026-03-01'), [POOL]: code('pool') })
const ERROR = [{ rule: 'trigger-fired', severity: 'error' }]

describe('a governing decision whose trigger has fired', () => {
  it('is an error, even when the pull request deletes it', async () => {
    expect(await told(overdue().commit(EDIT), 'trigger-fired')).toMatchObject(ERROR)
    expect(await told(overdue().commit({ ...EDIT, [POOL_ADR]: null }), 'trigger-fired')).toMatchObject(ERROR)
  })

  it('is lifted by renewing or deprecating it in the same pull request', async () => {
    for (const text of [due('2027-03-01'), due('2026-03-01', 'Deprecated')]) {
      expect(await told(overdue().commit({ ...EDIT, [POOL_ADR]: text }), 'trigger-fired')).toEqual([])
    }
  })

  it('is not mentioned to a pull request elsewhere', async () => {
    expect(await told(overdue().commit({ 'src/ui.ts': 'x' }))).toEqual([])
  })

  it('is a warning to one that only edits the record', async () => {
    expect(await told(overdue().commit({ [POOL_ADR]: `${due('2026-03-01')}\n## Notes\n\nMore.\n` }))).toMatchObject([
      { rule: 'trigger-fired', severity: 'warning' },
      { rule: 'record-changed' },
    ])
  })
})

it('reports a trigger that the pull request fires, and not one that had fired before', async () => {
  const text = record({ rest: '## Revisit Trigger\n\n- [ ] **Type**: file — `deploy/k8s.yml` appears\n' })
  const [base, added] = [{ [POOL_ADR]: text }, { 'deploy/k8s.yml': 'x' }]
  expect(await told(branched(base).commit(added), 'trigger-fired')).toHaveLength(1)
  expect(await told(branched({ ...base, ...added }).commit({ 'a.ts': 'x' }))).toEqual([])
})

describe('a forgeplan workspace', () => {
  const [ADR, PRD, NEW] = ['adrs/ADR-001-pool', 'prds/PRD-001-export', 'adrs/ADR-002-proxy'].map(
    (name) => `.forgeplan/${name}.md`,
  )
  const artifact = (id: string, { status = 'active', link = '', body = '', created = '' } = {}) => {
    const [relation, target] = link.split(' ')
    const links = link && `links:\n- target: ${target}\n  relation: ${relation}\n`
    return `---\nid: ${id}\nstatus: ${status}\ntitle: About ${id}\n${created && `created: ${created}\n`}${links}---\n# ${id}\n\n${body}\n`
  }
  const fired = (link?: string) => artifact('ADR-001', { link, body: revisitOn('2026-03-01') })

  it.each([
    ['based_on', ERROR],
    ['informs', ERROR],
    ['refines', ERROR],
    ['contradicts', []],
  ])('gates a document by its link %s', async (relation, expected) => {
    const repo = branched({ [ADR]: fired() }).commit({ [PRD]: artifact('PRD-001', { link: `${relation} ADR-001` }) })
    expect(await told(repo)).toMatchObject(expected)
  })

  it('gates a document that the decision says it informs, and no other', async () => {
    const change = { [PRD]: artifact('PRD-001') }
    expect(await told(branched({ [ADR]: fired('informs PRD-001') }).commit(change))).toMatchObject(ERROR)
    expect(await told(branched({ [ADR]: fired('informs PRD-002') }).commit(change))).toEqual([])
  })

  it.each([
    ['an error for a new record', {}, [{ severity: 'error' }]],
    ['a notice for one from before the rule', { created: '2026-01-05' }, [{ severity: 'notice' }]],
    ['nothing when it is there', { body: '## Delta-spec\n\n### ADDED\n\nA proxy.' }, []],
  ])('takes a missing delta-spec as %s', async (_, parts, expected) => {
    const repo = branched({ [ADR]: artifact('ADR-001') }).commit({
      [ADR]: artifact('ADR-001', { status: 'superseded' }),
      [NEW]: artifact('ADR-002', { link: 'supersedes ADR-001', ...parts }),
    })
    expect(await told(repo, 'delta-spec-missing')).toMatchObject(expected)
  })

  it('shows the open deferred items that name the decision or the file', async () => {
    const rows = [
      '- [ ] **Kind**: event — raise the limit of ADR-001.',
      `- [ ] **Kind**: event — split \`${POOL}\``,
      '- [x] **Kind**: event — done for ADR-001',
      '- [ ] **Kind**: event — about ADR-010',
    ]
    const repo = branched({
      [ADR]: artifact('ADR-001', { body: affecting(POOL) }),
      '.forgeplan/notes/NOTE-001-deferred.md': artifact('NOTE-001', { body: rows.join('\n') }),
    })
    expect(await told(repo.commit({ 'a.ts': 'x' }))).toEqual([])
    expect((await told(repo.commit(EDIT), 'deferred-related')).map(({ message }) => message)).toEqual([
      expect.stringContaining('raise the limit'),
      expect.stringContaining('split'),
    ])
  })
})

it.each([
  [revisitOn('2026-03-01'), 'whose trigger had fired'],
  [revisitOn('2027-03-01'), 'whose triggers had not fired.'],
  ['## Revisit Trigger\n\n- [ ] **Type**: metric — load doubles\n', 'as far as can be tested'],
  ['', 'which had no revisit trigger'],
])('tells a successor whether the old trigger had fired: %#', async (rest, words) => {
  const repo = branched({ [POOL_ADR]: record({ rest }) }).commit({
    [POOL_ADR]: record({ status: 'Superseded by ADR-0002', rest }),
    'docs/adr/0002-proxy.md': record({ title: 'Use a proxy', status: 'Accepted\n\nSupersedes ADR-0001' }),
  })
  expect(await told(repo)).toMatchObject([
    { rule: 'record-changed', message: expect.stringContaining('goes from accepted to superseded') },
    { rule: 'record-changed', message: expect.stringContaining(words) },
  ])
})
