import { expect, it } from '@jest/globals'
import { scan } from '../../src/scan/scan.js'
import { aShop } from '../support/shop.js'

async function ownersIn(files: Record<string, string>) {
  const { findings } = await scan(await aShop().commit(files).sources())
  return Object.fromEntries(findings.map(({ rule, owners }) => [rule, owners]))
}

it('gives each finding the owners of the last line that matches its file or folder', async () => {
  const lines = [
    '# Who looks after what',
    '*  @shop/all',
    '/docs/adr/  @shop/architects lead@example.com # records',
    '/docs/adr/0003-cron.md',
    '/spec/changes/csv-export/ @shop/export',
  ]
  expect(await ownersIn({ CODEOWNERS: lines.join('\r\n') })).toMatchObject({
    'trigger-fired': ['@shop/architects', 'lead@example.com'],
    'supersede-one-sided': undefined,
    'change-ready': ['@shop/export'],
    'reference-moved': ['@shop/all'],
  })
})

it.each([
  ['docs/adr/*', true],
  ['docs/*', false],
  ['adr/', true],
  ['/adr/', false],
  ['**/adr', true],
  ['*.md', true],
  ['/Docs/', false],
  ['*.md not-an-owner', false],
])('%s covers docs/adr/0007-queues.md: %s', async (pattern, covers) => {
  expect((await ownersIn({ CODEOWNERS: `${pattern} @shop/data\n` }))['trigger-fired']).toEqual(
    covers ? ['@shop/data'] : undefined,
  )
})

it('reads the first of .github, the root and docs', async () => {
  const lesser = { CODEOWNERS: '* @root', 'docs/CODEOWNERS': '* @docs' }
  expect((await ownersIn(lesser))['trigger-fired']).toEqual(['@root'])
  expect((await ownersIn({ ...lesser, '.github/CODEOWNERS': '* @hub' }))['trigger-fired']).toEqual(['@hub'])
})
