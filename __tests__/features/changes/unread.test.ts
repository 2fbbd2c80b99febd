import { analyzeChanges } from '../../../src/features/changes/scan.js'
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
