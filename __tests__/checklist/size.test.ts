import { USAGE } from '../../src/bot/usage.js'
import { parseBody } from '../../src/checklist/body.js'
import { unpackState } from '../../src/checklist/codec.js'
import { countOf } from '../../src/checklist/delta.js'
import { takeStock } from '../../src/checklist/take-stock.js'
import { composeBody } from '../../src/checklist/compose.js'
import { reconcile } from '../../src/checklist/reconcile.js'
import { emptyState } from '../../src/checklist/state.js'
import { isQueued } from '../../src/core/finding.js'
import { finding, RULE_NAMES } from '../../src/features/index.js'
import { addDays } from '../../src/lib/dates.js'
import { contentDigest } from '../../src/lib/digest.js'
import { aRunningTeam, overdue } from '../support/bot.js'

const links = { ref: 'HEAD', repository: { name: 'acme/shop', url: 'http://gh.localhost/acme/shop' } }
const noise = (seed: unknown, length: number) => contentDigest(String(seed)).repeat(3).slice(0, length)

it('stays under the limit with 5,000 findings, 1,000 answers and three years of weekly runs', () => {
  const findings = Array.from({ length: 5000 }, (_, index) => {
    const path = `docs/solutions/${noise(index, 40)}.md`
    const rule = RULE_NAMES.filter((name) => name !== 'radar-target')[index % 30]
    return finding({
      rule,
      severity: 'warning',
      queued: true,
      path,
      message: `Look at ${noise(-index, 150)}`,
      facts: [index],
      evidence: [{ kind: 'file', path }],
    })
  })
  const runs = Array.from({ length: 156 }, (_, week) => {
    const targets = [1, 2, 3, 4, 5].map((rank) => `RADAR-${noise(week * rank, 12)}`)
    return {
      date: addDays('2023-06-15', week * 7),
      windowDays: 21,
      run: week / 2,
      grow: 20,
      transform: 0,
      targets,
      struck: [],
      churnFired: [],
    }
  })
  const signals = findings.slice(0, 30).map(({ signal }) => ({ name: signal, state: 'ok' }))
  const report = {
    now: '2026-06-15T00:00:00Z',
    findings,
    signals,
    skipped: [],
    radar: { memory: { targets: [], umbrellas: [], runs } },
  } as never
  const answers = Object.fromEntries(
    findings
      .slice(0, 1000)
      .map(({ id, fingerprint }) => [
        id,
        { kind: 'dismissed' as const, fingerprint, day: '2026-01-01', reason: noise(id, 60) },
      ]),
  )
  const scanned = { report, exists: () => false, moved: new Map(), isBrief: false }
  const { state, openCount } = reconcile(takeStock({ ...emptyState(), answers }, [], scanned), scanned)
  const text = { before: 'Notes '.repeat(500), after: '', notes: [] }
  const { body, spills } = composeBody(state, { links, usage: USAGE }, text)!

  expect(openCount).toBe(findings.filter(isQueued).length - 1000)
  for (const text of [body, ...spills.values()]) expect(text.length).toBeLessThanOrEqual(60_000)
  const read = unpackState(parseBody(body).memory!, (digest) => spills.get(digest))
  if (read.kind !== 'state') throw new Error(read.kind)
  expect(Object.keys(read.state.answers)).toHaveLength(1000)
  expect(read.state.radar.runs.at(0)!.date).toMatch(/^2023-06/)
  expect(read.state.radar.runs.at(-1)).toEqual(runs.at(-1))
  const again = reconcile(takeStock(read.state, parseBody(body).boxes, scanned), scanned)
  expect([again.hasNews, ...Object.values(again.delta).map(countOf)]).toEqual([false, 0, 0, 0])
})

it('spills answers into a comment of ours, and reuses such comments', async () => {
  const records = Array.from({ length: 320 }, (_, index) => [
    `docs/adr/${1000 + index}-${noise(index, 60)}.md`,
    overdue(noise(-index, 60)),
  ])
  const team = await aRunningTeam(Object.fromEntries(records))
  const ids = (await team.run()).report.findings.map(({ id }) => id)
  for (let start = 0; start < 300; start += 20)
    team.say(
      ids
        .slice(start, start + 20)
        .map((id) => `/radar dismiss ${id} ${noise(id, 64)}`)
        .join('\n'),
    )
  await team.run()
  const spills = () => team.comments.filter((body) => body.startsWith('<!-- decay-radar:spill')).length
  const needed = spills()
  expect(needed).toBeGreaterThan(0)
  for (const id of ids.slice(300, 304)) await team.say(`/radar dismiss ${id} later`).run()
  await team.say(`/radar restore ${ids[0]}`).run()
  // One set is in use while the other is written.
  expect(spills()).toBe(2 * needed)
  expect(team.body).toContain('Answered (303)')
  expect(team.open).toContain(ids[0])
})
