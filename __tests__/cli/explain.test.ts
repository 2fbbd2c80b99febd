import { expect, it } from '@jest/globals'
import { RULES } from '../../src/features/index.js'
import { cli, cliJson } from '../support/cli.js'
import { scratchFolder } from '../support/repo.js'
import { aShop } from '../support/shop.js'

it('explains a rule anywhere, in the words of SARIF’s help', async () => {
  const repo = aShop()
  const { summary, why, answer } = RULES['trigger-fired']!
  const { stdout } = await cli(repo, ['explain', 'Trigger-Fired', '-C', scratchFolder()])
  const [{ tool }] = JSON.parse((await cli(repo, ['scan', '--format', 'sarif'])).stdout).runs
  const { help } = tool.driver.rules.find(({ id }: { id: string }) => id === 'trigger-fired')
  for (const text of [summary, why, answer]) {
    expect(stdout).toContain(text.replaceAll('`', ''))
    expect(help.text).toContain(text)
  }
})

it('explains a finding with all its evidence and each way to answer', async () => {
  const { stdout } = await cli(aShop(), ['explain', '[radar-export]'])
  expect(stdout).toMatch(/Evidence[^]*Why it matters[^]*Ways to answer[^]*ignore:/)
  for (const fault of ['quote commas', 'keep leading zeros', 'escape line breaks']) expect(stdout).toContain(fault)
})

it('explains a group by its members', async () => {
  const repo = aShop()
    .commit({ 'docs/solutions/search/dates.md': '---\ntitle: Search by day\n---\n\nSee `src/search.ts`.\n' })
    .move('src/search.ts', 'src/find.ts')
  const [, id] = /2 citations .* \[(\w+)\]/.exec((await cli(repo, ['scan'])).stdout)!
  expect(await cliJson(repo, ['explain', id!])).toMatchObject({
    id,
    rule: { name: 'reference-moved' },
    findings: [{ rule: 'reference-moved' }, { rule: 'reference-moved' }],
  })
  expect((await cli(repo, ['explain', id!])).stdout).toMatch(
    new RegExp(`Run decay-radar mend\n.*/radar snooze ${id} 30d`),
  )
})

it('suggests what a near miss meant', async () => {
  const repo = aShop()
  const [{ id }] = (await cliJson(repo, ['scan'])).findings
  for (const [typed, hint] of [
    ['triger-fired', 'Did you mean trigger-fired?'],
    [id.slice(0, -1), `Did you mean ${id}?`],
    ['ADR-0007', id],
    ['zzzzzzzzzzzz', 'lists every id'],
  ])
    expect(await cli(repo, ['explain', typed])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(hint),
    })
})
