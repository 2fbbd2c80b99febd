import { available, type Reading } from '../lib/reading.js'
import { gitFailure, runGit } from './git.js'

export async function readWordsAt(
  root: string,
  commit: string,
  words: readonly string[],
  within: readonly string[],
): Promise<Reading<Set<string>>> {
  const args = ['grep', '-I', '-h', '--no-line-number', '-o', '-w', '-F', '-f', '-', commit, '--', ...within]
  const { status, stdout, stderr } = await runGit(root, args, { input: `${words.join('\n')}\n` })
  // 1 is git's word for "no match".
  return status === 0 || status === 1 ? available(new Set(stdout.match(/.+/g))) : gitFailure(args, stderr)
}
