import fs from 'node:fs'
import path from 'node:path'
import { expect, it } from '@jest/globals'
import { once } from 'es-toolkit'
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

function expectNamed({ stdout }: { stdout: string }, paths: string[], reason: RegExp) {
  const report = JSON.parse(stdout)
  expect(report.skipped).toEqual(
    expect.arrayContaining(paths.map((path) => ({ path, reason: expect.stringMatching(reason) }))),
  )
  expect(rulesAndPaths(report)).toEqual(expect.arrayContaining(ROT))
}

const HOSTILE: [string, () => string | Buffer, RegExp][] = [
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
]
const placesOf = (kind: string) => {
  const number = 2 + HOSTILE.findIndex(([name]) => name === kind)
  return [`docs/adr/000${number}-odd.md`, `docs/solutions/db/odd-${number}.md`]
}
const scanOfAll = once(() => {
  const files = HOSTILE.flatMap(([kind, content]) => placesOf(kind).map((place) => [place, content()]))
  return scanUnder512Mb(aRottenRepo().commit(Object.fromEntries(files)))
})

it.each(HOSTILE)('names documents with %s, and reads the rest', async (kind, _, reason) => {
  expectNamed(await scanOfAll(), placesOf(kind), reason)
})

it('names 40 MB files, even ones that recent fixes changed', async () => {
  const paths = [...PLACES, 'openspec/changes/odd/tasks.md', '.decispher/decisions.md']
  const text = '- [x] one line.md of very many\n'.repeat(1_300_000)
  const repo = aRottenRepo()
    .on('2026-06-10')
    .commit({ 'src/big.ts': 'a\n', ...Object.fromEntries(paths.map((path) => [path, 'a\n'])) }, 'feat: start (#1)')
    .commit({ 'src/big.ts': text, ...Object.fromEntries(paths.map((path) => [path, text])) }, 'fix: grow (#2)')
  expectNamed(await scanUnder512Mb(repo), paths, /limit of 2 MiB/)
})

// Windows makes links only with a privilege.
const itWithLinks = process.platform === 'win32' ? it.skip : it

itWithLinks('names links out of the repository, and follows none', async () => {
  const outside = path.join(scratchFolder(), 'outside.md')
  fs.writeFileSync(outside, '# Words from outside\n\nStatus: accepted\n')
  const repo = aRottenRepo()
  for (const place of PLACES) fs.symlinkSync(outside, path.join(repo.root, place))
  expectNamed(await scanUnder512Mb(repo.commit()), PLACES, /leads out of the repository/)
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
