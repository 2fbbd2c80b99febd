import { aRunningTeam, aTeam, QUEUES, type Team } from '../support/bot.js'

const record = (name: string, status: string) => `# ${name}\n\n- Status: ${status}\n`
const branches = ({ github }: Team) => github.pulls.map(({ pull }) => pull!.headBranch)

it('renews a decision by a box that was drawn a week before, and by a command on the same branch', async () => {
  const team = await aRunningTeam()
  const id = team.idOf('Use queues')
  await team.on('2026-06-22').tick(`decay-radar:apply ${id}`).serve()
  expect(team.line(`decay-radar:apply ${id}`)).toMatch(/\[x\].*See #2/)
  await team.say('/radar renew ADR-0001 --for 6m').serve()
  expect(branches(team)).toEqual([expect.stringMatching(/^decay-radar\/renew-0001-queues-/)])
  expect(team.repo.git('show', `${branches(team)[0]}:${QUEUES}`)).toContain('2026-12-22')
})

it('serves the box of an alternative, and names each branch for its record or its sweep', async () => {
  const rows = ['0001-a', '0002-b', '0003-c'].map((name) => `| [${name}](${name}.md) | accepted |\n`)
  const team = await aTeam({
    'docs/adr/README.md': `# Decisions\n\n| Record | Status |\n| --- | --- |\n${rows.join('').replace(/accepted( \|\n)$/, 'proposed$1')}`,
    'docs/adr/0001-a.md': record('Use cron', 'accepted'),
    'docs/adr/0003-c.md': record('Use flags', 'proposed'),
  })
  team.repo.on('2026-08-01').commit({ 'docs/adr/0002-b.md': record('Use locks', 'accepted') })
  await team.on('2026-09-01').run()
  await team.tick('that rejects').serve()
  expect([team.line('that accepts'), team.line('that rejects')]).toEqual([
    expect.not.stringContaining('[x]'),
    expect.stringMatching(/\[x\].*See #2/),
  ])
  await team.say('/radar accept 3').say('/radar renew --undated').serve()
  expect(branches(team)).toEqual([
    expect.stringMatching(/^decay-radar\/reject-0003-c-/),
    expect.stringMatching(/^decay-radar\/accept-0003-c-/),
    'decay-radar/renew-undated',
  ])
})
