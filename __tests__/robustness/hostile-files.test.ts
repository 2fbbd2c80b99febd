import fs from 'node:fs'
import path from 'node:path'
import { expect, it } from '@jest/globals'
import { LIMITS } from '../../src/core/limits.js'
import { cli } from '../support/cli.js'
import { scratchFolder, type TestRepo } from '../support/repo.js'
import { aRottenRepo, ROT, rulesAndPaths } from './support.js'

const PLACES = ['docs/adr/0002-odd.md', 'docs/solutions/db/odd.md']
const CONFIG = '.github/decay-radar.yml'
const HEAD = '---\nstatus: accepted\n'
const levels = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`)
const DEEP_BOMB = `a0: &a0 [x]\n${levels.join('')}tags: *a9\n`
const WIDE_BOMB = `a: &a ${'x'.repeat(40_000)}\ntags: [${'*a,'.repeat(15_000)}]\n`
const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))"

/** A hang is caught by the test's own time limit. */
async function scanUnder512Mb(repo: TestRepo) {
  const result = await cli(repo, ['scan', '--format', 'json'], { NODE_OPTIONS: `--import=${encodeURI(PRINT_PEAK)}` })
  expect(Number(/peak (\d+)/.exec(result.stderr)?.[1]) / 1024).toBeLessThan(512)
  return result
}

async function expectNamed(repo: TestRepo, paths: string[], reason: RegExp) {
  const report = JSON.parse((await scanUnder512Mb(repo)).stdout)
  expect(report.skipped).toEqual(
    expect.arrayContaining(paths.map((path) => ({ path, reason: expect.stringMatching(reason) }))),
  )
  expect(rulesAndPaths(report)).toEqual(expect.arrayContaining(ROT))
}

it.each([
  ['nested quotations', () => `${HEAD}---\n\n${'>'.repeat(500_000)} a\n`, /limit of 40 levels/],
  ['lists nested on one line', () => `${HEAD}---\n\n${'- '.repeat(200_000)}a\n`, /limit of 40 levels/],
  [
    'lists nested with tabs',
    () => `${HEAD}---\n\n${Array.from({ length: 25 }, (_, depth) => `${'\t'.repeat(depth)}- a\n`).join('')}`,
    /limit of 40 levels/,
  ],
  ['a deep alias bomb', () => `${HEAD}${DEEP_BOMB}---\n\n# Odd\n`, /limit of 30 YAML aliases/],
  ['a wide alias bomb', () => `${HEAD}${WIDE_BOMB}---\n\n# Odd\n`, /limit of 30 YAML aliases/],
  ['vast front matter', () => `${HEAD}${'key: "a\n'.repeat(90_000)}---\n\n# Odd\n`, /limit of 100000 characters/],
  ['a million lines', () => '#\n'.repeat(1_000_000), /limit of 100000 lines/],
  ['binary content', () => Buffer.from(Array.from({ length: 100_000 }, (_, n) => n % 251)), /binary/],
])('names documents with %s, and reads the rest', async (_, content, reason) => {
  const repo = aRottenRepo().commit(Object.fromEntries(PLACES.map((place) => [place, content()])))
  await expectNamed(repo, PLACES, reason)
})

it('names 40 MB files, even ones that recent fixes changed', async () => {
  const paths = [...PLACES, 'openspec/changes/odd/tasks.md', '.decispher/decisions.md']
  const text = '- [x] one line.md of very many\n'.repeat(1_300_000)
  const repo = aRottenRepo()
    .on('2026-06-10')
    .commit({ 'src/big.ts': 'a\n', ...Object.fromEntries(paths.map((path) => [path, 'a\n'])) }, 'feat: start (#1)')
    .commit({ 'src/big.ts': text, ...Object.fromEntries(paths.map((path) => [path, text])) }, 'fix: grow (#2)')
  await expectNamed(repo, paths, /limit of 2 MiB/)
})

// Windows makes links only with a privilege.
const itWithLinks = process.platform === 'win32' ? it.skip : it

itWithLinks('names links out of the repository, and follows none', async () => {
  const outside = path.join(scratchFolder(), 'outside.md')
  fs.writeFileSync(outside, '# Words from outside\n\nStatus: accepted\n')
  const repo = aRottenRepo()
  for (const place of PLACES) fs.symlinkSync(outside, path.join(repo.root, place))
  await expectNamed(repo.commit(), PLACES, /leads out of the repository/)
  expect((await cli(repo, ['scan', '--format', 'json'])).stdout).not.toContain('Words from outside')

  fs.mkdirSync(path.join(repo.root, '.github'))
  fs.symlinkSync(outside, path.join(repo.root, CONFIG))
  expect(await cli(repo.commit(), ['scan'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('leads out of the repository'),
  })
})

it.each([
  ['a deep alias bomb', () => DEEP_BOMB, /aliases/],
  ['aliases as a key', () => `${WIDE_BOMB.replace('tags:', '?')}: 1\n`, /aliases/],
  ['deep nesting', () => `ignore: ${'['.repeat(100_000)}`, /not valid YAML/],
  ['binary content', () => Buffer.alloc(100), /binary/],
  ['too many bytes', () => '#'.repeat(LIMITS.fileBytes + 1), /limit of 2 MiB/],
])('refuses a configuration with %s', async (_, content, reason) => {
  const { status, stdout, stderr } = await scanUnder512Mb(aRottenRepo().commit({ [CONFIG]: content() }))
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(CONFIG)
  expect(stderr).toMatch(reason)
})
