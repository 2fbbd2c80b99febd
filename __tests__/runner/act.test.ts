import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { aTeam, ONE_SIDED, overdue, QUEUES, type Team } from '../support/bot.js'
import { PROJECT } from '../support/cli.js'
import { scratchFolder } from '../support/repo.js'
import { runAct } from './act.js'

// Runs the README's workflow on a real runner. `scripts/test-runner.sh` starts this where only loopback exists.

const WORKFLOW = /```yaml\n([^]*?)```/.exec(fs.readFileSync(`${PROJECT}README.md`, 'utf8'))![1]
const FILES = { '.github/workflows/decay-radar.yml': WORKFLOW }
const published = scratchFolder()

beforeAll(() => {
  for (const name of ['action.yml', 'dist']) fs.cpSync(PROJECT + name, path.join(published, name), { recursive: true })
})

async function act({ repo, github }: Team, event: string, payload: object = {}) {
  const { GITHUB_TOKEN, ...addresses } = github.env
  const env = { ...addresses, ...github.artifactEnv, GITHUB_GRAPHQL_URL: `${github.url}/graphql` }
  const actions = { 'YOUR-ORG/decay-radar@v1': published }
  const { status, jobs, log } = await runAct({
    root: repo.root,
    event,
    payload,
    env,
    secrets: { GITHUB_TOKEN },
    actions,
  })
  if (status !== 0) throw new Error(log)
  return { jobs }
}

it('runs on Node 24', () => {
  expect(execFileSync('node', ['--version'], { encoding: 'utf8' })).toMatch(/^v24\./)
})

it('opens the issue on schedule, opens a pull request for a tick, and clears the item after its merge', async () => {
  const team = await aTeam({ ...FILES, ...ONE_SIDED })
  expect(await act(team, 'schedule')).toEqual({ jobs: ['scan success'] })
  expect(team.open).toContain('ADR-0003')
  expect(Object.keys(team.github.artifacts)).toEqual([expect.stringMatching(/^RADAR-REPORT-/)])

  const changes = { body: { from: team.body } }
  team.tick('Open a pull request')
  await act(team, 'issues', { action: 'edited', changes, issue: { number: 1, labels: [{ name: 'radar' }] } })
  const [fix] = team.github.pulls
  expect(team.line('Open a pull request')).toContain(`#${fix.number}`)

  team.repo.merge(fix.pull!.headBranch)
  Object.assign(fix, { state: 'closed' }).pull!.mergedAt = team.github.now
  await act(team, 'schedule')
  expect(team.open).not.toContain('ADR-0003')
  expect(team.issue.state).toBe('closed')
})

it('lists a decision whose date has passed, renews it by its box, and clears the item after the merge', async () => {
  const team = await aTeam({ ...FILES, [QUEUES]: overdue('Use queues', '2020-03-01') })
  await act(team, 'schedule')
  expect(team.queue).toEqual([expect.stringContaining('ADR-0001')])

  const changes = { body: { from: team.body } }
  team.tick('still holds')
  await act(team, 'issues', { action: 'edited', changes, issue: { number: 1, labels: [{ name: 'radar' }] } })
  const [fix] = team.github.pulls
  expect(fix.title).toBe('Renew ADR-0001')

  team.repo.merge(fix.pull!.headBranch)
  expect(team.repo.read(QUEUES)).toContain('(was due 2020-03-01)')
  Object.assign(fix, { state: 'closed' }).pull!.mergedAt = team.github.now
  await act(team, 'schedule')
  expect(team.queue).toEqual([])
  expect(team.issue.state).toBe('closed')
})

it('comments on a pull request', async () => {
  const team = await aTeam(FILES)
  const base = { sha: team.repo.head, ref: 'main' }
  team.repo.branch('topic').commit({ [QUEUES]: overdue('Use queues') })
  const { number } = team.github.addPull()
  const pull_request = { number, base, head: { sha: team.repo.head, ref: 'topic' } }
  expect(await act(team, 'pull_request', { number, pull_request })).toEqual({ jobs: ['check success'] })
  expect(team.github.commentsOn(number)).toMatchObject([{ body: expect.stringContaining('Adds ADR-0001') }])
})

it('checks a merge group, and scans nothing', async () => {
  const team = await aTeam(FILES)
  const base_sha = team.repo.head
  team.repo.branch('queued').commit({ [QUEUES]: overdue('Use queues') })
  const merge_group = {
    base_sha,
    head_sha: team.repo.head,
    head_ref: `refs/heads/gh-readonly-queue/main/pr-1-${base_sha}`,
  }
  expect(await act(team, 'merge_group', { merge_group })).toEqual({ jobs: ['check success'] })
  expect(team.github.writes).toEqual([])
})

it("lets in only the live issue's commands", async () => {
  const team = await aTeam({ ...FILES, ...ONE_SIDED })
  await team.run()
  const comment = (body: string, label: string) =>
    act(team, 'issue_comment', { comment: { body }, issue: { number: 1, labels: [{ name: label }] } })
  expect((await comment('/radar help', 'bug')).jobs).not.toContain('scan success')
  expect((await comment('Thanks', 'radar')).jobs).not.toContain('scan success')
  team.say('/radar help')
  await comment('/radar help', 'radar')
  expect(team.comments.at(-1)).toContain('/radar snooze')
})
