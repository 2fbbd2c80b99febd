import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { openSpool, readSpool } from './spool.js'

export interface RunOptions {
  cwd: string
  env?: NodeJS.ProcessEnv
  input?: string
  timeoutMs?: number
  /** Receives standard output in pieces; `stdout` is then empty. */
  onOutput?: (chunk: string) => void
  /** The same as bytes, for output that is not all text. It cannot be spooled. */
  onBytes?: (chunk: Buffer) => void
  /** For long work: input and output go through files, so that it never waits for us. */
  spooled?: boolean
}

export interface RunResult {
  /** Null when it could not start, or was stopped. */
  status: number | null
  stdout: string
  stderr: string
  timedOut: boolean
}

const SECRET_NAME = /token|secret|password|passwd|credential|(^|_)key($|_)|^INPUT_|^ACTIONS_|^SSH_AUTH_SOCK$/i
// Through these files a child could set variables and outputs for the steps that follow.
const RUNNER_FILE = /^GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$/
// These point git at another repository, or carry settings that may hold a token.
const GIT_OVERRIDE =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS|CONFIG_(COUNT|PARAMETERS|KEY_\d+|VALUE_\d+))$/
const MOST_KEPT_CHARS = 256 * 1024 * 1024

// Windows looks for a program in the working folder first, where a checkout could put a `git.exe` of its own.
if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1'

/** Of the settings that came through the environment, the one that git cannot work without in another user's checkout. */
function safeDirectories(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const counted = Object.keys(env).flatMap((name) => {
    const index = Number(/^GIT_CONFIG_KEY_(\d+)$/.exec(name)?.[1])
    return index < Number(env.GIT_CONFIG_COUNT) && env[name]?.toLowerCase() === 'safe.directory' ? index : []
  })
  const values = counted.sort((a, b) => a - b).map((index) => env[`GIT_CONFIG_VALUE_${index}`] ?? '')
  // `git -c` hands its settings to a hook in this form.
  const typed = env.GIT_CONFIG_PARAMETERS?.match(/(?<!\S)'safe\.directory(?:'=')?[^']*'(?!\S)/gi)
  const kept: NodeJS.ProcessEnv = typed ? { GIT_CONFIG_PARAMETERS: typed.join(' ') } : {}
  values.forEach((value, index) => {
    kept[`GIT_CONFIG_KEY_${index}`] = 'safe.directory'
    kept[`GIT_CONFIG_VALUE_${index}`] = value
    kept.GIT_CONFIG_COUNT = String(index + 1)
  })
  return kept
}

/** Our environment without anything that a child must not have. */
export function childEnvironment(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const withheld = [SECRET_NAME, RUNNER_FILE, GIT_OVERRIDE]
  const kept = Object.entries(process.env).filter(([name]) => !withheld.some((pattern) => pattern.test(name)))
  return { ...Object.fromEntries(kept), ...safeDirectories(process.env), ...extra }
}

/** Runs a program without a shell. Never rejects. */
export function run(command: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const { cwd, env, input, timeoutMs, onOutput, onBytes, spooled } = options
  // In a group of its own, a time limit can stop what it started too.
  const ownGroup = timeoutMs !== undefined && process.platform !== 'win32'
  const inFile = spooled && input !== undefined ? openSpool(input) : undefined
  const outFile = spooled ? openSpool() : undefined
  const child = spawn(command, args, {
    cwd,
    env: childEnvironment(env),
    stdio: [inFile ?? (input === undefined ? 'ignore' : 'pipe'), outFile ?? 'pipe', 'pipe'],
    detached: ownGroup,
    windowsHide: true,
  })
  if (inFile !== undefined) fs.closeSync(inFile)
  const result: RunResult = { status: null, stdout: '', stderr: '', timedOut: false }
  const keep = (stream: 'stdout' | 'stderr') => (chunk: string) => {
    if (result[stream].length < MOST_KEPT_CHARS) result[stream] += chunk
  }
  const onText = onOutput ?? keep('stdout')
  if (onBytes) child.stdout?.on('data', onBytes)
  else child.stdout?.setEncoding('utf8').on('data', onText)
  child.stderr?.setEncoding('utf8').on('data', keep('stderr'))
  // A child may exit before it has read its input.
  child.stdin?.on('error', () => undefined).end(input)

  const stop = (): void => {
    result.timedOut = true
    try {
      if (ownGroup && child.pid !== undefined) process.kill(-child.pid, 'SIGKILL')
      else child.kill('SIGKILL')
    } catch {
      // It ended in the meantime.
    }
    child.stdout?.destroy()
    child.stderr?.destroy()
  }
  const timer = timeoutMs === undefined ? undefined : setTimeout(stop, timeoutMs)
  return new Promise((resolve) => {
    child.on('error', (error) => {
      clearTimeout(timer)
      resolve({ ...result, stderr: error.message })
    })
    child.on('close', (status) => {
      clearTimeout(timer)
      if (outFile !== undefined) {
        readSpool(outFile, onText)
        fs.closeSync(outFile)
      }
      resolve({ ...result, status })
    })
  })
}
