import { fileText, TOO_LARGE } from '../core/file-index.js'
import type { FileVersion } from '../core/history.js'
import { LIMITS } from '../core/limits.js'
import { mapReading, unavailable, type Reading } from '../lib/reading.js'
import { git } from './git.js'

const MISSING = unavailable('the clone lacks its content')

/** Hands over one file at a time, so that thousands of versions are never held together. */
export async function readVersions(
  root: string,
  versions: readonly FileVersion[],
  onText: (text: Reading<string>, index: number) => void,
): Promise<Reading<void>> {
  const input = versions.map(({ commit, path }) => (path.includes('\n') ? '\n' : `${commit}:${path}\n`)).join('')
  let [header, index] = ['', 0]
  let file: { size: number; left: number; pieces: Buffer[] } | undefined
  const onBytes = (chunk: Buffer): void => {
    for (let position = 0; position < chunk.length;) {
      if (file) {
        const piece = chunk.subarray(position, position + file.left)
        position += piece.length
        file.left -= piece.length
        if (file.size <= LIMITS.fileBytes) file.pieces.push(piece)
        if (file.left > 0) return
        onText(file.size > LIMITS.fileBytes ? TOO_LARGE : fileText(Buffer.concat(file.pieces, file.size)), index++)
        file = undefined
        continue
      }
      const end = chunk.indexOf('\n', position)
      header += chunk.toString('latin1', position, end < 0 ? undefined : end)
      if (end < 0) return
      position = end + 1
      // A newline follows the content.
      if (/^\d+$/.test(header)) file = { size: Number(header), left: Number(header) + 1, pieces: [] }
      else onText(MISSING, index++)
      header = ''
    }
  }
  const result = await git(root, ['cat-file', '--batch=%(objectsize)', '--buffer'], { input, onBytes })
  return mapReading(result, () => undefined)
}
