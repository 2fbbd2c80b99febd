import { uniq } from 'es-toolkit'
import type { Evidence, Finding } from '../../../core/finding.js'
import type { Skipped } from '../../../core/signal.js'
import { append } from '../../../lib/collections.js'
import { valueOf } from '../../../lib/reading.js'
import { listedPaths } from '../../../lib/words.js'
import { named, statusEvidence } from '../findings/records.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import { citedIds } from './cited-ids.js'
import { gistOf } from './gist.js'
import { releaseStamps } from './release.js'
import { reachOf, type Governable, type Reach } from './scope.js'
import type { Versions } from './versions.js'

export const MOST_EVIDENCE = 20

export interface Governing {
  records: Decision[]
  /** Those whose scope is not merely inferred. */
  binding: Decision[]
  findings: Finding[]
  skipped: Skipped[]
}

interface Verdict {
  name: string
  status: string
  files: readonly string[]
  gist?: string
  verb?: 'governs' | 'cites'
  /** What the pull request does to the decision itself. */
  note?: string
}

export function governsMessage({ name, status, files, gist, note, verb = 'governs' }: Verdict): string {
  const sentence = `${name} (${status}) ${verb} ${listedPaths(files)}${gist ? `: “${gist}”` : '.'}`
  return note === undefined ? sentence : `${sentence} ${note}`
}

function filesOf(reach: readonly Reach[]): string[] {
  return uniq(reach.map(({ file }) => file))
}

/** A record that only cites a file may name it as background. */
function isBinding(reach: readonly Reach[]): boolean {
  return reach.some(({ how }) => how !== 'cited')
}

function noteOn({ inForce }: Decision, isDeleted: boolean): string | undefined {
  if (isDeleted) return 'This pull request deletes it.'
  return inForce ? undefined : 'This pull request takes it out of force.'
}

function governs(record: Decision, reach: readonly Reach[], isDeleted: boolean): Finding {
  const { path, id, title, status, sharesFile } = record
  const [files, gist, stated] = [filesOf(reach), gistOf(record), statusEvidence(record)]
  const evidenceOf = ({ how, file, line }: Reach): Evidence =>
    how === 'cites' ? { kind: 'file', path: file, line } : { kind: 'file', path, line, quote: file }
  const shownStatus = status === 'unknown' ? 'in force' : status
  return finding({
    rule: 'decision-governs',
    path,
    line: reach.find(({ how }) => how !== 'cites')?.line ?? stated.line,
    about: sharesFile ? [id] : [],
    facts: files,
    queued: isBinding(reach),
    message: governsMessage({
      name: named(record),
      status: shownStatus,
      files,
      gist,
      note: noteOn(record, isDeleted),
      verb: isBinding(reach) ? 'governs' : 'cites',
    }),
    evidence: [stated, ...reach.slice(0, MOST_EVIDENCE).map(evidenceOf)],
    data: { id, title, status, decision: gist, files, ...(isDeleted && { onBase: true }) },
  })
}

/** Records are left out: "we keep records in this folder" is no news to whoever edits one. */
async function governable({ sources, before, after, change, changed }: Versions): Promise<Governable> {
  const patches = valueOf(await change.patches()) ?? []
  const recordPaths = [...before.records, ...after.records].map(({ path }) => path)
  const leftOut = new Set([...recordPaths, ...releaseStamps(patches)])
  return {
    files: [...changed].filter((path) => !leftOut.has(path)),
    ids: citedIds(
      patches.filter(({ path }) => !leftOut.has(path)),
      change.head,
    ),
    tree: after.tree,
    repository: sources.repository,
  }
}

/** Each decision as the pull request leaves it, or as the base has it if it is deleted. Scope counts from both. */
export async function governingDecisions(versions: Versions): Promise<Governing> {
  const { before, after, laterOf } = versions
  if (before.records.length + after.records.length === 0) return { records: [], binding: [], findings: [], skipped: [] }
  const subject = await governable(versions)
  const remaining = new Set(after.records)
  const inForce = after.records.filter((record) => record.inForce)
  const altered = before.records.filter((record) => record.inForce && !remaining.has(record))
  const sides = [reachOf(after.records, inForce, subject), reachOf(before.records, altered, subject)]

  const governing = new Map<Decision, Reach[]>()
  for (const [record, reach] of sides.flatMap((side) => [...side.reach])) {
    for (const one of reach) append(governing, laterOf(record) ?? record, one)
  }
  const widestFirst = [...governing].sort(([, a], [, b]) => filesOf(b).length - filesOf(a).length)
  const late = sides.flatMap((side) => side.late)
  return {
    records: widestFirst.map(([record]) => record),
    binding: widestFirst.filter(([, reach]) => isBinding(reach)).map(([record]) => record),
    findings: widestFirst.map(([record, reach]) => governs(record, reach, !remaining.has(record))),
    skipped: late.map(({ path }) => ({ path, reason: 'its patterns took too long to match, and were stopped' })),
  }
}
