import fs from 'node:fs'
import { aRunningTeam, aTeam, ONE_SIDED, type Team } from '../support/bot.js'
import { POOL, TWINS } from '../support/catalog.js'
import { HttpError } from '../support/github/state.js'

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

it('unticks an approval that it cannot serve, and does not try again unasked', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  team.github.failWhen(/POST \S+pulls/, new HttpError(403, 'Forbidden'))
  await team.tick(BOX).run()
  await team.tick(BOX).run()
  expect(team.line(BOX)).toMatch(/\[ \].*Allow GitHub Actions/)
  const writes = team.github.writes.length
  await team.run()
  expect(team.github.writes).toHaveLength(writes)
})

it('proposes a merged edit again once it was undone, but not from a checkout that is behind', async () => {
  const team = await approved()
  const behind = await team.github.sources(team.repo.clone())
  const id = team.idOf(BOX)
  team.repo.merge(branchOf(team))
  team.github.pulls[0].state = 'closed'
  team.github.pulls[0].pull!.mergedAt = team.github.now
  await team.say(`/radar apply ${id}`).run({ sources: behind })
  expect(team.comments.at(-1)).toContain('#2 is merged')
  await team.run()
  team.repo.commit(ONE_SIDED)
  await team.run()
  expect(team.github.pulls).toHaveLength(1)
  await team.tick(BOX).run()
  expect(team.github.pulls).toMatchObject([{ state: 'closed' }, { state: 'open' }])
})

it('archives a change with its executable, binary and empty files', async () => {
  const change = 'spec/changes/csv-export'
  const team = await aTeam({
    [`${change}/proposal.md`]: '# CSV export\n\n<!-- APPROVED: 2026-01-01 09:00 -->\n',
    [`${change}/tasks.md`]: '- [x] 1. Write the rows\n',
    [`${change}/try.sh`]: 'echo\n',
    [`${change}/shot.png`]: Buffer.from([0x89, 0, 0xff, 13, 10]),
    [`${change}/.keep`]: '',
  })
  fs.chmodSync(`${team.repo.root}/${change}/try.sh`, 0o755)
  team.repo.git('update-index', '--chmod=+x', `${change}/try.sh`)
  team.repo.git('commit', '--message', 'Make it run')
  await team.run({ only: ['changes'] })
  await team.say('/radar archive csv-export').run({ only: ['changes'] })
  await team.tick('Open a pull request that archives').run({ only: ['changes'] })
  expect(team.github.pulls).toHaveLength(1)
  const kept = (ref: string) => team.repo.git('ls-tree', '-r', ref).match(/^.*(try\.sh|shot\.png|\.keep)$/gm)!
  const withoutFolder = (entry: string) => entry.replace(/\t.*\//, ' ')
  expect(kept(branchOf(team)).map(withoutFolder)).toEqual(kept('main').map(withoutFolder))
  expect(kept(branchOf(team)).join()).not.toContain(change)
})

it.each([
  `--archive ${POOL}`,
  `--replace ${POOL} --with docs/solutions/ops/pool-exhausted.md`,
  `--consolidate ${Object.keys(TWINS).join(' ')}`,
])('opens one for /radar catalog %s', async (words) => {
  const team = await aRunningTeam({
    ...ONE_SIDED,
    ...TWINS,
    'docs/solutions/db/pool-leak.md': `${TWINS[POOL]}\nSee \`src/gone.ts\`.\n`,
    'src/gone.ts': 'a\n',
  })
  team.repo.commit({ 'src/gone.ts': null })
  await team.say(`/radar catalog ${words}`).say(`/radar catalog ${words}`).run()
  expect(team.comments.slice(2)).toEqual([expect.stringContaining('See #2'), expect.stringContaining('See #2')])
  expect(team.repo.git('diff', '--name-only', '--no-renames', 'main', branchOf(team))).toContain(POOL)
})

it('commits the line endings that git stores, not those of the checkout', async () => {
  const team = await aRunningTeam({ ...ONE_SIDED, '.gitattributes': '*.md text eol=crlf\n' })
  const checkout = team.repo.clone()
  expect(checkout.read(CRON)).toContain('\r\n')
  await team.tick(BOX).run({ sources: await team.github.sources(checkout) })
  expect(team.repo.git('show', `${branchOf(team)}:${CRON}`)).toMatch(/^[^\r]*superseded[^\r]*$/i)
})

describe('a fix that was made by hand', () => {
  const BY_HAND = { [CRON]: '# Use cron\n\n- Status: superseded by ADR-0004\n' }

  it('has its pull request closed, which is no refusal should the finding return', async () => {
    const team = await approved()
    team.repo.commit(BY_HAND)
    await team.run()
    expect(team.github.pulls).toMatchObject([{ state: 'closed', body: expect.stringContaining('is gone') }])
    team.repo.commit(ONE_SIDED)
    await team.run()
    await team.tick(BOX).run()
    expect(team.github.pulls).toMatchObject([{ state: 'closed' }, { state: 'open' }])
  })

  it('closes that of a command too', async () => {
    const team = await aRunningTeam(ONE_SIDED)
    await team.say('/radar retire 3 --by 4 --in-place').serve()
    await team.run()
    expect(team.github.pulls[0].state).toBe('open')
    team.repo.commit({ [CRON]: `${team.repo.git('show', `${branchOf(team)}:${CRON}`)}\n` })
    await team.run()
    expect(team.github.pulls[0].state).toBe('closed')
  })

  it('closes that of a command which is refused by now, as its subject has moved', async () => {
    const job = { only: ['decisions', 'changes'] } as const
    const team = await aRunningTeam({
      ...ONE_SIDED,
      'openspec/changes/tips/proposal.md': '# Tips\n',
      'openspec/changes/tips/tasks.md': '- [x] Add tips\n',
    })
    await team.say('/radar archive tips').serve(job)
    await team.run(job)
    expect(team.github.pulls[0].state).toBe('open')
    team.repo.git('rm', '-r', '--quiet', 'openspec/changes/tips')
    team.repo.commit({ 'docs/done/tips.md': '# Tips\n' })
    await team.run(job)
    expect(team.github.pulls[0].state).toBe('closed')
  })

  it("leaves open one that holds a person's commit", async () => {
    const team = await approved()
    team.repo.switch(branchOf(team)).commit({ 'notes.txt': 'mine' }).switch('main').commit(BY_HAND)
    await team.run()
    expect(team.github.pulls[0].state).toBe('open')
  })

  it('is not what a finding is that was only demoted, set aside or not checked', async () => {
    const team = await approved()
    const [{ rule }] = (await team.run()).report.findings
    for (const level of ['notice', 'off']) {
      team.config = { rules: { [rule]: level } }
      await team.run()
      await team.run({ only: ['changes'] })
    }
    expect([team.github.pulls[0].state, team.comments]).toEqual(['open', []])
  })
})

it('uses another name where a branch `decay-radar` is in the way', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  team.repo.git('branch', 'decay-radar')
  await team.tick(BOX).run()
  await team.say('/radar apply ADR-0003').run()
  expect(team.github.pulls).toMatchObject([{ pull: { headBranch: expect.stringMatching(/^decay-radar-retire-0003/) } }])
})

it('names the `workflows` permission too where GitHub refuses the branch', async () => {
  const team = await aRunningTeam(ONE_SIDED)
  team.github.denied = ['workflows']
  await team.tick(BOX).run()
  expect(team.line(BOX)).toMatch(/\[ \].*`contents: write`.*`workflows`/)
})
