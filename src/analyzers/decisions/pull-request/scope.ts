import { touchFinder } from '../../../evidence/touched.js'
import { fieldOf } from '../../../markdown/front-matter.js'
import { append } from '../../../model/collections.js'
import type { FilePatch } from '../../../model/history.js'
import { valueOf } from '../../../model/reading.js'
import { mapInTime } from '../../../model/time-limit.js'
import type { FileTree } from '../../../model/workspace.js'
import { inScope } from '../guardian/match.js'
import { recordLookup } from '../lookup.js'
import { BULLET, keyOf, linesUnder } from '../reading/outline.js'
import type { Decision } from '../reading/record.js'
import { CITED_ID, leadingReferences } from '../reading/references.js'

/** Why a decision governs a changed file. */
export interface Reach {
  /** `declared`: an affected-files section or front matter. `cited`: it names the file. `cites`: the file names it. */
  how: 'declared' | 'cited' | 'cites'
  file: string
  /** In the record; for `cites`, in the file. */
  line: number
}

const SCOPE_KEYS = ['affects', 'affected_files', 'affected_paths', 'applies_to', 'paths', 'files', 'globs', 'governs']
const SCOPE_HEADING = /^(affected(files|paths|code)|files(affected|changed)|impactedfiles)/
const PATH_LIKE = /^!?[^\s:]*(?:[/*]|\.[a-z]\w{0,9}$)[^\s:]*$/i
/** An id at the top of a file speaks for all of it. Further down, for the code nearby. */
const HEADER_LINES = 20
const NEARBY_LINES = 15
const MOST_FILES_READ = 1000
const NOT_CODE =
  /\.(md|mdx|markdown|rst|adoc|asciidoc|txt|jsonl?|lock|svg|map|snap|html)$|(^|\/)(dist|vendor|fixtures?)\//i

function patternsIn(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value.slice(0, 1000) : [value]
  return items.flatMap((item) => {
    if (typeof item === 'string') return item.split(/,\s+/)
    const { type = 'path', pattern, path = pattern, negate } = (item ?? {}) as Record<string, unknown>
    return typeof path === 'string' && (type === 'path' || type === 'file' || type === 'glob')
      ? [`${negate === 'true' ? '!' : ''}${path}`]
      : []
  })
}

/** The paths and globs that a record gives as its scope. Tags such as `backend` are none. */
function declaredScope({ outline }: Decision): { glob: string; line: number }[] {
  const inFrontMatter = SCOPE_KEYS.flatMap((key) => {
    const field = fieldOf(outline.frontMatter, key)
    const isPath = (glob: string): boolean => key !== 'applies_to' || PATH_LIKE.test(glob)
    return field
      ? patternsIn(field.value)
          .filter(isPath)
          .map((glob) => ({ glob, line: field.line }))
      : []
  })
  const inSections = outline.headings
    .filter(({ text }) => SCOPE_HEADING.test(keyOf(text)))
    .flatMap((heading) => linesUnder(outline, heading))
    .filter(({ text }) => BULLET.test(text) || /^\s*[|`]/.test(text))
    .flatMap(({ text, line }) => {
      // What follows a dash, or stands in the next cell, is a note.
      const [first = ''] = text
        .replace(BULLET, '')
        .replace(/^\s*\|/, '')
        .split(/\||\s[-–—(]/)
      const quoted = Array.from(first.matchAll(/`([^`]+)`/g), ([, glob = '']) => glob)
      const words =
        quoted.length > 0
          ? quoted
          : first
              .replace(/^\s*\[([^\]]*)\].*/, '$1')
              .trim()
              .split(/[,\s]+/)
      return words
        .map((word) => word.replace(/:\d.*|:$/, ''))
        .filter((word) => PATH_LIKE.test(word.replaceAll(' ', '_')))
        .map((glob) => ({ glob, line }))
    })
  return [...inFrontMatter, ...inSections]
}

function declaredReach(record: Decision, changed: readonly string[]): Reach[] {
  const scope = declaredScope(record)
  const exclusions = scope.filter(({ glob }) => glob.startsWith('!')).map(({ glob }) => glob.slice(1))
  return scope
    .filter(({ glob }) => !glob.startsWith('!'))
    .flatMap(({ glob, line }) =>
      inScope([glob], exclusions, changed).map((file): Reach => ({ how: 'declared', file, line })),
    )
}

/** The decisions whose ids the changed code cites, removed lines included. */
function citingCode(
  records: readonly Decision[],
  patches: readonly FilePatch[],
  head: FileTree,
): Map<Decision, Reach[]> {
  const reach = new Map<Decision, Reach[]>()
  const lookup = recordLookup(records)
  const code = patches.filter(({ path }) => !NOT_CODE.test(path)).slice(0, MOST_FILES_READ)
  const texts = head.readAll(code.map(({ path }) => path))
  for (const { path, hunks } of code) {
    const text = texts.get(path)
    const lines = (text && valueOf(text)?.split('\n')) ?? []
    const isNear = (line: number): boolean =>
      line <= HEADER_LINES ||
      hunks.some(
        ({ newStart, added }) => line >= newStart - NEARBY_LINES && line <= newStart + added.length + NEARBY_LINES / 3,
      )
    const candidates = [
      ...lines
        .map((source, index) => ({ source, line: index + 1 }))
        .filter(({ source, line }) => /adr/i.test(source) && isNear(line)),
      ...hunks.flatMap(({ removed, newStart }) => removed.map((source) => ({ source, line: Math.max(newStart, 1) }))),
    ]
    for (const { source, line } of candidates) {
      for (const [cited] of source.slice(0, 2000).matchAll(new RegExp(CITED_ID, 'gi'))) {
        const [record, other] = leadingReferences(cited).references.flatMap((reference) => lookup(reference, path))
        if (record && !other) append(reach, record, { how: 'cites', file: path, line })
      }
    }
  }
  return reach
}

/** What each record in force has to do with the changed paths. `late` are those whose patterns ran too long. */
export function reachOf(
  records: readonly Decision[],
  changed: readonly string[],
  patches: readonly FilePatch[],
  tree: FileTree,
): { reach: Map<Decision, Reach[]>; late: Decision[] } {
  const inForce = records.filter((record) => record.inForce)
  const { results, late } = mapInTime(inForce, (record) => declaredReach(record, changed))
  const cites = citingCode(records, patches, tree)
  const touchedBy = touchFinder(changed, tree)
  const reach = inForce.flatMap((record) => {
    const own = { path: record.path, text: record.sharesFile ? record.outline.lines.join('\n') : record.text }
    // A record that says what it affects has said all of it. What else it names is context.
    const cited =
      declaredScope(record).length > 0
        ? []
        : [...touchedBy(own)].map(([file, { line }]): Reach => ({ how: 'cited', file, line }))
    const all = [...(results.get(record) ?? []), ...cited, ...(cites.get(record) ?? [])].filter(
      ({ file }) => file !== record.path,
    )
    return all.length > 0 ? [[record, all] as const] : []
  })
  return { reach: new Map(reach), late }
}
