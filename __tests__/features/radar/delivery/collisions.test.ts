import { describe, expect, it } from '@jest/globals'
import { valueOf } from '../../../../src/lib/reading.js'
import { aProject, aTarget, review } from '../../../support/delivery.js'
import { aGitHub, type FakeGitHub } from '../../../support/github/index.js'

type Seed = Parameters<FakeGitHub['addPull']>[0]
const repo = aProject()
const seam = aTarget({ members: [12], paths: ['src/cart.ts', 'src/tax.ts'] })
const kind = aTarget({
  kind: 'class',
  members: [12],
  fixes: [{ sha: 'a', subject: 'fix: cart (#30)', date: '2026-06-01', unit: '#30' }],
})

async function workOn(target: typeof seam, ...seeds: Seed[]) {
  const github = await aGitHub()
  for (const [index, seed] of seeds.entries())
    github.addPull({ number: 50 + index, createdAt: '2026-06-10T00:00:00Z', files: [], ...seed })
  const { evidence, report } = await review(await github.sources(repo), { targets: [target] })
  return { ...valueOf(evidence.inFlight)![0]!, report }
}

describe('an open pull request', () => {
  it.each<[Seed, string, string]>([
    [{}, 'ready', 'schedule no duplicate'],
    [{ isDraft: true }, 'blocked', 'is a draft'],
    [{ checks: 'FAILURE' }, 'blocked', 'fails its checks'],
    [{ checks: 'PENDING' }, 'blocked', 'still running'],
    [{ mergeable: 'CONFLICTING' }, 'blocked', 'conflicts'],
    [{ mergeable: 'CONFLICTING', unknownFor: 2 }, 'blocked', 'conflicts'],
    [{ mergeable: 'UNKNOWN' }, 'ready', 'schedule no duplicate'],
    [{ createdAt: '2026-05-31T00:00:00Z' }, 'blocked', 'idle since 2026-05-31'],
    [{ createdAt: '2026-06-01T00:00:00Z' }, 'ready', 'Review and merge'],
    [{ baseBranch: 'next', isDraft: true }, 'wrong-base', 'retarget it to `main`'],
  ])('with %j is %s', async (seed, state, advice) => {
    expect(await workOn(seam, { body: 'Fixes #12', ...seed })).toMatchObject({
      state,
      advice: expect.stringContaining(advice),
    })
  })

  it.each<[typeof seam, Seed, string]>([
    [seam, { title: 'GH-12: round once', files: ['src/cart.ts'] }, 'names #12'],
    [seam, { body: 'See http://gh.localhost/acme/shop/issues/12' }, 'names #12'],
    [seam, { body: 'Retires RADAR-cart.' }, 'names RADAR-cart'],
    [seam, { files: ['src/cart.ts'] }, 'changes `src/cart.ts`'],
    [kind, { body: 'After #30', files: ['src/cart.ts'] }, 'changes `src/cart.ts` and names #30'],
  ])('matches by issue, then by seam (%#)', async (target, seed, match) => {
    expect((await workOn(target, seed)).pullRequests).toMatchObject([{ match }])
  })

  it('does not match by a likeness', async () => {
    const work = await workOn(
      seam,
      {
        title: 'Speed up the cart',
        body: 'Fixes #120, other/lib#12 and RADAR-cart-total',
        files: ['lib/cart.ts', 'src/tax.ts'],
      },
      { author: 'dependabot[bot]', body: 'Their notes: tidy up (#12)' },
    )
    expect(work).toMatchObject({ state: 'none', report: expect.stringContaining('No work underway') })
    expect((await workOn(kind, { files: ['src/cart.ts'] })).state).toBe('none')
  })

  it('that is ready speaks for the target before one that is blocked', async () => {
    const work = await workOn(seam, { body: '#12', isDraft: true }, { body: '#12' })
    expect(work.pullRequests.map(({ number }) => number)).toEqual([51, 50])
    expect(work.report).toContain('Already being worked on')
  })

  it('is unknown, not absent, when GitHub fails', async () => {
    const github = await aGitHub()
    github.failWhen(/graphql/, 'partial')
    const { signal, report } = await review(await github.sources(repo), { targets: [seam] })
    expect(signal('open-pull-requests')?.state).toBe('unavailable')
    expect(report).not.toContain('No work underway')
  })
})
