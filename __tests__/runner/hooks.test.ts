import fs from 'node:fs'
import { code, POOL } from '../support/check.js'
import { PROJECT } from '../support/cli.js'
import { aGovernedRepo, aShell, GOVERNED, recipe } from '../support/recipes.js'
import { aRepo } from '../support/repo.js'

// Runs the manual's recipes with the real pre-commit and lefthook, where only loopback exists.

const EDIT = { [POOL]: code('pool', '// more\n') }

it('runs under pre-commit from a clone, and stops a commit when asked to', () => {
  const published = aRepo()
  for (const name of ['.pre-commit-hooks.yaml', 'package.json', 'dist'])
    fs.cpSync(PROJECT + name, `${published.root}/${name}`, { recursive: true })
  published.commit().git('tag', 'v1')
  const config = recipe('pre-commit').replace(/https:\S+/, published.root)
  const repo = aGovernedRepo().commit({
    '.pre-commit-config.yaml': config,
    'docs/solutions/a.md': `See \`${POOL}\`.\n`,
  })
  const run = aShell(repo)
  expect(run('pre-commit install').status).toBe(0)

  repo.write(EDIT)
  expect(run('git commit --all --message Edit')).toEqual({ status: 0, output: expect.stringMatching(GOVERNED) })

  repo.write({ '.pre-commit-config.yaml': `${config}        args: [--fail-on, warning]\n` })
  expect(run('git commit --all --message Strict').status).toBe(0)
  expect(run(`git rm ${POOL} && git commit --message Remove`)).toEqual({
    status: 1,
    output: expect.stringMatching(/This commit breaks \d citation/),
  })
}, 120_000)

it('runs under lefthook', () => {
  const repo = aGovernedRepo().commit({ 'lefthook.yml': recipe('lefthook') })
  const run = aShell(repo)
  expect(run('lefthook validate && lefthook install').status).toBe(0)
  repo.write(EDIT)
  expect(run('git commit --all --message Edit')).toEqual({ status: 0, output: expect.stringMatching(GOVERNED) })
}, 120_000)
