import { code, POOL } from '../../support/catalog.js'
import { cli } from '../../support/cli.js'
import { aRepo } from '../../support/repo.js'

const moved = () =>
  aRepo()
    .commit({ 'src/a.ts': code('a'), [POOL]: 'See `src/a.ts`.\n' })
    .move('src/a.ts', 'lib/a.ts')

it('shows the run with its tier and recommendation', async () => {
  const { stdout } = await cli(moved(), ['catalog'])
  expect(stdout).toContain('Routing tier: focused')
  expect(stdout).toContain('db/pool-leak.md — Update — It cites what moved: src/a.ts.')
  expect(stdout).toContain('High-confidence pairs: unavailable')
})

it('says so when the scope matches nothing', async () => {
  expect(await cli(moved(), ['catalog', 'zebra'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No matching entries; scope hint produced empty set'),
  })
})

it('prints the diff of a dry run, and changes nothing', async () => {
  const repo = moved()
  expect((await cli(repo, ['catalog', '--fix', '--dry-run'])).stdout).toContain('+See `lib/a.ts`.')
  expect(repo.status()).toBe('')
})
