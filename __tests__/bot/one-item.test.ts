import { expect, it } from '@jest/globals'
import { aTeam, overdue } from '../support/bot.js'
import { code } from '../support/check.js'
import { cli } from '../support/cli.js'
import { aRepo } from '../support/repo.js'

const NAMES = ['pool', 'cache', 'queue', 'lock', 'clock']
const lessons = (names: string[], text: (name: string) => string) =>
  Object.fromEntries(names.map((name) => [`docs/solutions/db/${name}.md`, `# On the ${name}\n\n${text(name)}\n`]))
const deadLink = (name: string) => `See [the plan](${name}-plan.md).`

it('lists a wall of dead links as one item, whose members are linked and answered one by one', async () => {
  const team = await aTeam(lessons(NAMES, deadLink))
  await team.run({ only: ['catalog'] })
  expect(team.queue).toEqual([expect.stringContaining('5 links in 5 documents point at files that do not exist')])
  for (const name of NAMES) expect(team.body).toContain(`/docs/solutions/db/${name}.md?plain=1#L3`)

  await team.say(`/radar dismiss ${team.idOf('db/lock.md')} it is on the wiki`).serve({ only: ['catalog'] })
  expect(team.queue).toEqual([expect.stringContaining('4 links in 4 documents')])
  await team.tick('4 links').serve({ only: ['catalog'] })
  team.repo.commit(lessons(['disk'], deadLink))
  await team.run({ only: ['catalog'] })
  expect(team.queue).toEqual([expect.stringContaining('disk-plan.md')])
})

it('leaves a few hand edits apart, and gives each a command in the terminal', async () => {
  const repo = aRepo().commit(lessons(NAMES.slice(0, 3), deadLink))
  const { stdout } = await cli(repo, ['scan'])
  const ids = stdout.match(/(?<=decay-radar explain )\w{7}/g)!
  expect(new Set(ids).size).toBe(3)
  expect((await cli(repo, ['explain', ids[0]])).stdout).toContain(`/radar dismiss ${ids[0]}`)
})

it('gathers citations that many commits deleted, in lessons and guides alike', async () => {
  const repo = aRepo().commit({
    ...Object.fromEntries([...NAMES, 'main'].map((name) => [`src/${name}.ts`, code(name)])),
    ...lessons(NAMES.slice(1), (name) => `See \`src/${name}.ts\` and \`src/main.ts\`.`),
    'AGENTS.md': 'Connections come from `src/pool.ts`.\n',
  })
  for (const name of NAMES) repo.commit({ [`src/${name}.ts`]: null })
  expect((await cli(repo, ['scan'])).stdout).toMatch(/^1 thing to do\n\n1\. 5 citations in 5 documents .* were deleted/)
})

it('lists the fired triggers of a record as one item, with one renewal', async () => {
  const rows = '\n## Revisit Trigger\n\n- [ ] **Type**: date — 2026-01-05\n- [x] **Type**: event — the load doubles\n'
  const team = await aTeam({ 'docs/adr/0001-queues.md': overdue('Use queues') + rows })
  await team.run()
  expect(team.queue).toEqual([expect.stringMatching(/2 more of its triggers fired too\. Renew it.*0001-queues\.md/)])
  await team.tick('Open a pull request that records').serve()
  expect(team.line('Open a pull request that records')).toMatch(/See #\d+/)
  await cli(team.repo, ['renew', 'ADR-0001'])
  expect((await cli(team.repo, ['scan'])).stdout).toMatch(/^Nothing to do/)
})

it('names a record by its path where its id would find another too', async () => {
  const repo = aRepo().commit({
    'api/docs/adr/0001-queues.md': overdue('Use queues'),
    'web/docs/adr/0001-caches.md': overdue('Use caches'),
    'web/docs/adr/0002-forms.md': overdue('Use forms'),
  })
  const typed = (await cli(repo, ['scan'])).stdout.match(/(?<=decay-radar renew )\S+/g)!
  expect(typed.sort()).toEqual(['ADR-0002', 'api/docs/adr/0001-queues.md', 'web/docs/adr/0001-caches.md'])
})
