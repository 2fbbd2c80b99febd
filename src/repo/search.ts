import type { SearchHit, SearchOptions, Workspace } from '../core/workspace.js'
import { gitFailure, nulSeparated, runGit, type GitOptions } from './git.js'
import { withIndexOf, type IndexEntry } from './index-entries.js'

/** Searches the files on disk, and `absent` ones in git's own store. */
export function searches(root: string, absent: readonly IndexEntry[]): Pick<Workspace, 'search' | 'filesHolding'> {
  const grep = async (
    patterns: readonly string[],
    flags: string[],
    within: readonly string[] = [],
  ): Promise<string> => {
    if (patterns.length === 0) return ''
    const run = async (place: readonly string[], options?: GitOptions): Promise<string> => {
      const args = ['grep', ...place, '-I', '-z', ...flags, '-f', '-', '--', ...within]
      const input = `${patterns.join('\n')}\n`
      const { status, stdout, stderr } = await runGit(root, args, { ...options, input, spooled: true })
      // 1 is git's word for "no match".
      if (status !== 0 && status !== 1) throw new Error(gitFailure(args, stderr).reason)
      return stdout
    }
    const onDisk = await run([])
    return absent.length === 0 ? onDisk : onDisk + (await withIndexOf(root, absent, (own) => run(['--cached'], own)))
  }
  const search = async (patterns: readonly string[], options: SearchOptions = {}): Promise<SearchHit[]> => {
    const flags = [
      options.regex ? '-E' : '-F',
      ...(options.ignoreCase ? ['-i'] : []),
      ...(options.wholeWord ? ['-w'] : []),
    ]
    const output = await grep(patterns, ['-n', '-o', ...flags], options.within)
    return Array.from(output.matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/gy), ([, path = '', line, match = '']) => ({
      path,
      line: Number(line),
      match,
    }))
  }
  return { search, filesHolding: async (strings) => nulSeparated(await grep(strings, ['-l', '-F'])) }
}
