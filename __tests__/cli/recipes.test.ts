import fs from 'node:fs'
import { load } from 'js-yaml'
import * as z from 'zod'
import { code, POOL, revisitOn } from '../support/check.js'
import { PROJECT } from '../support/cli.js'
import { aGovernedRepo, aShell, GOVERNED, recipe } from '../support/recipes.js'

// The shapes are those that each tool documents. `__tests__/runner` runs pre-commit and lefthook themselves.

const EDIT = { [POOL]: code('pool', '// more\n') }

function staged() {
  const repo = aGovernedRepo().write(EDIT)
  repo.git('add', '--all')
  return repo
}

it('gives pre-commit a hook that runs from a bare copy of this repository', () => {
  const hook = z.strictObject({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    entry: z.string(),
    language: z.literal('script'),
    pass_filenames: z.literal(false),
    always_run: z.literal(true),
    verbose: z.boolean(),
    stages: z.array(z.literal('pre-commit')),
    minimum_pre_commit_version: z.string(),
  })
  const [{ id, entry }] = z.array(hook).parse(load(fs.readFileSync(`${PROJECT}.pre-commit-hooks.yaml`, 'utf8')))
  expect(load(recipe('pre-commit'))).toEqual({
    repos: [{ repo: expect.any(String), rev: expect.any(String), hooks: [{ id }] }],
  })
  expect(aShell(staged())(`"${PROJECT}"${entry}`)).toEqual({ status: 0, output: expect.stringMatching(GOVERNED) })
})

it('gives lefthook a command', () => {
  const { 'pre-commit': hook } = z
    .strictObject({
      'pre-commit': z.strictObject({ commands: z.record(z.string(), z.strictObject({ run: z.string() })) }),
    })
    .parse(load(recipe('lefthook')))
  expect(aShell(staged())(hook.commands['decay-radar'].run).output).toMatch(GOVERNED)
})

it('judges, as a git hook, the index of the very commit that is being made', () => {
  const repo = aGovernedRepo()
  repo.write({ '.git/hooks/pre-commit': recipe('husky, or git alone') })
  fs.chmodSync(`${repo.root}/.git/hooks/pre-commit`, 0o755)
  const run = aShell(repo)
  repo.write({ ...EDIT, 'a.ts': 'x' }).git('add', POOL)
  expect(run('git commit --quiet --message One a.ts')).toEqual({ status: 0, output: '' })
  repo.git('reset', '--quiet')
  expect(run('cd src && git commit --quiet --all --message Two').output).toMatch(GOVERNED)
  expect(run('git worktree add --quiet linked && cd linked && git rm -q src/db/* && git commit -qm 3').output).toMatch(
    /twenty connections/,
  )
})

it('tells a coding agent at start-up what is due, and else nothing', () => {
  const command = z.strictObject({ type: z.literal('command'), command: z.string(), timeout: z.number() })
  const group = z.strictObject({ matcher: z.enum(['startup', 'resume', 'clear', 'compact']), hooks: z.array(command) })
  const settings = z.strictObject({ hooks: z.strictObject({ SessionStart: z.array(group) }) })
  const [{ hooks }] = settings.parse(JSON.parse(recipe('At start-up'))).hooks.SessionStart
  expect(aShell(aGovernedRepo())(hooks[0].command)).toEqual({ status: 0, output: '' })
  expect(aShell(aGovernedRepo(revisitOn('2020-03-01')))(hooks[0].command)).toEqual({
    status: 0,
    output: expect.stringContaining('Fix the pool size'),
  })
})

it('sends a coding agent to the decision before an edit', () => {
  const command = /`(.*)`/.exec(recipe('Before an edit'))![1].replace('<path>', POOL)
  expect(aShell(aGovernedRepo())(command)).toEqual({ status: 0, output: expect.stringContaining('twenty connections') })
})
