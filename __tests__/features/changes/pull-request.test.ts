import { describe, expect, it } from '@jest/globals'
import { checkChanges } from '../../../src/features/changes/check.js'
import { valueOf } from '../../../src/lib/reading.js'
import { aRepo, type Files, type TestRepo } from '../../support/repo.js'
import { archive, DONE, HALF_DONE, openSpecChange, specChange } from './fixtures.js'

const OPEN = { ...openSpecChange('pdf', { 'tasks.md': HALF_DONE }), ...specChange('csv', { 'tasks.md': HALF_DONE }) }
const ARCHIVED = 'openspec/changes/archive/2026-06-15-pdf'

const branched = (files: Files = OPEN) => aRepo().commit(files).branch('work')

async function told(repo: TestRepo) {
  const sources = await repo.sources()
  const { history } = sources
  const [base, head] = [valueOf(await history.treeAt('main'))!, valueOf(await history.treeAt('work'))!]
  const changes = valueOf(await history.changesBetween('main', 'work'))!
  return checkChanges(
    sources,
    { base, original: base, head, changes, patches: () => history.patchBetween('main', 'work') },
    head,
  ).findings!
}

describe('a pull request that archives a change', () => {
  it('is warned of open tasks', async () => {
    expect(await told(branched().move('openspec/changes/pdf', ARCHIVED))).toMatchObject([
      {
        rule: 'change-archived-unfinished',
        severity: 'warning',
        signal: 'pull-request',
        path: `${ARCHIVED}/tasks.md`,
        line: 2,
      },
    ])
  })

  it('hears nothing when the tasks are done', async () => {
    const repo = branched()
      .move('openspec/changes/pdf', ARCHIVED)
      .commit({ [`${ARCHIVED}/tasks.md`]: DONE })
    expect(await told(repo)).toEqual([])
  })

  it.each([{ force: 'ships later' }, { abandoned: 'not wanted' }])('hears nothing after %j', async (override) => {
    const repo = branched()
    await archive(repo, { name: 'csv', ...override })
    expect(await told(repo.commit())).toEqual([])
  })

  it('hears nothing of older archives that it edits or renames', async () => {
    const repo = branched({ 'spec/archive/a/tasks.md': HALF_DONE, 'spec/archive/b/tasks.md': '- [ ] other\n' })
      .commit({ 'spec/archive/a/tasks.md': `${HALF_DONE}- [ ] more\n` })
      .move('spec/archive/b', 'spec/archive/2025-01-01-b')
    expect(await told(repo)).toEqual([])
  })
})

describe('a pull request that works on a change', () => {
  it('is told to archive it when it ticks the last task', async () => {
    const message = 'This ticks the last task of `csv`. Archive it.'
    expect(await told(branched().commit({ 'spec/changes/csv/tasks.md': DONE }))).toMatchObject([
      { rule: 'change-finished', severity: 'notice', signal: 'pull-request', message },
    ])
  })

  it('hears nothing while tasks remain, when it was finished before, or for Spec Kit', async () => {
    const repo = branched({ ...OPEN, ...specChange('zip'), 'specs/001-a/tasks.md': HALF_DONE }).commit({
      'spec/changes/csv/tasks.md': `${DONE}- [ ] 3. Announce it\n`,
      'spec/changes/zip/design.md': '# Design',
      'specs/001-a/tasks.md': DONE,
    })
    expect(await told(repo)).toEqual([])
  })
})
