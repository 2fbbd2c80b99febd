import { expect, it } from '@jest/globals'
import { load } from 'js-yaml'
import { cli } from '../support/cli.js'
import { aRepo } from '../support/repo.js'

const PATH = '.github/workflows/decay-radar-org.yml'

it("writes a job for each shard, beside the repository's own workflow, and overwrites nothing", async () => {
  const repo = aRepo().commit()
  await cli(repo, ['init', '--org', 'acme', '--dry-run'])
  expect(repo.status()).toBe('')
  await cli(repo, ['init', '--org', 'acme', '--shards', '2', '--action', 'acme/tools/radar@1.10'])
  const text = repo.read(PATH)
  expect(load(text)).toMatchObject({ jobs: { scan: { strategy: { matrix: { shard: [1, 2] } } } } })
  expect(load(text)).toHaveProperty(
    'jobs.scan.steps.0.with',
    expect.objectContaining({ repository: 'acme/tools', ref: '1.10' }),
  )
  expect(text).toContain('node decay-radar/radar/dist/cli.js fleet --org acme')
  expect((await cli(repo, ['init'])).status).toBe(0)
  expect((await cli(repo, ['init', '--org', 'other'])).status).toBe(1)
  expect(repo.read(PATH)).toBe(text)
})

it.each([[['--org', 'a"b']], [['--org', 'acme', '--shards', '257']], [['--shards', '2']]])(
  'refuses %j',
  async (args) => {
    const repo = aRepo()
    expect((await cli(repo, ['init', ...args])).status).toBe(2)
    expect(repo.status()).toBe('')
  },
)
