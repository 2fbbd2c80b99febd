import { createRequire } from 'node:module'
import { describe, expect, it } from '@jest/globals'
import { Ajv } from 'ajv'
import addFormats from 'ajv-formats'
import { affecting, branched, code, POOL, POOL_ADR, record, revisitOn } from '../support/check.js'
import { cli, cliJson } from '../support/cli.js'

const CHECK = ['check', '--base', 'main']
const ODD_LESSON = 'docs/solutions/db/100% [naïve] {x}.md'
const base = () =>
  branched({
    [POOL_ADR]: record({ title: 'A [pool] of {0}', rest: affecting('src/db/**') + revisitOn('2026-03-01') }),
    [ODD_LESSON]: `# Leak\n\nSee \`${POOL}\`.\n`,
    [POOL]: code('pool'),
  })
const moved = () => base().move(POOL, 'lib/pool.ts')

describe('decay-radar check', () => {
  it('prints the findings with the patch, changes nothing, and fails only when asked', async () => {
    const repo = moved()
    const { status, stdout } = await cli(repo, CHECK)
    expect(status).toBe(0)
    expect(stdout).toMatch(
      /^This branch runs into 1 overdue[^]*error [^]*0001-pool.md:\d+[^]*1 changed file[^]*\+See `lib\/pool.ts`/,
    )
    expect((await cli(repo, [...CHECK, '--fail-on', 'error'])).status).toBe(1)
    expect(repo.status()).toBe('')
  })

  it('has nothing to say of another file, and finds the default branch by itself', async () => {
    const repo = base().commit({ 'a.ts': 'x' })
    expect(await cli(repo, ['check', '--format', 'markdown', '--fail-on', 'warning'])).toMatchObject({
      status: 0,
      stdout: 'Decay Radar has nothing to say about this change.\n',
    })
  })

  it('names a base that it lacks, and the cure for a shallow clone', async () => {
    const repo = moved()
    expect(await cli(repo, ['check', '--base', 'nope'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('nope is not in this clone'),
    })
    expect(await cli(repo.clone('--depth=1', '--no-single-branch'), CHECK)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--unshallow'),
    })
  })
})

describe('--format sarif', () => {
  // The schema names itself in draft 4's way, and uses nothing that has changed since.
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json')
  const ajv = new Ajv({ strict: false, unicodeRegExp: false })
  addFormats.default(ajv)
  const validate = ajv.compile(
    Object.fromEntries(Object.entries(schema).filter(([key]) => key !== 'id' && key !== '$schema')),
  )

  it.each([
    ['check', CHECK],
    ['scan', ['scan']],
    ['a check with no findings', ['check', '--base', 'HEAD']],
  ])('of %s is valid SARIF 2.1.0, with a result for each finding', async (_, args) => {
    const repo = moved()
    const sarif = JSON.parse((await cli(repo, [...args, '--format', 'sarif'])).stdout)
    validate(sarif)
    expect(validate.errors).toBeNull()
    const [{ results, tool }] = sarif.runs
    const rules = results.map(({ ruleIndex }: { ruleIndex: number }) => tool.driver.rules[ruleIndex].id)
    expect(rules).toEqual((await cliJson(repo, args)).findings.map(({ rule }: { rule: string }) => rule))
  })

  it('is held to a schema that can fail', () => {
    const run = { tool: { driver: { name: 'x' } }, results: [{ level: 'notice', message: { text: 'x' } }] }
    expect(validate({ version: '2.1.0', runs: [run] })).toBe(false)
  })
})
