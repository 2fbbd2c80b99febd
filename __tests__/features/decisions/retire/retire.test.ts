import { describe, expect, it } from '@jest/globals'
import type { RetireRequest } from '../../../../src/features/decisions/commands.js'
import { Refusal } from '../../../../src/lib/errors.js'
import { planEdits } from '../../../../src/scan/plan.js'
import { scan } from '../../../../src/scan/scan.js'
import { cli } from '../../../support/cli.js'
import { applyTo } from '../../../support/edits.js'
import { aRepo, type TestRepo } from '../../../support/repo.js'

const OLD = 'docs/adr/0001-queues.md'
const NEW = 'docs/adr/0002-streams.md'
const RETIRED = 'docs/adr/retired/0001-queues.md'

const record = (status: string, body = '') => `# A decision\n\n## Status\n\n${status}\n\n## Context\n\n${body}\n`
const PAIR = { [OLD]: record('Accepted'), [NEW]: record('Accepted') }

async function retire(repo: TestRepo, request: Omit<RetireRequest, 'command'>, config?: object) {
  const plan = await planEdits(await repo.sources({ config, withUntracked: true }), { command: 'retire', ...request })
  await applyTo(repo, plan.edits)
  return plan
}

describe('retire', () => {
  it('moves and marks the record, and lists the paths that break without rewriting any', async () => {
    const repo = aRepo().commit({
      ...PAIR,
      [OLD]: record('Accepted', 'See [the guide](../guide.md).'),
      'docs/guide.md': 'ADR-0001 says so.\n\n[Queues](adr/0001-queues.md)\n',
      'docs/adr/index.rst': '.. toctree::\n\n   0001-queues\n',
      'src/queue.ts': `// ADR-0001\n// ${OLD}\n`,
    })
    const { status, stdout } = await cli(repo, ['retire', 'ADR-1', '--by', '0002'])
    expect(status).toBe(0)
    expect(stdout).toContain(`ADR-0001 is marked as superseded by ADR-0002, and moves to ${RETIRED}`)
    expect(stdout.match(/(?<=Warning: )\S+/g)).toEqual([
      `${OLD}:9`,
      'docs/adr/index.rst:3',
      'docs/guide.md:3',
      'src/queue.ts:2',
    ])
    expect(repo.read(RETIRED)).toBe(
      record('Superseded by [ADR-0002](../0002-streams.md)', 'See [the guide](../guide.md).'),
    )
    expect(repo.status().split('\n')).toEqual([`D ${OLD}`, `?? ${RETIRED}`])
    expect(await cli(repo, ['retire', '1', '--by', '2'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('already retired'),
    })
  })

  it('only marks when the setting says so', async () => {
    const repo = aRepo().commit(PAIR)
    await retire(repo, { targets: [OLD], reason: 'the queue is gone' }, { decisions: { retireInPlace: true } })
    expect(repo.read(OLD)).toBe(record('Deprecated (the queue is gone)'))
  })

  it('moves a record that is already marked, unchanged', async () => {
    const repo = aRepo().commit({ ...PAIR, [OLD]: record('Superseded by ADR-2') })
    await retire(repo, { targets: ['1'] })
    expect(repo.read(RETIRED)).toBe(record('Superseded by ADR-2'))
  })

  it("carries out a scan's proposal, after which the scan is quiet", async () => {
    const repo = aRepo().commit({ ...PAIR, [NEW]: record('Accepted\n\nSupersedes [queues](0001-queues.md)') })
    const findings = async () => (await scan(await repo.sources(), { only: ['decisions'] })).findings
    const { proposal } = (await findings()).find(({ rule }) => rule === 'supersede-one-sided')!
    await applyTo(repo, (await planEdits(await repo.sources(), proposal!.request)).edits)
    expect(await findings()).toEqual([])
  })

  it('takes along the folder of a record that has one', async () => {
    const picture = Buffer.from([0, 255])
    const repo = aRepo().commit({ 'adr/7/index.md': record('Accepted'), 'adr/7/flow.png': picture })
    await retire(repo, { targets: ['7'], reason: 'gone' })
    expect(repo.bytes('adr/retired/7/flow.png')).toEqual(picture)
    expect(repo.read('adr/retired/7/index.md')).toContain('Deprecated (gone)')
  })

  it('marks records that share a file where they are', async () => {
    const entry = (id: number, status: string) => `## ADR-00${id}: Topic\n\nStatus: ${status}\n\n`
    const repo = aRepo().commit({
      'docs/decisions.md': entry(1, 'Accepted') + entry(2, 'Accepted') + entry(3, 'Accepted'),
    })
    await retire(repo, { targets: ['1', '2'], by: '3' })
    const marked = 'Superseded by ADR-003'
    expect(repo.read('docs/decisions.md')).toBe(entry(1, marked) + entry(2, marked) + entry(3, 'Accepted'))
  })

  it("retires a branch's .forge record beside its own folder, and adds the line that a marked one lacks", async () => {
    const branch = '.forge/branch/feat/x/adr'
    const repo = aRepo()
      .commit({ '.forge/adr/0001-a.md': '# A\n\n## Status\nsuperseded by ADR 260102-090000\n' })
      .branch('feat/x')
      .commit({ [`${branch}/260101-09a-b.md`]: '# B\n\nWhy.\n', [`${branch}/260102-090000-c.md`]: '# C\n' })
    await retire(repo, { targets: ['0001', 'ADR-260101-09a'], by: '260102-090000' })
    const line = 'Status: Superseded by ADR-260102-090000'
    expect(repo.read(`${branch}/retired/260101-09a-b.md`)).toBe(`# B\n\n${line}\n\nWhy.\n`)
    expect(repo.read('.forge/adr/retired/0001-a.md')).toBe(
      `# A\n\n${line}\n\n## Status\nsuperseded by ADR 260102-090000\n`,
    )
  })

  it('names the successor by its file where its id is ambiguous', async () => {
    const repo = aRepo().commit({
      ...PAIR,
      [OLD]: '---\nstatus: accepted\n---\n# Queues\n',
      'docs/adr/0002-twin.md': record('Accepted'),
    })
    await retire(repo, { targets: ['1'], by: NEW })
    expect(repo.read(RETIRED)).toContain('status: superseded by ../0002-streams.md\n')
  })
})

describe('refusals', () => {
  const repo = aRepo().commit({
    ...PAIR,
    'docs/adr/0003-draft.md': record('Proposed'),
    'docs/adr/0004-older.md': record('Superseded by ADR-0001'),
    'docs/adr/0005-oldest.md': record('Superseded by ADR-0004'),
    'docs/adr/0006-a.md': record('Accepted'),
    'docs/adr/0006-b.md': record('Accepted'),
    'docs/adr/retired/0006-a.md': record('Deprecated'),
    'docs/adr/0007-lost.md': record('Superseded by ADR-0099'),
    'docs/adr/0008-early.md': record('Superseded by ADR-0003'),
  })

  it.each([
    [{ targets: ['42'], reason: 'x' }, 'Those in force are ADR-0001, ADR-0002'],
    [{ targets: ['../../etc/passwd'], reason: 'x' }, 'No decision record is named'],
    [{ targets: ['6'], reason: 'x' }, 'Name one of: docs/adr/0006-a.md, docs/adr/0006-b.md'],
    [{ targets: ['1'] }, 'Nothing supersedes ADR-0001'],
    [{ targets: ['1'], reason: ' ' }, '--reason needs a reason'],
    [{ targets: ['1'], by: '42' }, 'No decision record is named `42`'],
    [{ targets: ['1'], by: '3' }, 'ADR-0003 is only proposed'],
    [{ targets: ['1'], by: '5' }, 'would be a cycle'],
    [{ targets: ['1', '2'], by: '2' }, 'cannot supersede itself'],
    [{ targets: ['2'], by: '4' }, 'Name its successor, ADR-0001'],
    [{ targets: ['7'] }, 'there is no such record'],
    [{ targets: ['8'] }, 'ADR-0003 is only proposed'],
    [{ targets: ['1', 'docs/adr/0006-a.md'], reason: 'x' }, 'docs/adr/retired/0006-a.md already exists'],
    [{ targets: ['1'], reason: 'x → accepted' }, 'would not read as deprecated'],
  ])('refuses %j', async (request, message) => {
    const error = await retire(repo, request).catch((error) => error)
    expect(error).toBeInstanceOf(Refusal)
    expect(error.message).toContain(message)
  })

  it('exits 1, and retires none of several when one is refused', async () => {
    expect((await cli(repo, ['retire', '1', '42', '--by', '2'])).status).toBe(1)
    expect(repo.status()).toBe('')
  })
})
