import { expect, it } from '@jest/globals'
import { jobSummary } from '../../src/render/report.js'
import { Team } from '../support/bot.js'
import { cli, cliJson } from '../support/cli.js'
import { addRuns } from '../support/delivery.js'
import { aGitHub } from '../support/github/index.js'
import { aProject, fixThrice } from '../support/radar.js'
import { aRepo, type TestRepo } from '../support/repo.js'
import { aShop } from '../support/shop.js'

const STORED = 'docs/radar/RADAR-REPORT-2026-06-12'
const reportOf = async (repo: TestRepo, ...args: string[]) =>
  (await cli(repo, ['scan', '--format', 'markdown', ...args])).stdout
const firstScreen = (report: string) => report.slice(0, report.indexOf('## Every finding'))

it('opens with the queue, what changed since the stored report, and its answers', async () => {
  const repo = aShop()
  const stored = await cliJson(repo, ['scan', '--now', '2026-06-12'])
  const answer = (rule: string, given: object) => {
    const { id, fingerprint } = stored.findings.find((finding: { rule: string }) => finding.rule === rule)
    return { [id]: { fingerprint, day: '2026-06-11', ...given } }
  }
  const answers = {
    ...answer('change-ready', { kind: 'dismissed', reason: 'ships in July' }),
    ...answer('trigger-fired', { kind: 'snoozed', until: '2026-06-13' }),
  }
  repo.commit({
    [`${STORED}.md`]: '# Report\n',
    [`${STORED}.json`]: JSON.stringify({ ...stored, checklist: { answers, handled: 0 } }),
    'docs/solutions/database/pool-size.md': '---\ntitle: Size the pool\n---\n\nSet it in `src/storage/pool.ts`.\n',
    'docs/adr/0011-cache.md': '---\nstatus: accepted\nreview-by: 2026-06-01\n---\n\n# Cache prices\n',
  })
  const [queue, since, answered] = firstScreen(await reportOf(repo)).split('\n## ')
  expect(queue).toMatch(/\*\*\d things to do\.\*\*[^]*1\. .*Queue the exports/)
  expect(queue).not.toContain('csv-export')
  expect(since).toMatch(
    /^Since 2026-06-12: 1 new finding, 1 cleared\n\n- New: .*Cache prices.*\n- Cleared: .*pool-size/,
  )
  expect(answered).toMatch(/^Answered \(1\)\n\n- Dismissed on 2026-06-11 \(“ships in July”\): .*csv-export/)
  // What was not looked at is not cleared.
  expect(await reportOf(repo, '--only', 'changes')).toContain('nothing came into the queue or was cleared')
})

it('takes a target and a proposal that were ticked in the live issue off the job summary’s queue', async () => {
  const repo = fixThrice(aProject('src/cache.ts'), 'src/cache.ts', 11)
  const team = new Team(repo, await aGitHub(repo))
  addRuns(team.github, '2026-06-12', 'FFFFF.')
  const summary = async () => firstScreen(await jobSummary((await team.run({ only: ['radar'] })).report))
  expect(await summary()).toMatch(/\n\d\. .*took 3 fixes[^]*\n\d\. CI keeps getting in the way/)
  team.tick('fixes about').tick('pause other work')
  const [queue, answered] = (await summary()).split('## Answered (2)')
  expect(queue).not.toMatch(/\n\d\. .*(took 3 fixes|CI keeps)/)
  expect(answered).toMatch(/Ticked on .*took 3 fixes[^]*Ticked on .*CI keeps/)
})

it('explains each term under the block where it first stands', async () => {
  const report = await reportOf(aShop())
  const blocks = report.split('\n\n')
  for (const term of [/\bLens\b/i, /\bSOP\b/, /\bE[1-8]\b/, /\brgt\b/, /\bHarness\b/, /\bkinship\b/i, /\bseam/i]) {
    expect(firstScreen(report)).not.toMatch(term)
    const explanation = blocks[blocks.findIndex((block) => term.test(block)) + 1]
    expect(explanation).toMatch(/^<sub>/)
    expect(explanation).toMatch(term)
  }
})

it('gives a section with nothing in it one line', async () => {
  const report = await reportOf(aRepo().commit({ 'a.ts': 'a' }))
  expect(report).toMatch(/\*\*Decisions:\*\* .*\n\n\*\*Catalog:\*\* no lessons\.\n/)
  expect(report).not.toMatch(/^## (Decisions|Catalog|Changes|Guides|Every finding)/m)
})
