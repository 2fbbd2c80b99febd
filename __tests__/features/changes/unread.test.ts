import { analyzeChanges } from '../../../src/features/changes/scan.js'
import { parseTasks } from '../../../src/features/changes/tasks.js'
import { aRepo, type TestRepo } from '../../support/repo.js'
import { archive, DONE, HALF_DONE, inFolder, openSpecChange, PROPOSAL } from './fixtures.js'

const analyze = async (repo: TestRepo) => analyzeChanges(await repo.sources())

describe('a change whose tasks are not known', () => {
  it.each(['openspec/changes/mobile', 'spec/changes/mobile'])('is skipped where %s only wraps others', async (path) => {
    const repo = aRepo().commit(inFolder(path, { 'passkeys/tasks.md': HALF_DONE, 'widgets/tasks.md': DONE }))
    expect(await analyze(repo)).toMatchObject({
      findings: [],
      skipped: [{ path, reason: expect.stringContaining('passkeys and widgets') }],
    })
    await expect(archive(repo, { name: 'mobile', abandoned: 'too late' })).rejects.toThrow('passkeys and widgets')
  })

  it.each([
    ['binary', () => aRepo().commit(openSpecChange('csv', { 'tasks.md': Buffer.from([0, 1, 0, 0, 2, 0xff, 0]) }))],
    [
      'in conflict',
      () => aRepo().commit(openSpecChange('csv', { 'tasks.md': `<<<<<<< a\n${DONE}=======\n>>>>>>> b\n` })),
    ],
    ['untracked', () => aRepo().commit({ 'openspec/changes/csv/proposal.md': PROPOSAL }).write(openSpecChange('csv'))],
  ])('is neither ready nor stalled while its task list is %s', async (_, repo) => {
    expect(await analyze(repo())).toMatchObject({
      findings: [],
      skipped: [{ path: 'openspec/changes/csv/tasks.md' }],
      section: { active: [{ state: 'unknown', ready: false }] },
    })
  })
})

it("takes Spec Kit's note on `[P]` for no task, in a list of any letter case", async () => {
  const repo = aRepo().commit({
    'specs/001-csv/spec.md': '# CSV\n',
    'specs/001-csv/TASKS.md': `${DONE}\n- [P] may run at once\n`,
  })
  expect((await analyze(repo)).section.active).toMatchObject([{ ready: true, tasks: { done: 2, total: 2 } }])
})

it.each([
  ...['\x1b[31m- [ ] b\x1b[0m', '- \x1b[1;31m[ ]\x1b[0m b', '\u200b- [ ] b', '> - [ ] b', '- **[ ] b**', '• [ ] b'],
  ...['- \\[ \\] b', '### [ ] b', '- - [ ] b', '- 1.2 [ ] b'],
])('counts %j as an open task', (line) => {
  expect(parseTasks('tasks.md', `- [x] a\n${line}\n## [1] A note\n`).map(({ done }) => done)).toEqual([true, false])
})

it('counts the tasks of a change inside a change, and lists them when it is abandoned', async () => {
  const repo = aRepo().commit(openSpecChange('csv', { 'tasks.md': DONE, 'quoting/tasks.md': '- [ ] Quote commas\n' }))
  expect((await analyze(repo)).section.active).toMatchObject([{ ready: false, tasks: { done: 2, total: 3 } }])
  await archive(repo, { name: 'csv', abandoned: 'too late' })
  expect(repo.read('openspec/changes/archive/2026-06-15-csv-abandoned/retrospect.md')).toContain('Quote commas')
})
