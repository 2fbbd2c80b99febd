import { unavailable } from '../../src/lib/reading.js'
import { aRunningTeam, aTeam, CACHES, overdue, QUEUES, TWO_OVERDUE } from '../support/bot.js'

const RENEWED = { [QUEUES]: overdue('Use queues', '2027-01-01'), [CACHES]: overdue('Use caches', '2027-01-01') }

describe('a scan', () => {
  it('opens one labelled issue, with a hidden id, an age and a link for each finding', async () => {
    const team = await aTeam()
    const { report, issueNumber } = await team.run({ storage: 'artifact' })
    expect(team.github.issues).toMatchObject([
      { number: issueNumber, labels: ['radar'], title: expect.stringMatching(/^radar: shop/) },
    ])
    expect(team.github.labels).toEqual(['radar'])
    expect(team.line('Use queues')).toMatch(
      /^- \[ \] .*blob\/HEAD\/docs\/adr\/0001-queues.md.* first-seen: 2026-06-15 · runs: 1<\/sub> <!--/,
    )
    expect(team.idOf('Use queues')).toBe(report.findings[0].id)
    expect(team.body).toContain('[RADAR-REPORT-2026-06-15](')
    expect(team.comments).toEqual([])
  })

  it('writes nothing when all is well', async () => {
    const team = await aTeam(RENEWED)
    expect((await team.run({ storage: 'commit' })).run).toBeUndefined()
    expect(team.github.writes).toEqual([])
  })

  it('writes nothing on a rerun that day, even after lines have shifted', async () => {
    const team = await aRunningTeam()
    const writes = team.github.writes.length
    team.repo.commit({ [QUEUES]: overdue('Use queues').replace('status', 'tags: x\nstatus') })
    await team.run()
    expect(team.github.writes).toHaveLength(writes)
  })

  it('counts a run once a day, without a comment', async () => {
    const team = await aRunningTeam()
    await team.on('2026-06-16').run()
    await team.run()
    expect(team.line('Use queues')).toContain('first-seen: 2026-06-15 · runs: 2')
    expect(team.comments).toEqual([])
  })

  it('gives the delta in one comment', async () => {
    const team = await aRunningTeam()
    team.repo.commit({ [QUEUES]: RENEWED[QUEUES], 'docs/adr/0003-logs.md': overdue('Keep logs') })
    await team.run()
    await team.run()
    expect(team.comments).toEqual([
      expect.stringMatching(/1 new and 1 cleared[^]*\*\*New\*\*[^]*Keep logs[^]*\*\*Cleared\*\*[^]*Use queues/),
    ])
  })

  it('shows ten of a section, and moves the next up with its age', async () => {
    const team = await aRunningTeam(
      Object.fromEntries(
        [...'abcdefghijkl'].map((name, index) => [`docs/adr/00${index + 10}-x.md`, overdue(`Plan ${name}`)]),
      ),
    )
    expect(team.queue).toHaveLength(10)
    expect(team.open).toContain('2 more in the report')
    await team.tick('Plan a').on('2026-06-20').run()
    expect(team.line('Plan k')).toContain('first-seen: 2026-06-15 · runs: 2')
    expect(team.comments).toEqual([])
  })

  it('carries forward what was not checked, or not read', async () => {
    const team = await aRunningTeam()
    const [queues, caches] = [team.line('Use queues'), team.line('Use caches')]
    await team.on('2026-06-16').run({ only: ['changes'] })
    expect(team.line('Use queues')).toBe(queues)
    team.repo.commit({ [CACHES]: Buffer.from([0, 1, 2]) })
    await team.run()
    expect(team.line('Use caches')).toBe(caches)
    expect(team.fold('Not checked (1)')).toContain(`blob/HEAD/${CACHES}`)
    expect(team.line('Use queues')).toContain('runs: 2')
    expect(team.comments).toEqual([])
  })

  it.each([
    ['another branch', { defaultBranch: unavailable('this run is on topic') }],
    ['a dry run', { isDryRun: true }],
  ])('writes nothing from %s', async (_, job) => {
    const team = await aTeam()
    await team.run({ storage: 'commit', ...job })
    expect(team.github.writes).toEqual([])
  })
})

describe('closing', () => {
  it('closes the issue when nothing is open, leaves it alone, and reopens it with its memory', async () => {
    const team = await aRunningTeam()
    await team.tick('Use caches').run()
    team.repo.commit({ [QUEUES]: RENEWED[QUEUES] })
    await team.run()
    expect(team.issue.state).toBe('closed')
    const writes = team.github.writes.length
    await team.on('2026-06-22').run()
    expect(team.github.writes).toHaveLength(writes)
    team.repo.commit(TWO_OVERDUE)
    await team.run()
    expect(team.github.issues).toMatchObject([{ state: 'open' }])
    expect(team.line('Use caches')).toContain('[x]')
  })

  it("lets a person's close stick until there is a new finding", async () => {
    const team = await aRunningTeam()
    team.issue.state = 'closed'
    await team.on('2026-06-22').run()
    team.repo.commit({ [QUEUES]: RENEWED[QUEUES] })
    await team.run()
    expect(team.issue.state).toBe('closed')
    expect(team.comments).toEqual([])
    team.repo.commit({ 'docs/adr/0003-logs.md': overdue('Keep logs') })
    await team.run()
    expect(team.github.issues).toMatchObject([{ state: 'open' }])
    expect(team.line('Use caches')).toContain('first-seen: 2026-06-15')
  })

  it('does not close again what a person reopened', async () => {
    const team = await aRunningTeam()
    await team.tick('Use queues').tick('Use caches').run()
    team.issue.state = 'open'
    await team.run()
    expect(team.issue.state).toBe('open')
  })
})

describe('which issue is ours', () => {
  it('survives a change of token, title and label', async () => {
    const team = await aRunningTeam()
    Object.assign(team.issue, { title: 'Chores', labels: ['chore'] })
    team.github.actor = 'lead'
    await team.on('2026-06-16').run()
    expect(team.github.issues).toMatchObject([{ title: 'Chores', labels: ['chore', 'radar'] }])
  })

  it("never trusts a stranger's copy", async () => {
    const first = await aRunningTeam()
    await first.tick('Use queues').run()
    const team = await aTeam()
    const forged = team.github.addIssue({ body: first.body, labels: ['radar'], author: 'stranger' })
    const { issueNumber } = await team.run()
    expect(forged.body).toBe(first.body)
    expect(team.github.find(issueNumber!).body).not.toContain('[x]')
  })

  it('writes to neither of two, and says so', async () => {
    const team = await aRunningTeam()
    team.github.addIssue({ labels: ['radar'], author: 'lead' })
    const writes = team.github.writes.length
    expect((await team.on('2026-06-16').run()).warnings).toEqual([expect.stringContaining('#1 and #2')])
    expect(team.github.writes).toHaveLength(writes)
  })

  it.each([/GET \S+issues /, /permission/])('creates nothing when the look-up %s fails', async (request) => {
    const team = await aTeam()
    team.github.addIssue({ labels: ['radar'], author: 'lead' })
    team.github.failWhen(request, '5xx')
    expect((await team.run()).warnings).toEqual([expect.stringContaining('neither read nor written')])
    expect(team.github.writes).toEqual([])
  })

  it("adopts a writer's issue with its text, its targets' ages and its strikes", async () => {
    const team = await aTeam()
    const text = [
      'Ask the platform team first.',
      '## RADAR-class-stale-cache — 4 issues over 9 days · first-seen: 2026-05-01 · runs: 2',
      '- [x] ~~Expire on deploy~~ — **done**, #71\n- [ ] Key by tenant',
    ].join('\n\n')
    team.github.addIssue({ labels: ['radar'], author: 'lead', body: text })
    const { report } = await team.run({ only: ['decisions', 'radar'] })
    await team.on('2026-06-16').run({ only: ['decisions', 'radar'] })
    expect(team.github.issues).toHaveLength(1)
    expect(team.body.endsWith(text)).toBe(true)
    expect(report.radar!.memory.targets).toMatchObject([{ id: 'RADAR-class-stale-cache', firstSeen: '2026-05-01' }])
  })

  it('leaves alone an issue that a later release wrote', async () => {
    const team = await aRunningTeam()
    const { body } = team.edit((text) => text.replace('memory v1', 'memory v2'))
    expect((await team.on('2026-06-16').run()).warnings).toEqual([expect.stringContaining('later release')])
    expect(team.body).toBe(body)
  })
})

describe("people's text", () => {
  it('stays where they put it', async () => {
    const team = await aRunningTeam()
    const line = team.line('Use queues')
    team.edit((body) =>
      `Read on Mondays.\n\n${body.replace(line, `${line} ← after the freeze\n  - asked the vendor`)}\n\nOur notes`.replaceAll(
        '\n',
        '\r\n',
      ),
    )
    await team.on('2026-06-16').run()
    await team.on('2026-06-17').run()
    expect(team.body).toMatch(
      /^Read on Mondays\.\n[^]*Use queues.*runs: 3.* ← after the freeze\n {2}- asked the vendor\n[^]*\nOur notes$/,
    )
  })

  it('outlives the finding that it stood by', async () => {
    const team = await aRunningTeam()
    team.edit((body) =>
      body.replace('Use queues', 'Use queues (wait for the audit)').replace(/to do\.\*\*.*/, '$& (owner: platform)'),
    )
    team.repo.commit(RENEWED)
    await team.run()
    expect(team.body).toContain('wait for the audit')
    expect(team.body).toContain('(owner: platform)')
  })

  it('is never cut to make room', async () => {
    const team = await aRunningTeam()
    const { body } = team.edit((text) => `${text}\n${'long notes '.repeat(5500)}`)
    expect((await team.on('2026-06-16').run()).warnings).toEqual([expect.stringContaining('no room')])
    expect(team.body).toBe(body)
  })
})

describe('a damaged body', () => {
  it.each([
    ['emptied', () => null],
    ['cut short', (body: string) => body.slice(0, -60)],
    ['stripped of its comments', (body: string) => body.replace(/<!--.*?-->/g, '')],
  ])('is rebuilt from the edit history when %s', async (_, damage) => {
    const team = await aRunningTeam({ ...TWO_OVERDUE, 'docs/adr/0003-logs.md': overdue('Keep logs') })
    await team.tick('Use queues').run()
    await team.tick('Use caches').edit(damage).on('2026-06-16').run()
    expect(team.body.match(/- \[x\].*decay-radar:item/g)).toHaveLength(2)
    expect(team.line('Keep logs')).toContain('first-seen: 2026-06-15 · runs: 2')
    expect(team.body.match(/Keep logs/g)).toHaveLength(1)
    expect(team.github.issues).toHaveLength(1)
  })

  it('is rebuilt from the last committed report when there is no history', async () => {
    const team = await aRunningTeam()
    await team.tick('Use queues').run({ storage: 'commit' })
    team.issue.bodies = []
    team.github.issues[0].body = null
    await team.run()
    expect(team.line('Use queues')).toContain('[x]')
  })

  it('waits while the history cannot be read', async () => {
    const team = await aRunningTeam()
    team.edit(() => null).github.failWhen(/userContentEdits/, '5xx')
    expect((await team.run()).warnings).toHaveLength(1)
    expect(team.body).toBe('')
  })
})
