import { FEATURE_NAMES } from '../../src/features/index.js'
import { aTeam, Team } from '../support/bot.js'
import { addRuns } from '../support/delivery.js'
import { aGitHub } from '../support/github/index.js'
import { aProject, change, fixThrice, source } from '../support/radar.js'
import { aShop } from '../support/shop.js'

const CACHE = 'src/cache.ts'
const RADAR = { only: ['radar'] } as const
const ALL = { only: FEATURE_NAMES }
const FIX_BOX = 'acceptance'
const ROW = 'filed at'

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
  return team.edit((body) => body.replace(/(?<=- \[.\] )#2 — .*?(?= <!--)/, '~~$&~~'))
}

describe('a target', () => {
  it('keeps its tick through a further fix, and loses it only when it was struck and is back', async () => {
    const team = await aSeam()
    await team.run(RADAR)
    change(team.tick(FIX_BOX).repo, '2026-06-16', 'fix: key the entries (#20)', CACHE)
    await team.on('2026-06-17').run(RADAR)
    expect(team.line(FIX_BOX)).toContain('[x]')
    const writes = team.github.writes.length
    await team.run(RADAR)
    expect(team.github.writes).toHaveLength(writes)

    change(team.repo, '2026-06-18', 'fix: RADAR-cache (#21)', CACHE)
    await team.on('2026-06-19').run(RADAR)
    expect(team.issue.state).toBe('closed')
    for (const day of [20, 21, 22]) change(team.repo, `2026-06-${day}`, `fix: stale again (#1${day})`, CACHE)
    await team.on('2026-06-23').run(RADAR)
    expect([team.issue.state, team.line(FIX_BOX)]).toEqual(['open', expect.stringContaining('[ ]')])
  })

  it('stays dismissed when its issues close', async () => {
    const team = await aSeam()
    const report = team.github.addIssue({ title: 'Stale', createdAt: '2026-06-01T00:00:00Z' })
    change(team.repo, '2026-06-11', 'fix: stale entries, for #1 (#14)', CACHE)
    await team.run(RADAR)
    expect(team.open).toContain('Close `#1`')
    await team.say('/radar dismiss RADAR-cache rewriting it').run(RADAR)
    Object.assign(report, { state: 'closed', closedAt: '2026-06-15T13:00:00Z' })
    await team.on('2026-06-16').run(RADAR)
    expect(team.issue.state).toBe('closed')
  })

  it('that was adopted keeps its age, and is struck by a fix that names it', async () => {
    const team = await aSeam()
    const body = '## RADAR-cache — 3 fixes · first-seen: 2026-05-01 · runs: 2\n\n- [ ] Cover it in `test/a.test.ts`'
    team.github.addIssue({ labels: ['radar'], author: 'lead', body })
    await team.run(RADAR)
    expect(team.body.split('decay-radar:end')[0].match(/^## RADAR-.*/gm)).toEqual([
      expect.stringMatching(/RADAR-cache — .*2026-05-01 · runs: 3/),
    ])
    change(team.repo, '2026-06-16', 'fix: RADAR-cache (#21)', CACHE)
    await team.on('2026-06-17').run(RADAR)
    expect(team.open).toMatch(/~~RADAR-cache~~.*#21/)
    expect(team.body.endsWith(body)).toBe(true)
  })

  it('that was adopted as a class is struck by a fix that closes its issues', async () => {
    const team = await aTeam({ [CACHE]: source() })
    team.github.addIssue({ title: 'Old prices' })
    const body = '## RADAR-class-prices — 1 issue · first-seen: 2026-04-01 · runs: 4\n\n- [ ] Close #1, after PR #9'
    team.github.addIssue({ labels: ['radar'], author: 'lead', body })
    await team.run(RADAR)
    expect(team.open).toMatch(/RADAR-class-prices .*runs: 5/)
    change(team.repo, '2026-06-16', 'fix: key by deploy (#21)\n\nFixes #1', CACHE)
    await team.on('2026-06-17').run(RADAR)
    expect(team.open).toMatch(/~~RADAR-class-prices~~.*#21/)
  })
})

describe('an umbrella', () => {
  it('keeps its tick through an outage', async () => {
    const team = await aSurvivingClass()
    expect(team.line(ROW)).toContain('class survived')
    team.tick(ROW).github.failWhen(/graphql/, '5xx')
    await team.on('2026-06-16').run(RADAR)
    team.github.intercept = () => undefined
    await team.on('2026-06-17').run(RADAR)
    expect(team.line(ROW)).toMatch(/\[x\].*class survived/)
    expect(team.comments).toEqual([])
  })

  it.each([[RADAR], [{}]])("takes a person's strike in a run with %j, and gives it up again", async (job) => {
    const team = await aSurvivingClass()
    await strike(team).run(job)
    await team.on('2026-06-16').run(RADAR)
    expect(team.body).toMatch(/- \[x\] ~~#2 — .*solved~~.*\n.*struck by a person/)
    await team.edit((body) => body.replace(/\[x\] ~~(#2.*)~~/, '[ ] $1')).run(RADAR)
    expect(team.line(ROW)).toMatch(/^- \[ \] #2 .*class survived/)
    expect(team.body.match(/filed at/g)).toHaveLength(1)
    expect(team.comments.join()).not.toContain('umbrella-2')
  })
})

it('keeps a tick on the CI-churn box, and records a decline', async () => {
  const team = await aTeam({ 'src/cart.ts': 'export {}\n' })
  addRuns(team.github, '2026-06-12', 'FFFFF.')
  await team.run(RADAR)
  await team.tick('Operator:').run(RADAR)
  expect(team.line('Operator:')).toContain('[x]')
  await team.say('/radar decline').run(RADAR)
  const { report } = await team.on('2026-06-16').run(RADAR)
  expect(team.body).not.toContain('Operator:')
  expect(report.radar!.delivery.churn.declined).toBe('2026-06-15')
  await team.say('/radar restore ci-churn').run(RADAR)
  expect(team.line('Operator:')).toContain('[ ]')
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
    await team.tick(FIX_BOX).tick('pool-size').run(ALL)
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
