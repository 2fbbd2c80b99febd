import { spawn } from 'node:child_process'
import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { cleanEnvironment, NOW, type TestRepo } from './repo.js'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))

/** Never blocks, so a server in the test's own process can answer the child. */
export function runNode(args: string[], cwd: string, env: Record<string, string | undefined> = {}) {
  const child = spawn(process.execPath, args, { cwd, env: cleanEnvironment(env), stdio: ['ignore', 'pipe', 'pipe'] })
  let stdout = ''
  let stderr = ''
  child.stdout.setEncoding('utf8').on('data', (chunk) => (stdout += chunk))
  child.stderr.setEncoding('utf8').on('data', (chunk) => (stderr += chunk))
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (status) => resolve({ status, stdout, stderr })),
  )
}

/** Lends the CLI this process: its working folder, its environment and its output. */
async function runHere(args: string[], cwd: string) {
  const { runCli } = await import('../../src/cli/program.js')
  const [stdout, stderr] = [new PassThrough(), new PassThrough()]
  const printed = Promise.all([text(stdout), text(stderr)])
  const lent = { stdout, stderr, env: cleanEnvironment({ NO_COLOR: '1' }) }
  const own = Object.keys(lent).map((key) => [key, Object.getOwnPropertyDescriptor(process, key)!] as const)
  const ownFolder = process.cwd()
  process.chdir(cwd)
  for (const [key, value] of Object.entries(lent)) Object.defineProperty(process, key, { value })
  const status = await runCli(args).finally(() => {
    Object.defineProperties(process, Object.fromEntries(own))
    process.chdir(ownFolder)
    stdout.end()
    stderr.end()
  })
  const [out, err] = await printed
  return { status, stdout: out, stderr: err }
}

let lastRun: Promise<unknown> = Promise.resolve()

/**
 * Runs the CLI in a repository, at `NOW` unless the arguments name a time. It runs from source in this process, one
 * command at a time. Given an environment, even `{}`, the built CLI runs as a process of its own.
 */
export function cli(repo: TestRepo, args: string[], env?: Record<string, string | undefined>) {
  const timed = args.includes('--now') ? args : [...args, '--now', NOW]
  if (env) return runNode([`${PROJECT}dist/cli.js`, ...timed], repo.root, env)
  const run = lastRun.then(() => runHere(timed, repo.root))
  lastRun = run.catch(() => undefined)
  return run
}

/** The JSON that a command prints. */
export async function cliJson(repo: TestRepo, args: string[], env?: Record<string, string | undefined>) {
  const { status, stdout, stderr } = await cli(repo, [...args, '--format', 'json'], env)
  if (stdout === '') throw new Error(`Exit ${status}: ${stderr}`)
  return JSON.parse(stdout)
}
