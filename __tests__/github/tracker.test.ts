import { createTracker } from '../../src/github/tracker.js'
import { aGitHub } from '../support/github/index.js'

const JUNE = new Date('2026-06-01T00:00:00Z')

async function aTracker() {
  const github = await aGitHub()
  return { github, tracker: createTracker(github.connection) }
}

it('reads issues with their closings and reopenings, once', async () => {
  const { github, tracker } = await aTracker()
  const closings = [
    { at: '2026-02-01T00:00:00Z', pullRequest: 9 },
    { at: '2026-03-01T00:00:00Z', commit: 'abc' },
  ]
  github.addIssue({
    state: 'closed',
    labels: ['bug'],
    closings,
    reopenedAt: ['2026-02-05T00:00:00Z'],
    author: 'tool[bot]',
  })
  await tracker.issues()
  expect(await tracker.issues()).toMatchObject({
    value: {
      items: [
        { state: 'closed', labels: ['bug'], closings, reopenedAt: ['2026-02-05T00:00:00Z'], author: { isBot: true } },
      ],
    },
  })
  expect(github.requests).toHaveLength(1)
})

it('says what a cap cut off', async () => {
  const { github, tracker } = await aTracker()
  for (let count = 0; count < 301; count++) github.addPull()
  for (let count = 0; count < 1001; count++) github.addRun({ createdAt: '2026-06-02T00:00:00Z' })
  expect(await tracker.openPullRequests()).toMatchObject({ value: { cutOff: expect.stringContaining('300 of 301') } })
  expect(await tracker.workflowRuns(JUNE)).toMatchObject({ value: { cutOff: expect.stringContaining('1000 of 1001') } })
})

it.each(['5xx', 'partial', 'empty', 'cut', 'hollow'] as const)(
  'asks for less at a time after the fault %s',
  async (fault) => {
    const { github, tracker } = await aTracker()
    const numbers = Array.from({ length: 60 }, () => github.addIssue().number)
    github.failWhen(/first: 100, after|n1: .*n50: /, fault)
    const [issues, comments] = [await tracker.issues(), await tracker.issueComments(numbers)]
    expect(issues.available && issues.value.items).toHaveLength(60)
    expect(comments.available && comments.value.size).toBe(60)
  },
)

it.each(['cut', 'empty', 'hollow'] as const)('takes no %s reply for an answer', async (fault) => {
  const { github, tracker } = await aTracker()
  github.addIssue()
  github.addRun()
  github.failWhen(/./, fault)
  const readings = await Promise.all([
    tracker.issues(),
    tracker.workflowRuns(JUNE),
    tracker.failedJobs(1),
    tracker.defaultBranch(),
    tracker.issueState({ owner: 'acme', name: 'shop', number: 1 }),
  ])
  for (const reading of readings) expect(reading).toMatchObject({ reason: expect.stringContaining('cut short') })
})

it('tells a deleted issue from issues that are off, and another repository from this one', async () => {
  const { github, tracker } = await aTracker()
  github.addIssue({ isDeleted: true })
  const stateOf = (name: string, number: number) => tracker.issueState({ owner: 'acme', name, number })
  expect(await stateOf('shop', 1)).toEqual({ available: false, reason: 'the issue was deleted' })
  expect(await stateOf('shop', 2)).toMatchObject({ cure: expect.stringContaining('`issues: read`') })
  expect(await stateOf('vault', 1)).toMatchObject({
    cure: expect.stringContaining('give a token that can read that one'),
  })
})

it.each([
  ['5xx', 'did not answer'],
  ['lost-reply', 'did not answer'],
  ['rate-limit', 'rate limit'],
  ['partial', 'Resource limits'],
] as const)('is unavailable, and not empty, after the fault %s', async (fault, reason) => {
  const { github, tracker } = await aTracker()
  github.addIssue()
  github.failWhen(/graphql/, fault)
  expect(await tracker.issues()).toMatchObject({ available: false, reason: expect.stringContaining(reason) })
})

it('names the permission that is missing', async () => {
  const { github, tracker } = await aTracker()
  github.denied = ['actions: read', 'pull-requests: read']
  expect(await tracker.workflowRuns(JUNE)).toMatchObject({ cure: 'Grant `actions: read`.' })
  expect(await tracker.openPullRequests()).toMatchObject({ cure: 'Grant `pull-requests: read`.' })
})

it('leaves out numbers that are no pull request, and merges from before the date', async () => {
  const { github, tracker } = await aTracker()
  github.addIssue()
  github.addPull({ mergedAt: '2026-06-03T00:00:00Z', files: ['a.ts'] })
  github.addPull({ mergedAt: '2026-05-03T00:00:00Z' })
  const merged = [{ number: 2, state: 'merged', files: ['a.ts'] }]
  expect(await tracker.pullRequests([1, 2, 99])).toMatchObject({ value: merged })
  expect(await tracker.mergedPullRequests(JUNE)).toMatchObject({ value: { items: merged } })
})

it('reads comments, milestones, logs and an issue of another repository', async () => {
  const { github, tracker } = await aTracker()
  github.addComment(github.addIssue().number, 'Seen again')
  github.milestones.push({ title: 'v2' })
  github.addRun({ failedJobs: [{ name: 'lint', log: 'a.ts:1:1: E1' }, { name: 'test' }] })
  github.elsewhere['other/lib#4'] = { state: 'closed', notPlanned: true }
  const comments = await tracker.issueComments([1])
  expect(comments.available && comments.value.get(1)).toMatchObject({ items: [{ body: 'Seen again' }] })
  expect(await tracker.openMilestones()).toMatchObject({ value: { items: [{ title: 'v2', description: '' }] } })
  expect(await tracker.failedJobs(1)).toMatchObject({
    value: [{ log: { value: 'a.ts:1:1: E1' } }, { log: { available: false } }],
  })
  expect(await tracker.issueState({ owner: 'other', name: 'lib', number: 4 })).toMatchObject({
    value: { notPlanned: true },
  })
  expect(await tracker.defaultBranch()).toMatchObject({ value: 'main' })
})
