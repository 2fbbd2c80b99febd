import { expect, it } from '@jest/globals'
import { scan } from '../../src/scan/scan.js'
import { aRottenRepo, ENTRY, RECORD } from '../robustness/support.js'
import { cli, cliJson } from '../support/cli.js'
import { aRepo } from '../support/repo.js'

const CONFIG = '.github/decay-radar.yml'

async function pathsFound(config: string | Buffer) {
  const { findings } = await scan(
    await aRottenRepo()
      .commit({ [CONFIG]: config })
      .sources(),
  )
  return findings.map(({ path }) => path).sort()
}

it.each([
  ['radar:\n  windowDay: 3', /radar\.windowDay: unknown key\. Allowed here: windowDays, /],
  ['radar:\n  windowDays: soon', /radar\.windowDays: must be a whole number/],
  ['rules:\n  trigger-fired: loud', /rules\.trigger-fired: must be .*off, notice, warning, error/],
  ['rules:\n  trigger-fire: off', /rules\.trigger-fire: unknown key\. Allowed here: .*trigger-fired/],
  ['ignore:\n  - reason: why not', /ignore\[0\]: give at least one of id, rule and path/],
  ['version: 2', /version: must be 1/],
  ['a: 1\n b: 2', /not valid YAML: .* on line 2/],
])('names what is wrong with %j', async (text, message) => {
  const { status, stdout, stderr } = await cli(aRepo().commit({ [CONFIG]: text }), ['scan'])
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(CONFIG)
  expect(stderr).toMatch(message)
})

it('takes severities from --config before the default file', async () => {
  const repo = aRottenRepo().commit({
    [CONFIG]: 'rules: { reference-moved: off }',
    'strict.yml': 'rules: { reference-moved: error, trigger-fired: off }',
  })
  expect((await cliJson(repo, ['scan', '--config', 'strict.yml'])).findings).toMatchObject([
    { rule: 'reference-moved', severity: 'error' },
  ])
  expect((await cli(repo, ['scan', '--config', 'strict.yml', '--fail-on', 'error'])).status).toBe(1)
})

it.each([
  ['', [RECORD, ENTRY]],
  ['radar:\n  # windowDays: 7\n', [RECORD, ENTRY]],
  ['ignore: [trigger-fired]', [ENTRY]],
  ['rules: { trigger-fired: Off }\nradar: { windowDays: "7" }', [ENTRY]],
  ['ignore: [docs/solutions]', [RECORD]],
  ['ignore: [{ path: .\\docs\\adr\\ }]', [ENTRY]],
  ['ignore: [{ rule: trigger-fired, path: "docs/**/0001-*" }]', [ENTRY]],
  ['ignore: [{ rule: trigger-fired, path: docs/solutions }]', [RECORD, ENTRY]],
])('with %j, finds only %j', async (config, paths) => {
  expect(await pathsFound(config)).toEqual(paths)
})

it('ignores a finding by its id', async () => {
  const { findings } = await scan(await aRottenRepo().sources())
  expect(await pathsFound(`ignore: [${findings.find(({ path }) => path === ENTRY)?.id}]`)).toEqual([RECORD])
})

it.each(['utf8', 'utf16le'] as const)('reads %s with a byte order mark and Windows line ends', async (encoding) => {
  expect(await pathsFound(Buffer.from('\ufeffrules:\r\n  trigger-fired: off\r\n', encoding))).toEqual([ENTRY])
})
