import { spawn } from 'node:child_process'
import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { cleanEnvironment } from './repo.js'

/** A command in this process starts its workers from it too. */
export const BUILT_CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url))

export type Environment = Record<string, string | undefined>
type Run = Promise<{ status: number | null; stdout: string; stderr: string }>

/** Never blocks, so a server in the test's own process can answer the child. */
export async function runNode(args: string[], cwd: string, env: Environment = {}): Run {
  const child = spawn(process.execPath, args, { cwd, env: cleanEnvironment(env), stdio: ['ignore', 'pipe', 'pipe'] })
  const ended = new Promise<number | null>((resolve) => child.on('close', resolve))
  const [status, stdout, stderr] = await Promise.all([ended, text(child.stdout), text(child.stderr)])
  return { status, stdout, stderr }
}

async function lendProcess(main: () => Promise<number>, cwd: string, env: Environment): Run {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()]
  const printed = Promise.all([text(stdout), text(stderr)])
  const lent = { stdout, stderr, env: cleanEnvironment(env), argv: [process.execPath, BUILT_CLI] }
  const own = Object.keys(lent).map((key) => [key, Object.getOwnPropertyDescriptor(process, key)!] as const)
  const ownFolder = process.cwd()
  // `os.tmpdir()` asks the system, and not `process.env`.
  const { TMPDIR } = process.env
  process.env.TMPDIR = lent.env.TMPDIR
  process.chdir(cwd)
  for (const [key, value] of Object.entries(lent)) Object.defineProperty(process, key, { value })
  const status = await main().finally(() => {
    Object.defineProperties(process, Object.fromEntries(own))
    process.env.TMPDIR = TMPDIR
    process.chdir(ownFolder)
    stdout.end()
    stderr.end()
  })
  const [out, err] = await printed
  return { status, stdout: out, stderr: err }
}

let lastRun: Promise<unknown> = Promise.resolve()

/** Lends a program this process, one at a time: its working folder, its environment and its output. */
export function runHere(main: () => Promise<number>, cwd: string, env: Environment): Run {
  const run = lastRun.then(() => lendProcess(main, cwd, env))
  lastRun = run.catch(() => undefined)
  return run
}
