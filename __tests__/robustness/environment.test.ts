import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, it } from '@jest/globals'
import type { Report } from '../../src/features/index.js'
import { code, lesson } from '../support/catalog.js'
import { cli } from '../support/cli.js'
import { aRepo, scratchFolder, type TestRepo } from '../support/repo.js'
import { OVERDUE, rulesAndPaths } from './support.js'

const RECORD = 'docs/adr/0001 队列 İçin.md'
const ENTRY = 'docs/solutions/база данных/pool leak.md'
const SEAM = 'src/결제 모듈/pay.ts'
const HOSTILE_GIT = `
[color]\nui = always\ndiff = always\ngrep = always\nstatus = always\nbranch = always
[core]\nautocrlf = true\nquotePath = true\nabbrev = 4\npager = false
[diff]\nnoprefix = true\nmnemonicPrefix = true\nrenames = false\nrenameLimit = 1\nexternal = false\ncontext = 9
interHunkContext = 20\nalgorithm = patience\nrelative = true\nsuppressBlankEmpty = true
[log]\nshowSignature = true\ndecorate = full\ndate = relative\nfollow = true\nshowRoot = false\nabbrevCommit = true
diffMerges = off
[format]\npretty = oneline
[grep]\npatternType = perl\nlineNumber = true\ncolumn = true\nfullName = true
[blame]\nshowEmail = true\nblankBoundary = true\nignoreRevsFile = absent
[i18n]\nlogOutputEncoding = UTF-16
[status]\nshowUntrackedFiles = no\nbranch = true
`

const pay = (rate: number) => `export function pay(sum) {\n  return sum * ${rate}\n}\n${code('pay')}`
let repo: TestRepo
let expected: string[]

async function outputs(env: Record<string, string> = {}) {
  const commands = [['scan'], ['check', '--base', 'main']]
  const results = await Promise.all(commands.map((command) => cli(repo, [...command, '--format', 'json'], env)))
  return results.map(({ stdout, stderr }) => stdout + stderr)
}

beforeAll(async () => {
  repo = aRepo()
    .on('2025-12-31T23:30:00Z')
    .commit({
      'src/连接 池.ts': code('pool'),
      [SEAM]: pay(1),
      [RECORD]: `${OVERDUE}\nIt governs \`${SEAM}\`.\n\nRevisit after 2 months.\n`,
      'docs/adr/0002-old.md': '# Old\n\nStatus: superseded by ADR-0001\n',
      'src/cites.ts': '// As ADR-0002 says.\n',
      [ENTRY]: lesson({ title: 'Утечка' }, 'See `src/连接 池.ts`.'),
      'README.md': 'Read [it](<docs/solutions/база данных/pool leak.md>).\n',
      'openspec/changes/添加 导出/tasks.md': '- [x] One\n- [ ] Two\n',
    })
    .move('src/连接 池.ts', 'lib/连接 池.ts')
    .on('2026-06-01T00:10:00Z')
    .commit({ [SEAM]: pay(2) }, 'feat: überweisen (#1)')
  for (const rate of [3, 4, 5])
    repo.on(`2026-06-0${rate}T23:50:00Z`).commit({ [SEAM]: pay(rate) }, `fix: 반올림 ${rate} (#${rate})`)
  repo.branch('feature').move(SEAM, 'lib/결제.ts')
  expected = await outputs()
})

it('reads non-Latin names and paths with spaces', () => {
  const [scan, check] = expected.map((output) => JSON.parse(output)) as [Report, Report]
  expect(rulesAndPaths(scan)).toContainEqual(['trigger-fired', RECORD])
  expect(scan.findings).toContainEqual(
    expect.objectContaining({
      path: ENTRY,
      data: expect.objectContaining({ ref: 'src/连接 池.ts', to: 'lib/连接 池.ts' }),
    }),
  )
  expect(scan.catalog?.entries).toMatchObject([{ path: ENTRY, inboundRefs: 1 }])
  expect(scan.changes?.active).toMatchObject([{ name: '添加 导出', tasks: { done: 1, total: 2 } }])
  expect(scan.radar?.targets[0]).toMatchObject({ kind: 'seam', paths: [SEAM], functions: ['pay()'] })
  expect(rulesAndPaths(check)).toContainEqual(['reference-moved', RECORD])
})

it.each([
  ['Pacific/Kiritimati', 'tr_TR.UTF-8'],
  ['America/Adak', 'ar_EG.UTF-8'],
])('prints the same bytes in %s and %s', async (TZ, LC_ALL) => {
  expect(await outputs({ TZ, LC_ALL, LANG: LC_ALL })).toEqual(expected)
})

it('prints the same bytes under git settings that change its output', async () => {
  const settings = path.join(scratchFolder(), 'gitconfig')
  fs.writeFileSync(settings, HOSTILE_GIT)
  expect(await outputs({ GIT_CONFIG_GLOBAL: settings })).toEqual(expected)
})

it('prints the same bytes without a temporary folder', async () => {
  const absent = path.join(scratchFolder(), 'absent')
  const command = ['scan', '--only', 'decisions,catalog,changes', '--format', 'json']
  expect(await cli(repo, command, { TMPDIR: absent, TEMP: absent, TMP: absent })).toEqual(await cli(repo, command))
})

it('prints the same bytes from a checkout with Windows line ends', async () => {
  const clone = repo.clone('--config', 'core.autocrlf=true')
  clone.git('remote', 'set-head', 'origin', 'main')
  expect(clone.read(RECORD)).toContain('\r\n')
  expect((await cli(clone, ['scan', '--format', 'json'])).stdout).toBe(expected[0])
})
