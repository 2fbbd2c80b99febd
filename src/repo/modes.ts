import { valueOf } from '../model/reading.js'
import { git, nulSeparated } from './git.js'

/** From git's index, because not every file system keeps the bit. */
export async function executableFiles(root: string): Promise<Set<string>> {
  const entries = nulSeparated(valueOf(await git(root, ['ls-files', '--stage', '-z'])) ?? '')
  return new Set(
    entries.filter((entry) => entry.startsWith('100755')).map((entry) => entry.slice(entry.indexOf('\t') + 1)),
  )
}
