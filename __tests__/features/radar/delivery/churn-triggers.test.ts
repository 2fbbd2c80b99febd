import { describe, expect, it } from '@jest/globals'
import { addRuns, aProject, aRunSummary, review, type ReviewSeed } from '../../../support/delivery.js'
import { aGitHub, type FakeGitHub } from '../../../support/github/index.js'

const CI = '.github/workflows/ci.yml'
const plain = aProject()

async function triggerAfter(id: string, arrange: (github: FakeGitHub) => void, seed?: ReviewSeed, repo = plain) {
  const github = await aGitHub()
  arrange(github)
  return (await review(await github.sources(repo), seed)).trigger(id)
}

describe('CI churn triggers', () => {
  it.each([
    ['F..F..F..F..F..F....', 'yes'],
    ['F..F..F..F..F.......', 'no'],
    ['FFFFF...............', 'yes'],
    ['FFFFF....................', 'no'],
    ['F.F', 'no'],
    ['', 'unavailable'],
  ])('E1 after the runs %j: %s', async (letters, fired) => {
    expect((await triggerAfter('E1', (github) => addRuns(github, '2026-06-01', letters))).fired).toBe(fired)
  })

  it('E1 reads the busiest workflow on trunk, unless one is named', async () => {
    const github = await aGitHub()
    addRuns(github, '2026-06-01', '......')
    addRuns(github, '2026-06-01', 'FFFFF', { workflowPath: '.github/workflows/gate.yml' })
    expect((await review(await github.sources(plain))).trigger('E1').fired).toBe('no')
    const named = await github.sources(plain, { config: { radar: { ciWorkflow: 'gate.yml' } } })
    expect((await review(named)).trigger('E1')).toMatchObject({ fired: 'yes', source: 'runs of `gate.yml`' })
  })

  const pulls = (count: number, seed: Parameters<FakeGitHub['addPull']>[0]) => (github: FakeGitHub) => {
    for (let index = 0; index < count; index++)
      github.addPull({ createdAt: '2026-06-01T00:00:00Z', files: [], ...seed })
  }

  it.each([
    [3, { mergedAt: '2026-06-04T00:00:00Z' }, 'yes'],
    [3, { mergedAt: '2026-06-03T00:00:00Z' }, 'no'],
    [3, { mergedAt: '2026-06-09T00:00:00Z', readyAt: '2026-06-08T00:00:00Z' }, 'no'],
    [3, { mergedAt: '2026-06-09T00:00:00Z', author: 'renovate[bot]' }, 'no'],
    [5, { checks: 'PENDING' as const }, 'yes'],
    [4, { checks: 'PENDING' as const }, 'no'],
    [5, { checks: 'PENDING' as const, isDraft: true }, 'no'],
  ])('E2 with %d of %j: %s', async (count, seed, fired) => {
    expect((await triggerAfter('E2', pulls(count, seed))).fired).toBe(fired)
  })

  it.each([
    [2, 2, 'yes'],
    [2, 3, 'no'],
    [3, 0, 'no'],
  ])('E3 with %d pull requests on one file and %d others: %s', async (sharing, others, fired) => {
    const trigger = await triggerAfter('E3', (github) => {
      pulls(sharing, { files: ['ledger.sql'] })(github)
      pulls(others, {})(github)
    })
    expect(trigger.fired).toBe(fired)
  })

  it.each([
    ['tests/a#.py', 15, {}, 'yes'],
    ['tests/a#.py', 14, {}, 'no'],
    ['tests/fixtures/a#.py', 15, {}, 'no'],
    ['gates/a#.sh', 15, { suitePaths: 'gates' }, 'yes'],
  ])('E4 after adding %s %d times: %s', async (name, count, radar, fired) => {
    const files = Object.fromEntries(Array.from({ length: count }, (_, n) => [name.replace('#', `${n}`), `${n}`]))
    const repo = aProject({ 'tests/old.py': 'old' }).on('2026-06-10').move('tests/old.py', 'tests/new.py').commit(files)
    expect((await review(await repo.sources({ config: { radar } }))).trigger('E4').fired).toBe(fired)
  })

  it.each([
    [{ repeatFixes14Days: 5 }, 'yes'],
    [{ repeatFixes14Days: 0, score: 40 }, 'yes'],
    [{ repeatFixes14Days: 4, score: 39 }, 'no'],
  ])('E5 with a class of %j: %s', async (counts, fired) => {
    const classes = [{ name: 'stale-cache', issues: [3], ...counts }]
    expect((await triggerAfter('E5', () => undefined, { classes })).fired).toBe(fired)
  })

  it.each([
    ['2026-06-10', 'F.F.', {}, 'yes'],
    ['2026-06-10', 'F...', {}, 'no'],
    ['2026-06-07', 'F.F.', {}, 'no'],
    ['2026-06-10', '..', { attempt: 2 }, 'yes'],
    ['2026-06-10', '.', { attempt: 2 }, 'no'],
  ])('E6 after runs on %s of %j, %j: %s', async (day, letters, seed, fired) => {
    expect((await triggerAfter('E6', (github) => addRuns(github, day, letters, seed))).fired).toBe(fired)
  })

  it.each([
    ['{ test: { timeout-minutes: 30 } }', 25, 'yes'],
    ['{ test: { timeout-minutes: 30 } }', 24, 'no'],
    ['{ lint: { timeout-minutes: 5 }, test: { timeout-minutes: 60 } }', 25, 'no'],
    ['{ test: { timeout-minutes: 20, needs: build }, build: { timeout-minutes: 20 } }', 25, 'no'],
    ['{ test: { runs-on: linux } }', 25, 'no'],
    ['{ not yaml', 25, 'unavailable'],
  ])('E7 with the jobs %s and a run of %d minutes: %s', async (jobs, minutes, fired) => {
    const arrange = (github: FakeGitHub) => addRuns(github, '2026-06-10', '.', { minutes })
    expect((await triggerAfter('E7', arrange, {}, aProject({ [CI]: `jobs: ${jobs}` }))).fired).toBe(fired)
  })

  it.each([
    [{ conclusion: 'cancelled', minutes: 30 }, 'yes'],
    [{ minutes: 600 }, 'no'],
  ])('E7 counts a timeout, but not a long wait in a queue: %j', async (seed, fired) => {
    const arrange = (github: FakeGitHub) => {
      addRuns(github, '2026-06-10', '...')
      addRuns(github, '2026-06-11', '.', seed)
    }
    const repo = aProject({ [CI]: 'jobs: { test: { timeout-minutes: 30 } }' })
    expect((await triggerAfter('E7', arrange, {}, repo)).fired).toBe(fired)
  })

  it.each([
    [80, '2026-06-08', 80, 'yes'],
    [79, '2026-06-08', 90, 'no'],
    [90, '2026-06-08', 79, 'no'],
    [90, '2026-06-15', 90, 'unavailable'],
  ])('E8 at %d percent, after a run on %s at %d: %s', async (runShare, date, run, fired) => {
    const { trigger } = await review(await plain.sources(), { runShare, runs: [aRunSummary(date, { run })] })
    expect(trigger('E8').fired).toBe(fired)
  })

  it('are unavailable offline, never "no", except those that git answers', async () => {
    const { evidence, signal, report } = await review(await plain.sources())
    expect(report).toContain('too few were measured')
    const measured = evidence.churn.triggers.filter(({ fired }) => fired !== 'unavailable')
    expect(measured.map(({ id }) => id)).toEqual(['E4', 'E8'])
    expect(signal('ci-churn')?.state).toBe('unavailable')
  })
})
