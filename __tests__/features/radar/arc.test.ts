import { describe, expect, it } from '@jest/globals'
import { arcReply } from '../../../src/bot/arc.js'
import { readArc } from '../../../src/features/radar/arc.js'
import { toMarkdown } from '../../../src/lib/markdown/write.js'
import { reportDocument } from '../../../src/render/report.js'
import { scan } from '../../../src/scan/scan.js'
import { cli, cliJson } from '../../support/cli.js'
import { aProject, change, fixThrice, radarOf, remembering } from '../../support/radar.js'

const CACHE = 'src/cache.ts'
const PROSE = {
  'RADAR/RADAR-REPORT-2026-03-02.md': `Window: 2026-02-16 → 2026-03-02

## Lens 1 — flow

| Bucket | Count | Share |
|---|---|---|
| **Run** (fixes) | 47 (30 fix, 17 docs) | 94.0% |
| Grow | 3 | 6% |

### 1. RADAR-cache — UNCLAIMED
#### T2 · \`RADAR-load_cfg.py\` — score ≈ 6.0
**3. \`RADAR-class-stale\` — NEW**
`,
  'docs/radar/RADAR-REPORT-2026-04-01.md': `## Lens 1

| Bucket | Count | Prior share | Share of RGT denominator |
|---|---|---|---|
| Run | 61 | 94% | 61.0% → **70.2% adjusted** |
| Grow | 30 | 6% | 30.0% |
| Transform | 2 | 0% | 2% (rgt: adoption: 1 doc) |

1. **RADAR-cache** — substantially retired, see RADAR-REPORT-2026-03-02

| \`RADAR-load_cfg.py\` | quiet, unexplained ×2 | runs: 3 |
`,
  'PROJECT/1-INBOX/RADAR-REPORT-2026-05-04.md': `## Lens 1

| Read | Run | Grow | Transform |
|---|---|---|---|
| Prior, mechanical | 9 (90%) | 1 (10%) | 0 |
| Window, mechanical | 90 (60%) | 45 (30%) | 0 |

## ~~RADAR-class-stale~~ — fixed
`,
  'RADAR-REPORT-2025-13-45.md': '## RADAR-misdated',
  'RADAR-REPORT-2026-05-05.md': 'Notes without figures.',
  'RADAR-REPORT-2026-05-05.json': '{ broken',
}

describe('earlier reports', () => {
  it('in prose are read from all four places, in every shape', async () => {
    const arc = readArc(await aProject(CACHE).commit(PROSE).sources())
    expect(arc.runs).toMatchObject([
      {
        date: '2026-03-02',
        windowDays: 14,
        run: 94,
        grow: 6,
        targets: ['RADAR-cache', 'RADAR-load_cfg.py', 'RADAR-class-stale'],
      },
      { date: '2026-04-01', run: 61, grow: 30, transform: 2, struck: [] },
      { date: '2026-05-04', run: 60, grow: 30, transform: 0, struck: ['RADAR-class-stale'] },
    ])
    expect(arc.scorecard).toMatchObject({
      retired: ['RADAR-class-stale'],
      open: ['RADAR-cache'],
      unexplained: ['RADAR-load_cfg.py'],
    })
    expect(arc.skipped.map(({ path }) => path)).toEqual(['RADAR-REPORT-2026-05-05.json', 'RADAR-REPORT-2026-05-05.md'])
  })

  it('give a target its age, and make the report offer the arc', async () => {
    const repo = fixThrice(aProject(CACHE).commit(PROSE), CACHE)
    const report = await scan(await repo.sources(), { only: ['radar'] })
    expect(report.radar?.memory.targets[0]).toMatchObject({ id: 'RADAR-cache', firstSeen: '2026-03-02', runs: 3 })
    expect(await reportDocument(report)).toContain('3 earlier runs over 9 weeks')
  })

  it('of our own are read even without their JSON', async () => {
    const repo = fixThrice(aProject(CACHE), CACHE).commit({}, 'feat: a')
    const document = await reportDocument(await scan(await repo.sources(), { only: ['radar'] }))
    expect(document).not.toContain('decay-radar arc')
    const { runs } = readArc(await repo.commit({ 'docs/radar/RADAR-REPORT-2026-06-15.md': document }).sources())
    expect(runs).toMatchObject([{ date: '2026-06-15', windowDays: 21, run: 75, grow: 25, targets: ['RADAR-cache'] }])
  })
})

describe('the arc', () => {
  it('has a narrative, a trajectory with its chart, a scorecard and one recommendation', async () => {
    const repo = aProject(CACHE).commit(PROSE)
    const { status, stdout } = await cli(repo, ['arc', '--format', 'markdown'])
    expect(status).toBe(0)
    for (const part of [
      'fell from 94% of the commits to 60%',
      '| 2026-04-01 | 2026-03-11 → 2026-04-01 | 61.0% |',
      'bar [94, 61, 60]',
      '| Tracked | 3 |',
      'Give `RADAR-cache` an owner',
    ])
      expect(stdout).toContain(part)
    expect((await cliJson(repo, ['arc', '--now', '2026-04-02'])).runs).toHaveLength(2)
  })

  it('is read from the live issue’s memory', async () => {
    const repo = fixThrice(aProject(CACHE), CACHE)
    const first = await radarOf(repo)
    const now = '2026-07-06T00:00:00Z'
    const { memory } = await radarOf(change(repo, '2026-06-20', 'feat: retire RADAR-cache', CACHE), {
      memory: first.memory,
      now,
    })
    const reply = toMarkdown(arcReply(remembering(await repo.sources({ now }), memory)))
    expect(reply).toMatch(/too few commits for a trend.*0% of the commits/)
    expect(reply).not.toMatch(/fell|rose/)
    expect(reply).toContain('| Retired by a fix | 1 | `RADAR-cache` |')
  })

  it('does not take a lapse in prefixes for a change in the work', async () => {
    const repo = aProject(CACHE)
    const fixOften = (day: string, message: string) => {
      for (let count = 0; count < 10; count++) change(repo, day, message, CACHE)
      return repo
    }
    fixOften('2026-06-02', 'fix: a')
    const { memory: first } = await radarOf(repo)
    const now = '2026-07-06T00:00:00Z'
    const { memory } = await radarOf(fixOften('2026-06-20', 'Fix b'), { memory: first, now })
    expect(toMarkdown(arcReply(remembering(await repo.sources({ now }), memory)))).toContain(
      'held at 100% of the commits, while features held at 0%',
    )
  })

  it('says how to get one when there are no runs', async () => {
    expect(toMarkdown(arcReply(await aProject(CACHE).sources()))).toContain('`report: commit`')
  })
})
