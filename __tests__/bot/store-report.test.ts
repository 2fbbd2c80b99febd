import { aTeam, overdue, TWO_OVERDUE, type Team } from '../support/bot.js'
import { HttpError } from '../support/github/state.js'

const NAME = 'docs/radar/RADAR-REPORT-2026-06-15'
const reports = ({ repo }: Team, ref = 'main') =>
  repo
    .git('ls-tree', '-r', '--name-only', ref)
    .split('\n')
    .filter((path) => path.includes('RADAR-'))
const COMMIT = { storage: 'commit', only: ['decisions', 'radar'] } as const

it('commits the report with its JSON, and a rerun that day writes nothing', async () => {
  const team = await aTeam()
  await team.run(COMMIT)
  const writes = team.github.writes.length
  await team.run(COMMIT)
  expect(reports(team)).toEqual([`${NAME}.json`, `${NAME}.md`])
  expect(team.github.writes).toHaveLength(writes)
  expect(team.body).toContain(`blob/HEAD/${NAME}.md`)
})

it('never overwrites one, even from a checkout that is behind', async () => {
  const team = await aTeam()
  const behind = team.repo.clone().commit({ 'docs/adr/0003-logs.md': overdue('Keep logs') })
  await team.run(COMMIT)
  const first = team.repo.read(`${NAME}.md`)
  await team.run({ ...COMMIT, sources: await team.github.sources(behind) })
  expect(team.repo.read(`${NAME}.md`)).toBe(first)
  expect(team.repo.read(`${NAME}-run2.md`)).toContain('Keep logs')
})

it('goes into PROJECT/1-INBOX where there is a PROJECT folder', async () => {
  const team = await aTeam({ ...TWO_OVERDUE, 'PROJECT/plan.md': 'x' })
  await team.run(COMMIT)
  expect(reports(team)).toContain('PROJECT/1-INBOX/RADAR-REPORT-2026-06-15.md')
})

it('survives a concurrent push', async () => {
  const team = await aTeam()
  team.github.intercept = (request) =>
    void (request.includes('/git/refs/') && !team.repo.has('new.txt') && team.repo.commit({ 'new.txt': 'x' }))
  await team.run(COMMIT)
  expect([team.repo.has('new.txt'), reports(team).length]).toEqual([true, 2])
})

it('tells a concurrent push from a protected branch, whatever the error says', async () => {
  const team = await aTeam()
  team.github.intercept = (request) => {
    if (!request.includes('/git/refs/') || team.repo.has('new.txt')) return undefined
    team.repo.commit({ 'new.txt': 'x' })
    return new HttpError(409, 'Conflict')
  }
  await team.run(COMMIT)
  expect([team.github.pulls, reports(team).length]).toEqual([[], 2])
})

it('commits once when the answer to the push is lost', async () => {
  const team = await aTeam()
  team.github.failWhen(/PATCH \S+refs/, 'lost-reply', 3)
  expect((await team.run(COMMIT)).warnings).toEqual([])
  expect(reports(team)).toHaveLength(2)
})

it('comes as one pull request when the branch is protected', async () => {
  const team = await aTeam()
  team.github.protectedBranches = ['main']
  await team.run(COMMIT)
  const writes = team.github.writes.length
  await team.run(COMMIT)
  expect(reports(team)).toEqual([])
  expect(team.github.pulls).toHaveLength(1)
  expect(reports(team, team.github.pulls[0].pull!.headBranch)).toHaveLength(2)
  expect(team.github.writes).toHaveLength(writes)
})

it('falls back to an artifact without permission, and names it', async () => {
  const team = await aTeam()
  team.github.denied = ['contents: write']
  expect(await team.run(COMMIT)).toMatchObject({ run: 1, warnings: [expect.stringContaining('`contents: write`')] })
})

it('numbers the artifacts of one day', async () => {
  const team = await aTeam()
  const run = async () => (await team.run({ storage: 'artifact' })).run
  expect([await run(), await run()]).toEqual([1, 1])
  team.repo.commit({ 'docs/adr/0003-logs.md': overdue('Keep logs') })
  expect(await run()).toBe(2)
})

it('proposes the report under another name where a branch `decay-radar` is in the way', async () => {
  const team = await aTeam()
  team.repo.git('branch', 'decay-radar')
  team.github.protectedBranches = ['main']
  await team.run({ storage: 'commit' })
  await team.run({ storage: 'commit' })
  expect(team.github.pulls).toMatchObject([{ pull: { headBranch: 'decay-radar-report-2026-06-15' } }])
})

it('holds what changed since the last report, also in the runs between', async () => {
  const team = await aTeam()
  await team.run({ storage: 'artifact' })
  team.repo.commit({ 'docs/adr/0003-logs.md': overdue('Keep logs') })
  await team.on('2026-06-17').tick('Use caches').serve({ storage: 'artifact' })
  team.repo.commit({ 'docs/adr/0001-queues.md': null })
  const { checklist } = (await team.on('2026-06-22').run({ storage: 'artifact' })).report
  expect(Object.values(checklist!.answers)).toMatchObject([{ kind: 'reviewed', day: '2026-06-17' }])
  expect(checklist!.changes).toMatchObject({
    since: '2026-06-15',
    added: { count: 1, items: [{ path: 'docs/adr/0003-logs.md' }] },
    cleared: { count: 1, items: [{ path: 'docs/adr/0001-queues.md' }] },
  })
})
