import { aRunningTeam, aTeam, CACHES, ONE_SIDED, overdue, QUEUES } from '../support/bot.js'

const MOVED = 'docs/adr/0007-job-queues.md'

it('keeps a snooze, an age and a note through two moves and a new number', async () => {
  const team = await aRunningTeam()
  team.edit((body) => body.replace(team.line('Use caches'), '$& ← ask ops'))
  await team.say('/radar snooze ADR-0001 30d').run()
  team.repo.move(QUEUES, MOVED).move('docs/adr', 'docs/decisions')
  await team.on('2026-06-20').run()
  expect(team.line('Use queues')).toMatch(/^- Snoozed until 2026-07-15.*docs\/decisions\/0007/)
  expect(team.line('Use caches')).toMatch(/first-seen: 2026-06-15 · runs: 2.*← ask ops$/)
  expect(team.comments).toHaveLength(2)
})

it('serves a tick, a command and an approval that were given before the move', async () => {
  const team = await aRunningTeam({ ...ONE_SIDED, [QUEUES]: overdue('Use queues'), [CACHES]: overdue('Use caches') })
  team
    .tick('Use queues')
    .tick('that marks ADR-0003')
    .say(`/radar dismiss ${team.idOf('Use caches')} no`)
  team.repo.move('docs/adr', 'docs/decisions')
  await team.serve()
  expect(team.line('Use queues')).toMatch(/^- \[x\]/)
  expect(team.line('Use caches')).toMatch(/^- Dismissed/)
  expect(team.line('that marks ADR-0003')).toMatch(/\[x\].*See #2/)
})

it('still knows the id that a finding had two moves ago', async () => {
  const team = await aRunningTeam()
  const id = team.idOf('Use queues')
  team.repo.move(QUEUES, MOVED)
  await team.run()
  team.repo.move('docs/adr', 'docs/decisions')
  await team.run()
  await team.say(`/radar dismiss ${id} no`).serve()
  expect(team.line('Use queues')).toMatch(/^- Dismissed/)
})

it('follows a move that a shallow clone cannot see, where the finding reads the same', async () => {
  const team = await aRunningTeam()
  await team.tick('Use queues').run()
  team.repo.move(QUEUES, 'docs/adr/0001-job-queues.md')
  await team.run({ sources: await team.github.sources(team.repo.clone('--depth=1')) })
  expect(team.line('Use queues')).toMatch(/^- \[x\].*job-queues/)
})

it('follows the folder of a change', async () => {
  const team = await aTeam({
    'spec/changes/csv/proposal.md': '# CSV export\n\n<!-- APPROVED: 2026-01-01 09:00 -->\n',
    'spec/changes/csv/tasks.md': '- [x] 1. Write the rows\n',
  })
  await team.run({ only: ['changes'] })
  team.tick('is finished').repo.move('spec/changes/csv', 'spec/changes/csv-export')
  await team.run({ only: ['changes'] })
  expect(team.line('csv-export')).toMatch(/^- \[x\]/)
})

it('gives an answer neither to new evidence, nor to another record with the same date', async () => {
  const team = await aRunningTeam()
  await team.tick('Use queues').tick('Use caches').run()
  team.repo.move(QUEUES, MOVED).commit({ [MOVED]: overdue('Use queues', '2026-05-01'), [CACHES]: null })
  team.repo.commit({ 'docs/adr/0009-logs.md': overdue('Keep logs') })
  await team.run()
  expect(team.queue).toHaveLength(2)
})
