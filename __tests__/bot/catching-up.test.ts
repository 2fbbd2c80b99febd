import { contentDigest } from '../../src/lib/digest.js'
import { aRunningTeam, aTeam, CACHES, overdue, QUEUES, type Team } from '../support/bot.js'
import { HttpError } from '../support/github/state.js'

const NO_GRAPHQL = new HttpError(404, 'Not Found')

/** The reply goes out, and the body is not written. */
async function runWithoutWriting(team: Team) {
  team.github.failWhen(/PATCH/, 'rate-limit', 1)
  expect((await team.run()).warnings).toHaveLength(1)
}

describe('a command that is served late', () => {
  it('counts its snooze from the day it was written', async () => {
    const team = await aRunningTeam()
    team.on('2026-06-16').say(`/radar snooze ${team.idOf('Use queues')} 30d`)
    await team.on('2026-06-22').run()
    expect(team.line('Use queues')).toContain('Snoozed until 2026-07-16')
  })

  it.each([
    ['edited', (team: Team) => (team.github.comments[0].body = `/radar dismiss ${team.idOf('Use caches')} no`)],
    ['deleted', (team: Team) => team.github.comments.shift()],
  ])('does what its reply said, though it was %s since', async (_, alter) => {
    const team = await aRunningTeam()
    await runWithoutWriting(team.say(`/radar snooze ${team.idOf('Use queues')} 30d`))
    alter(team)
    await team.on('2026-06-22').run()
    expect(team.line('Use queues')).toContain('Snoozed until 2026-07-15')
    expect(team.open).toContain('Use caches')
  })

  it('dismisses no evidence that came after its reply', async () => {
    const team = await aRunningTeam()
    await runWithoutWriting(team.say(`/radar dismiss ${team.idOf('Use queues')} no`))
    team.repo.commit({ [QUEUES]: overdue('Use queues', '2026-05-01') })
    await team.run()
    expect(team.line('Use queues')).toMatch(/^- \[ \].*evidence has changed/)
  })

  it('stays refused when its author is given write permission later', async () => {
    const team = await aRunningTeam()
    await runWithoutWriting(team.say(`/radar dismiss ${team.idOf('Use queues')} no`, 'newcomer'))
    team.github.writers.push('newcomer')
    await team.run()
    expect(team.open).toContain('Use queues')
  })
})

describe('a closed issue', () => {
  it('reopens when a snooze ends', async () => {
    const team = await aRunningTeam()
    await team
      .tick('Use caches')
      .say(`/radar snooze ${team.idOf('Use queues')} 1w`)
      .run()
    expect(team.issue.state).toBe('closed')
    await team.on('2026-06-22').run()
    expect(team.issue.state).toBe('open')
  })

  it('takes ticks and commands, and stays closed', async () => {
    const team = await aRunningTeam()
    team.issue.state = 'closed'
    await team.tick('Use caches').say('/radar help').run()
    expect([team.issue.state, team.comments.length]).toEqual(['closed', 2])
    expect(team.line('Use caches')).toContain('reviewed')
  })

  it('is the one that was used last, of several', async () => {
    const team = await aRunningTeam()
    const { body } = team
    await team.tick('Use caches').tick('Use queues').on('2026-06-16').run()
    const older = { body, labels: ['radar'], author: 'lead', state: 'closed' as const }
    team.github.addIssue({ ...older, updatedAt: '2026-06-20T00:00:00Z' })
    team.repo.commit({ 'docs/adr/0003-logs.md': overdue('Keep logs') })
    await team.on('2026-06-22').run()
    expect(team.github.issues.map(({ state }) => state)).toEqual(['open', 'closed'])
  })
})

it("leaves a writer's labelled issue alone when there is nothing to add", async () => {
  const team = await aTeam({ [QUEUES]: overdue('Use queues', '2027-01-01') })
  team.github.addIssue({ labels: ['radar'], author: 'lead', body: '- [ ] Ask the vendor' })
  await team.run()
  expect(team.github.writes).toEqual([])
})

it('clears a finding whose check went with the last file of its kind', async () => {
  const decision = '<!-- DECISION-DB-001 -->\n## Decision: Pool\n\n**Status**: Active\n**Severity**: Whenever\n'
  const team = await aRunningTeam({ '.decispher/decisions.md': decision })
  expect(team.issue.state).toBe('open')
  team.repo.commit({ '.decispher': null })
  await team.run({ only: ['changes'] })
  expect(team.issue.state).toBe('open')
  await team.run()
  expect(team.issue.state).toBe('closed')
})

it('recovers old ticks and commands when the comment with its memory is deleted', async () => {
  const noise = (seed: number) => contentDigest(String(seed)).slice(0, 60)
  const records = Array.from({ length: 400 }, (_, n) => [`docs/adr/${1000 + n}-${noise(n)}.md`, overdue(noise(-n))])
  const team = await aRunningTeam({ ...Object.fromEntries(records), 'docs/adr/0002-caches.md': overdue('Use caches') })
  const { findings } = (await team.tick('Use caches').run()).report
  const commands = findings
    .filter(({ path }) => path !== CACHES)
    .map(({ id }, n) => `/radar dismiss ${id} ${noise(n + 999)}`)
  for (let start = 0; start < 380; start += 20) team.on('2026-06-16').say(commands.slice(start, start + 20).join('\n'))
  await team.run()
  const spills = team.github.comments.filter(({ body }) => body.startsWith('<!-- decay-radar:spill'))
  expect([spills.length > 0, team.body.includes('Use caches')]).toEqual([true, false])
  team.github.comments = team.github.comments.filter((comment) => !spills.includes(comment))
  await team.run()
  expect(team.body).toContain('Answered (381)')
  expect(team.comments.filter((body) => body.includes('decay-radar:delta'))).toEqual([])
})

describe('a server that differs', () => {
  it('may give no Link header', async () => {
    const team = await aRunningTeam()
    team.github.sendsLinks = false
    for (let count = 0; count < 100; count++) team.say('Me too')
    await team.say('/radar help').run()
    expect(team.comments).toHaveLength(102)
  })

  it.each([NO_GRAPHQL, '5xx' as const])('may answer GraphQL with %s, and the event has the old body', async (fault) => {
    const team = await aRunningTeam()
    const from = team.tick('Use queues').body
    team.edit(() => null).github.failWhen(/graphql/, fault)
    await team.run({ edited: { number: 1, from } })
    expect(team.line('Use queues')).toContain('[x]')
  })

  it('may have no edit history, and the replies still hold what commands did', async () => {
    const team = await aRunningTeam()
    await team.say(`/radar snooze ${team.idOf('Use queues')} 30d`).run()
    team.edit(() => null).github.failWhen(/graphql/, new HttpError(501, 'Not Implemented'))
    await team.on('2026-07-01').run()
    expect(team.line('Use queues')).toContain('Snoozed until 2026-07-15')
    expect(team.comments).toHaveLength(2)
  })

  it.each([
    [403, 'You have exceeded a secondary rate limit.'],
    [403, 'Slow down.'],
    [429, 'Too Many Requests'],
  ])('is waited for after %i %j, and a tick made meanwhile is kept', async (status, message) => {
    const team = await aRunningTeam()
    const times: number[] = []
    team.github.intercept = (request) => {
      if (!request.startsWith('PATCH') || times.push(Date.now()) > 1) return undefined
      team.tick('Use queues')
      return new HttpError(status, message, { 'retry-after': '1' })
    }
    expect((await team.on('2026-06-16').run()).warnings).toEqual([])
    expect(times[1] - times[0]).toBeGreaterThan(900)
    expect(team.line('Use queues')).toMatch(/\[x\].*reviewed/)
  })

  it('may answer 200 and keep the old body', async () => {
    const team = await aRunningTeam()
    team.repo.commit({ 'docs/adr/0003-logs.md': overdue('Keep logs') })
    team.github.editBody = () => undefined
    expect((await team.run()).warnings).toEqual([expect.stringContaining('kept the old')])
    await team.on('2026-06-16').run()
    expect(team.comments).toEqual([expect.stringContaining('1 new')])
  })
})

it('drops a finding whose file is set aside, without calling it fixed', async () => {
  const path = 'docs/adr/0001-queues-addendum.md'
  const team = await aRunningTeam({ [path]: overdue('Addendum to queues'), [CACHES]: overdue('Use caches') })
  expect(team.queue).toHaveLength(2)
  team.repo.commit({ [QUEUES]: '# Use queues\n\n- Status: rejected\n' })
  expect((await team.run()).report.skipped).toMatchObject([{ path, isSetAside: true }])
  expect([team.queue, team.comments]).toEqual([[expect.stringContaining('Use caches')], []])
})
