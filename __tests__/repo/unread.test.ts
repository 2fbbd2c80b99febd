import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { aRunningTeam } from '../support/bot.js'
import { branched, checked, told } from '../support/check.js'
import { cli, cliJson } from '../support/cli.js'
import { aRepo, scratchFolder, type TestRepo } from '../support/repo.js'

const RECORD = 'docs/adr/0001-queues.md'
const DUE = '# Queues\n\nStatus: accepted\n\nReview by: 2026-01-05\n'
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 900\n`
const scan = (repo: TestRepo) => cliJson(repo, ['scan', '--only', 'decisions,catalog,changes'])
const named = (path: string, cause: string) => ({ path, reason: expect.stringContaining(cause) })

function asSubmodule(repo: TestRepo, folder: string) {
  repo.git('rm', '-r', '--quiet', folder)
  fs.mkdirSync(`${repo.root}/${folder}`, { recursive: true })
  repo.git('update-index', '--add', '--cacheinfo', `160000,${repo.head},${folder}`)
  return repo.commit()
}

it('names an untracked record, lesson and change, and no other untracked file', async () => {
  const paths = [RECORD, 'docs/solutions/db/pool.md', 'openspec/changes/csv/tasks.md']
  const repo = aRepo()
    .commit({ 'a.ts': '' })
    .write(Object.fromEntries([...paths, 'notes.md'].map((path) => [path, DUE])))
  expect((await scan(repo)).skipped).toEqual(paths.map((path) => named(path, 'does not track')))
})

it('names an LFS pointer, and a linked folder where documents would be', async () => {
  const repo = aRepo().write({ [RECORD]: POINTER })
  for (const link of ['docs/solutions', 'assets']) fs.symlinkSync(scratchFolder(), `${repo.root}/${link}`, 'junction')
  expect((await scan(repo.commit())).skipped).toEqual([named(RECORD, 'LFS'), named('docs/solutions', 'symbolic link')])
})

it('takes nothing in a submodule for deleted, dead or removed', async () => {
  const repo = aRepo().commit({
    [RECORD]: '# Queues\n\nStatus: accepted\n\n## Revisit triggers\n\n- `lib/pool/index.ts` is removed\n',
    'docs/adr/0002-dates.md': '# Dates\n\nStatus: accepted\n\n- [ ] Type: dependency — `moment` is removed\n',
    'package.json': '{}',
    'lib/pool/package.json': '{ "dependencies": { "moment": "2" } }',
    'lib/pool/index.ts': 'export const size = 1\n',
    'docs/solutions/db/pool.md': '# Pool\n\nSee `lib/pool/index.ts` and [more](../../../lib/pool/more.ts).\n',
  })
  const { findings, skipped, decisions } = await scan(asSubmodule(repo, 'lib/pool'))
  expect(findings.filter(({ rule }: { rule: string }) => /reference|link|fired/.test(rule))).toEqual([])
  expect(JSON.stringify(decisions)).toContain('a submodule or link')
  expect(skipped).toEqual([{ ...named('lib/pool', 'submodule'), isSetAside: true }])
})

it("does not nag about another project's code or a record's addendum, but does where records would be", async () => {
  const sound = '# Queues\n\nStatus: accepted\n'
  const files = { [RECORD]: sound, 'docs/adr/0001-addendum.md': sound, 'docs/adr/glossary.md': 'Words.' }
  const repo = asSubmodule(aRepo().commit({ ...files, 'lib/pool/a.ts': '' }), 'lib/pool')
  const run = (...flags: string[]) => cli(repo, ['scan', '--only', 'decisions', ...flags])
  expect(await run('--quiet')).toMatchObject({ stdout: '', stderr: '' })
  expect((await run()).stdout).toContain('all in order')
  expect((await run('--full')).stdout).toContain('lib/pool')
  asSubmodule(repo, 'docs')
  expect((await run('--quiet')).stderr).toMatch(/docs.*submodule/)
})

it('fires no trigger in a check on what moves into a submodule', async () => {
  const rows = '- [ ] Type: dependency — `moment` is removed\n- [ ] Type: file — `web/package.json` is removed\n'
  const repo = branched({
    [RECORD]: `# Dates\n\nStatus: accepted\n\n${rows}`,
    'package.json': '{}',
    'web/package.json': '{ "dependencies": { "moment": "2" } }',
  })
  expect(await told(asSubmodule(repo, 'web'), 'trigger-fired')).toEqual([])
})

it('names in a check an untracked guide or record, and a submodule', async () => {
  const repo = branched({ 'lib/b/b.ts': '' })
  asSubmodule(repo, 'lib/b').write({ 'AGENTS.md': 'Run it.', [RECORD]: DUE })
  const untracked = ['AGENTS.md', RECORD].map((path) => named(path, 'does not track'))
  expect((await checked(repo)).skipped).toMatchObject([...untracked, named('lib/b', 'submodule')])
})

it('keeps the items of a folder that can no longer be read', async () => {
  const team = await aRunningTeam({ [RECORD]: DUE })
  const line = team.line('ADR-0001')
  asSubmodule(team.repo, 'docs/adr')
  await team.run()
  expect(team.line('ADR-0001')).toContain(line.slice(0, 30))
})

const spread = () =>
  aRepo().commit({ [RECORD]: DUE, 'src/a.ts': '// See ADR-0001.\n', 'web/b.ts': '// ADR-0001 too\n' })

it('reads and searches what a sparse checkout leaves out', async () => {
  const repo = spread()
  const whole = await scan(repo)
  repo.git('sparse-checkout', 'set', '--cone', '--sparse-index', 'web')
  expect(repo.has(RECORD)).toBe(false)
  expect(await scan(repo)).toEqual(whole)
  const { workspace } = await repo.sources()
  expect(await workspace.filesHolding(['ADR-0001'])).toEqual(['web/b.ts', 'src/a.ts'])
  expect(await workspace.search(['ADR-0001'], { within: ['src'] })).toMatchObject([{ path: 'src/a.ts', line: 1 }])
})

it('names what a partial clone lacks, and reads the rest', async () => {
  const origin = spread()
  origin.git('config', 'uploadpack.allowFilter', 'true')
  const clone = origin.clone('--filter=blob:none', '--sparse')
  clone.git('sparse-checkout', 'set', 'web')
  expect((await scan(clone)).skipped).toEqual([RECORD, 'docs', 'src'].map((path) => named(path, 'partial clone')))
  const tree = await (await clone.sources()).history.treeAt(clone.head)
  expect(tree.available && [...tree.value.readAll([RECORD, 'web/b.ts']).values()]).toMatchObject([
    { available: false },
    { available: true },
  ])
})
