import { valueOf } from '../lib/reading.js'
import { git, nulSeparated } from './git.js'

export interface Mode {
  isExecutable: boolean
  /** The checkout turned its LF into CRLF, as on Windows. */
  isConverted: boolean
}

/** From git's index, because the working tree does not show how a file is stored. */
export async function fileModes(root: string): Promise<Map<string, Mode>> {
  const entries = nulSeparated(valueOf(await git(root, ['ls-files', '--stage', '--eol', '-z'])) ?? '')
  return new Map(
    entries.map((entry) => {
      const [stage = '', endings = '', ...path] = entry.split('\t')
      return [
        path.join('\t'),
        { isExecutable: stage.startsWith('100755'), isConverted: /^i\/lf +w\/crlf/.test(endings) },
      ]
    }),
  )
}
