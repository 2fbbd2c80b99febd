import { uniq } from 'es-toolkit'
import { groupBy } from '../lib/collections.js'
import { shortDigest } from '../lib/digest.js'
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

/** What we write without a marker, or the first release did, for when the prints of our lines are lost. */
const OUR_PROSE =
  /^(\*\*(\d+ things?|Nothing) to do|<sub>(Tick an item|Last run)| *<\/?details>| *\d+ (more|older) (in the report|targets|answers)|- `\/radar |Comment with a command|Newest report: |Last run: |Tick a finding |Nothing is open\. | +cluster |_(formerly|quiet|came back|may be masking|still took|`)|- ~~RADAR-|- \[x\] ~~#\d+ — filed at|E\d \(.* fired, |## (RADAR-|Umbrellas — |CI churn — |Targets struck))/

/** The first release put its own heading above each list, and no marker on what it had not checked. */
function isOurProse(line: string, index: number, region: readonly string[]): boolean {
  if (OUR_PROSE.test(line)) return true
  if (line.startsWith('## '))
    return /^(- .*<!-- decay-radar:item |\d+ more in the report)/.test(region[index + 2] ?? '')
  const fold = region.slice(0, index).findLast((above) => /^<\/?details>/.test(above))
  return /^- [\w, -]+: /.test(line) && fold?.includes('Not checked') === true
}

/** A line without what a person or an editor may change in passing: its tick, its strike and its marker. */
function bare(line: string): string {
  const found = markerIn(line)
  return (found ? line.slice(0, found.start).trimEnd() + line.slice(found.end) : line)
    .replace(BOX, '$1[ ]')
    .replace(/(?<!\\)~~/g, (tildes) => (found ? '' : tildes))
    .trimEnd()
}

function printOf(line: string): string {
  return `${line.length}.${shortDigest(line)}`
}

export function printsOf(lines: readonly string[]): string[] {
  return uniq(lines.filter((line) => line.trim() !== '').map((line) => printOf(bare(line))))
}

/** Stays the same while counts and dates in the line change. */
function anchorOf(line: string): string {
  const found = markerIn(line)
  if (!found) return (line.split(/ — | \(|: |\.\*\*/)[0] ?? '').replace(/\d+/g, '')
  return `${found.kind === 'row' ? 'item' : found.kind} ${found.words[0] ?? ''}`
}

/** The notes by a line whose id has changed stand by its new one. */
export function withNewIds(notes: readonly Note[], newIds: ReadonlyMap<string, string>): Note[] {
  const renamed = (anchor: string): string => anchor.replace(/(?<=^(?:item|apply) )[^+]+/, (id) => newIds.get(id) ?? id)
  return notes.map((note) => ({ ...note, anchor: renamed(note.anchor) }))
}

/** `areExact` says that the prints are those of this very body, so that a line of ours that differs was edited. */
export function extractNotes(region: readonly string[], prints: readonly string[], areExact: boolean): Note[] {
  const known = new Set(prints)
  const lengths = uniq(prints.map((print) => Number.parseInt(print, 10))).sort((a, b) => b - a)
  const notes: Note[] = [{ anchor: '', suffix: '', lines: [] }]
  for (const [index, source] of region.entries()) {
    const line = bare(source)
    const found = markerIn(source)
    const ownLength = lengths.find((length) => length <= line.length && known.has(printOf(line.slice(0, length))))
    if (ownLength !== undefined) {
      notes.push({
        anchor: anchorOf(found ? source : line.slice(0, ownLength)),
        suffix: line.slice(ownLength),
        lines: [],
      })
    } else if (found) {
      const edited = areExact ? [`  > ${source.slice(0, found.start).replace(BOX, '').trim()}`] : []
      notes.push({ anchor: anchorOf(source), suffix: source.slice(found.end), lines: edited })
    } else if (!areExact && isOurProse(line, index, region)) {
      notes.push({ anchor: anchorOf(line), suffix: '', lines: [] })
    } else notes.at(-1)?.lines.push(source)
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
