import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { affecting, code, POOL, POOL_ADR, record } from './check.js'
import { PROJECT } from './cli.js'
import { aRepo, cleanEnvironment, scratchFolder, type TestRepo } from './repo.js'

/** The first code block under a heading of the manual's page. */
export function recipe(heading: string) {
  const [, section] = fs.readFileSync(`${PROJECT}docs/before-the-push.md`, 'utf8').split(`### ${heading}\n`)
  return /```\w+\n([^]*?)```/.exec(section)![1]
}

export const GOVERNED = /falls under 1 decision[^]*twenty connections/

export const aGovernedRepo = (rest = '') =>
  aRepo().commit({ [POOL_ADR]: record({ rest: affecting('src/db/**') + rest }), [POOL]: code('pool'), 'a.ts': '' })

/** A terminal in the repository, with the built CLI on its path. */
export function aShell(repo: TestRepo) {
  const home = scratchFolder()
  fs.symlinkSync(`${PROJECT}dist/cli.js`, path.join(home, 'decay-radar'))
  repo.git('config', 'user.name', 'Test Author')
  repo.git('config', 'user.email', 'author@example.invalid')
  const env = cleanEnvironment({ HOME: home, PATH: `${home}${path.delimiter}${process.env.PATH}`, NO_COLOR: '1' })
  return (command: string) => {
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd: repo.root, env, encoding: 'utf8' })
    return { status, output: stdout + stderr }
  }
}
