import { describe, expect, it } from '@jest/globals'
import { failuresIn } from '../../../../src/features/radar/delivery/failure-lines.js'
import { trunkHealth } from '../../../../src/features/radar/delivery/index.js'
import { radarContext } from '../../../../src/features/radar/git-context.js'
import { addRuns, aProject, review } from '../../../support/delivery.js'
import { aGitHub, type FakeGitHub } from '../../../support/github/index.js'

const quiet = aProject()

async function health(github: FakeGitHub, repo = quiet) {
  return trunkHealth(await radarContext(await github.sources(repo)))
}

describe('a red trunk', () => {
  it('is a target, with its first red commit and what fails in every run', async () => {
    const repo = aProject().on('2026-06-12').commit({ 'src/tax.ts': 'x' }, 'feat: add tax (#41)')
    const github = await aGitHub()
    const failing = (...tests: string[]) => [
      { name: 'test', log: tests.map((test) => `2026-06-12T01:00:00.1Z FAILED tests/${test} - boom`).join('\n') },
    ]
    addRuns(github, '2026-06-11', 'F.')
    addRuns(github, '2026-06-12', 'F', { headSha: repo.head, failedJobs: failing('tax.py::a', 'old.py::b') })
    addRuns(github, '2026-06-13', 'FFFF', { failedJobs: failing('new.py::c', 'tax.py::a') })
    const sources = await github.sources(repo)

    const { candidates } = await trunkHealth(await radarContext(sources))
    expect(candidates).toMatchObject([
      { kind: 'red-trunk', paths: ['.github/workflows/ci.yml'], headline: 'red for 4 days' },
    ])
    expect(candidates[0]!.reason).toBe(
      `\`CI\` has failed 5 runs in a row on trunk since \`${repo.head.slice(0, 7)}\` (#41) on 2026-06-12; \`tests/tax.py::a\` failed in each of the 3 runs read.`,
    )
    expect((await review(sources)).report).toContain('“feat: add tax')
  })

  it('reads the jobs of three runs at most, however many workflows are red', async () => {
    const github = await aGitHub()
    for (const name of 'abcde') addRuns(github, '2026-06-10', 'FFF', { workflowPath: `.github/workflows/${name}.yml` })
    const sources = await github.sources(quiet)
    const { candidates } = await trunkHealth(await radarContext(sources))
    await review(sources)
    expect(candidates).toMatchObject([{ headline: 'red for at least 6 days', paths: { length: 5 } }])
    expect(github.requests.filter((request) => request.endsWith('/jobs'))).toHaveLength(3)
  })

  it('stays red through cancelled runs, and says when the logs are gone', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-14', '.F', { failedJobs: [{ name: 'test' }] })
    addRuns(github, '2026-06-15', '.', { conclusion: 'cancelled' })
    expect(await health(github)).toMatchObject({
      candidates: [{ headline: 'red for 2 days' }],
      signals: [{ state: 'ok' }, { name: 'trunk-ci-logs', state: 'unavailable' }],
    })
  })

  it('counts the run that a merge sets off', async () => {
    const github = await aGitHub()
    const [headSha, mergeCommit] = ['a'.repeat(40), 'b'.repeat(40)]
    github.addPull({ number: 7, headSha, mergeCommit, mergedAt: '2026-06-12T00:59:50Z' })
    addRuns(github, '2026-06-12', 'F', { event: 'pull_request', branch: 'topic', headSha })
    expect((await health(github)).candidates[0]!.reason).toContain('`bbbbbbb` (#7)')
  })

  it.each<[string, string, string, object]>([
    ['red since today', '2026-06-15', 'F', {}],
    ['mended', '2026-06-10', 'FFF.', {}],
    ['red on another branch', '2026-06-10', 'F', { branch: 'topic' }],
    ["red on a fork's branch of the same name", '2026-06-10', 'F', { event: 'pull_request' }],
    ['red after now', '2026-06-16', 'F', {}],
    [
      'a failed manual tool',
      '2026-06-10',
      'F',
      { event: 'workflow_dispatch', workflowPath: '.github/workflows/x.yml' },
    ],
    ['a failed dependency update', '2026-06-10', 'F', { event: 'dynamic', workflowPath: 'dynamic/updates' }],
    ['our own workflow', '2026-06-10', 'F', { workflowPath: '.github/workflows/decay-radar.yml' }],
  ])('is not %s', async (_, day, letters, seed) => {
    const github = await aGitHub()
    addRuns(github, '2026-06-09', '.')
    addRuns(github, day, letters, seed)
    const { candidates, signals } = await health(github)
    expect([candidates, signals[0]!.state]).toEqual([[], 'empty'])
  })

  it('is not a workflow that was deleted', async () => {
    const path = '.github/workflows/old.yml'
    const repo = aProject({ [path]: 'on: push' })
      .on('2026-06-11')
      .commit({ [path]: null })
    const github = await aGitHub()
    addRuns(github, '2026-06-10', 'F', { workflowPath: path })
    expect((await health(github, repo)).candidates).toEqual([])
  })

  it('is unavailable, never green, without runs or permission', async () => {
    const github = await aGitHub()
    expect((await health(github)).signals).toMatchObject([{ state: 'unavailable' }])
    addRuns(github, '2026-06-10', '.')
    github.denied = ['actions: read']
    expect((await health(github)).signals).toMatchObject([
      { state: 'unavailable', cure: expect.stringContaining('actions: read') },
    ])
  })
})

it.each([
  ['\x1b[31mFAIL\x1b[0m src/a.test.ts (5 s)', 'src/a.test.ts'],
  ['--- FAIL: TestPool (0.00s)', 'TestPool'],
  ['test pool::drains ... FAILED', 'pool::drains'],
  ['FAIL: test_tax (shop.TaxTest)', 'test_tax (shop.TaxTest)'],
  ['rspec ./spec/a_spec.rb:12 # Cart adds up', './spec/a_spec.rb Cart adds up'],
  ['not ok 3 - adds up', 'adds up'],
  ['##[error]src/a.ts(3,1): error TS2322: Wrong', 'src/a.ts TS2322'],
  ['app/a.py:14:1: F401 unused import', 'app/a.py F401'],
  ['a.c:3:1: error: no such type', 'a.c error: no such type'],
  ['not ok 4 - later # TODO', undefined],
  ['PASS src/FAILED.test.ts', undefined],
  ['0 FAILED, 12 passed', undefined],
])('reads the log line %j', (line, failure) => {
  expect(failuresIn(line)[0]).toBe(failure)
})

describe('runs that test nothing', () => {
  function addSkipped(github: FakeGitHub, count: number) {
    for (let n = 0; n < count; n++) {
      const createdAt = new Date(Date.parse('2026-06-14T00:00:00Z') + n * 1000).toISOString()
      github.addRun({ createdAt, event: 'issue_comment', conclusion: 'skipped' })
    }
  }

  it('hide no red trunk by filling a search', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-10', '.FF')
    addSkipped(github, 1100)
    const { candidates, signals } = await health(github)
    expect(candidates).toMatchObject([{ kind: 'red-trunk' }])
    expect(signals[0]?.reason).toContain('1000 of 1103 workflow runs were read, and 103 before them on trunk')
  })

  it('leave trunk unchecked, not without CI, when they fill every search', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-10', '.FF')
    addSkipped(github, 3100)
    const [signal] = (await health(github)).signals
    expect(signal).toMatchObject({ state: 'unavailable', reason: expect.stringContaining('1000 of 3103') })
    expect(signal?.isInapplicable).toBeUndefined()
  })

  it('include those that the end of another workflow starts', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-10', 'FFF', { event: 'workflow_run' })
    expect((await health(github)).candidates).toEqual([])
  })
})
