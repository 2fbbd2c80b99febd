import { createHash } from 'node:crypto'

// Without i, l, o and u, which are mistyped.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz'
const NOT_HEX = ALPHABET.slice(16)

/** Seven characters that a person can type. The first is never hexadecimal, so GitHub takes it for no commit. */
export function shortDigest(...parts: readonly (string | number | null)[]): string {
  const [first = 0, ...rest] = createHash('sha256').update(JSON.stringify(parts)).digest().subarray(0, 7)
  return NOT_HEX.charAt(first % NOT_HEX.length) + rest.map((byte) => ALPHABET.charAt(byte % ALPHABET.length)).join('')
}

export function contentDigest(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex')
}
