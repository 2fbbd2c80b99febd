import { aRunningTeam, overdue, QUEUES } from '../support/bot.js'

describe('a tick', () => {
  it('keeps a finding quiet, and unticking undoes it', async () => {
    const team = await aRunningTeam()
    await team.tick('Use queues').run()
    await team.on('2026-09-01').run()
    expect(team.open).not.toContain('Use queues')
    await team.untick('Use queues').run()
    expect(team.open).toContain('Use queues')
    expect(team.comments).toEqual([])
  })

  it('holds until the evidence changes, and then says what did', async () => {
    const team = await aRunningTeam()
    await team.tick('Use queues').run()
    team.repo.commit({ [QUEUES]: overdue('Use queues', '2026-05-01') })
    await team.run()
    expect(team.line('Use queues')).toMatch(
      /^- \[ \] .*2026-05-01.*evidence has changed since it was reviewed on 2026-06-15.*2026-03-01/,
    )
    expect(team.comments).toEqual([expect.stringContaining('1 back')])
  })

  it('answers the evidence that the person saw, and no later one', async () => {
    const team = await aRunningTeam()
    team.tick('Use queues').repo.commit({ [QUEUES]: overdue('Use queues', '2026-05-01') })
    await team.run()
    expect(team.open).toContain('Use queues')
  })

  it('is merged when it lands while the bot runs', async () => {
    const team = await aRunningTeam()
    let reads = 0
    team.github.intercept = (request) =>
      void (request.endsWith('/issues/1') && ++reads === 2 && team.tick('Use queues'))
    await team.on('2026-06-16').run()
    expect(reads).toBeGreaterThan(2)
    expect(team.line('Use queues')).toMatch(/\[x\].*reviewed/)
  })
})

describe('a command', () => {
  it('snoozes until a day, and then the finding is back', async () => {
    const team = await aRunningTeam()
    await team.say(`/radar snooze ${team.idOf('Use queues')} 30d`).run()
    expect(team.comments.at(-1)).toContain('until 2026-07-15')
    await team.on('2026-07-14').run()
    expect(team.open).not.toContain('Use queues')
    await team.on('2026-07-15').run()
    expect(team.line('Use queues')).toContain('snooze ended')
  })

  it('is caught up on after dropped runs, in order, each with one reply', async () => {
    const team = await aRunningTeam()
    const [queues, caches] = [team.idOf('Use queues'), team.idOf('Use caches')]
    team
      .say(`/radar dismiss ${queues} we moved on, see #5 @all`)
      .say(`/radar dismiss \`${caches}\` no`)
      .say(`Sorry.\n/RADAR restore ${caches}`)
    await team.run()
    await team.on('2026-06-16').run()
    expect(team.comments.slice(3)).toEqual(
      ['Dismissed', 'Dismissed', 'Restored'].map((word) => expect.stringContaining(word)),
    )
    expect(team.line('Use queues')).toContain('we moved on, see `#5` @\u200ball')
    expect(team.open).toContain('Use caches')
  })

  it.each([
    ['/radar help', '/radar snooze <what> <30d|date>'],
    ['/radar', '/radar apply <what>'],
    ['/radar run', 'Scanned. 2 things to do.'],
    ['/radar arc', /earlier|run/i],
    ['/radar snoze abc 3d', 'Did you mean `/radar snooze'],
    ['/radar snooze ID soon', 'Say for how long'],
    ['/radar snooze ID 2026-01-01', 'Say for how long'],
    ['/radar dismiss ID', 'Give a reason'],
    ['/radar restore IDx', 'Did you mean `ID`?'],
    ['/radar restore ID', 'open already'],
    ['/radar decline', 'none to decline'],
    ['/radar retire 1 --resaon x', 'Did you mean --reason'],
    ['/radar archive nothing', 'Not done'],
  ])('%s gets its reply and changes no finding', async (command, reply) => {
    const team = await aRunningTeam()
    const [id, open] = [team.idOf('Use queues'), team.open]
    await team.say(command.replace('ID', id)).run()
    expect(team.comments).toHaveLength(2)
    expect(team.comments[1]).toMatch(typeof reply === 'string' ? reply.replace('ID', id) : reply)
    expect(team.open).toBe(open)
  })

  it('has nothing to apply to a finding that proposes nothing', async () => {
    const team = await aRunningTeam({ 'docs/adr/0001-queues.md': '# Use queues\n\n- Review by: 04/03/2026\n' })
    await team.say(`/radar apply ${team.idOf('Use queues')}`).run()
    expect([team.comments[1], team.github.pulls]).toEqual([expect.stringContaining('no proposal'), []])
  })

  it('is obeyed only from people with write permission', async () => {
    const team = await aRunningTeam()
    await team.say(`/radar dismiss ${team.idOf('Use queues')} boring`, 'stranger').run()
    expect(team.open).toContain('Use queues')
    expect(team.comments.at(-1)).toContain('write permission')
  })

  it.each([
    '> COMMAND',
    '```\nCOMMAND\n```',
    '    COMMAND',
    '<!--\nCOMMAND\n-->',
    'Try `COMMAND`',
    '<!-- decay-radar:reply 1 -->\n\nCOMMAND',
  ])('is not one in %j', async (comment) => {
    const team = await aRunningTeam()
    await team.say(comment.replace('COMMAND', `/radar dismiss ${team.idOf('Use queues')} x`)).run()
    expect(team.comments).toHaveLength(1)
    expect(team.open).toContain('Use queues')
  })

  it("gets its reply although a stranger forged one, and though the token is a person's", async () => {
    const team = await aRunningTeam()
    team.github.actor = 'lead'
    team.say('/radar help').say(`<!-- decay-radar:reply ${team.github.comments[0].id} -->`, 'stranger')
    await team.run()
    await team.run()
    expect(team.comments).toHaveLength(3)
  })

  it('takes effect once when the body could not be written after the reply', async () => {
    const team = await aRunningTeam()
    team.say(`/radar dismiss ${team.idOf('Use queues')} no`).github.failWhen(/PATCH/, 'rate-limit', 1)
    expect((await team.run()).warnings).toEqual([expect.stringContaining('rate limit')])
    await team.run()
    expect(team.open).not.toContain('Use queues')
    expect(team.comments).toHaveLength(2)
  })
})
