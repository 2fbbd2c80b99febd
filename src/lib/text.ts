import { isUtf8 } from 'node:buffer'
import { available, unavailable, type Reading } from './reading.js'

export type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1'

/** A file's characters as stored, with what is needed to store them the same way again. */
export interface StoredText {
  raw: string
  encoding: Encoding
  hasBom: boolean
}

const BOM = '\ufeff'

function encodingOf(bytes: Buffer): Encoding {
  if (bytes.length % 2 === 0) {
    if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le'
    if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be'
  }
  return isUtf8(bytes) ? 'utf8' : 'latin1'
}

export function decodeStored(bytes: Buffer): Reading<StoredText> {
  const encoding = encodingOf(bytes)
  const text = encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding)
  if (text.includes('\0')) return unavailable('it is binary, or UTF-16 without a byte order mark', 'Save it as UTF-8.')
  const hasBom = text.startsWith(BOM)
  return available({ raw: hasBom ? text.slice(1) : text, encoding, hasBom })
}

export function encodeStored({ raw, encoding, hasBom }: StoredText): Buffer {
  const text = hasBom ? BOM + raw : raw
  return encoding === 'utf16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding)
}

// Node's TextDecoder reads windows-1252 as Latin-1 in several releases, which loses dashes and quotes.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'
const BEYOND_LATIN_1 = /[\u0100-\uffff]/g

/** The text that all readers see: no byte order mark, and `\n` line ends. */
export function plainText({ raw, encoding }: StoredText): string {
  const text =
    encoding === 'latin1' ? raw.replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252.charAt(c.charCodeAt(0) - 0x80)) : raw
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}

/** The reverse of `plainText`, for text that goes into a stored file. Undefined when its encoding cannot hold it. */
export function storedForm(text: string, encoding: Encoding, lineEnd: string): string | undefined {
  const raw = text.replaceAll('\n', lineEnd)
  if (encoding !== 'latin1') return raw
  const narrowed = raw.replace(BEYOND_LATIN_1, (c) =>
    WINDOWS_1252.includes(c) ? String.fromCharCode(0x80 + WINDOWS_1252.indexOf(c)) : c,
  )
  return narrowed.search(BEYOND_LATIN_1) < 0 ? narrowed : undefined
}

export function decodeText(bytes: Buffer): Reading<string> {
  const stored = decodeStored(bytes)
  return stored.available ? available(plainText(stored.value)) : stored
}
