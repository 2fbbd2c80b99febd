import { aRunningTeam, aTeam, ONE_SIDED, type Team } from '../support/bot.js'

const BOX = 'Open a pull request that marks ADR-0003'
const CRON = 'docs/adr/0003-cron.md'
const branchOf = ({ github }: Team) => github.pulls[0].pull!.headBranch

async function approved() {
  const team = await aRunningTeam(ONE_SIDED)
  await team.tick(BOX).run()
  return team
}

it('opens nothing until the second box is ticked', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  await team.tick('is superseded by').run()
  expect(team.github.pulls).toEqual([])
})

it('opens one pull request with the edit and its evidence, and leaves the default branch alone', async () => {
  const team = await approved()
  await team.on('2026-06-16').run()
  expect(team.github.pulls).toMatchObject([{ body: expect.stringMatching(/Evidence[^]*0004-timers/) }])
  expect(team.repo.git('diff', '--name-only', 'main', branchOf(team))).toBe(CRON)
  expect(team.repo.git('show', `${branchOf(team)}:${CRON}`)).toMatch(/Status: superseded by/i)
  expect(team.repo.git('rev-list', '--count', 'main')).toBe('1')
  expect(team.line(BOX)).toMatch(/\[x\].*See #2\./)
})

it('updates that pull request when asked again, in whatever way', async () => {
  const team = await approved()
  team.repo.commit({ 'README.md': 'new' })
  await team
    .say(`/radar apply ${team.idOf(BOX)}`)
    .say('/radar retire 3 --by 4 --in-place')
    .run()
  expect(team.github.pulls).toHaveLength(1)
  expect(team.repo.git('rev-parse', `${branchOf(team)}^`)).toBe(team.repo.head)
  expect(team.comments.slice(2)).toEqual([expect.stringContaining('See #2'), expect.stringContaining('See #2')])
})

it.each([[[]], [['--amend', '--no-edit']]])("never overwrites a person's commit %j", async (flags) => {
  const team = await approved()
  team.repo.switch(branchOf(team)).write({ [CRON]: 'mine' })
  team.repo.git('commit', '--all', ...(flags.length > 0 ? flags : ['--message', 'Reword']))
  const theirs = team.repo.head
  team.repo.switch('main').commit({ 'README.md': 'new' })
  await team.say(`/radar apply ${team.idOf(BOX)}`).run()
  expect(team.repo.git('rev-parse', branchOf(team))).toBe(theirs)
  expect(team.comments.at(-1)).toContain("a person's commits")
})

it('does not reopen one that was closed unmerged', async () => {
  const team = await approved()
  team.github.pulls[0].state = 'closed'
  await team.on('2026-07-01').run()
  expect(team.line(BOX)).toMatch(/\[ \].*closed without a merge/)
  await team.tick(BOX).run()
  expect(team.github.pulls).toMatchObject([{ state: 'closed' }])
})

it('gives the compare link and names the setting where Actions may not open one', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  team.github.mayCreatePulls = false
  await team.tick(BOX).run()
  expect(team.line(BOX)).toMatch(
    /compare\/main\.\.\.decay-radar\/retire-.*Allow GitHub Actions to create and approve pull requests/,
  )
})

it('names the permission that it lacks', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  team.github.denied = ['contents: write']
  await team.tick(BOX).run()
  expect(team.line(BOX)).toMatch(/\[ \].*`contents: write`/)
})

it('keeps an approval until the check that it rests on has run', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  await team.tick(BOX).run({ only: ['changes'] })
  expect(team.github.pulls).toEqual([])
  await team.run()
  expect(team.github.pulls).toHaveLength(1)
})

it('moves files with their bytes, and keeps closing keywords out of what it writes', async () => {
  const utf16 = Buffer.from('\ufeff# Fixes #1 for @all\r\n\r\nStatus: accepted\r\n', 'utf16le')
  const team = await aRunningTeam({ ...ONE_SIDED, 'docs/adr/0005-fixes #1.md': utf16 })
  await team.say('/radar retire 5 --reason “closes #1”').run()
  team.repo.switch(branchOf(team))
  expect(team.repo.bytes('docs/adr/retired/0005-fixes #1.md').toString('utf16le')).toMatch(
    /^\ufeff# Fixes #1 for @all\r\n[^]*Status: deprecated/,
  )
  const { title, body } = team.github.pulls[0]
  expect(`${title}${team.repo.git('log', '-1', '--format=%B')}${body!.replace(/`[^`]*`|\]\(.*?\)/g, '')}`).not.toMatch(
    /#1|@all/,
  )
})

it('runs catalog --fix on schedule only when asked to, as one pull request', async () => {
  const team = await aTeam({
    'src/a.ts': 'export const a = 1\n',
    'docs/solutions/db/pool.md': '---\ntitle: Pool\n---\nSee `src/a.ts`.\n',
  })
  team.repo.move('src/a.ts', 'src/b.ts')
  await team.run({ only: ['catalog'] })
  team.config = { issue: { catalogFix: true } }
  await team.run({ only: ['catalog'], cause: 'other' })
  expect(team.github.pulls).toEqual([])
  await team.run({ only: ['catalog'] })
  const tip = team.repo.git('rev-parse', branchOf(team))
  await team.on('2026-06-22').run({ only: ['catalog'] })
  expect(team.github.pulls).toHaveLength(1)
  expect(team.repo.git('rev-parse', branchOf(team))).toBe(tip)
  expect(team.repo.git('show', `${tip}:docs/solutions/db/pool.md`)).toContain('src/b.ts')
})
