import sortedIndex from 'es-toolkit/compat/sortedIndex'
import { Refusal } from '../lib/errors.js'
import { applySplices, type Splice } from '../lib/splice.js'
import { encodeStored, storedForm, type StoredText } from '../lib/text.js'

/** Maps an offset in the plain text to the stored one, where a byte order mark and each `\r\n` take one more. */
function offsetMapper(raw: string): (offset: number) => number {
  const mark = Number(raw.startsWith('\ufeff'))
  const pairs = Array.from(raw.matchAll(/\r\n/g), ({ index }, count) => index - count - mark)
  return (offset) => offset + mark + sortedIndex(pairs, offset)
}

/** Files with mixed line ends exist, so new lines end as the line before them does. */
function lineEndNear(raw: string, offset: number): string {
  const before = raw.slice(0, offset).lastIndexOf('\n')
  if (before >= 0) return raw[before - 1] === '\r' ? '\r\n' : '\n'
  return /\r\n?|\n/.exec(raw)?.[0] ?? '\n'
}

/** The file's bytes with these splices made, and every other byte as it was. */
export function spliceBytes(path: string, stored: StoredText, splices: readonly Splice[]): Buffer {
  const storedOffset = offsetMapper(stored.raw)
  const storedSplices = splices.map((splice) => {
    const start = storedOffset(splice.start)
    const lineEnd = splice.text.includes('\n') ? lineEndNear(stored.raw, start) : ''
    const text = storedForm(splice.text, stored, lineEnd)
    if (text === undefined) {
      throw new Refusal(
        `${path} is not UTF-8, and its encoding cannot hold the new text. Save it as UTF-8, then try again.`,
      )
    }
    return { start, end: storedOffset(splice.end), text }
  })
  return encodeStored({ ...stored, raw: applySplices(stored.raw, storedSplices) })
}
