import fs from 'node:fs'
import path from 'node:path'
import { PROJECT } from './cli.js'
import { runHere, runNode } from './process.js'
import { NOW, scratchFolder, type TestRepo } from './repo.js'

export interface ActionRun {
  event?: string
  payload?: object
  inputs?: Record<string, string>
  env?: Record<string, string>
  /** Runs `dist/` as a process of its own, and not the source in this one. */
  isBuilt?: boolean
}

/** Runs the Action as a runner would, against any GitHub on loopback. */
export async function runAction(
  repo: TestRepo,
  github: { env: Record<string, string>; artifactEnv?: Record<string, string> },
  { event = 'schedule', payload = {}, inputs = {}, env = {}, isBuilt }: ActionRun = {},
) {
  const temp = scratchFolder()
  const file = (name: string, text = '') => {
    fs.writeFileSync(path.join(temp, name), text)
    return path.join(temp, name)
  }
  const { GITHUB_TOKEN: token, ...addresses } = github.env
  const given = Object.entries({ token, now: NOW, ...inputs }).map(([name, value]) => [
    `INPUT_${name.toUpperCase()}`,
    value,
  ])
  const variables = {
    ...addresses,
    ...github.artifactEnv,
    ...Object.fromEntries(given),
    GITHUB_ACTIONS: 'true',
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify({ repository: { default_branch: 'main' }, ...payload })),
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    GITHUB_REF: event === 'pull_request' ? 'refs/pull/1/merge' : 'refs/heads/main',
    GITHUB_RUN_ID: '42',
    GITHUB_WORKSPACE: repo.root,
    RUNNER_TEMP: temp,
    ...env,
  }
  const result = await (isBuilt
    ? runNode([`${PROJECT}dist/index.js`], repo.root, variables)
    : runHere(async () => (await import('../../src/action/run.js')).runAction(), repo.root, variables))
  const read = (name: string) => fs.readFileSync(path.join(temp, name), 'utf8').replaceAll('\r\n', '\n')
  const outputs = Object.fromEntries(
    Array.from(read('output').matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm), ([, name, , value]) => [name, value]),
  )
  return {
    ...result,
    outputs,
    summary: read('summary'),
    /** The workflow commands that annotate, each as its line. */
    annotations: result.stdout.split(/\r?\n/).filter((line) => /^::(error|warning|notice)/.test(line)),
    report: outputs['json-path'] && JSON.parse(fs.readFileSync(outputs['json-path'], 'utf8')),
  }
}
