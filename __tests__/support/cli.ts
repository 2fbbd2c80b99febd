import { spawn } from 'node:child_process'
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

/** Runs the built CLI in a repository, at `NOW` unless the arguments name a time. */
export function cli(repo: TestRepo, args: string[], env?: Record<string, string | undefined>) {
  return runNode([`${PROJECT}dist/cli.js`, ...args, ...(args.includes('--now') ? [] : ['--now', NOW])], repo.root, env)
}

/** The JSON that a command prints. */
export async function cliJson(repo: TestRepo, args: string[], env?: Record<string, string | undefined>) {
  const { status, stdout, stderr } = await cli(repo, [...args, '--format', 'json'], env)
  if (stdout === '') throw new Error(`Exit ${status}: ${stderr}`)
  return JSON.parse(stdout)
}
