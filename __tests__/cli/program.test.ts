import fs from 'node:fs'
import path from 'node:path'
import { expect, it } from '@jest/globals'
import { aRottenRepo, ROT, rulesAndPaths } from '../robustness/support.js'
import { cli, PROJECT } from '../support/cli.js'
import { runNode } from '../support/process.js'
import { aRepo, NOW, scratchFolder, TestRepo } from '../support/repo.js'

const outsideGit = (...args: string[]) => runNode([`${PROJECT}dist/cli.js`, ...args], scratchFolder())

it.each(['--version', '-V'])('%s prints the version of the package', async (flag) => {
  const { version } = JSON.parse(fs.readFileSync(`${PROJECT}package.json`, 'utf8'))
  expect(await outsideGit(flag)).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' })
})

it('gives every command help, with examples of that command', async () => {
  const { status, stdout } = await outsideGit('--help')
  expect(status).toBe(0)
  expect(stdout).toContain('Examples:\n  decay-radar init')
  const commands = stdout.split('Commands:')[1]?.match(/(?<=^ {2})(?!help|decay-radar)[a-z]+/gm) ?? []
  expect(commands).toEqual(expect.arrayContaining('scan check arc retire catalog archive guards init'.split(' ')))
  for (const command of commands)
    expect((await cli(new TestRepo(scratchFolder()), [command, '--help'])).stdout).toContain(
      `Examples:\n  decay-radar ${command}`,
    )
})

it.each([
  [['scna'], /Did you mean scan/],
  [['scan', '--colour'], /unknown option '--colour'/],
  [['scan', '--format', 'xml'], /text, json, markdown, sarif/],
  [['scan', '--only', 'lessons'], /"lessons" is not a feature.*decisions, catalog, changes, guides, radar/],
  [['scan', '--window', '0'], /whole number of days/],
  [['scan', '--now', '2026-02-30'], /"2026-02-30" is no value for now/],
  [['scan', '-C', 'absent'], /absent is not a folder/],
  [['scan', '--config', 'absent.yml'], /absent.yml/],
])('exits with 2 for %j, and says why', async (args, message) => {
  expect(await cli(aRepo(), args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) })
})

it('exits with 2 outside a repository', async () => {
  expect(await outsideGit('scan')).toMatchObject({ status: 2, stderr: expect.stringMatching(/not in a git checkout/) })
})

it('acts on the whole repository that holds the -C folder', async () => {
  const folder = path.join(aRottenRepo().root, 'lib')
  const { stdout } = await outsideGit('-C', folder, 'scan', '--format', 'json', '--now', NOW)
  expect(rulesAndPaths(JSON.parse(stdout))).toEqual(expect.arrayContaining(ROT))
})

it.each([
  [{ FORCE_COLOR: '1' }, true],
  [{ FORCE_COLOR: '1', NO_COLOR: '1' }, false],
  [{}, false],
])('with %j in a pipe, colour is %s', async (env, isColoured) => {
  const { stdout } = await cli(aRottenRepo(), ['scan', '--only', 'decisions'], env)
  expect(stdout).toContain('2026-03-01')
  expect(stdout.includes('\x1b[')).toBe(isColoured)
})
