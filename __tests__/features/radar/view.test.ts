import { describe, expect, it } from '@jest/globals'
import type { Sources } from '../../../src/features/index.js'
import { reportDocument } from '../../../src/render/report.js'
import { scan } from '../../../src/scan/scan.js'
import { aGitHub } from '../../support/github/index.js'
import { aProject, change, fixThrice } from '../../support/radar.js'
import { aRepo } from '../../support/repo.js'

const CACHE = 'src/cache.ts'
const documentOf = async (sources: Sources) => reportDocument(await scan(sources, { only: ['radar'] }))
const stepsIn = (document: string) => document.match(/^\*\*(Recommended next step|Then|If there is time):.*/gm) ?? []

describe('the radar’s report', () => {
  it('opens with the header, wins, friction and next steps, and then gives the evidence', async () => {
    const repo = aProject(CACHE).on('2026-05-10')
    for (let index = 0; index < 10; index++) repo.commit({}, index < 5 ? 'feat: old' : 'chore: old')
    fixThrice(repo, CACHE).commit({ 'src/new.ts': 'a' }, 'feat(cart): coupons for @everyone (#7)')
    for (let index = 0; index < 6; index++) repo.commit({}, 'chore: tidy')
    const document = await documentOf(await repo.sources())
    const parts = [
      `Window: 2026-05-25 → 2026-06-15 (21 days, UTC) · Trunk: \`main\` at \`${repo.head.slice(0, 7)}\` · SOP: none`,
      'You shipped one feature in the last three weeks: “coupons for @\u200beveryone” (`#7`).',
      'Fixes and upkeep took 90% of the commits, up from 50% in the three weeks before.',
      'One file was fixed repeatedly: `src/cache.ts` (3 fixes over 9 days',
      '**Recommended next step:**',
      '0 Harness + 9 Run + 1 Grow + 0 Transform + 0 Unclassified = 10 commits',
      '(rgt: adoption: 0 docs)',
      '```mermaid\npie',
      '| `RADAR-cache` | recent seam |',
      '| GitHub access |',
      'first-seen: 2026-06-15 · runs: 1',
    ]
    parts.reduce((rest, part) => {
      expect(rest).toContain(part)
      return rest.slice(rest.indexOf(part))
    }, document)
    expect(stepsIn(document)).toEqual([expect.stringContaining('done when'), expect.stringContaining('done when')])
  })

  it('gives a lone target a second step that is work', async () => {
    const [, second] = stepsIn(await documentOf(await fixThrice(aProject(CACHE), CACHE).sources()))
    expect(second).toContain('ask for a test with each change to `src/cache.ts`')
  })

  it('gives a lone red trunk two steps', async () => {
    const [repo, github] = [aProject(CACHE), await aGitHub()]
    github.addRun({ createdAt: '2026-06-10T10:00:00Z', headSha: repo.head, conclusion: 'failure' })
    expect(stepsIn(await documentOf(await github.sources(repo)))).toHaveLength(2)
  })

  it('gives no all-clear above findings that need an answer', async () => {
    const record = '---\nstatus: accepted\nrevisit: 2026-01-01\n---\n# Use queues\n'
    const sources = await aProject(CACHE).commit({ 'docs/adr/0001-queues.md': record }).sources()
    expect(stepsIn(await reportDocument(await scan(sources, {})))).toEqual([
      expect.stringContaining('the things to do above'),
    ])
  })

  it('gives no all-clear when an issue came back', async () => {
    const github = await aGitHub()
    const [closings, reopenedAt] = [[{ at: '2026-05-01T00:00:00Z', pullRequest: 9 }], ['2026-06-10T00:00:00Z']]
    github.addIssue({ title: 'Cart crashes', createdAt: '2026-04-01T00:00:00Z', closings, reopenedAt })
    const document = await documentOf(await github.sources(aProject(CACHE)))
    expect(document).toMatch(/#1\S* was reopened\./)
    expect(stepsIn(document)).toEqual([expect.stringContaining('#1')])
  })

  it('makes no sums of a single commit', async () => {
    const document = await documentOf(await change(aProject(CACHE), '2026-06-02', 'fix: once', CACHE).sources())
    expect(document).toContain('The last three weeks brought one fix.\n')
  })

  it('gives three steps at most', async () => {
    const paths = ['a.ts', 'b.ts', 'c.ts', 'd.ts']
    const repo = paths.reduce((all, path, index) => fixThrice(all, path, 10 * index + 1), aProject(...paths))
    expect(stepsIn(await documentOf(await repo.sources()))).toHaveLength(3)
  })

  it('does not schedule what a pull request already does', async () => {
    const github = await aGitHub()
    github.addPull({ number: 20, title: 'Mend RADAR-cache', files: [CACHE], createdAt: '2026-06-14T00:00:00Z' })
    const [first] = stepsIn(await documentOf(await github.sources(fixThrice(aProject(CACHE), CACHE))))
    expect(first).toContain('#20')
    expect(first).not.toContain('side by side')
  })

  it('puts a red trunk first, and a CI-churn proposal before every other step', async () => {
    const [repo, github] = [fixThrice(aProject(CACHE), CACHE), await aGitHub()]
    for (let day = 1; day < 15; day++) {
      const createdAt = `2026-06-${String(day).padStart(2, '0')}T10:00:00Z`
      github.addRun({ createdAt, headSha: repo.head, conclusion: day % 3 === 1 && day < 9 ? 'success' : 'failure' })
    }
    const report = await scan(await github.sources(repo), { only: ['radar'] })
    expect(report.radar?.targets.map(({ kind }) => kind)).toEqual(['red-trunk', 'seam'])
    const document = await reportDocument(report)
    expect(document).toMatch(/signs of CI churn[^]*a proposal[^]*\*\*Then:/)
    expect(stepsIn(document).map((step) => step.split(':')[0])).not.toContain('**Recommended next step')
  })

  it('says only to keep the course when nothing recurs', async () => {
    const document = await documentOf(await change(aProject(CACHE), '2026-06-02', 'fix: once', CACHE).sources())
    expect(stepsIn(document)).toEqual([expect.stringMatching(/Keep the current course.* in what could be checked/)])
  })

  it('gives no all-clear and no zeros when the history could not be read', async () => {
    expect(await documentOf(await aRepo().sources())).not.toMatch(/Keep the current course|0 commits|Nothing landed/)
  })
})
