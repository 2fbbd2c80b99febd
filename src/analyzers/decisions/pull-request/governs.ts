import { append, unique } from '../../../model/collections.js'
import { finding, type Evidence, type Finding } from '../../../model/finding.js'
import { valueOf } from '../../../model/reading.js'
import type { Skipped } from '../../../model/signal.js'
import { listed } from '../../../model/words.js'
import { named, statusEvidence } from '../findings/records.js'
import type { Decision } from '../reading/record.js'
import { gistOf } from './gist.js'
import { reachOf, type Reach } from './scope.js'
import type { Versions } from './versions.js'

export function governsMessage(
  name: string,
  status: string,
  files: readonly string[],
  gist: string | undefined,
  note?: string,
): string {
  const which = listed(
    files.map((file) => `\`${file}\``),
    3,
  )
  return [`${name} (${status}) governs ${which}${gist ? `: “${gist}”` : '.'}`, note].filter(Boolean).join(' ')
}

function governs(record: Decision, reach: readonly Reach[], { after }: Versions): Finding {
  const { path, id, title, status } = record
  const files = unique(reach.map(({ file }) => file))
  const isDeleted = !after.records.includes(record)
  const note = isDeleted
    ? 'This pull request deletes it.'
    : record.inForce
      ? undefined
      : 'This pull request takes it out of force.'
  const gist = gistOf(record)
  const cited = reach
    .slice(0, 20)
    .map(({ how, file, line }): Evidence =>
      how === 'cites' ? { kind: 'file', path: file, line } : { kind: 'file', path, line, quote: file },
    )
  return finding({
    rule: 'decision-governs',
    path,
    line: record.sharesFile ? record.titleHeading?.line : reach.find(({ how }) => how !== 'cites')?.line,
    about: record.sharesFile ? [id] : [],
    facts: files,
    message: governsMessage(named(record), status === 'unknown' ? 'in force' : status, files, gist, note),
    evidence: [statusEvidence(record), ...cited],
    data: { id, title, status, decision: gist, files, ...(isDeleted && { onBase: true }) },
  })
}

/** Each decision as the pull request leaves it, or as the base has it if it is deleted. Scope counts from both. */
export async function governingDecisions(
  versions: Versions,
): Promise<{ records: Decision[]; findings: Finding[]; skipped: Skipped[] }> {
  const { before, after, change, changed, laterOf } = versions
  if (before.records.length + after.records.length === 0) return { records: [], findings: [], skipped: [] }
  const patches = valueOf(await change.patches()) ?? []
  const isSame =
    before.records.length === after.records.length &&
    before.records.every((record, index) => record === after.records[index])
  const sides = (isSame ? [after] : [before, after]).map(({ records }) =>
    reachOf(records, [...changed], patches, after.tree),
  )
  const governing = new Map<Decision, Reach[]>()
  for (const [record, reach] of sides.toReversed().flatMap((side) => [...side.reach])) {
    for (const one of reach) append(governing, laterOf(record) ?? record, one)
  }
  const ranked = [...governing].sort(
    ([, a], [, b]) => unique(b.map(({ file }) => file)).length - unique(a.map(({ file }) => file)).length,
  )
  return {
    records: ranked.map(([record]) => record),
    findings: ranked.map(([record, reach]) => governs(record, reach, versions)),
    skipped: sides
      .flatMap(({ late }) => late)
      .map(({ path }) => ({ path, reason: 'its patterns took too long to match, and were stopped' })),
  }
}
