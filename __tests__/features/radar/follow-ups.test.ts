import { describe, expect, it } from '@jest/globals'
import { aProject, change, radarOf } from '../../support/radar.js'

const CART = 'src/cart.ts'
const withFeature = (subject = 'feat: coupons (#5)') =>
  change(aProject(CART, 'src/tax.ts'), '2026-06-02', subject, CART)

describe('a follow-up fix', () => {
  it('is traced to the feature whose lines it changed, and is no regression', async () => {
    const { targets } = await radarOf(change(withFeature(), '2026-06-04', 'fix: round down (#6)', CART))
    expect(targets).toMatchObject([
      {
        id: 'RADAR-follow-up-pr-5',
        kind: 'follow-up',
        paths: [CART],
        functions: ['load()'],
        origin: { unit: '#5', outcome: 'fixed' },
        headline: '#5 needed a follow-up fix 2 days later',
      },
    ])
  })

  it.each([
    ['other lines of the file', 'feat: coupons (#5)', 'fix: round down (#6)', 'save'],
    ['its own pull request', 'feat: coupons (#5)', 'fix: round down (#5)', 'load'],
    ['a chore', 'chore: coupons (#5)', 'fix: round down (#6)', 'load'],
  ])('is not one that changes %s', async (_, origin, fix, name) => {
    expect((await radarOf(change(withFeature(origin), '2026-06-04', fix, CART, name))).targets).toEqual([])
  })

  it('needs half of the changed lines to be the feature’s', async () => {
    const repo = withFeature().on('2026-06-04')
    repo.commit({ [CART]: repo.read(CART).replace('+ 1', '+ 7').replaceAll('check(', 'verify(') }, 'fix: keys (#6)')
    expect((await radarOf(repo)).targets).toEqual([])
  })

  it('is traced to a feature that shares the lines evenly with a chore', async () => {
    const repo = change(aProject(CART), '2026-06-01', 'chore: tidy (#4)', CART)
    change(repo, '2026-06-02', 'feat: coupons (#5)', CART, 'save')
    repo.on('2026-06-04').commit({ [CART]: repo.read(CART).replaceAll('+ 1', '+ 7') }, 'fix: totals (#6)')
    expect((await radarOf(repo)).targets).toMatchObject([{ origin: { unit: '#5' } }])
  })

  it('cites the commit that it quotes, where the merge has no number', async () => {
    const repo = change(aProject(CART).branch('topic'), '2026-06-02', 'feat: coupons', CART)
    const feature = repo.head.slice(0, 7)
    change(repo.switch('main').merge('topic', 'Merge topic'), '2026-06-04', 'fix: round down', CART)
    expect((await radarOf(repo)).targets[0]?.reason).toContain(`${feature} (“coupons”)`)
  })

  it('may follow any change where subjects have no prefix', async () => {
    const repo = change(withFeature('Rework the totals'), '2026-06-04', 'Fix the totals', CART)
    expect((await radarOf(repo)).targets).toMatchObject([{ kind: 'follow-up', origin: { gist: 'Rework the totals' } }])
  })

  it('pairs a revert with its original, however old, until that revert is reverted', async () => {
    const repo = change(aProject(CART), '2026-02-01', 'perf: cache totals (#5)', CART)
    const original = repo.head
    repo.on('2026-06-04').git('revert', '--no-edit', 'HEAD')
    expect((await radarOf(repo)).targets).toMatchObject([{ origin: { sha: original, outcome: 'reverted' } }])
    repo
      .on('2026-06-04T12:00:00Z')
      .commit({ [CART]: 'again' }, `Revert the revert\n\nThis reverts commit ${repo.head}.`)
    expect((await radarOf(repo)).targets).toEqual([])
  })

  it('pairs a squashed revert by the subject that it quotes', async () => {
    const message = `Revert "feat: coupons (#5)" (#6)\n\nThis reverts commit ${'a'.repeat(40)}.`
    const { targets } = await radarOf(change(withFeature(), '2026-06-03', message, CART, 'save'))
    expect(targets).toMatchObject([{ headline: '#5 was reverted the next day' }])
  })

  it('believes a message that names its culprit over blame', async () => {
    const repo = change(aProject(CART, 'src/tax.ts'), '2026-03-01', 'chore: tax table (#2)', 'src/tax.ts')
    change(repo, '2026-06-02', 'feat: coupons (#5)', CART)
    change(repo, '2026-06-04', 'fix: totals (#6)\n\nRegression from #2.', CART)
    expect((await radarOf(repo)).targets).toMatchObject([{ origin: { unit: '#2', outcome: 'regression' } }])
  })

  it.each(['Fixes #5', 'Like the regression in #5.', 'Follow-up to #5'])(
    'in another file is not blamed by %j',
    async (body) => {
      const repo = change(withFeature(), '2026-06-04', `fix: tax (#6)\n\n${body}`, 'src/tax.ts')
      expect((await radarOf(repo)).targets).toEqual([])
    },
  )
})
