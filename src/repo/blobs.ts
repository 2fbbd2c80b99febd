import { SEARCH_IS_BLIND, TOO_LARGE } from '../core/file-index.js'
import { available, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { git, gitBytes } from './git.js'

export const UNFETCHED = unavailable('this partial clone lacks its content', SEARCH_IS_BLIND.cure)

/** What a partial clone lacks of a commit's files. Asked for one of them, git would stop. */
export async function missingBlobs(root: string, commit: string): Promise<Set<string>> {
  const objects = await git(root, ['rev-list', '--objects', '--no-walk', '--missing=print', '--quiet', commit, '--'])
  return new Set(valueOf(objects)?.match(/(?<=^\?)\w+/gm))
}

/** With one process for their sizes and one for their bytes. */
export function readBlobs(root: string, blobs: readonly string[], mostBytes: number): Map<string, Reading<Buffer>> {
  const ask = (flag: string, wanted: readonly string[]): Reading<Buffer> =>
    wanted.length === 0 ? available(Buffer.alloc(0)) : gitBytes(root, ['cat-file', flag], `${wanted.join('\n')}\n`)
  const found = new Map<string, Reading<Buffer>>()
  const sizes = ask('--batch-check', blobs)
  const small: string[] = []
  for (const [, blob = '', size] of String(valueOf(sizes)).matchAll(/^(\w+) blob (\d+)$/gm)) {
    if (Number(size) > mostBytes) found.set(blob, TOO_LARGE)
    else small.push(blob)
  }
  const output = sizes.available ? ask('--batch', small) : sizes
  if (!output.available) return new Map(blobs.map((blob) => [blob, output]))
  for (let position = 0; position < output.value.length;) {
    const headerEnd = output.value.indexOf('\n', position)
    const [blob = '', , size] = output.value.toString('latin1', position, headerEnd).split(' ')
    position = headerEnd + 1
    if (size === undefined) continue
    found.set(blob, available(output.value.subarray(position, position + Number(size))))
    position += Number(size) + 1
  }
  return found
}
