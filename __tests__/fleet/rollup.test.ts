import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { withFewerItems } from '../../src/fleet/rollup.js'
import { CACHES, overdue, QUEUES, TWO_OVERDUE } from '../support/bot.js'
import { cli, cliJson, PROJECT } from '../support/cli.js'
import { aRepo, cleanEnvironment, type TestRepo } from '../support/repo.js'
import { Workplace, OVERDUE } from './support.js'

const FIRST_RELEASE = JSON.parse(fs.readFileSync(`${PROJECT}__tests__/formats/fixtures/v1/report.json`, 'utf8'))
const reportOf = async (repo: TestRepo, ...flags: string[]) =>
  (await cli(repo, ['scan', '--format=json', ...flags])).stdout
const aMovedFile = () =>
  aRepo()
    .commit({ 'src/a.ts': 'export const a = 1\n', 'AGENTS.md': 'See `src/a.ts`.\n', 'CLAUDE.md': 'Edit `src/a.ts`.\n' })
    .move('src/a.ts', 'src/b.ts')

it('puts the busiest first, and marks what was not fully checked', async () => {
  const owned = aRepo().commit({ ...TWO_OVERDUE, CODEOWNERS: '* @acme/data\n' })
  const workplace = new Workplace().write({
    'out/shop.json': await reportOf(owned),
    'out/deep/docs.json': await reportOf(aMovedFile()),
    'out/shallow.json': await reportOf(aMovedFile().clone('--depth=1')),
    'out/bare.json': await reportOf(aRepo().commit({ 'a.txt': 'a' })),
  })
  const { repositories, totals } = await workplace.rollup('out', 'out/shop.json')
  expect(totals).toMatchObject({ repositories: 4, todo: 3, queued: 4, notFullyChecked: 1 })
  expect(repositories).toMatchObject([
    { name: 'shop', commit: owned.head, day: '2026-06-15', todo: 2, notChecked: [], read: { decisions: 2 } },
    { name: 'docs', queued: 2, todo: 1, items: [{ command: 'decay-radar mend' }] },
    { name: 'bare', notChecked: [] },
    { name: 'shallow', notChecked: [expect.stringContaining('shallow')] },
  ])
  expect(repositories[0].items[0]).toMatchObject({ rule: 'trigger-fired', path: QUEUES, owners: ['@acme/data'] })
  const { stdout } = await cli(workplace, ['rollup', 'out'])
  expect(stdout).toMatch(/^3 things to do in 2 of 4 repositories\. 1 was not fully checked\./)
  expect(stdout).toContain('changes to read (1): bare.')
  expect(stdout).not.toContain('@acme/data')
  expect((await cli(workplace, ['rollup', 'out', '--fail-on=warning'])).status).toBe(1)
})

it("queues a first-release report's findings as its live issue did", async () => {
  const [warning] = FIRST_RELEASE.findings
  const notice = (rule: string, more = {}) => ({ ...warning, id: rule, rule, severity: 'notice', ...more })
  const findings = [
    warning,
    notice('catalog-overlap'),
    notice('retirement-candidate'),
    notice('retirement-candidate', { id: 'twin', sameAs: warning.id }),
    notice('lesson-recurred'),
  ]
  const workplace = new Workplace().write({ 'old.json': JSON.stringify({ ...FIRST_RELEASE, findings }) })
  // Somebody had ticked the warning.
  expect((await workplace.rollup('old.json')).repositories).toMatchObject([{ name: 'acme/shop', queued: 3, todo: 2 }])
})

it('counts only the newest report of a repository, in any encoding', async () => {
  const later = JSON.stringify({ ...FIRST_RELEASE, now: '2026-07-01T00:00:00Z', findings: [] })
  const workplace = new Workplace().write({
    'out/a.json': Buffer.from(`\ufeff${later}`, 'utf16le'),
    'out/b.json': JSON.stringify(FIRST_RELEASE),
  })
  expect(await workplace.outcomes()).toEqual({ 'acme/shop': 0 })
})

it('names each file that it cannot read, and still exits with 0', async () => {
  const good = JSON.stringify(FIRST_RELEASE)
  const workplace = new Workplace().write({
    'good.json': good,
    'cut.json': good.slice(0, 99),
    'empty.json': '',
    'null.json': 'null',
    'later.json': '{"schemaVersion":2}',
    'odd.json': JSON.stringify({ ...FIRST_RELEASE, findings: [{}] }),
  })
  expect(await workplace.outcomes('.')).toEqual({
    'acme/shop': expect.any(Number),
    'cut.json': expect.stringContaining('cut short'),
    'empty.json': expect.stringContaining('empty'),
    'null.json': expect.stringContaining('no report'),
    'later.json': expect.stringContaining('later release'),
    'odd.json': expect.stringContaining('findings.0'),
  })
  expect(await cli(workplace, ['rollup', 'cut.json'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No repo/),
  })
  expect(await cli(workplace, ['rollup', 'absent'])).toMatchObject({ status: 2 })
  expect((await cli(workplace, ['rollup', '.', '--since=good.json'])).stderr).toContain('it is no roll-up')
})

it('passes over its own output in the folder that it reads', async () => {
  const workplace = new Workplace().write({ 'a.json': JSON.stringify(FIRST_RELEASE) })
  const output = fs.openSync(`${workplace.root}/all.json`, 'w')
  spawnSync(process.execPath, [`${PROJECT}dist/cli.js`, 'rollup', workplace.root, '--format=json'], {
    env: cleanEnvironment(),
    stdio: ['ignore', output, 'inherit'],
  })
  fs.closeSync(output)
  expect(JSON.parse(workplace.read('all.json'))).toMatchObject({ repositories: [{ name: 'acme/shop' }], failed: [] })
  expect((await workplace.rollup('.')).failed).toEqual([])
})

it('keeps the advice at the end of a long message', async () => {
  const workplace = new Workplace().write({ 'a.json': JSON.stringify({ ...FIRST_RELEASE, findings: [] }) })
  workplace.write({ 'last.json': JSON.stringify(await workplace.rollup('a.json')) })
  const message = `${'`add-a-long-name`, '.repeat(30)}alter one requirement. Archive one first.`
  const findings = [{ ...FIRST_RELEASE.findings[0], id: 'long', message }]
  workplace.write({ 'a.json': JSON.stringify({ ...FIRST_RELEASE, findings }) })
  const { stdout } = await cli(workplace, ['rollup', 'a.json', '--since=last.json', '--format=markdown'])
  expect(stdout).toContain('Archive one first.')
})

it('keeps foreign text inert in Markdown', async () => {
  const repository = { name: '<img src=x> | @all', url: 'javascript:alert(1)' }
  const workplace = new Workplace().write({ 'a.json': JSON.stringify({ ...FIRST_RELEASE, repository }) })
  const { stdout } = await cli(workplace, ['rollup', 'a.json', '--format=markdown'])
  expect(stdout).toContain('| `<img src=x> \\| @all`')
  expect(stdout).not.toContain('javascript')
})

/** Rolls up week after week, each time against the last. */
function weekly() {
  const workplace = new Workplace()
  return async (report: string) => {
    const since = workplace.has('last.json') ? ['--since', 'last.json'] : []
    const rollup = await cliJson(workplace.write({ 'shop.json': report }), ['rollup', 'shop.json', ...since])
    workplace.write({ 'last.json': JSON.stringify(rollup) })
    return rollup
  }
}

it('says what is new and what was cleared', async () => {
  const [repo, next] = [aRepo().commit(OVERDUE), weekly()]
  await next(await reportOf(repo))
  repo.commit({ [QUEUES]: overdue('Use queues', '2027-01-01'), [CACHES]: overdue('Use caches') })
  expect(await next(await reportOf(repo))).toMatchObject({
    repositories: [{ items: [{ path: CACHES, isNew: true }] }],
    since: { new: 1, cleared: [{ repository: 'shop', path: QUEUES }] },
  })
})

it('clears nothing that was not checked again, and does not call it new when it is back', async () => {
  const [repo, next] = [aMovedFile(), weekly()]
  await next(await reportOf(repo))
  const blind = [
    '{',
    await reportOf(repo.clone('--depth=1')),
    await reportOf(repo, '--only=decisions'),
    await reportOf(repo, 'CLAUDE.md', '--only=changes'),
  ]
  for (const report of blind)
    expect((await next(report)).since).toMatchObject({ cleared: [], unconfirmed: [{ name: 'shop' }] })
  const steady = { new: 0, cleared: [], unconfirmed: [] }
  expect((await next(await reportOf(repo))).since).toMatchObject(steady)
  expect((await next(await reportOf(repo.commit({ 'AGENTS.md': 'See `src/b.ts`.\n' })))).since).toMatchObject(steady)
})

it('clears a group only when each of its files was read', async () => {
  const binary = Buffer.from([0, 1, 2])
  const [repo, next] = [aMovedFile().commit({ 'docs/adr/0009-scan.md': binary }), weekly()]
  await next(await reportOf(repo))
  repo.commit({ 'AGENTS.md': 'See `src/b.ts`.\n', 'CLAUDE.md': binary })
  expect((await next(await reportOf(repo))).since.cleared).toEqual([])
  repo.commit({ 'CLAUDE.md': 'Edit `src/b.ts`.\n' })
  expect(await next(await reportOf(repo))).toMatchObject({
    totals: { notFullyChecked: 1 },
    since: { cleared: [{ rule: 'reference-moved' }] },
  })
})

it('shortens the longest queues first, for a page', async () => {
  const rollup = await new Workplace().write({ 'a.json': JSON.stringify(FIRST_RELEASE) }).rollup('a.json')
  const [one] = rollup.repositories
  rollup.repositories = [50, 9, 2].map((length) => ({ ...one, items: Array(length).fill(one.items[0]) }))
  expect(withFewerItems(rollup, 12).repositories.map(({ items }) => items.length)).toEqual([5, 5, 2])
})
