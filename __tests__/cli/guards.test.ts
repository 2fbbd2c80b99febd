import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from '@jest/globals'
import { available, valueOf } from '../../src/lib/reading.js'
import { readGuardResults } from '../../src/setup/guard-results.js'
import { rerunGuards } from '../../src/setup/rerun-guards.js'
import { cli, cliHere, cliJson } from '../support/cli.js'
import { aProject, aTarget, review } from '../support/delivery.js'
import { aGitHub, type FakeGitHub } from '../support/github/index.js'
import { scratchFolder, type Files, type TestRepo } from '../support/repo.js'

const CONFIG = '.github/decay-radar.yml'
const NO_TODO = { 'no-todo.sh': 'echo checking; ! grep -rn TODO src\n' }

function configWith(run: string, radar: object = {}, paths: string[] = []): Files {
  return { [CONFIG]: JSON.stringify({ radar: { guards: [{ name: 'no-todo', run, paths }], ...radar } }) }
}

function openPull(repo: TestRepo, github: FakeGitHub, files: Files, seed: Parameters<FakeGitHub['addPull']>[0] = {}) {
  const headSha = repo.branch(`topic-${github.all.length}`).commit(files).head
  repo.switch('main')
  return github.addPull({ headSha, createdAt: '2026-06-10T00:00:00Z', files: Object.keys(files), ...seed })
}

/** One pull request with a TODO, and then a guard. */
async function collision(guard: Files = { ...NO_TODO, ...configWith('bash no-todo.sh') }) {
  const [repo, github] = [aProject(), await aGitHub()]
  const pull = openPull(repo, github, { 'src/tax.ts': '// TODO\n' })
  repo.on('2026-06-12').commit(guard)
  return { repo, github, pull }
}

function saved(content: string) {
  const file = path.join(scratchFolder(), 'guards.json')
  fs.writeFileSync(file, content)
  return file
}

describe('decay-radar guards', () => {
  it('finds the pull request that fails a newer guard, and hands it to the scan', async () => {
    const { repo, github } = await collision()
    openPull(repo, github, { 'src/ok.ts': 'fine\n' })
    openPull(repo, github, { 'src/late.ts': '// TODO\n' })
    const before = repo.git('for-each-ref') + repo.git('count-objects')
    const temporary = scratchFolder()
    const { status, stdout } = await cliHere(repo, ['guards', '--format', 'json', '--fail-on', 'warning'], {
      ...github.env,
      TMPDIR: temporary,
    })
    expect(status).toBe(1)
    expect(JSON.parse(stdout).pullRequests).toMatchObject([
      { number: 1, reruns: [{ outcome: 'failed', predates: true, detail: 'src/tax.ts:1:// TODO' }] },
      { number: 2, reruns: [{ outcome: 'passed' }] },
      { number: 3, reruns: [{ outcome: 'failed', predates: false }] },
    ])
    expect([repo.git('for-each-ref') + repo.git('count-objects'), repo.status(), fs.readdirSync(temporary)]).toEqual([
      before,
      '',
      [],
    ])

    const sources = { ...(await github.sources(repo)), guardResults: readGuardResults(saved(stdout)) }
    const { findings, evidence } = await review(sources, { targets: [aTarget({ paths: ['src/tax.ts'] })] })
    expect(findings).toMatchObject([{ rule: 'guard-collision', data: { pullRequest: 1, guard: 'no-todo' } }])
    expect(valueOf(evidence.inFlight)).toMatchObject([
      { state: 'blocked', advice: expect.stringContaining('`no-todo`') },
    ])
  })

  it("runs trunk's command without tokens or a remote, whatever the checkout says", async () => {
    const { repo, github } = await collision(
      configWith('test -z "$GITHUB_TOKEN$(git remote)" && git rev-parse origin/main'),
    )
    repo.branch('mine').commit(configWith('exit 1', { trunk: 'mine' }))
    expect(await cliHere(repo, ['guards'], github.env)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('no-todo passed'),
    })
  })

  it('leaves out forks, other bases and conflicts, and cannot judge a head that it lacks', async () => {
    const [repo, github] = [aProject(), await aGitHub()]
    openPull(repo, github, { 'src/a.ts': 'TODO' }, { isFork: true })
    openPull(repo, github, { 'src/a.ts': 'TODO' }, { baseBranch: 'next' })
    openPull(repo, github, { 'src/cart.ts': 'theirs' })
    github.addPull({ headSha: 'f'.repeat(40), files: [] })
    repo.on('2026-06-12').commit({ ...NO_TODO, ...configWith('bash no-todo.sh'), 'src/cart.ts': 'ours' })
    expect((await rerunGuards(await github.sources(repo), {})).pullRequests).toMatchObject([
      { skipped: 'fork', reruns: [] },
      { skipped: 'other-base', reruns: [] },
      { skipped: 'conflict', reruns: [] },
      { reruns: [{ outcome: 'unavailable', detail: expect.stringContaining('fetch-depth: 0') }] },
    ])
  })

  it.each([
    ['echo broken; exit 1', 'does not pass on trunk alone: broken'],
    ['no-such-program', 'not found'],
    ['test ! -e src/tax.ts || sleep 30', 'limit of 2 s'],
  ])('gives no verdict for %j', async (run, why) => {
    const { repo, github } = await collision(configWith(run, { guardSeconds: 2 }))
    const results = await rerunGuards(await github.sources(repo), {})
    expect(results.pullRequests[0]!.reruns).toMatchObject([
      { outcome: 'unavailable', detail: expect.stringContaining(why) },
    ])
    const { findings, signal } = await review({ ...(await github.sources(repo)), guardResults: available(results) })
    expect([findings, signal('guard-reruns')?.state]).toEqual([[], 'unavailable'])
  })

  it.each<[Files, boolean]>([
    [{ 'src/cart.ts': 'other work' }, false],
    [configWith('bash ./no-todo.sh', { windowDays: 20 }, ['rules']), false],
    [configWith('bash no-todo.sh --strict'), true],
    [{ 'no-todo.sh': 'true' }, true],
    [{ 'rules/a.txt': 'tighter' }, true],
  ])('after %j takes an old guard as changed: %s', async (change, changed) => {
    const repo = aProject({ ...NO_TODO, ...configWith('bash ./no-todo.sh', {}, ['rules']) })
      .on('2026-06-12')
      .commit(change)
    expect((await rerunGuards(await repo.sources(), {})).guards).toEqual([{ name: 'no-todo', changed }])
  })

  it('runs nothing in a dry run, offline or in a shallow clone', async () => {
    const mark = path.join(scratchFolder(), 'ran').replaceAll('\\', '/')
    const { repo, github } = await collision(configWith(`touch '${mark}'`))
    await rerunGuards(await github.sources(repo), { dryRun: true })
    expect((await rerunGuards(await repo.sources(), {})).unavailable?.cure).toContain('GITHUB_TOKEN')
    expect((await rerunGuards(await github.sources(repo.clone('--depth=1')), {})).unavailable?.cure).toContain(
      'fetch-depth: 0',
    )
    expect(fs.existsSync(mark)).toBe(false)
  })

  it('lists changed CI and lint files as not rerun where no guard is configured', async () => {
    const changed = { '.github/workflows/ci.yml': 'on: push', 'web/eslint.config.js': '' }
    const repo = aProject({ 'ruff.toml': '' })
      .on('2026-06-12')
      .commit({ ...changed, 'src/eslint-notes.ts': '', '.github/FUNDING.yml': '' })
    expect((await rerunGuards(await repo.sources(), {})).notRerun).toEqual(Object.keys(changed))
    expect((await review(await repo.sources())).evidence.guards.notRerun).toEqual(Object.keys(changed))
  })
})

describe('guard results', () => {
  it('reach the findings of a scan', async () => {
    const { repo, github } = await collision()
    const file = saved(JSON.stringify(await rerunGuards(await github.sources(repo), {})))
    const { findings } = await cliJson(repo, ['scan', '--only', 'radar', '--guards-results', file], github.env)
    expect(findings).toMatchObject([{ rule: 'guard-collision', message: expect.stringContaining('src/tax.ts:1') }])
  })

  it('count only while the pull request stands where they say', async () => {
    const { repo, github, pull } = await collision()
    const guardResults = available(await rerunGuards(await github.sources(repo), {}))
    pull.pull.headSha = 'e'.repeat(40)
    const { findings, signal } = await review({ ...(await github.sources(repo)), guardResults })
    expect([findings, signal('guard-reruns')?.reason]).toEqual([[], expect.stringContaining('#1 has changed')])
  })

  it.each([
    ['{', 'are not JSON'],
    ['{"schemaVersion":2}', 'are not valid at `schemaVersion`'],
    [' '.repeat(5 * 2 ** 20), 'are over 4 MiB'],
  ])('are refused when they are bad (%#)', (content, problem) => {
    expect(readGuardResults(saved(content))).toMatchObject({
      available: false,
      reason: expect.stringContaining(problem),
    })
  })

  it('that are missing stop a scan from the command line', async () => {
    const result = await cli(aProject(), ['scan', '--guards-results', 'none.json'])
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('none.json do not exist') })
  })
})
