import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib'
import * as z from 'zod'
import { shortDigest } from '../lib/digest.js'
import { STATE_VERSION, stateSchema, type State } from './state.js'

const MOST_UNPACKED_BYTES = 64 * 1024 * 1024
const SPILL_CHARS = 55_000
/** What leaves the body first when memory does not fit. */
const SPILL_ORDER = ['unshown', 'answers', 'backlog', 'fixes', 'radar', 'groups', 'items'] as const

const envelope = z.looseObject({ spills: z.array(z.string()).default([]) })

export function pack(value: object): string {
  return brotliCompressSync(JSON.stringify(value), { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }).toString(
    'base64',
  )
}

export function unpack(text: string): unknown {
  try {
    return JSON.parse(
      brotliDecompressSync(Buffer.from(text, 'base64'), { maxOutputLength: MOST_UNPACKED_BYTES }).toString(),
    )
  } catch {
    return undefined
  }
}

export interface PackedState {
  /** For the body: the format version, a checksum and the data. */
  words: string[]
  /** For comments of ours, by digest. A body names its own, so a new set never disturbs the old. */
  spills: Map<string, string>
}

export function packState(state: State, mostChars: number): PackedState {
  const inline: Partial<State> = { ...state }
  const spilled: Partial<State> = {}
  let spills = new Map<string, string>()
  let data = pack(inline)
  for (const key of SPILL_ORDER) {
    if (data.length <= mostChars) break
    Object.assign(spilled, { [key]: inline[key] })
    inline[key] = undefined
    const parts = pack(spilled).match(new RegExp(`.{1,${SPILL_CHARS}}`, 'g')) ?? []
    spills = new Map(parts.map((part) => [shortDigest(part), part]))
    data = pack({ ...inline, spills: [...spills.keys()] })
  }
  return { words: [`v${STATE_VERSION}`, shortDigest(data), data], spills }
}

export type Unpacked =
  | { kind: 'state'; state: State; spills: string[]; isWhole: boolean; hasAnswers: boolean }
  | { kind: 'broken' }
  /** Written by a later release. */
  | { kind: 'newer' }

export function unpackState(
  [version = '', checksum, data = '']: readonly string[],
  spillOf: (digest: string) => string | undefined,
): Unpacked {
  if (checksum !== shortDigest(data)) return { kind: 'broken' }
  if (Number(version.slice(1)) > STATE_VERSION) return { kind: 'newer' }
  const inline = envelope.safeParse(unpack(data)).data
  if (!inline) return { kind: 'broken' }
  const spilled = inline.spills.length === 0 ? {} : envelope.safeParse(unpack(inline.spills.map(spillOf).join(''))).data
  const state = stateSchema.safeParse({ ...inline, ...spilled }).data
  if (!state) return { kind: 'broken' }
  const isWhole = spilled !== undefined
  return { kind: 'state', state, spills: inline.spills, isWhole, hasAnswers: isWhole || 'answers' in inline }
}
