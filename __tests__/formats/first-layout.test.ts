import fs from 'node:fs'
import { FEATURE_NAMES } from '../../src/features/index.js'
import { Team } from '../support/bot.js'
import { PROJECT } from '../support/cli.js'
import { aGitHub } from '../support/github/index.js'
import { BOT } from '../support/github/state.js'
import { aBakery, fixRounding } from './bakery.js'

// The first release wrote this issue. What is called "late" was ticked or unticked after its last run, as were
// the box of RADAR-tips and the approval for gift-cards. Never change the fixture.

const stored = (name: string) => fs.readFileSync(`${PROJECT}__tests__/formats/fixtures/v1-answered/${name}`, 'utf8')
const ALL = { only: FEATURE_NAMES }
const OLD_WORDS = /^#|acceptance|Operator|SOP|Tick a finding|release-plan|^ *> /m

async function anUpgradedTeam(body = stored('live-issue.md')) {
  const repo = aBakery()
  const team = new Team(repo, await aGitHub(repo))
  team.github.addIssue({ body, labels: ['radar'], author: BOT })
  team.github.addPull({ author: BOT, files: [], headBranch: 'decay-radar/retire-0003-cron-ztkg11h' })
  team.github.comments = JSON.parse(stored('comments.json'))
  return team.on('2026-06-16')
}

function expectEveryAnswer(team: Team) {
  for (const ticked of ['Ticked plan', 'Ticked late plan', 'size.md', 'RADAR-tax', 'RADAR-tips'])
    expect(team.line(ticked)).toMatch(/^- \[x\] .*reviewed/)
  expect(team.line('Snoozed plan')).toMatch(/^- Snoozed until 2026-12-01/)
  expect(team.line('timeouts.md')).toMatch(/^- Snoozed until 2026-09-10/)
  expect(team.line('Dismissed plan')).toMatch(/^- Dismissed \(kept for the audit\)/)
  for (const open of ['Untouched plan', 'Unticked late plan', 'RADAR-refund', '2 citations'])
    expect(team.line(open)).toMatch(/^- \[ \] /)
  expect(team.line('that archives')).toMatch(/\[x\].*See #3/)
}

it.each(['schedule', 'answer'] as const)(
  'is taken over with every answer and note, by a run for a %s',
  async (cause) => {
    const team = await anUpgradedTeam()
    expect((await team.run({ ...ALL, cause })).warnings).toEqual([])
    expectEveryAnswer(team)
    await team.on('2026-06-17').run(ALL)
    expectEveryAnswer(team)
    expect(team.line('marks ADR-0003')).toMatch(/\[x\].*See #2/)
    expect(team.github.pulls).toMatchObject([{ state: 'open' }, { state: 'open' }])
    expect(team.line('RADAR-refund')).toContain('first-seen: 2026-06-12')

    expect(team.body).toMatch(/^Read on Mondays\.\n\n<!-- decay-radar:start -->\n\*\*\d things to do/)
    expect(team.body).toMatch(/RADAR-refund.*\n {2}Waits for the new till\./)
    expect(team.line('restarts.md')).toMatch(/ ← ask ops$/)
    expect(team.body).not.toMatch(OLD_WORDS)
    expect(team.body).toMatch(/<!-- decay-radar:end -->$/)
    // The CI runs behind its proposal to pause are gone.
    expect(team.comments.slice(4)).toEqual([expect.stringMatching(/: 1 cleared\.[^]*ci-churn/)])
  },
)

it('brings a target that was ticked in the old layout back with its next fix', async () => {
  const team = await anUpgradedTeam()
  await team.run(ALL)
  fixRounding(team.repo, 'tax', '2026-06-17', 60)
  await team.on('2026-06-18').run(ALL)
  expect([team.line('RADAR-tax'), team.line('RADAR-tips')]).toEqual([
    expect.stringMatching(/^- \[ \] .*Back/),
    expect.stringMatching(/^- \[x\]/),
  ])
})

it('keeps the ticks and drops the old lines even where its memory was cut out', async () => {
  const team = await anUpgradedTeam(stored('live-issue.md').replace(/<!-- decay-radar:memory.*/, ''))
  await team.run(ALL)
  for (const ticked of ['Ticked plan', 'Ticked late plan', 'RADAR-tax']) expect(team.line(ticked)).toMatch(/^- \[x\]/)
  expect(team.line('Dismissed plan')).toMatch(/^- Dismissed/)
  expect(team.line('that archives')).toMatch(/\[x\].*See #3/)
  expect(team.body).toContain('Waits for the new till.')
  expect(team.body).not.toMatch(OLD_WORDS)
})
