import fs from 'node:fs'
import { code, POOL } from '../support/catalog.js'
import { cli } from '../support/cli.js'
import { aRepo, scratchFolder } from '../support/repo.js'

const OTHER = 'docs/solutions/ops/deploy.md'
const moved = (text = 'See `src/a.ts`.\n') =>
  aRepo()
    .commit({ 'src/a.ts': code('a'), [POOL]: text, [OTHER]: 'Run `src/a.ts`.\n' })
    .move('src/a.ts', 'lib/b.ts')

describe('from a subfolder', () => {
  const inDb = ['-C', 'docs/solutions/db', 'catalog']

  it.each(['.', 'pool-leak.md', '../db/'])('fixes only what the scope %s names', async (scope) => {
    const repo = moved()
    await cli(repo, [...inDb, scope, '--fix'])
    expect(repo.git('diff', '--name-only')).toBe(POOL)
  })

  it('audits the same scope', async () => {
    const { stdout } = await cli(moved(), [...inDb, '.', '--format', 'json'])
    expect(JSON.parse(stdout).catalog.entries).toMatchObject([{ path: POOL }])
  })

  it.each(['both.md', 'docs/solutions/db/both.md'])('drafts into %s', async (into) => {
    const repo = moved()
    await cli(repo, [...inDb, '--consolidate', 'pool-leak.md', '../ops/deploy.md', '--into', into])
    expect(repo.read('docs/solutions/db/both.md')).toContain('status: draft')
  })
})

it('does not drop a scope that stands beside a named entry', async () => {
  const repo = moved()
  expect((await cli(repo, ['catalog', '--archive', POOL, OTHER])).status).toBe(2)
  expect(repo.status()).toBe('')
})

it('prints a diff that git applies to a file with a byte order mark', async () => {
  const repo = moved('\ufeff---\r\ntitle: Pool\r\n---\r\nSee `src/a.ts`.\r\n')
  const patch = `${scratchFolder()}/fix.patch`
  fs.writeFileSync(patch, (await cli(repo, ['catalog', '--fix', '--dry-run'])).stdout)
  repo.git('apply', patch)
  expect(repo.read(POOL)).toBe('\ufeff---\r\ntitle: Pool\r\nupdated: 2026-06-15\r\n---\r\nSee `lib/b.ts`.\r\n')
})

it.each([[['retire', 'docs/adr/0001-queue.md', '--reason', 'gone']], [['catalog', '--archive', 'db/pool-leak.md']]])(
  'has nothing to do the second time that %j names what it moved',
  async (args) => {
    const repo = moved().commit({ 'docs/adr/0001-queue.md': '# Queue\n\nStatus: accepted\n' })
    expect((await cli(repo, args)).status).toBe(0)
    expect(await cli(repo.commit(), args)).toMatchObject({ status: 0, stdout: expect.stringContaining('already') })
    expect(repo.status()).toBe('')
  },
)
