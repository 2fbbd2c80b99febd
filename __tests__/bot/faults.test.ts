import { FEATURE_NAMES } from '../../src/features/index.js'
import { contentDigest } from '../../src/lib/digest.js'
import { aRunningTeam, aTeam, CACHES, ONE_SIDED, overdue, QUEUES, Team, TWO_OVERDUE } from '../support/bot.js'
import { aGitHub } from '../support/github/index.js'
import { aProject, fixThrice } from '../support/radar.js'

const LOGS = { 'docs/adr/0005-logs.md': overdue('Keep logs') }
const RENEWED = { [QUEUES]: overdue('Use queues', '2027-01-01'), [CACHES]: overdue('Use caches', '2027-01-01') }

describe.each(['cut', 'empty', 'hollow'] as const)('a reply that is %s', (fault) => {
  it.each([/GET \S+issues /, /GET \S+issues\/1 /, /GET \S+comments/, /permission/])(
    'to %s changes nothing',
    async (request) => {
      const team = await aRunningTeam()
      team.say(`/radar dismiss ${team.idOf('Use queues')} no`).github.failWhen(request, fault)
      const writes = team.github.writes.length
      expect((await team.run()).warnings).toEqual([expect.stringContaining('cut short or empty')])
      expect(team.github.writes).toHaveLength(writes)
    },
  )
})

describe('a locked issue', () => {
  it('still gets its body, and its commands take effect', async () => {
    const team = await aRunningTeam()
    team.issue.isLocked = true
    team.repo.commit(LOGS)
    expect((await team.run()).warnings).toEqual([expect.stringContaining('locked')])
    team.say('/radar dismiss ADR-0001 no').repo.commit({ [CACHES]: RENEWED[CACHES] })
    await team.run()
    expect(team.queue).toEqual([expect.stringContaining('Keep logs')])
    team.issue.isLocked = false
    expect((await team.run()).warnings).toEqual([])
    expect(team.comments).toHaveLength(1)
  })

  it('keeps in its body the memory that would go into a comment', async () => {
    const team = await aRunningTeam()
    const noise = (seed: number) => contentDigest(String(seed)).slice(0, 60)
    team.repo.commit(
      Object.fromEntries(
        Array.from({ length: 450 }, (_, n) => [`docs/adr/${1000 + n}-${noise(n)}.md`, overdue('Plan')]),
      ),
    )
    team.issue.isLocked = true
    await team.tick('Use queues').run()
    expect(/decay-radar:memory.*/.exec(team.body)![0].length).toBeGreaterThan(25_000)
    expect(team.line('Use queues')).toMatch(/\[x\].*reviewed/)
  })
})

describe('a list that lags behind a create', () => {
  it('leads to no second issue', async () => {
    const team = await aTeam()
    team.github.unlisted = new Set()
    team.github.failWhen(/POST \S+issues /, 'lost-reply', 1)
    expect((await team.run()).warnings).toEqual([expect.stringContaining('did not say whether')])
    expect(team.github.issues).toHaveLength(1)
  })

  it.each(['lost-reply', '5xx'] as const)('leads to one of each comment after the fault %s', async (fault) => {
    const team = await aRunningTeam()
    team.say('/radar snooze ADR-0001 30d').repo.commit(LOGS)
    team.github.unlisted = new Set()
    team.github.failWhen(/POST \S+comments/, fault, 2)
    await team.run()
    expect(team.line('Use queues')).toContain('Snoozed')
    team.github.unlisted = undefined
    await team.run()
    await team.run()
    expect(team.comments.slice(1)).toEqual([expect.stringContaining('Snoozed'), expect.stringContaining('1 new')])
  })
})

it('leaves a deleted comment deleted', async () => {
  const team = await aRunningTeam()
  team.say('/radar help').repo.commit(LOGS)
  await team.run()
  expect(team.github.comments.splice(1)).toHaveLength(2)
  await team.run()
  await team.on('2026-06-22').run()
  expect(team.comments).toHaveLength(1)
})

describe('an issue that a person opened', () => {
  it('is never closed, and keeps its text', async () => {
    const team = await aTeam()
    team.github.addIssue({ labels: ['radar'], author: 'lead', body: '- [ ] Ask the vendor' })
    await team.run()
    team.repo.commit(RENEWED)
    await team.run()
    expect(team.issue).toMatchObject({ state: 'open', body: expect.stringMatching(/Nothing to do[^]*Ask the vendor$/) })
  })

  it("is not one that we opened with a person's token", async () => {
    const team = await aTeam()
    team.github.actor = 'lead'
    await team.run()
    team.issue.title = 'Chores'
    team.repo.commit(RENEWED)
    await team.run()
    expect(team.issue.state).toBe('closed')
  })
})

describe('a run of an older commit', () => {
  it.each([[[]], [['--depth=1']]])('writes nothing from a clone with %j', async (flags) => {
    const team = await aRunningTeam()
    const sources = await team.github.sources(team.repo.clone(...flags))
    team.repo.commit(LOGS)
    await team.run()
    const writes = team.github.writes.length
    const { notes } = await team.tick('Use queues').run({ sources, storage: 'commit' })
    expect([team.github.writes.length, JSON.stringify(notes)]).toEqual([
      writes,
      expect.stringContaining('older commit'),
    ])
  })

  it('serves a tick when a push has only just overtaken it, unless it is a rerun', async () => {
    const team = await aRunningTeam()
    const sources = await team.github.sources(team.repo.commit({ 'a.txt': 'a' }).clone())
    team.tick('Use queues').repo.commit(LOGS)
    await team.serve({ sources, isRerun: true })
    expect(team.open).toContain('Use queues')
    await team.serve({ sources })
    expect(team.open).not.toContain('Use queues')
  })

  it('writes when the branch itself was set back', async () => {
    const team = await aRunningTeam()
    team.repo.commit(LOGS)
    await team.run()
    team.repo.git('reset', '--hard', 'HEAD^')
    await team.run()
    expect(team.queue).toHaveLength(2)
  })
})

describe('in a busy repository', () => {
  const ALL = { only: FEATURE_NAMES, storage: 'commit' } as const
  const waitsFor = (number: number) =>
    `# Patch ${number}\n\n- Status: accepted\n\n## Revisit triggers\n\n- [ ] **Type**: issue — acme/shop#${number} is closed\n`

  async function aBusyTeam() {
    const waiting = Array.from({ length: 20 }, (_, n) => [`docs/adr/01${10 + n}-patch.md`, waitsFor(n + 1)])
    const repo = fixThrice(
      aProject('src/cache.ts').commit({ ...TWO_OVERDUE, ...ONE_SIDED, ...Object.fromEntries(waiting) }),
      'src/cache.ts',
      901,
    )
    const team = new Team(repo, await aGitHub(repo))
    const day = '2026-06-10T00:00:00Z'
    for (let count = 0; count < 300; count++)
      team.github.addIssue({ title: `Report ${count}`, closedAt: count === 0 ? day : null })
    for (let count = 0; count < 150; count++) team.github.addPull({ files: ['a.ts'], mergedAt: day })
    for (let count = 0; count < 600; count++) team.github.addRun({ createdAt: day })
    await team.run(ALL)
    return team
  }

  it('a tick or a command makes at most 15 requests, and clears nothing that it did not read', async () => {
    const team = await aBusyTeam()
    const unread = [team.line('Patch 1'), team.line('RADAR-cache')]
    const writes = team.github.writes.length
    await team.on('2026-06-15').serve(ALL)
    expect(team.github.writes).toHaveLength(writes)
    team.on('2026-06-16')
    for (const act of [
      () => team.tick('Use queues'),
      () => team.say('/radar snooze ADR-0002 30d'),
      () => team.tick('Open a pull request that marks'),
      () => team.say('/radar retire 1 --reason gone'),
    ]) {
      team.github.requests = []
      expect((await act().serve(ALL)).warnings).toEqual([])
      expect(team.github.requests.length).toBeLessThanOrEqual(15)
    }
    expect(team.fold('Answered')).toMatch(/^Answered \(2\)/)
    expect(team.github.pulls.filter(({ state }) => state === 'open')).toHaveLength(2)
    expect([team.line('Patch 1'), team.line('RADAR-cache')]).toEqual(unread)
    expect(team.comments.join() + team.body).not.toMatch(/cleared|Not checked/)

    team.github.find(2).state = 'closed'
    await team.say('/radar run').serve(ALL)
    expect(team.open).toContain('Patch 2')

    team.github.requests = []
    await team.tick('ADR-0111 still holds').serve(ALL)
    expect(team.line('ADR-0111 still holds')).toMatch(/\[x\].*See #/)
    expect(team.github.requests.length).toBeLessThanOrEqual(15)

    expect(team.body).not.toContain('The radar last ran')
    await team.on('2026-06-23').serve(ALL)
    expect(team.body).toContain('The radar last ran on 2026-06-16')
  })
})
