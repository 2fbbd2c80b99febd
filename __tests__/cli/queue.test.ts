import { describe, expect, it } from '@jest/globals'
import { cli, cliJson } from '../support/cli.js'
import { aRepo } from '../support/repo.js'
import { aShop } from '../support/shop.js'

const record = (title: string, due: string) => `---\nstatus: accepted\nreview-by: ${due}\n---\n\n# ${title}\n`
const SOUND = { 'docs/adr/0001-queues.md': record('Use queues', '2027-06-01') }

/** Thirty overdue decisions, and after them two lessons whose file has moved. */
function aWall() {
  const lesson = (title: string) => `---\ntitle: ${title}\n---\n\nSee \`src/pool.ts\`.\n`
  const records = Array.from({ length: 30 }, (_, index) => [
    `docs/adr/00${index + 10}-choice.md`,
    record(`Choice number ${index}, which has a rather long title`, '2026-05-01'),
  ])
  return aRepo()
    .commit({
      ...Object.fromEntries(records),
      'src/pool.ts': 'export const size = 4\n',
      'docs/solutions/db/size.md': lesson('Size by cores'),
      'docs/solutions/db/leaks.md': lesson('Release on error'),
    })
    .move('src/pool.ts', 'src/db/pool.ts')
}

describe('scan', () => {
  it('leads with the queue, and keeps the terms of the report out of it', async () => {
    const { stdout } = await cli(aShop(), ['scan'])
    expect(stdout).toMatch(
      /^\d things to do\n\n1\. .*Queue the exports.* \[\w{7}\]\n {3}docs\/adr\/0007-queues\.md:4\n/,
    )
    expect(stdout).toContain('decay-radar archive csv-export\n')
    expect(stdout).toContain('Not checked: issues and CI (set `GITHUB_TOKEN`).')
    expect(stdout).not.toMatch(/Lens|SOP|\bE\d|rgt|Harness|kinship|seam/)
  })

  it('fits a wall into 40 lines, with each kind shown and the rest counted', async () => {
    const repo = aWall()
    const { stdout } = await cli(repo, ['scan'])
    const shown = stdout.match(/^\d+\. /gm)!.length
    expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(40)
    expect(stdout).toMatch(/^31 things to do\n[^]*2 citations in 2 documents[^]*\n +decay-radar mend\n/)
    expect(stdout).toContain(`… and ${31 - shown} more: \`decay-radar scan --full\``)

    const full = (await cli(repo, ['scan', '--full'])).stdout
    const { findings } = await cliJson(repo, ['scan'])
    expect(findings.filter(({ id }: { id: string }) => !full.includes(id))).toEqual([])
    expect(full).toMatch(/All records:[^]*Radar/)
  })

  it('wraps to the width, but never inside a command, and links files where it can', async () => {
    const repo = aWall()
    const lines = (await cli(repo, ['scan'], { COLUMNS: '44' })).stdout.trimEnd().split('\n')
    expect(lines.filter((line) => line.length > 44 && !line.includes('decay-radar '))).toEqual([])
    expect(lines.reduce((rows, line) => rows + Math.ceil((line.length || 1) / 44), 0)).toBeLessThanOrEqual(40)
    expect(lines.filter((line) => line.includes('`decay-radar scan --full`'))).toHaveLength(2)
    expect((await cli(repo, ['scan'], { FORCE_HYPERLINK: '1' })).stdout).toMatch(
      /\]8;;file:\/\/\S+\/docs\/adr\/0010-choice\.md.docs\/adr\/0010-choice\.md:3/,
    )
  })

  it('says what it read and that it is in order, but not when something could not be read', async () => {
    const repo = aRepo().commit(SOUND).commit({ 'a.ts': 'a' })
    expect((await cli(repo, ['scan'])).stdout).toMatch(/^Nothing to do\nRead 1 decision record.*: all in order\.\n/)
    const { stdout } = await cli(repo.clone('--depth', '1'), ['scan'])
    expect(stdout).toMatch(/^Nothing to do in what could be read\n[^]*Not checked: .*shallow.*--unshallow/)
    expect(stdout).not.toContain('in order')
  })
})

it('gives a feature’s advice in scan and init, but not in a hook', async () => {
  const repo = aRepo().commit({ 'docs/adr/0001-queues.md': '# Use queues\n\n- Status: accepted\n' })
  expect((await cli(repo, ['scan'])).stdout).toMatch(/^Nothing to do\n[^]*decay-radar renew --undated/)
  expect((await cli(repo, ['init', '--dry-run'])).stdout).toContain('decay-radar renew --undated')
  expect((await cli(repo, ['scan', '--quiet'])).stdout).toBe('')
})

describe('scan --quiet', () => {
  it('is the queue alone', async () => {
    const { stdout, stderr } = await cli(aWall(), ['scan', '--quiet'])
    expect(stdout).toMatch(/^Decay Radar: 31 things to do\n/)
    expect(stdout).not.toMatch(/Not checked|More:/)
    expect([stdout.trimEnd().split('\n').length <= 40, stderr]).toEqual([true, ''])
  })

  it('names what could not be read in one line on standard error', async () => {
    const repo = aRepo().commit(SOUND).commit({ 'docs/adr/0002-blob.md': 'a\0b' })
    expect(await cli(repo.clone('--depth', '1'), ['scan', '--quiet'])).toEqual({
      status: 0,
      stdout: '',
      stderr: expect.stringMatching(/^Decay Radar: Not checked: .*shallow.*0002-blob\.md.*binary.*\n$/),
    })
  })
})
