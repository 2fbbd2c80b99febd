import fs from 'node:fs'
import { attempt, once } from 'es-toolkit'
import { LIMITS } from '../core/limits.js'

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants
const buffer = once(() => Buffer.allocUnsafe(LIMITS.fileBytes + 1))

/** A plain file's bytes, one character each. Undefined for a link, and for all else that needs a closer look. */
export function skim(file: string): string | undefined {
  const [, text] = attempt(() => {
    const descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
    try {
      return buffer().toString('latin1', 0, fs.readSync(descriptor, buffer(), 0, buffer().length, 0))
    } finally {
      fs.closeSync(descriptor)
    }
  })
  // UTF-16 has NUL bytes, and is the one encoding in which ASCII is not its own bytes.
  return text === null || text.length > LIMITS.fileBytes || text.includes('\0') ? undefined : text
}
