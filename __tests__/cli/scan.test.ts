import { expect, it } from '@jest/globals'
import { scan } from '../../src/scan/scan.js'
import { aRottenRepo, OVERDUE, RECORD, ROT, rulesAndPaths } from '../robustness/support.js'
import { cli, cliJson } from '../support/cli.js'
import { aRepo } from '../support/repo.js'

it('exits with 1 only for findings at --fail-on, and changes nothing', async () => {
  const repo = aRottenRepo()
  const statusAt = async (...args: string[]) => (await cli(repo, ['scan', '--only', 'catalog', ...args])).status
  expect([await statusAt(), await statusAt('--fail-on', 'error'), await statusAt('--fail-on', 'warning')]).toEqual([
    0, 0, 1,
  ])
  expect(repo.status()).toBe('')
})

it('leaves out the sections that --only does not name', async () => {
  const report = await cliJson(aRottenRepo(), ['scan', '--only', 'Decisions, changes'])
  expect(['decisions', 'catalog', 'changes', 'radar'].filter((name) => name in report)).toEqual([
    'decisions',
    'changes',
  ])
})

it('with --quiet, prints what needs attention, else nothing', async () => {
  const repo = aRepo().commit({ [RECORD]: OVERDUE })
  expect((await cli(repo, ['scan', '--quiet'])).stdout).toContain(`${RECORD}:4`)
  expect(await cli(repo, ['scan', '--quiet', '--now', '2026-01-10'])).toEqual({ status: 0, stdout: '', stderr: '' })
})

it('names the records that it does not read, with the setting that cures it', async () => {
  const text = '# Queues\n\nStatus: Accepted\n\n## Context\n\nExports are slow.\n\n## Decision\n\nUse a queue.\n'
  const repo = aRepo().commit({ 'docs/design/queues.md': text, 'docs/design/streams.md': text })
  const { stdout } = await cli(repo, ['scan'])
  expect(stdout).toMatch(/docs\/design[^]*decisions\.paths/)
  expect(stdout).not.toMatch(/No decision records/i)
})

it('makes one item of the living specs that hold a delta heading', async () => {
  const spec = '# Spec\n\n## ADDED Requirements\n'
  const repo = aRepo().commit({ 'openspec/specs/a/spec.md': spec, 'openspec/specs/b/spec.md': spec })
  expect((await cli(repo, ['scan'])).stdout).toMatch(/^1 thing to do[^]*2 living specs/)
})

it('scans a repository without a commit', async () => {
  expect(await cliJson(aRepo(), ['scan'])).toMatchObject({ head: null, findings: [] })
})

it.each([
  ['<!-- decay-radar-ignore -->', true],
  ['<!-- decay-radar-ignore trigger-fired: renewed in March -->', true],
  ['<!-- decay-radar-ignore link-broken -->', false],
  ['`<!-- decay-radar-ignore -->`', false],
  ['```\n<!-- decay-radar-ignore -->\n```', false],
])('the comment %j sets the finding aside: %s', async (comment, isIgnored) => {
  const report = await scan(
    await aRottenRepo()
      .commit({ [RECORD]: `${OVERDUE}\n${comment}\n` })
      .sources(),
  )
  expect(rulesAndPaths(report).sort()).toEqual(ROT.slice(isIgnored ? 1 : 0).sort())
  expect(report.ignored?.map(({ path }) => path)).toEqual(isIgnored ? [RECORD] : undefined)
})
