import type { Severity } from '../../../core/finding.js'

// Decision Guardian's format is read by line: a file may hold a thousand decisions.

export interface GuardianEntry {
  path: string
  line: number
  id: string
  title?: string
  /** As written; `active` when it is absent. */
  status: string
  inForce: boolean
  severity: Severity
  /** A severity that is none of the known words. */
  oddSeverity?: { word: string; line: number }
  date?: { written: string; line: number }
  /** An exclusion starts with `!`. */
  globs: { glob: string; line: number }[]
  /** JSON in a fence, or the address of a file that holds it. */
  rules?: { line: number; json?: string; file?: string }
  context: string
  /** All of it, without the rule or blank lines that part it from the next. */
  text: string
}

const MARKER = /^\s*<!--\s*(DECISION-[A-Z0-9-]{0,200}[A-Z0-9])\s*-->/i
const TITLE = /^#{1,4}\s*Decision\s*:\s*(\S.*)/i
const FIELD = /^\s*(?:[-*]\s+)?\*\*(Status|Severity|Date|Files|Rules)\s*(?:\*\*\s*:|:\s*\*\*)\s*(.*)/i
const EXAMPLE_FENCE = /^\s*(`{3,}|~{3,})\s*(?:markdown|md)\s*$/i
const OUT_OF_FORCE =
  /^\W*(deprecated|obsolete|super[sc]eded|replaced|archived|inactive|rejected|proposed|draft|retired|withdrawn)\b/i
const SEVERITY_WORDS: [RegExp, Severity][] = [
  [/^\W*(critical|error|high|blocker)\b/i, 'error'],
  [/^\W*(warning|warn|medium)\b/i, 'warning'],
  [/^\W*(info|informational|low)\b/i, 'notice'],
]

const LONGEST_BULLET = 2000
/** A note starts after the last code span of a row of them, or at a dash, a `#` or a bracket after a space. */
const NOTE_START = /(?<=`)\s(?![\s,]*!?`)|\s[-–—#]|\s\(/

/** The globs of a bullet or of the `Files` line, without the note that may follow them. */
function globsIn(text: string): string[] {
  const [globs = ''] = text.slice(0, LONGEST_BULLET).split(NOTE_START, 1)
  const quoted = Array.from(globs.matchAll(/(!?)`([^`]+)`/g), ([, not = '', glob = '']) => not + glob.trim())
  if (quoted.length > 0) return quoted
  return globs.split(/,\s+/).flatMap((part) => /\S+/.exec(part) ?? [])
}

function readFiles(entry: GuardianEntry, value: string, lines: readonly string[], index: number): void {
  const add = (text: string, at: number): void =>
    void entry.globs.push(...globsIn(text).map((glob) => ({ glob, line: entry.line + at })))
  add(value, index)
  for (let at = index + 1; at < lines.length; at++) {
    const line = lines[at]?.trim() ?? ''
    if (/^[-*]\s/.test(line) && !FIELD.test(line)) add(line.slice(2).trim(), at)
    else if (line !== '') return
  }
}

function readRules(entry: GuardianEntry, value: string, lines: readonly string[], index: number): void {
  const rest = [value, ...lines.slice(index + 1)].join('\n').trimStart()
  const json = /^(`{3,9}|~{3,9})(?:json)?([^]*?)\1(?=[ \t]*(?:\n|$))/i.exec(rest)?.[2]
  const [, linked, bare] = /^(?:\[[^\]\n]*\]\(([^)\n]+)\)|`?([^\s`]+\.json)\b)/.exec(rest) ?? []
  entry.rules = { line: entry.line + index, json, file: linked ?? bare }
}

type FieldReader = (entry: GuardianEntry, value: string, lines: readonly string[], index: number) => void

const FIELD_READERS: Record<string, FieldReader> = {
  status(entry, value) {
    entry.status = value.trim().toLowerCase() || entry.status
    entry.inForce = !OUT_OF_FORCE.test(value)
  },
  severity(entry, value, _, index) {
    const known = SEVERITY_WORDS.find(([words]) => words.test(value))?.[1]
    entry.severity = known ?? 'notice'
    if (!known && value.trim() !== '') entry.oddSeverity = { word: value.trim(), line: entry.line + index }
  },
  date(entry, value, _, index) {
    if (value.trim() !== '') entry.date = { written: value.trim(), line: entry.line + index }
  },
  files: readFiles,
  rules: readRules,
}

/** The first paragraph under `### Context`. */
function contextIn(lines: readonly string[]): string {
  const heading = lines.findIndex((text) => /^#{2,4}\s*Context\b/i.test(text))
  const section = heading < 0 ? '' : lines.slice(heading + 1).join('\n')
  return section.trim().split(/^(?:---|<!--|#|[ \t]*$)/m, 1)[0] ?? ''
}

function parseEntry(path: string, id: string, line: number, lines: readonly string[]): GuardianEntry {
  const entry: GuardianEntry = {
    path,
    line,
    id,
    status: 'active',
    inForce: true,
    severity: 'notice',
    globs: [],
    context: contextIn(lines),
    text: lines.slice(0, lines.findLastIndex((text) => /[^\s-]/.test(text)) + 1).join('\n'),
  }
  const seen = new Set<string>()
  lines.forEach((text, index) => {
    entry.title ??= TITLE.exec(text)?.[1]?.trim()
    const [, name, value = ''] = FIELD.exec(text) ?? []
    const key = name?.toLowerCase() ?? ''
    if (!seen.has(key)) FIELD_READERS[key]?.(entry, value, lines, index)
    seen.add(key)
  })
  return entry
}

export function hasGuardianMarker(text: string): boolean {
  return /<!--\s*DECISION-/i.test(text)
}

export function parseGuardianFile(path: string, text: string): GuardianEntry[] {
  const lines = text.split('\n')
  const markers: { id: string; index: number }[] = []
  let fence: string | undefined
  lines.forEach((line, index) => {
    // A marker in a Markdown example is no decision. Other fences hide none, as one may be left open by mistake.
    if (fence === undefined) fence = EXAMPLE_FENCE.exec(line)?.[1]
    else if (line.trim() === fence) fence = undefined
    const id = fence === undefined ? MARKER.exec(line)?.[1] : undefined
    if (id !== undefined) markers.push({ id: id.toUpperCase(), index })
  })
  return markers.map(({ id, index }, at) => parseEntry(path, id, index + 1, lines.slice(index, markers[at + 1]?.index)))
}
