import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, it } from '@jest/globals'
import { childEnvironment } from '../../src/repo/process.js'
import { cli, cliHere, PROJECT } from '../support/cli.js'
import { aRepo, cleanEnvironment } from '../support/repo.js'

const withFullDevice = fs.existsSync('/dev/full') ? it : it.skip

withFullDevice('says in one line that its output could not be written', () => {
  const full = fs.openSync('/dev/full', 'w')
  const { status, stderr } = spawnSync(process.execPath, [`${PROJECT}dist/cli.js`, 'scan', '--only', 'changes'], {
    cwd: aRepo().root,
    env: cleanEnvironment(),
    stdio: ['ignore', full, 'pipe'],
  })
  fs.closeSync(full)
  expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/^The output could not be written.*\n$/)])
})

it('passes on safe.directory from the environment, and no other setting', async () => {
  const repo = aRepo().commit({ 'a.md': '' })
  const settings = {
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: 'http.extraHeader',
    GIT_CONFIG_VALUE_0: 'hush',
    GIT_CONFIG_KEY_1: 'safe.directory',
    GIT_CONFIG_VALUE_1: '*',
    GIT_CONFIG_PARAMETERS: "'http.extraHeader'='hush' 'safe.directory'='/a b'",
  }
  const status = async (env: object) =>
    (await cliHere(repo, ['scan', '--only', 'changes'], { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', ...env })).status
  expect([await status({}), await status(settings)]).toEqual([2, 0])
  Object.assign(process.env, settings)
  const passed = childEnvironment()
  for (const name of Object.keys(settings)) Reflect.deleteProperty(process.env, name)
  expect(JSON.stringify(passed)).not.toContain('hush')
  expect(passed.GIT_CONFIG_PARAMETERS).toBe("'safe.directory'='/a b'")
})

it('prints no control character of a repository', async () => {
  const odd = '\u009b2J\u001b[1m\u007f\u202e'
  const repo = aRepo().commit({
    [`docs/adr/0001-a${odd}.md`]: `# A${odd}\n\nStatus: accepted ${odd}\n\nReview by: 2026-01-05 ${odd}\n`,
    'docs/adr/0002-b.md': '# B\n\nStatus: accepted\n',
    [`openspec/changes/c${odd}/tasks.md`]: `- [x] One${odd}\n`,
  })
  const retire = ['retire', '1', '--by', '2']
  for (const args of [
    ...['text', 'json', 'markdown', 'sarif'].map((format) => ['scan', '--format', format]),
    ...['json', 'markdown'].map((format) => [...retire, '--dry-run', '--format', format]),
    ['retire', '9'],
    retire,
  ]) {
    const { stdout, stderr } = await cli(repo, args)
    expect(stdout + stderr).toMatch(/^[^]+$/)
    expect([args, (stdout + stderr).match(/[^\P{Cc}\n\t]|\u202e/gu)]).toEqual([args, null])
  }
})
