import { FEATURE_NAMES } from '../../src/features/index.js'
import { aTeam, overdue, QUEUES, Team } from '../support/bot.js'
import { addRuns } from '../support/delivery.js'
import { aGitHub } from '../support/github/index.js'
import { aProject, change, fixThrice, source } from '../support/radar.js'
import { aShop } from '../support/shop.js'

const CACHE = 'src/cache.ts'
const RADAR = { only: ['radar'] } as const
const ALL = { only: FEATURE_NAMES }
const TARGET = 'fixes about'
const CHURN = 'pause other work for a short while'
const ROW = 'The faults gathered'

async function aSeam() {
  const repo = fixThrice(aProject(CACHE), CACHE, 11)
  return new Team(repo, await aGitHub(repo))
}

/** A closed umbrella, whose fix merged on 1 June and whose class has come back since. */
async function aSurvivingClass() {
  const repo = aProject(CACHE)
  change(repo, '2026-06-01', 'fix: stale entry for #1 (#3)', CACHE)
  const github = await aGitHub(repo)
  const signature = `cluster: stale-cache\nrun: 20260501T100000Z\nwindow: 2026-04-10 → 2026-05-01
weights: reopen=3 repeat_fix=3 revert=4 member=1 comments=1/5 open_days=1/7
paths: ["${CACHE}"]\nerrors: ["stale entr"]\nissues: ["#1"]\ncommits: []
signals: reopens=1 repeat_fixes=2 reverts=1 size=5 comments=11 open_days=9 score=21`
  const body = `## Remediation\n- [x] **Fix:** in #3\n\n### Cluster signature\n\`\`\`\n${signature}\n\`\`\`\n`
  github.addIssue({ title: 'Old prices', closedAt: '2026-06-01T09:00:01Z' })
  github.addIssue({ title: 'Umbrella: stale cache', body, closedAt: '2026-06-02T00:00:00Z' })
  github.addPull({ mergedAt: '2026-06-01T09:00:00Z', mergeCommit: repo.head, files: [CACHE] })
  const team = new Team(fixThrice(repo, CACHE, 11), github)
  await team.run(RADAR)
  return team
}

function strike(team: Team) {
  return team.edit((body) => body.replace(/(?<=- \[.\] )The faults gathered .*?(?= <!--)/, '~~$&~~'))
}

describe('a target', () => {
  it('is put away by a tick until a new fix arrives', async () => {
    const team = await aSeam()
    await team.run(RADAR)
    expect(team.queue).toEqual([
      expect.stringMatching(/blob\/HEAD\/src\/cache.ts\) took 3 fixes.*issues\/11\).*issues\/13\)/),
    ])
    await team.tick(TARGET).serve(RADAR)
    expect(team.issue.state).toBe('closed')
    await team.on('2026-06-16').run(RADAR)
    expect([team.issue.state, team.line(TARGET), team.comments]).toEqual(['closed', expect.stringContaining('[x]'), []])

    change(team.repo, '2026-06-17', 'fix: stale entries again (#20)', CACHE)
    await team.on('2026-06-18').run(RADAR)
    expect([team.issue.state, team.queue]).toEqual(['open', [expect.stringMatching(/4 fixes.*Back, because/)]])
  })

  it('is announced as cleared when a fix strikes it', async () => {
    const team = await aSeam()
    await team.run(RADAR)
    change(team.repo, '2026-06-18', 'fix: RADAR-cache (#21)', CACHE)
    await team.on('2026-06-19').run(RADAR)
    expect([team.issue.state, team.comments]).toEqual(['closed', [expect.stringContaining('1 cleared')]])
  })

  it('that goes quiet moves to Watching with its age, and nobody is told that it was fixed', async () => {
    const team = await aSeam()
    await team.run(RADAR)
    await team.on('2026-07-06').run(RADAR)
    expect(team.fold('Watching (1)')).toMatch(/\n- \[`src\/cache.ts`.*quiet since 2026-07-06.*first-seen: 2026-06-15/)
    expect([team.issue.state, team.comments]).toEqual(['closed', []])
  })

  it('without proof of one cause opens nothing, reopens nothing and causes no comment', async () => {
    const team = new Team(aProject(CACHE, 'src/cart.ts'), await aGitHub())
    const fixFor = (path: string, pull: number, day: number) =>
      ['quote commas', 'keep zeros', 'escape tabs'].forEach((fault, n) =>
        change(team.repo, `2026-06-${day + n}`, `fix: ${fault} (#${pull + n})`, path),
      )
    fixFor(CACHE, 11, 10)
    await team.run(ALL)
    expect(team.github.writes).toEqual([])

    team.repo.commit({ [QUEUES]: overdue('Use queues') })
    await team.run(ALL)
    await team.tick('Use queues').serve(ALL)
    fixFor('src/cart.ts', 21, 16)
    const { news } = await team.on('2026-06-22').run(ALL)
    expect(team.fold('Watching (2)')).not.toContain('[ ]')
    expect(team.line('RADAR-cache')).toContain('first-seen: 2026-06-15')
    expect([team.issue.state, team.comments, news]).toEqual(['closed', [], ''])
  })

  it('stays dismissed when its issues close', async () => {
    const team = await aSeam()
    const report = team.github.addIssue({ title: 'Stale', createdAt: '2026-06-01T00:00:00Z' })
    change(team.repo, '2026-06-11', 'fix: stale entries, for #1 (#14)', CACHE)
    await team.run(RADAR)
    await team.say('/radar dismiss radar-cache rewriting it').run(RADAR)
    Object.assign(report, { state: 'closed', closedAt: '2026-06-15T13:00:00Z' })
    await team.on('2026-06-16').run(RADAR)
    expect(team.issue.state).toBe('closed')
  })

  it('that was adopted keeps its age, and is struck by a fix that names it', async () => {
    const team = await aSeam()
    const body = '## RADAR-cache — 3 fixes · first-seen: 2026-05-01 · runs: 2\n\n- [ ] Cover it in `test/a.test.ts`'
    team.github.addIssue({ labels: ['radar'], author: 'lead', body })
    await team.run(RADAR)
    expect(team.queue).toEqual([expect.stringMatching(/RADAR-cache.*2026-05-01 · runs: 3/)])
    change(team.repo, '2026-06-16', 'fix: RADAR-cache (#21)', CACHE)
    await team.on('2026-06-17').run(RADAR)
    expect(team.fold('Answered')).toMatch(/~~`RADAR-cache`~~.*#21/)
    expect(team.body.endsWith(body)).toBe(true)
  })

  it('that was adopted as a class is struck by a fix that closes its issues', async () => {
    const team = await aTeam({ [CACHE]: source() })
    team.config = { radar: { checklist: 'all' } }
    team.github.addIssue({ title: 'Old prices' })
    const body = '## RADAR-class-prices — 1 issue · first-seen: 2026-04-01 · runs: 4\n\n- [ ] Close #1, after PR #9'
    team.github.addIssue({ labels: ['radar'], author: 'lead', body })
    await team.run(RADAR)
    expect(team.open).toMatch(/RADAR-class-prices.*runs: 5/)
    change(team.repo, '2026-06-16', 'fix: key by deploy (#21)\n\nFixes #1', CACHE)
    await team.on('2026-06-17').run(RADAR)
    expect(team.fold('Answered')).toMatch(/~~`RADAR-class-prices`~~.*#21/)
  })
})

describe('an umbrella', () => {
  it('keeps its tick through an outage', async () => {
    const team = await aSurvivingClass()
    expect(team.line(ROW)).toContain('came back after their fix')
    team.tick(ROW).github.failWhen(/graphql/, '5xx')
    await team.on('2026-06-16').run(RADAR)
    team.github.intercept = () => undefined
    await team.on('2026-06-17').run(RADAR)
    expect(team.line(ROW)).toMatch(/\[x\].*came back/)
    expect(team.comments).toEqual([])
  })

  it.each([[RADAR], [{}]])("takes a person's strike in a run with %j, and gives it up again", async (job) => {
    const team = await aSurvivingClass()
    await strike(team).run(job)
    await team.on('2026-06-16').run(RADAR)
    expect(team.body).toMatch(/- \[x\] ~~The faults .*have ended.~~ Struck by a person/)
    await team.edit((body) => body.replace(/\[x\] ~~(The faults.*)~~/, '[ ] $1')).run(RADAR)
    expect(team.line(ROW)).toMatch(/^- \[ \] .*came back/)
    expect(team.body.match(/The faults gathered/g)).toHaveLength(1)
    expect(team.comments.join()).not.toContain('umbrella-2')
  })

  it.each([strike, (team: Team) => team.tick(ROW)])('is open again after /radar restore', async (answer) => {
    const team = await aSurvivingClass()
    await answer(team).run(RADAR)
    await team.say('/radar restore umbrella-2').serve(RADAR)
    expect([team.comments.at(-1), team.line(ROW)]).toEqual([
      expect.stringContaining('Restored'),
      expect.stringMatching(/^- \[ \] The/),
    ])
    await team.on('2026-06-16').run(RADAR)
    expect(team.line(ROW)).toMatch(/^- \[ \] .*came back/)
  })

  it('keeps its quiet days through a tick, which reads no issues', async () => {
    const team = await aSurvivingClass()
    const measured = team.line('baseline')
    await team.on('2026-06-16').tick(TARGET).serve(RADAR)
    expect([team.line(ROW), team.line('baseline')]).toEqual([expect.stringContaining('came back'), measured])
  })
})

it('keeps a tick on the CI-churn box, and records a decline', async () => {
  const team = await aTeam({ 'src/cart.ts': 'export {}\n' })
  addRuns(team.github, '2026-06-12', 'FFFFF.')
  await team.run(RADAR)
  expect(team.line(CHURN)).not.toMatch(/E\d|SOP|CI churn/)
  await team.tick(CHURN).run(RADAR)
  expect(team.line(CHURN)).toContain('[x]')
  await team.say('/radar decline').run(RADAR)
  const { report } = await team.on('2026-06-16').run(RADAR)
  expect(team.line(CHURN)).toMatch(/^- Dismissed \(declined\)/)
  expect(report.radar!.delivery.churn.declined).toBe('2026-06-15')
  await team.say('/radar restore ci-churn').run(RADAR)
  expect(team.line(CHURN)).toContain('[ ]')
})

it('shows the proposal to pause although ten targets stand before it', async () => {
  const files = Array.from({ length: 11 }, (_, n) => `src/part${n}.ts`)
  const team = await aTeam(Object.fromEntries(files.map((file) => [file, source()])))
  const body = files.map((file, n) => `## RADAR-part${n} — 3 fixes\n\n\`${file}\``).join('\n\n')
  team.github.addIssue({ labels: ['radar'], author: 'lead', body })
  team.config = { radar: { checklist: 'all' } }
  addRuns(team.github, '2026-06-12', 'FFFFF.')
  await team.run(RADAR)
  expect(team.open).toContain('1 more in the report')
  expect(team.queue.at(-1)).toContain(CHURN)
})

describe('with every analyzer', () => {
  async function aShopTeam() {
    const repo = aShop()
    const team = new Team(repo, await aGitHub(repo))
    await team.run({ ...ALL, storage: 'commit' })
    return team
  }
  const boxes = ({ body }: Team) => body.match(/^\s*- \[.\]|decay-radar:(item|apply) .*/gm)

  it('writes nothing on a rerun that day, after its own commit and a push', async () => {
    const team = await aShopTeam()
    const writes = team.github.writes.length
    team.repo.on('2026-06-15T13:00:00Z').commit({ 'src/cart.ts': 'export {}\n' }, 'feat: a cart (#50)')
    team.github.now = '2026-06-15T20:00:00Z'
    await team.run({ ...ALL, storage: 'commit' })
    expect(team.github.writes).toHaveLength(writes)
  })

  it('carries every box and tick through `only`, an outage and a shallow clone', async () => {
    const team = await aShopTeam()
    await team.tick('RADAR-export').tick('pool-size').run(ALL)
    const before = boxes(team)!.sort()
    await team.on('2026-06-16').run({ only: ['changes'] })
    const sources = await team.github.sources(team.repo.clone('--depth=1'), { now: '2026-06-17T12:00:00Z' })
    await team.run({ ...ALL, sources })
    expect(boxes(team)!.sort()).toEqual(before)
    team.github.failWhen(/graphql|actions/, '5xx')
    await team.on('2026-06-18').run(ALL)
    expect(boxes(team)!.sort()).toEqual(before)
    expect(team.comments).toEqual([])
  })
})
