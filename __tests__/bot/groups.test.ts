import { FEATURE_NAMES } from '../../src/features/index.js'
import { aTeam, ONE_SIDED, overdue, QUEUES, TWO_OVERDUE, type Team } from '../support/bot.js'
import type { Files } from '../support/repo.js'

const ALL = { only: FEATURE_NAMES.filter((name) => name !== 'radar') }
const GROUP = 'point at files that moved'
const MEND = 'that updates these paths'
const at = (name: string) => `docs/solutions/${name}.md`
const lessons = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [at(name), `---\ntitle: ${name}\n---\nSee \`src/a.ts\`.\n`]))
const mended = ({ repo, github }: Team, pull = 0) =>
  repo.git('diff', '--name-only', `main...${github.pulls[pull].pull!.headBranch}`).split('\n')

async function aTeamAfterAMove(more: Files = {}) {
  const team = await aTeam({
    'src/a.ts': 'export const a = 1\n',
    ...lessons('db/pool', 'db/locks', 'web/forms'),
    ...more,
  })
  team.repo.move('src/a.ts', 'src/b.ts')
  await team.run(ALL)
  return team
}

/** Lessons that cite the old path, as on a branch that was merged after the move. */
function addLessons({ repo }: Team, ...names: string[]) {
  repo.git('switch', '--quiet', '--create', names[0], repo.git('rev-list', '--max-parents=0', 'HEAD'))
  repo
    .commit(lessons(...names))
    .switch('main')
    .merge(names[0])
}

it('reads as one sentence, the queue in the order of the report, and folds', async () => {
  const team = await aTeamAfterAMove({ ...ONE_SIDED, '.github/CODEOWNERS': 'docs/adr/ @shop/data\n' })
  expect(team.body).toMatch(
    /^<!-- decay-radar:start -->\n\*\*2 things to do\.\*\* A pull request can do each of them\.\n\n- \[ \] /,
  )
  expect(team.queue).toEqual([
    expect.stringContaining('· `@shop/data`'),
    expect.stringContaining(`3 citations in 3 documents ${GROUP}`),
  ])
  expect(team.open.match(/^ {2}- \[ \] /gm)).toHaveLength(2)
  expect(team.line('pool.md')).toMatch(
    /^ {2}- \[`docs\/solutions\/db\/pool.md:4`\]\S+ — `src\/a.ts` moved to \[`src\/b.ts`\]\(\S+blob\/HEAD\/src\/b.ts\) in \[`\w{7}`\]\(\S+commit\/\w{40}\)/,
  )
  expect(team.fold('Commands')).toContain('`/radar mend [paths...]`')
})

describe('a tick on a group', () => {
  it('answers the members that the person saw, and unticking takes that back', async () => {
    const team = await aTeamAfterAMove()
    addLessons(team.tick(GROUP), 'ops/drain', 'ci/seeds')
    await team.serve(ALL)
    expect(team.queue).toEqual([expect.stringContaining('2 citations')])
    expect(team.line('3 citations')).toMatch(/^- \[x\]/)
    await team.untick('3 citations').serve(ALL)
    expect(team.queue).toEqual([expect.stringContaining('5 citations')])
  })

  it('reaches the members that are too many to show', async () => {
    const team = await aTeamAfterAMove(lessons(...Array.from({ length: 40 }, (_, n) => `many/note-${n}`)))
    expect(team.open).toContain('13 more in the report')
    await team.tick(GROUP).run(ALL)
    expect(team.fold('Answered (43)')).toContain('43 citations')
    expect(team.open).not.toContain(GROUP)
  })

  it('holds where the memory was lost with all its history', async () => {
    const team = await aTeamAfterAMove()
    team.tick(GROUP).edit((body) => body.replace(/<!-- decay-radar:memory.*/, '')).issue.bodies = []
    await team.run(ALL)
    expect(team.line(GROUP)).toMatch(/^- \[x\]/)
    expect(team.body.match(/Commands|radar help|to do/g)).toHaveLength(3)
  })

  it('is kept, with its box, while a shallow clone cannot check it', async () => {
    const team = await aTeamAfterAMove()
    const before = [team.line(GROUP), team.line(MEND)]
    const shallow = { ...ALL, sources: await team.github.sources(team.repo.clone('--depth=1')) }
    await team.run(shallow)
    expect([team.line(GROUP), team.line(MEND)]).toEqual(before)
    await team.tick(GROUP).run(shallow)
    await team.run(ALL)
    expect([team.line(GROUP), team.comments]).toEqual([expect.stringMatching(/^- \[x\]/), []])
  })
})

describe("a group's proposal", () => {
  it('is one pull request for the members that were open and seen, which a second tick brings up to date', async () => {
    const team = await aTeamAfterAMove()
    await team.say(`/radar dismiss ${at('db/locks')} on purpose`).serve(ALL)
    addLessons(team.tick(MEND), 'ops/drain')
    await team.serve(ALL)
    expect(mended(team)).toEqual([at('db/pool'), at('web/forms')])
    expect(team.line(MEND)).toMatch(/\[ \].*See #2\. Tick again/)
    await team.tick(MEND).serve(ALL)
    expect([team.github.pulls.length, mended(team).length]).toEqual([1, 3])
    expect(team.line(MEND)).toMatch(/\[x\].*See #2\. </)
  })

  it('leaves the accounts of the past in the documents that it mends', async () => {
    const text = '# Pool\n\n## Symptoms\n\nA trace in `src/old.ts`.\n\n## Solution\n\nUse `src/a.ts`.\n'
    const team = await aTeamAfterAMove({ 'src/old.ts': 'export const old = true\n', [at('db/pool')]: text })
    team.repo.move('src/old.ts', 'src/new.ts')
    await team.tick(MEND).serve(ALL)
    const branch = team.github.pulls[0].pull!.headBranch
    expect(team.repo.git('show', `${branch}:${at('db/pool')}`)).toBe(text.replace('src/a.ts', 'src/b.ts').trim())
  })

  it('is applied by a rule, or in part by a folder', async () => {
    const team = await aTeamAfterAMove()
    await team.say('/radar apply docs/solutions/db').serve(ALL)
    expect(mended(team)).toEqual([at('db/locks'), at('db/pool')])
    await team.say('/radar apply reference-moved').serve(ALL)
    expect([team.github.pulls.length, mended(team).length]).toEqual([1, 3])
  })
})

describe('a command', () => {
  const answers = async (words: (team: Team) => string) => {
    const team = await aTeamAfterAMove(TWO_OVERDUE)
    await team.say(`/radar ${words(team)}`).serve(ALL)
    return { team, count: Number(/\((\d+)\)/.exec(team.fold('Answered'))?.[1] ?? 0), reply: team.comments.at(-1) }
  }

  it.each([
    ['snooze QUEUES CACHES for 2 weeks', 2, 'until 2026-06-29'],
    ['snooze adr-1, ADR-0002 30d', 2, 'Snoozed'],
    ['snooze trigger-fired 30d', 2, 'Snoozed'],
    ['snooze GROUP 30d', 3, 'Snoozed'],
    ['snooze ./docs/solutions/db/ 30d', 2, 'Snoozed'],
    ['snooze QUEUES docs/sol 30d', 1, 'Nothing in this list is called “docs/sol”'],
    ['dismiss QUEUES CACHES GROUP we know', 5, '“we know”'],
    ['dismiss QUEUES docs are stale', 1, '“docs are stale”'],
    ['dismiss QUEUES docs/adr/ is being rewritten', 1, '“docs/adr/ is being rewritten”'],
    ['dismiss QUEUES trigger-fired is noise', 1, '“trigger-fired is noise”'],
    ['dismiss docs/solutions/db docs/adr/ all old', 4, '“all old”'],
    ['dismiss QUEUES 2 teams agree', 1, '“2 teams agree”'],
    ['dismiss QUEUES CACHES', 0, 'Give a reason'],
    ['dismiss link-broken later', 0, 'no open finding'],
  ])('%s answers %i', async (words, answered, said) => {
    const names: Record<string, string> = { QUEUES: 'Use queues', CACHES: 'Use caches', GROUP }
    const { count, reply } = await answers((team) =>
      words.replace(/QUEUES|CACHES|GROUP/g, (name) => team.idOf(names[name])),
    )
    expect([count, reply]).toEqual([answered, expect.stringContaining(said)])
  })

  it('restores by a group, a rule, a folder or a record', async () => {
    const { team } = await answers(() => 'dismiss docs all at once')
    const group = team.idOf(GROUP)
    await team.say('/radar restore ADR-0001 docs/solutions/web').serve(ALL)
    expect(team.queue).toEqual([expect.stringContaining('Use queues'), expect.stringContaining('forms.md')])
    await team.say(`/radar restore ${group} trigger-fired`).serve(ALL)
    expect([team.queue.length, team.fold('Answered')]).toEqual([3, ''])
  })

  it('does not guess which finding of a record is meant', async () => {
    const team = await aTeamAfterAMove({ [QUEUES]: `${overdue('Use queues')}\nSee [the plan](plan.md).\n` })
    await team.say('/radar snooze ADR-0001 30d').serve(ALL)
    expect([team.comments.at(-1), team.fold('Answered')]).toEqual([expect.stringContaining('several findings'), ''])
  })
})

describe('the box for every safe fix', () => {
  const SAFE = 'every safe fix'

  async function aTeamWithAGuide() {
    const scripts = (name: string) => ({ 'package.json': JSON.stringify({ scripts: { [name]: 'eslint .' } }, null, 2) })
    const team = await aTeamAfterAMove({ ...scripts('lint'), 'AGENTS.md': '# Guide\n\nRun `npm run lint` first.\n' })
    expect(team.open).not.toContain(SAFE)
    team.repo.commit(scripts('check'))
    await team.run(ALL)
    return team
  }

  it('opens one pull request for lessons and guides, whose merge empties the queue', async () => {
    const team = await aTeamWithAGuide()
    await team.tick(SAFE).serve(ALL)
    expect(mended(team)).toEqual(['AGENTS.md', at('db/locks'), at('db/pool'), at('web/forms')])
    await team.say('/radar mend').serve(ALL)
    expect(team.github.pulls).toMatchObject([{ pull: { headBranch: 'decay-radar/mend-all' } }])
    expect(team.line(SAFE)).toMatch(/\[x\].*See #2/)
    team.repo.merge('decay-radar/mend-all')
    Object.assign(team.github.pulls[0], { state: 'closed' }).pull!.mergedAt = team.github.now
    await team.run(ALL)
    expect([team.issue.state, team.comments.at(-1)]).toEqual(['closed', expect.stringContaining('2 cleared')])
  })

  it('leaves what was dismissed', async () => {
    const team = await aTeamWithAGuide()
    await team.say('/radar dismiss docs/solutions/db on purpose').tick(SAFE).serve(ALL)
    expect(mended(team)).toEqual(['AGENTS.md', at('web/forms')])
  })

  it('leaves what has an exception, as `mend` does until the file is named', async () => {
    const team = await aTeamWithAGuide()
    team.config = { ignore: [at('db/pool')] }
    team.repo.commit({ [at('db/locks')]: `${team.repo.read(at('db/locks'))}\n<!-- decay-radar-ignore -->\n` })
    await team.tick(SAFE).serve(ALL)
    await team
      .say('/radar mend docs')
      .say(`/radar mend ${at('db/pool')}`)
      .serve(ALL)
    expect([0, 1, 2].map((pull) => mended(team, pull))).toEqual([
      ['AGENTS.md', at('web/forms')],
      [at('web/forms')],
      [at('db/pool')],
    ])
  })
})

describe('an approval leaves a dismissed finding in a document that it edits', () => {
  const edited = ({ repo, github }: Team, path: string) =>
    repo.git('show', `${github.pulls[0].pull!.headBranch}:${path}`)

  it.each([at('db/both'), 'AGENTS.md'])('a citation in %s', async (path) => {
    const team = await aTeamAfterAMove({
      'src/c.ts': 'export const c = true\n',
      [path]: '# Both\n\nSee `src/a.ts` and `src/c.ts`.\n',
    })
    team.repo.move('src/c.ts', 'src/d.ts')
    const { id } = (await team.run(ALL)).report.findings.find(({ data }) => data?.ref === 'src/c.ts')!
    await team.say(`/radar dismiss ${id} on purpose\n/radar apply ${path}`).serve(ALL)
    expect(edited(team, path)).toContain('`src/b.ts` and `src/c.ts`')
  })

  it('a row of an index', async () => {
    const names = ['0001-a', '0002-b', '0003-c', '0004-d', '0005-e', '0006-f', '0007-g', '0008-h']
    const team = await aTeam({
      ...Object.fromEntries(names.map((name) => [`docs/adr/${name}.md`, `# Plan ${name}\n\n- Status: accepted\n`])),
      'docs/adr/README.md': `# Decisions\n\n${names
        .slice(0, 6)
        .map((name) => `- [Plan ${name}](${name}.md)\n`)
        .join('')}`,
    })
    await team.run()
    await team.say('/radar dismiss ADR-0007 not public').tick('adds the missing rows').serve()
    expect(edited(team, 'docs/adr/README.md')).toMatch(/0006-f.md\)\n.*0008-h.md\)$/)
  })
})
