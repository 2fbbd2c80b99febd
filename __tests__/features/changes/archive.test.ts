import { describe, expect, it } from '@jest/globals'
import { Refusal } from '../../../src/lib/errors.js'
import { planEdits } from '../../../src/scan/plan.js'
import { cli } from '../../support/cli.js'
import { aGitHub } from '../../support/github/index.js'
import { aRepo } from '../../support/repo.js'
import { archive, DONE, HALF_DONE, inFolder, openSpecChange, PROPOSAL, specChange } from './fixtures.js'

const ARCHIVED = 'spec/archive/2026-06-15-csv'

describe('archive', () => {
  it('moves the folder, drops machine state, mends links and names the next change', async () => {
    const picture = Buffer.from([0x89, 0, 0xff, 0xfe])
    const repo = aRepo().commit({
      ...specChange('csv', {
        'shots/a.png': picture,
        'design.md': 'See [pdf](../pdf/proposal.md), ![a](shots/a.png).\r\n',
      }),
      ...specChange('pdf', { 'tasks.md': HALF_DONE }),
      ...specChange('zip', { 'tasks.md': HALF_DONE, '.paused': '' }),
      'README.md': '[plan](spec/changes/csv/proposal.md#why)\n',
      '.gitignore': '.current\n.loop-state\n',
      'spec/changes/.current': 'csv\n',
      'spec/changes/csv/.loop-state': '{}',
    })
    const { status, stdout } = await cli(repo, ['archive'])
    expect(status).toBe(0)
    expect(stdout).toContain(`Archived: ${ARCHIVED}/`)
    expect(stdout).toContain('Artifacts included: design.md, proposal.md, retrospect.md, shots/ and tasks.md')
    expect(stdout).toContain('Next: resume pdf')
    expect(stdout).toContain('Open pull requests were not checked')
    expect(repo.bytes(`${ARCHIVED}/shots/a.png`)).toEqual(picture)
    expect(repo.read(`${ARCHIVED}/design.md`)).toBe('See [pdf](../../changes/pdf/proposal.md), ![a](shots/a.png).\r\n')
    expect(repo.read('README.md')).toBe(`[plan](${ARCHIVED}/proposal.md#why)\n`)
    const gone = ['spec/changes/csv', 'spec/changes/.current', `${ARCHIVED}/.loop-state`, 'spec/knowledge.md']
    expect(gone.filter((path) => repo.has(path))).toEqual([])
  })

  it('lists a link in a decision record, and leaves it', async () => {
    const decision = '# CSV\n\nStatus: Accepted\n\nSee [the plan](../../spec/changes/csv/proposal.md).\n'
    const repo = aRepo().commit({ ...specChange('csv'), 'docs/adr/0001-csv.md': decision })
    expect((await archive(repo)).warnings).toContain('docs/adr/0001-csv.md:5 links to')
    expect(repo.read('docs/adr/0001-csv.md')).toBe(decision)
  })

  it('keeps a pointer to another change', async () => {
    const repo = aRepo().commit({ ...specChange('csv'), ...specChange('pdf'), 'spec/changes/.current': 'pdf\n' })
    expect((await archive(repo, { name: 'spec/changes/csv/' })).summary).toContain('Next: `decay-radar archive pdf`')
    expect(repo.read('spec/changes/.current')).toBe('pdf\n')
  })

  it('counts the batches of fixes of one day, and leaves a nested batch alone', async () => {
    const fix = 'status: shipped\n\n## F-1: typo\n\n## Audit\nnpm test passed\n'
    const repo = aRepo().commit(inFolder('spec/changes/fixes', { 'fix.md': fix, '2026-06-01/fix.md': fix }))
    await archive(repo, { name: 'fixes' })
    expect(repo.has('spec/changes/fixes/2026-06-01/fix.md')).toBe(true)
    await archive(repo.commit())
    expect(repo.read('spec/archive/2026-06-15-fixes-2/retrospect.md')).toMatch(/evidence: attached[^]*npm test passed/)
  })

  it('archives an approved change that has no task list, with a warning', async () => {
    const repo = aRepo().commit({ 'spec/changes/csv/proposal.md': PROPOSAL })
    expect((await archive(repo)).warnings).toContain('It has no tasks')
  })

  it('records a force with its reason and what it passed over', async () => {
    const tasks = '- [ ] 1. Export\n  - [x] 1.1 Writer\n  - [ ] 1.2 Button owner: frontend\n'
    const repo = aRepo().commit(specChange('csv', { 'tasks.md': tasks }))
    await archive(repo, { force: 'the button moves to the redesign' })
    const retrospect = repo.read(`${ARCHIVED}/retrospect.md`)
    expect(retrospect).toContain('deferred: 1\noverride: force\n')
    expect(retrospect).toContain('## Unfinished / deferred\n- 1.2 Button owner: frontend\n')
    expect(retrospect).toContain('- Forced: the button moves to the redesign\n- Passed over: 2 of 3 tasks are open')
  })

  it('labels an abandoned change', async () => {
    const repo = aRepo().commit({ 'spec/changes/csv/design.md': '# Design' })
    await archive(repo, { abandoned: 'replaced by the API' })
    expect(repo.read(`${ARCHIVED}-abandoned/ABANDONED.md`)).toContain('replaced by the API')
    expect(repo.read(`${ARCHIVED}-abandoned/retrospect.md`)).toMatch(/override: abandoned[^]*\(ABANDONED\.md\)/)
  })

  it('keeps an existing retrospect, and adds only an override to it', async () => {
    const own = { 'retrospect.md': '---\noverride: none\n---\n# Ours\n' }
    const repo = aRepo().commit({ ...specChange('csv', own), ...specChange('pdf', own) })
    await archive(repo, { name: 'csv' })
    await archive(repo.commit(), { name: 'pdf', force: 'late' })
    expect(repo.read(`${ARCHIVED}/retrospect.md`)).toBe(own['retrospect.md'])
    expect(repo.read('spec/archive/2026-06-15-pdf/retrospect.md')).toBe(
      '---\noverride: force\n---\n# Ours\n\n## Force / abandon note\n- Forced: late\n',
    )
  })
})

describe('refusals', () => {
  const repo = aRepo().commit({
    ...specChange('csv', {
      'tasks.md': '- [ ] 1 a owner: backend\n- [ ] 2 b owner: frontend\n- [x] 3 c owner: docs\n',
    }),
    ...specChange('taken'),
    ...specChange('twin'),
    ...openSpecChange('twin'),
    ...openSpecChange('empty', { 'tasks.md': 'To be planned.\n' }),
    'spec/archive/2026-06-15-taken/proposal.md': '',
    'spec/archive/2026-01-01-old/proposal.md': '',
    'specs/001-login/tasks.md': DONE,
  })

  it.each([
    [{ name: 'csv' }, 'waiting for owners backend (1 task) and frontend (1 task) to finish'],
    [{ name: 'empty' }, 'it has no tasks'],
    [{}, 'Several changes are active. Name one of: empty, openspec/changes/twin, csv, taken and spec/changes/twin.'],
    [{ name: 'cvs' }, 'No active change is named `cvs`. Name one of: empty,'],
    [{ name: 'twin' }, 'Name one of: openspec/changes/twin and spec/changes/twin.'],
    [{ name: 'old' }, 'already archived, in spec/archive/2026-01-01-old'],
    [{ name: '../archive', force: 'x' }, 'leads out of the folder'],
    [{ name: 'taken', force: 'x' }, 'spec/archive/2026-06-15-taken already exists'],
    [{ name: 'csv', force: ' ' }, '--force needs a reason'],
    [{ name: 'csv', abandoned: '--allow-uncommitted' }, '--abandoned needs a reason'],
    [{ name: 'csv', force: 'x', domain: '../x' }, 'cannot name a knowledge file'],
    [{ name: '001-login' }, 'Spec Kit has no archive'],
  ])('refuses %j', async (request, message) => {
    const error = await archive(repo, request).catch((error) => error)
    expect(error).toBeInstanceOf(Refusal)
    expect(error.message).toContain(message)
  })

  it('exits 1 and changes nothing', async () => {
    expect(await cli(repo, ['archive', 'csv'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
    expect(repo.status()).toBe('')
  })

  it('refuses uncommitted work, even when forced, until a flag allows it', async () => {
    const dirty = aRepo().commit(specChange('csv')).write({ 'spec/changes/csv/notes.md': 'new' })
    await expect(archive(dirty, { force: 'x' })).rejects.toThrow('uncommitted work in spec/changes/csv/notes.md')
    await archive(dirty, { allowUncommitted: true })
    expect(dirty.read(`${ARCHIVED}/notes.md`)).toBe('new')
  })
})

describe('unmerged work', () => {
  const withBranch = (name: string) =>
    aRepo()
      .commit(specChange('csv'))
      .branch(name)
      .commit({ 'spec/changes/csv/design.md': 'one' })
      .commit({ 'spec/changes/csv/design.md': 'two' })
      .switch('main')

  it('blocks, on a remote branch too, until it is forced', async () => {
    const repo = withBranch('api').clone()
    await expect(archive(repo)).rejects.toThrow('unmerged work in branch `api`')
    await archive(repo, { force: 'that branch is dead' })
    expect(repo.read(`${ARCHIVED}/retrospect.md`)).toContain('unmerged work in branch `api`')
  })

  it('does not count a branch that was squashed in, one of our own, or one that works elsewhere', async () => {
    const repo = withBranch('api')
      .commit({ 'spec/changes/csv/design.md': 'two' }, 'Squash api')
      .commit({ 'spec/changes/csv/design.md': 'three' })
      .branch('decay-radar/archive-csv')
      .move('spec/changes/csv', 'spec/archive/2026-06-01-csv')
      .switch('main')
      .branch('other')
      .commit(specChange('pdf'))
      .switch('main')
    expect((await archive(repo)).summary).toContain('Archived')
  })

  it('blocks on an open pull request, but not on the current one or on one of our own', async () => {
    const repo = aRepo().commit(specChange('csv')).branch('wrap-up')
    const github = await aGitHub()
    const files = ['spec/changes/csv/tasks.md']
    github.addPull({ headBranch: 'wrap-up', files })
    github.addPull({ headBranch: 'decay-radar/archive-csv', files })
    github.addPull({ headBranch: 'elsewhere', files: ['spec/changes/csv-2/tasks.md'] })
    const plan = async () => planEdits(await github.sources(repo), { command: 'archive' })
    expect((await plan()).warnings.join()).not.toContain('not checked')
    github.addPull({ headBranch: 'wrap-up', isFork: true, files })
    await expect(plan()).rejects.toThrow('unmerged work in pull request #4.')
  })

  it('says when branches could not be checked', async () => {
    const { warnings } = await archive(withBranch('api').commit().clone('--depth=1'))
    expect(warnings).toContain('Unmerged branches were not checked: the clone is shallow')
  })
})
