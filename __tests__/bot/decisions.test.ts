import { expect, it } from '@jest/globals'
import { aRunningTeam, aTeam, overdue, QUEUES, type Team } from '../support/bot.js'

const PROPOSAL = 'docs/adr/0003-cron.md'
const status = (word: string) => `# Use it\n\n- Status: ${word}\n`
const proposed = ({ repo, github }: Team, path: string, at = 0) =>
  repo.git('show', `${github.pulls[at].pull!.headBranch}:${path}`)

it('keeps the tick on a renewal from day to day, with one pull request', async () => {
  const team = await aRunningTeam({ [QUEUES]: `${overdue('Use queues')}\nOwner: @data\n` })
  expect(team.line('Use queues')).toContain('Its owners: @\u200bdata')
  await team.tick('still holds').on('2026-06-16').serve()
  await team.on('2026-06-18').run()
  expect(team.github.pulls).toMatchObject([{ state: 'open', title: 'Renew ADR-0001' }])
  expect(team.line('still holds')).toContain('[x]')
  expect(proposed(team, QUEUES)).toMatch(/review-by: 2027-06-1\d\n/)
})

it('answers a closed issue by its box', async () => {
  const team = await aTeam({})
  const { number } = team.github.addIssue({ state: 'closed', closedAt: '2026-05-01T00:00:00Z' })
  team.repo.commit({ [QUEUES]: `${status('accepted')}\n- [ ] **Type**: issue — #${number} closes\n` })
  await team.run()
  await team.tick('still holds').serve()
  expect(proposed(team, QUEUES)).toContain(`~~#${number} closes~~`)
})

it('rejects a stalled proposal by its second box, and renews by a command', async () => {
  const team = await aTeam({
    [QUEUES]: status('accepted'),
    'docs/adr/0002-caches.md': status('accepted'),
    [PROPOSAL]: status('proposed'),
  })
  await team.on('2026-08-01').run()
  await team.tick('rejects ADR-0003').say('/radar renew 1 --for 6m --note "load is flat"').serve()
  const at = (title: string) => team.github.pulls.findIndex((pull) => pull.title === title)
  expect(proposed(team, PROPOSAL, at('Reject ADR-0003'))).toContain('Status: rejected (not pursued)')
  expect(proposed(team, QUEUES, at('Renew ADR-0001'))).toContain('2026-08-01 (load is flat)\n- Next review: 2027-02-01')
})

it('gives each of several stalled proposals its own boxes, under one item', async () => {
  const accepted = Object.fromEntries([5, 6, 7].map((n) => [`docs/adr/000${n}-case.md`, status('accepted')]))
  const team = await aTeam({
    ...accepted,
    [PROPOSAL]: status('proposed'),
    'docs/adr/0004-locks.md': status('proposed'),
  })
  await team.on('2026-08-01').run()
  expect(team.line('2 records in')).toContain('[ ]')
  await team.tick('accepts ADR-0003').tick('rejects ADR-0004').serve()
  await team.run()
  expect(team.github.pulls.map(({ title }) => title).sort()).toEqual(['Accept ADR-0003', 'Reject ADR-0004'])
  expect(team.line('accepts ADR-0003')).toContain('[x]')
  expect(team.line('rejects ADR-0003')).toContain('[ ]')
})
