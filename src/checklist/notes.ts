import { groupBy, unique } from '../model/collections.js'
import { shortDigest } from '../model/digest.js'
import { BOX } from './body.js'
import { markerIn } from './markers.js'

// People write between our lines and at their ends. Their text follows the line that it stood by.

export interface Note {
  /** The line of ours that it followed. */
  anchor: string
  /** What was added at the end of that line. */
  suffix: string
  lines: string[]
}

/** What we write without a marker, for when the prints of our lines are lost. */
const OUR_PROSE =
  /^(## |Newest report|Last run|Tick a finding|Nothing is open|Not checked|<\/?details|\d+ (more|older) |\s+cluster |_.*_$)/

function unticked(line: string): string {
  return line.replace(BOX, '$1[ ]').trimEnd()
}

function printOf(line: string): string {
  return `${line.length}.${shortDigest(line)}`
}

export function printsOf(lines: readonly string[]): string[] {
  return unique(lines.filter((line) => line.trim() !== '').map((line) => printOf(unticked(line))))
}

/** Stays the same while counts and dates in the line change. */
function anchorOf(line: string): string {
  const found = markerIn(line)
  return found ? `${found.kind} ${found.words[0] ?? ''}` : (line.split(/ — | \(|: /)[0] ?? '').replace(/\d+/g, '')
}

/** `areExact` says that the prints are those of this very body, so that a line of ours that differs was edited. */
export function extractNotes(region: readonly string[], prints: readonly string[], areExact: boolean): Note[] {
  const known = new Set(prints)
  const lengths = unique(prints.map((print) => Number.parseInt(print, 10))).sort((a, b) => b - a)
  const notes: Note[] = [{ anchor: '', suffix: '', lines: [] }]
  for (const source of region) {
    const line = unticked(source)
    const ownLength =
      line === ''
        ? undefined
        : lengths.find((length) => length <= line.length && known.has(printOf(line.slice(0, length))))
    const found = markerIn(line)
    if (ownLength !== undefined)
      notes.push({ anchor: anchorOf(line.slice(0, ownLength)), suffix: line.slice(ownLength), lines: [] })
    else if (found) {
      const edited = areExact ? [`  > ${line.slice(0, found.start).replace(BOX, '').trim()}`] : []
      notes.push({ anchor: anchorOf(line), suffix: line.slice(found.end), lines: edited })
    } else if (!areExact && OUR_PROSE.test(line)) notes.push({ anchor: anchorOf(line), suffix: '', lines: [] })
    else notes.at(-1)?.lines.push(source)
  }
  for (const { lines } of notes) while (lines.at(-1)?.trim() === '') lines.pop()
  return notes.filter(({ suffix, lines }) => suffix !== '' || lines.length > 0)
}

/** Puts notes back by their lines. `orphans` is the text of those whose line has gone. */
export function withNotes(lines: readonly string[], notes: readonly Note[]): { lines: string[]; orphans: string[] } {
  const waiting = groupBy(notes, ({ anchor }) => anchor)
  const take = (anchor: string): Note[] => {
    const taken = waiting.get(anchor) ?? []
    waiting.delete(anchor)
    return taken
  }
  const leading = take('').flatMap((note) => note.lines)
  const merged = lines.flatMap((line) => {
    const own = line === '' ? [] : take(anchorOf(line))
    return [line + own.map(({ suffix }) => suffix).join(''), ...own.flatMap((note) => note.lines)]
  })
  const unindented = ({ suffix, lines: text }: Note): string => {
    const indent = Math.min(...text.filter((line) => line.trim() !== '').map((line) => line.search(/\S/)))
    return [suffix.trim(), ...text.map((line) => line.slice(indent))].join('\n').trim()
  }
  return { lines: [...leading, ...merged], orphans: [...waiting.values()].flat().map(unindented) }
}
