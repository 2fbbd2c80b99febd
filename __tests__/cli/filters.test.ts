import fs from 'node:fs'
import path from 'node:path'
import { expect, it } from '@jest/globals'
import { cli, cliJson } from '../support/cli.js'
import { scratchFolder, type TestRepo } from '../support/repo.js'
import { aShop } from '../support/shop.js'

const OWNERS = { '.github/CODEOWNERS': '* @shop/all\n/docs/adr/ @Shop/Data\n' }

async function rulesOf(repo: TestRepo, ...args: string[]) {
  return (await cliJson(repo, ['scan', ...args])).findings.map(({ rule }: { rule: string }) => rule)
}

function saved(content: string | Buffer) {
  const file = path.join(scratchFolder(), 'last.json')
  fs.writeFileSync(file, content)
  return file
}

it('keeps the findings in or about the paths given', async () => {
  const repo = aShop()
  expect(await rulesOf(repo, 'docs/solutions/')).toEqual(['reference-moved'])
  expect(await rulesOf(repo, 'src/storage')).toEqual(['reference-moved'])
  expect(await rulesOf(repo, 'src/db/pool.ts')).toEqual(['reference-moved'])
  expect(await rulesOf(repo, '-C', 'spec', 'changes/csv-export/tasks.md')).toEqual(['change-ready'])
  expect(await cli(repo, ['scan', 'docs/ard'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no docs/ard'),
  })
})

it('keeps an overdue decision for the code that it governs or cites', async () => {
  const repo = aShop().commit({
    'docs/adr/0011-money.md':
      '---\nstatus: accepted\nreview-by: 2026-02-01\n---\n# Count cents\n\n## Affected Files\n\n- `src/billing/**`\n',
    'src/billing/tax.ts': '',
  })
  const dueFor = async (subject: string) =>
    (await cli(repo, ['scan', subject, '--only', 'decisions'])).stdout.match(/(?<=renew )ADR-\d+/g)
  expect(await dueFor('src/billing/tax.ts')).toEqual(['ADR-0011'])
  expect(await dueFor('src/export.ts')).toEqual(['ADR-0007'])
  expect(await dueFor('src')).toEqual(['ADR-0011', 'ADR-0007'])
  expect(await dueFor('src/search.ts')).toBeNull()
})

it('narrows every format, and the exit status', async () => {
  const repo = aShop()
  for (const format of ['text', 'markdown', 'sarif']) {
    const { stdout } = await cli(repo, ['scan', 'docs/solutions', '--format', format])
    expect([stdout.includes('pool-size.md'), stdout.includes('Queue the exports')]).toEqual([true, false])
  }
  expect(await cli(repo, ['scan', 'src/search.ts', '--fail-on', 'warning'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Nothing to do about `src\/search.ts`\n/),
  })
})

it('keeps the findings of an owner, and says when there is no such owner', async () => {
  const repo = aShop()
  expect(await cli(repo, ['scan', '--owner', '@shop/data'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('CODEOWNERS'),
  })
  repo.commit(OWNERS)
  expect((await cli(repo, ['scan', '--owner', 'shop/data'])).stdout).toMatch(
    /to do for @Shop\/Data\n[^]*0007-queues\.md:4 · @Shop\/Data/,
  )
  expect(await rulesOf(repo, '--owner', '@shop/all')).not.toContain('trigger-fired')
  expect((await cli(repo, ['scan', '--owner', '@shop/dta'])).stderr).toContain('Did you mean @Shop/Data?')
})

it('keeps what is new since a report, as the first release or PowerShell saved it', async () => {
  const repo = aShop()
  const before = await cliJson(repo, ['scan', '--now', '2026-06-12'])
  for (const finding of before.findings) delete finding.queued
  const file = saved(Buffer.from(`\ufeff${JSON.stringify(before)}`, 'utf16le'))
  expect(await rulesOf(repo, '--since', file)).toEqual([])
  repo.commit({ 'docs/adr/0011-cache.md': '---\nstatus: accepted\nreview-by: 2026-06-01\n---\n\n# Cache prices\n' })
  expect((await cli(repo, ['scan', '--since', file])).stdout).toMatch(
    /^1 new thing to do since 2026-06-12\n\n1\. .*Cache prices/,
  )
})

it.each([
  ['# A report', 'it is not JSON'],
  ['{"schemaVersion":2}', 'no report of format 1 (at `schemaVersion`)'],
  [undefined, 'there is no such file'],
])('refuses %j as an earlier report', async (content, cause) => {
  expect(await cli(aShop(), ['scan', '--since', content ? saved(content) : 'missing.json'])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  })
})
