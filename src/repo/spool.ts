import fs from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import { StringDecoder } from 'node:string_decoder'

const CHUNK_BYTES = 256 * 1024
let made = 0

/**
 * An open file without a name, which starts with `content`. Undefined when the temporary folder cannot be written.
 * A pipe stalls a child whenever we are busy parsing; a file lets it work beside us.
 */
export function openSpool(content = ''): number | undefined {
  const path = join(os.tmpdir(), `decay-radar-${process.pid}-${Date.now()}-${made++}`)
  let spool: number | undefined
  try {
    spool = fs.openSync(path, 'wx+', 0o600)
    fs.unlinkSync(path)
    if (fs.writeSync(spool, content, 0) === Buffer.byteLength(content)) return spool
  } catch {
    // The caller falls back on a pipe.
  }
  if (spool !== undefined) fs.closeSync(spool)
  return undefined
}

/** Hands over a spool's text, a piece at a time. */
export function readSpool(spool: number, onText: (text: string) => void): void {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  const decoder = new StringDecoder('utf8')
  for (let position = 0, size; (size = fs.readSync(spool, buffer, 0, CHUNK_BYTES, position)) > 0; position += size) {
    onText(decoder.write(buffer.subarray(0, size)))
  }
  onText(decoder.end())
}
