import { affecting, code, POOL, POOL_ADR, record } from '../support/check.js'
import { cli, cliJson } from '../support/cli.js'
import { aRepo, type Files, type TestRepo } from '../support/repo.js'

const STAGED = ['check', '--staged']
const LESSON = 'docs/solutions/db/leak.md'
const base = () =>
  aRepo().commit({ [POOL_ADR]: record({ rest: affecting('src/db/**') }), [POOL]: code('pool'), 'a.ts': 'a\n' })
const stage = (repo: TestRepo, files: Files) => (repo.write(files).git('add', '--all'), repo)
const rules = async (repo: TestRepo) => (await cliJson(repo, STAGED)).findings.map(({ rule }: { rule: string }) => rule)

it('reads the staged half of a file, and nothing that is only on disk', async () => {
  const repo = stage(base(), { 'a.ts': '// See ADR-0001\n' }).write({ 'a.ts': 'a\n', [POOL_ADR]: null })
  expect(await rules(repo)).toEqual(['decision-governs'])
  const other = stage(base(), { 'a.ts': 'b\n' }).write({ 'a.ts': '// See ADR-0001\n', 'src/db/new.ts': 'x' })
  other.git('add', '--intent-to-add', 'src/db/new.ts')
  expect(await cliJson(other, STAGED)).toMatchObject({ findings: [], check: { changedFiles: 1 } })
  expect(await cli(other, [...STAGED, '--quiet'])).toEqual({ status: 0, stdout: '', stderr: '' })
})

it('checks the first commit, and writes nothing to the repository', async () => {
  const repo = stage(aRepo(), { [POOL_ADR]: record({ rest: affecting(POOL) }), [POOL]: code('pool') })
  const state = () => [repo.bytes('.git/index'), repo.git('count-objects')]
  const before = state()
  expect(await rules(repo)).toEqual(['record-changed', 'decision-governs'])
  expect(state()).toEqual(before)
  expect(await rules(aRepo())).toEqual([])
})

it('prints what git applies, and goes on warning until that is staged', async () => {
  const repo = stage(base().commit({ [LESSON]: `See \`${POOL}\`.\n` }), { [POOL]: null, 'src/db/b.ts': code('pool') })
  const { stdout, status } = await cli(repo, [...STAGED, '--fail-on', 'warning'])
  expect(status).toBe(1)
  expect(stdout).toMatch(/^This commit breaks 1 citation\.\nRun .?decay-radar check --staged \| git apply/)
  repo.write({ '.git/fix': stdout }).git('apply', '.git/fix')
  expect(repo.read(LESSON)).toBe('See `src/db/b.ts`.\n')
  expect(await rules(repo)).toContain('reference-moved')
  expect(await rules(stage(repo, {}))).not.toContain('reference-moved')
})

it('refuses a conflict, an index that is not there, and a base', async () => {
  const repo = base().branch('topic').commit({ 'a.ts': 'b\n' }).switch('main').commit({ 'a.ts': 'c\n' })
  const refusal = (words: string) => ({ status: 2, stderr: expect.stringContaining(words) })
  expect(await cli(repo, STAGED, { GIT_INDEX_FILE: '.git/gone' })).toMatchObject(refusal('does not exist'))
  expect(await cli(repo, [...STAGED, '--base', 'main'])).toMatchObject(refusal('cannot be used with'))
  expect(() => repo.merge('topic')).toThrow()
  expect(await cli(repo, STAGED)).toMatchObject(refusal('Resolve the conflict in `a.ts`'))
})
