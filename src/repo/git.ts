import { spawnSync } from 'node:child_process'
import { available, unavailable, type Reading, type Unavailable } from '../lib/reading.js'
import { childEnvironment, run, type RunOptions, type RunResult } from './process.js'

/** Overrides for the user's settings that change git's output or make it run other programs. */
const NEUTRAL_SETTINGS = [
  'color.ui=false',
  'color.diff=false',
  'color.grep=false',
  'core.quotePath=false',
  'core.fsmonitor=false',
  'diff.algorithm=myers',
  'diff.indentHeuristic=true',
  'diff.interHunkContext=0',
  'diff.relative=false',
  'diff.ignoreSubmodules=all',
  'diff.orderFile=/dev/null',
  'grep.column=false',
  'i18n.logOutputEncoding=UTF-8',
  'log.follow=false',
  'log.mailmap=false',
  'log.showRoot=true',
  'log.showSignature=false',
  'submodule.recurse=false',
  // A partial clone would fetch missing objects, one request for each.
  'protocol.allow=never',
].flatMap((setting) => ['-c', setting])

const GIT_ENVIRONMENT = {
  LC_ALL: 'C',
  GIT_FLUSH: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_NO_LAZY_FETCH: '1',
}

/** Has git work in this folder although another user owns it, as in a container job. */
export function trustFolder(folder: string): void {
  NEUTRAL_SETTINGS.push('-c', `safe.directory=${folder.replaceAll('\\', '/')}`)
}

export interface GitOptions extends Partial<Omit<RunOptions, 'cwd'>> {
  /** Further `key=value` settings. */
  settings?: readonly string[]
}

export function runGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<RunResult> {
  const settings = (options.settings ?? []).flatMap((setting) => ['-c', setting])
  const env = { ...GIT_ENVIRONMENT, ...options.env }
  return run('git', [...NEUTRAL_SETTINGS, ...settings, ...args], { ...options, cwd, env })
}

export function gitFailure(args: readonly string[], stderr: string): Unavailable {
  const lines = stderr.trim().split('\n')
  return unavailable(
    `git ${args[0] ?? ''} failed: ${lines.find((line) => line.startsWith('fatal:')) ?? lines.at(-1) ?? ''}`,
  )
}

/** Git's output, or why it failed. */
export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<Reading<string>> {
  const { status, stdout, stderr } = await runGit(cwd, args, options)
  return status === 0 ? available(stdout) : gitFailure(args, stderr)
}

export function gitBytes(cwd: string, args: readonly string[], input: string): Reading<Buffer> {
  const env = childEnvironment(GIT_ENVIRONMENT)
  const result = spawnSync('git', [...NEUTRAL_SETTINGS, ...args], {
    cwd,
    env,
    input,
    maxBuffer: Infinity,
    windowsHide: true,
  })
  return result.status === 0
    ? available(result.stdout)
    : gitFailure(args, result.error?.message ?? String(result.stderr))
}

/** Streams NUL-separated output a field at a time, so that a long history is never held as one string. */
export async function gitFields(
  cwd: string,
  args: readonly string[],
  onField: (field: string) => void,
  options: GitOptions = {},
): Promise<Reading<string>> {
  let rest = ''
  const onOutput = (chunk: string): void => {
    const fields = chunk.split('\0')
    fields[0] = rest + (fields[0] ?? '')
    rest = fields.pop() ?? ''
    fields.forEach(onField)
  }
  const result = await git(cwd, args, { ...options, onOutput, spooled: true })
  if (rest !== '') onField(rest)
  return result
}

export function nulSeparated(output: string): string[] {
  return output.split('\0').filter((field) => field !== '')
}
