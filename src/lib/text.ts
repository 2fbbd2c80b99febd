import { isUtf8 } from 'node:buffer'
import { charsets } from './on-demand.js'
import { available, unavailable, type Reading } from './reading.js'

/** A file's characters as stored, byte order mark included. Windows-1252 is held as Latin-1, which loses no byte. */
export interface StoredText {
  raw: string
  encoding: 'utf8' | 'utf16le' | 'utf16be' | 'latin1'
}

function decode(bytes: Buffer): StoredText {
  if (isUtf8(bytes)) return { raw: bytes.toString(), encoding: 'utf8' }
  const { jschardet, iconv } = charsets()
  // Given every choice, it takes short Western text for Greek. For these two, the first bytes are enough.
  const found = jschardet.detect(bytes.subarray(0, 16), { detectEncodings: ['utf-16', 'windows-1252'] })
  const encoding = found.encoding !== 'UTF-16' ? 'latin1' : bytes[0] === 0xfe ? 'utf16be' : 'utf16le'
  return { raw: iconv.decode(bytes, encoding, { stripBOM: false }), encoding }
}

export function decodeStored(bytes: Buffer): Reading<StoredText> {
  const stored = decode(bytes)
  const isText = !stored.raw.includes('\0') && (stored.encoding === 'utf8' || encodeStored(stored).equals(bytes))
  return isText
    ? available(stored)
    : unavailable('it is binary, or UTF-16 without a byte order mark', 'Save it as UTF-8.')
}

export function encodeStored({ raw, encoding }: StoredText): Buffer {
  return encoding === 'utf8' ? Buffer.from(raw) : charsets().iconv.encode(raw, encoding)
}

/** The five bytes that have no character stay as they are, so that an edit can write them back. */
function fromWindows1252(raw: string): string {
  const text = charsets().iconv.decode(Buffer.from(raw, 'latin1'), 'windows-1252')
  return text.replace(/\ufffd/g, (_, index: number) => raw.charAt(index))
}

/** The text that all readers see: no byte order mark, and `\n` line ends. */
export function plainText({ raw, encoding }: StoredText): string {
  const text = encoding === 'latin1' ? fromWindows1252(raw) : raw.replace(/^\ufeff/, '')
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}

/** The reverse of `plainText`, for text that goes into a stored file. Undefined when its encoding cannot hold it. */
export function storedForm(text: string, { encoding }: StoredText, lineEnd: string): string | undefined {
  const wide = text.replaceAll('\n', lineEnd)
  if (encoding !== 'latin1') return wide
  const raw = wide.replace(/[\u0100-\uffff]/g, (c) => charsets().iconv.encode(c, 'windows-1252').toString('latin1'))
  return fromWindows1252(raw) === wide ? raw : undefined
}

export function decodeText(bytes: Buffer): Reading<string> {
  const stored = decodeStored(bytes)
  return stored.available ? available(plainText(stored.value)) : stored
}
