import { fileURLToPath } from 'node:url'
import { BUILT_CLI, runHere, runNode, type Environment } from './process.js'
import { NOW, type TestRepo } from './repo.js'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))

const timed = (args: string[]) => (args.includes('--now') ? args : [...args, '--now', NOW])

/** For an environment that the CLI reads anew at each command. `TZ` is not of that kind. */
export function cliHere(repo: TestRepo, args: string[], env: Environment = {}) {
  const main = async () => (await import('../../src/cli/program.js')).runCli(timed(args))
  return runHere(main, repo.root, { NO_COLOR: '1', ...env })
}

/**
 * Runs the CLI in a repository, at `NOW` unless the arguments name a time. It runs from source in this process. Given
 * an environment, even `{}`, the built CLI runs as a process of its own.
 */
export function cli(repo: TestRepo, args: string[], env?: Environment) {
  return env ? runNode([BUILT_CLI, ...timed(args)], repo.root, env) : cliHere(repo, args)
}

/** The JSON that a command prints. */
export async function cliJson(repo: TestRepo, args: string[], env?: Environment) {
  const { status, stdout, stderr } = await cli(repo, [...args, '--format', 'json'], env)
  if (stdout === '') throw new Error(`Exit ${status}: ${stderr}`)
  return JSON.parse(stdout)
}
