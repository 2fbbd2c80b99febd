import { execFile } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import { promisify } from 'node:util'
import { scratchFolder } from '../support/repo.js'

interface Run {
  root: string
  event: string
  payload?: object
  env: Record<string, string>
  secrets: Record<string, string>
  /** The folder that stands for each `uses:`. */
  actions: Record<string, string>
}

const flags = (flag: string, values: Record<string, string>) =>
  Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`])

/** Runs a repository's workflows on a real runner. Gives the result of each job, and all that was logged. */
export async function runAct({ root, event, payload, env, secrets, actions }: Run) {
  // act opens a socket towards a public address whenever it starts.
  if (Object.values(os.networkInterfaces()).some((addresses) => addresses!.some(({ internal }) => !internal)))
    throw new Error('This machine has a network. Run `npm run test:runner`.')
  const home = scratchFolder()
  fs.writeFileSync(`${home}/event.json`, JSON.stringify({ repository: { default_branch: 'main' }, ...payload }))
  const args = [
    ...[event, '-C', root, '-e', `${home}/event.json`, '-P', 'ubuntu-latest=-self-hosted', '--json'],
    ...['--container-daemon-socket', '-', '--action-offline-mode', '--no-cache-server'],
    ...['--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
    ...[...flags('--local-repository', actions), ...flags('-s', secrets), ...flags('--env', env)],
  ]
  const running = promisify(execFile)('act', args, {
    env: {
      HOME: home,
      PATH: process.env.PATH,
      ACT_DISABLE_VERSION_CHECK: '1',
      DOCKER_HOST: `unix://${home}/none.sock`,
    },
  })
  running.child.stdin!.end()
  const { stdout, stderr, code = 0 } = await running.catch((error) => error)
  const log = `${stdout}\n${stderr}`
  const records = log
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line))
  const jobs = records.filter(({ jobResult }) => jobResult).map(({ jobID, jobResult }) => `${jobID} ${jobResult}`)
  return { status: code, jobs, log }
}
