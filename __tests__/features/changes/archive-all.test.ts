import { queueItems } from '../../../src/core/queue.js'
import { analyzeChanges } from '../../../src/features/changes/scan.js'
import { RULES } from '../../../src/features/index.js'
import { cli } from '../../support/cli.js'
import { aRepo } from '../../support/repo.js'
import { archive, HALF_DONE, specChange } from './fixtures.js'

const DAY = 'spec/archive/2026-06-15'
const learning = (fact: string) => ({ 'index.md': `## Assets\n\n- A-1: ${fact}\n` })

describe('archive --all', () => {
  it('archives what is ready in one plan, and says why it left the rest', async () => {
    const repo = aRepo().commit({
      ...specChange('csv', { ...learning('Rows stream.'), 'design.md': 'See [pdf](../pdf/proposal.md).\n' }),
      ...specChange('pdf', learning('Fonts are embedded.')),
      ...specChange('xml'),
      ...specChange('zip', { 'tasks.md': HALF_DONE }),
      [`${DAY}-xml/proposal.md`]: 'Another change of that name.\n',
      'README.md': '[csv](spec/changes/csv/tasks.md) [pdf](spec/changes/pdf/tasks.md)\n',
    })
    const { status, stdout } = await cli(repo, ['archive', '--all'])
    expect(status).toBe(0)
    expect(stdout).toContain('Left zip: 1 of 2 tasks is open.')
    expect(stdout).toContain(`Left xml: ${DAY}-xml already exists`)
    expect(repo.read('spec/knowledge/general.md')).toMatch(/Rows stream[^]*Fonts are embedded/)
    expect(repo.read(`${DAY}-csv/design.md`)).toBe('See [pdf](../2026-06-15-pdf/proposal.md).\n')
    expect(repo.read('README.md')).toBe(`[csv](${DAY}-csv/tasks.md) [pdf](${DAY}-pdf/tasks.md)\n`)
  })

  it('changes nothing when nothing is ready, and takes no name or override', async () => {
    const repo = aRepo().commit(specChange('zip', { 'tasks.md': HALF_DONE }))
    expect((await archive(repo, { all: true })).summary).toContain('No change is ready')
    expect((await cli(repo, ['archive', 'zip', '--all'])).status).toBe(2)
    expect((await cli(repo, ['archive', '--all', '--force', 'why not'])).status).toBe(2)
    expect(repo.status()).toBe('')
  })

  it('is one item in the queue, whose approval covers only its members', async () => {
    const repo = aRepo().commit({ ...specChange('csv'), ...specChange('pdf') })
    const [item, ...others] = queueItems((await analyzeChanges(await repo.sources())).findings, RULES)
    expect(others).toEqual([])
    expect(item!.next).toEqual([{ command: 'decay-radar archive --all' }])
    await archive(repo.commit(specChange('xml')), item!.proposal!.request as object)
    expect(['csv', 'pdf', 'xml'].filter((name) => repo.has(`spec/changes/${name}`))).toEqual(['xml'])
  })
})
