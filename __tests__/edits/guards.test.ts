import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { aRunningTeam, ONE_SIDED } from '../support/bot.js'
import { cli, PROJECT } from '../support/cli.js'
import { aRepo, cleanEnvironment, scratchFolder, type Files, type TestRepo } from '../support/repo.js'

const OLD = 'docs/adr/0001-queues/README.md'
const MOVED = 'docs/adr/retired/0001-queues/README.md'
const SECRET = 'docs/adr/0001-queues/local.env'
const record = (title: string) => `# ${title}\n\nStatus: accepted\n`
const withRecords = (files: Files = {}) =>
  aRepo().commit({ [OLD]: record('Queues'), 'docs/adr/0002-streams.md': record('Streams'), ...files })
const RETIRE = ['retire', '1', '--by', '2']

function unmerged() {
  const repo = withRecords()
    .branch('other')
    .commit({ [OLD]: `${record('Queues')}\nTheirs.\n` })
    .switch('main')
    .commit({ [OLD]: `${record('Queues')}\nOurs.\n` })
  expect(() => repo.merge('other')).toThrow()
  return repo.write({ [OLD]: record('Queues') })
}

function after(repo: TestRepo, act: (repo: TestRepo) => unknown) {
  act(repo)
  return repo
}

const MARKERS = '<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> other\n'
const sparse = (...rules: string[]) => after(withRecords(), (repo) => repo.git('sparse-checkout', 'set', ...rules))

it.each<[string, () => TestRepo, RegExp]>([
  ['into an ignored folder', () => withRecords({ '.gitignore': '\nretired/\n' }), /`retired\/` in \.gitignore:2/],
  [
    'that exposes an ignored file',
    () => withRecords({ '.gitignore': 'docs/adr/*/local.env\n', [SECRET]: 'KEY=1\n' }),
    /local\.env is ignored by git/,
  ],
  ['of an unmerged file', unmerged, /merge conflict/],
  [
    'of a file with conflict markers',
    () => withRecords({ [OLD]: `${record('Queues')}\n${MARKERS}` }),
    /merge conflict/,
  ],
  ['beside a folder in another case', () => withRecords({ 'docs/adr/Retired/notes.txt': '' }), /only in letter case/],
  ['of a read-only file', () => after(withRecords(), ({ root }) => fs.chmodSync(`${root}/${OLD}`, 0o444)), /read-only/],
  ['from outside a sparse checkout', () => sparse('--cone', 'src'), /README\.md lies outside the sparse/],
  ['out of a sparse checkout', () => sparse('--cone', 'docs/adr/0001-queues'), /retired\/.* lies outside the sparse/],
  ['that sparse patterns leave out', () => sparse('--no-cone', '*.md', '!**/retired/**'), /retired\/.* lies outside/],
])('refuses a move %s', async (_, arrange, cause) => {
  const repo = arrange()
  const before = repo.status()
  expect(await cli(repo, RETIRE)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) })
  expect([repo.status(), repo.has(MOVED)]).toEqual([before, false])
})

it.each<[string, () => TestRepo]>([
  ['a file that stays ignored', () => withRecords({ '.gitignore': '*.env\n', [SECRET]: '' })],
  ['its own ignore rules', () => withRecords({ 'docs/adr/0001-queues/.gitignore': '*.env\n', [SECRET]: '' })],
  ['a rule that is taken back', () => withRecords({ '.gitignore': '*.md\n!docs/**/*.md\n' })],
  ['markers in a code block', () => withRecords({ [OLD]: `${record('Queues')}\n~~~\n${MARKERS}~~~\n` })],
  ['a sparse checkout around it', () => sparse('--cone', 'docs/adr')],
])('moves a record with %s', async (_, arrange) => {
  const repo = arrange()
  expect((await cli(repo, RETIRE)).status).toBe(0)
  expect(repo.commit().git('ls-files', 'docs/adr/retired')).toContain(MOVED)
  expect(repo.git('ls-files')).not.toContain('local.env')
})

it('opens no pull request that would lose a file', async () => {
  const team = await aRunningTeam({ ...ONE_SIDED, '.gitignore': 'retired/\n' })
  await team.say('/radar retire 3 --by 4').run()
  expect(team.github.pulls).toEqual([])
  expect(JSON.stringify(team.github.comments)).toContain('the next commit would lose it')
})

it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('finishes an edit that gets %s between two writes', (signal) => {
  const repo = withRecords()
  const interrupter = `${scratchFolder()}/interrupt.cjs`
  fs.writeFileSync(
    interrupter,
    `const fs = require('fs'), rename = fs.renameSync
     fs.renameSync = (...args) => { rename(...args); fs.writeSync(2, 'sent'); process.kill(process.pid, '${signal}') }`,
  )
  const args = ['--require', interrupter, `${PROJECT}dist/cli.js`, ...RETIRE]
  const { stderr } = spawnSync(process.execPath, args, { cwd: repo.root, env: cleanEnvironment(), encoding: 'utf8' })
  expect(stderr).toContain('sent')
  expect(repo.read(MOVED)).toContain('superseded by')
})
