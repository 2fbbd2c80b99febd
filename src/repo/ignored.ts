import { chunk } from 'es-toolkit'
import type { IgnoreRule } from '../core/workspace.js'
import { gitFailure, runGit } from './git.js'

/** The rule that ignores each of these paths, or would if git did not track it. */
export async function ignoreRules(root: string, paths: readonly string[]): Promise<Map<string, IgnoreRule>> {
  if (paths.length === 0) return new Map()
  const args = ['check-ignore', '--no-index', '--verbose', '-z', '--stdin']
  // After `./`, a name that starts with a colon is still a name.
  const { status, stdout, stderr } = await runGit(root, args, { input: paths.map((path) => `./${path}\0`).join('') })
  // 1 is git's word for "none".
  if (status !== 0 && status !== 1) throw new Error(gitFailure(args, stderr).reason)
  return new Map(
    chunk(stdout.split('\0').slice(0, -1), 4)
      .filter(([, , pattern]) => !pattern?.startsWith('!'))
      .map(([file = '', line, pattern = '', path = '']) => [path.slice(2), { file, line: Number(line), pattern }]),
  )
}
