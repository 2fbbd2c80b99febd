import { uniqBy } from 'es-toolkit'
import { markerIn } from './markers.js'

export interface Box {
  /** `apply` is a box that approves a proposal. */
  kind: 'item' | 'apply'
  id: string
  /** Of the evidence, or of the act, that the person had before them. */
  fingerprint: string
  /** Striking a line through says the same as ticking it. */
  isTicked: boolean
  isStruck: boolean
}

/** The live issue's body, in its parts. */
export interface Body {
  /** People's own text above and below ours. */
  before: string
  after: string
  /** The lines between, without the memory. People may have written there too. */
  region: string[]
  boxes: Box[]
  /** The words of the memory block, if there is one. */
  memory?: string[]
  /** Whether anything in it shows that we wrote it. */
  isOurs: boolean
}

export const BOX = /^(\s*[-*+]\s+)\[([ xX]?)\]/
const FRAME = /<!-- decay-radar:(start|end|memory)\b[^>]*(>|$)/g

function boxIn(line: string): Box[] {
  const [tick, found] = [BOX.exec(line)?.[2], markerIn(line)]
  const [id, fingerprint] = found?.words ?? []
  const isStruck = found?.kind === 'item' && /^\s*~~/.test(line.replace(BOX, ''))
  if (tick === undefined || id === undefined || fingerprint === undefined) return []
  return found?.kind === 'item' || found?.kind === 'apply'
    ? [{ kind: found.kind, id, fingerprint, isTicked: /x/i.test(tick) || isStruck, isStruck }]
    : []
}

/** Never throws. Where a person removed the start or end marker, our part reaches to that end of the body. */
export function parseBody(text: string): Body {
  const lines = text.split('\n')
  const kinds = lines.map((line) => (/^\s*>/.test(line) ? undefined : /<!-- decay-radar:([a-z]+)/.exec(line)?.[1]))
  if (!kinds.some((kind) => kind !== undefined))
    return { before: '', after: text.trim(), region: [], boxes: [], isOurs: false }
  const start = Math.max(kinds.indexOf('start'), 0)
  const end = kinds.lastIndexOf('end') < start ? lines.length : kinds.lastIndexOf('end')
  // Whatever else stands on a line of the frame is a person's.
  const bare = lines.map((line) => line.replace(FRAME, ''))
  const isFramed = kinds[start] === 'start'
  const region = bare.slice(isFramed ? start + 1 : start, end)
  return {
    before: bare
      .slice(0, isFramed ? start + 1 : start)
      .join('\n')
      .trimEnd(),
    after: bare
      .slice(end)
      .join('\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
    region,
    boxes: uniqBy(region.flatMap(boxIn), ({ kind, id, fingerprint }) => `${kind} ${id} ${fingerprint}`),
    memory: markerIn(lines[kinds.indexOf('memory')]?.replace(/^.*(?=<!-- decay-radar:memory)/, '') ?? '')?.words,
    isOurs: true,
  }
}
