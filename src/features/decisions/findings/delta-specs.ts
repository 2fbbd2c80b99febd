import { uniqBy } from 'es-toolkit'
import type { Finding } from '../../../core/finding.js'
import { ARTIFACT_PATH, type Artifact } from '../artifacts.js'
import type { Config } from '../config.js'
import type { Graph } from '../graph.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import type { DeltaSpec } from '../section.js'
import type { Tester } from '../triggers/evaluate.js'
import { onRecord } from './records.js'

const FORGEPLAN_START = '2026-05-25'
const DELTA_HEADING = /^(Delta-spec|ADDED|MODIFIED|REMOVED|UNCHANGED)\b/i

export interface Superseding {
  successor: Decision
  oldId: string
  isAmbiguous: boolean
}

/** Where exactly one end is marked superseded, the other is the successor. Otherwise the link's source is, but unsurely. */
function artifactLinks(artifacts: readonly Artifact[]): Superseding[] {
  const byId = new Map(artifacts.map((artifact) => [artifact.id.toUpperCase(), artifact]))
  return artifacts.flatMap((source) => {
    const section = source.outline.headings.some(({ text }) => /^supersedes$/i.test(text)) ? source.claims : []
    const inSection = section
      .filter(({ direction }) => direction === 'supersedes')
      .map(({ reference }) => ({ successor: source, oldId: reference.written, isAmbiguous: false }))
    const linked = source.links
      .filter(({ relation }) => relation === 'supersedes')
      .flatMap(({ target }): Superseding[] => {
        const other = byId.get(target.toUpperCase())
        const [isSourceOld, isOtherOld] = [source.status === 'superseded', other?.status === 'superseded']
        if (isSourceOld && !isOtherOld) return other ? [{ successor: other, oldId: source.id, isAmbiguous: false }] : []
        return [{ successor: source, oldId: target, isAmbiguous: isSourceOld === isOtherOld }]
      })
    return [...inSection, ...linked]
  })
}

/** The documents in force that must say what they change. Outside forgeplan, only where the configuration asks. */
export function supersedingDocuments(artifacts: readonly Artifact[], { links }: Graph, config: Config): Superseding[] {
  const ofRecords = links
    .filter(({ successor }) => config.decisions.deltaSpecFrom !== undefined || ARTIFACT_PATH.test(successor.path))
    .map(({ successor, old, isAmbiguous }) => ({ successor, oldId: old.id, isAmbiguous }))
  const all = [...ofRecords, ...artifactLinks(artifacts)].sort((a, b) => Number(a.isAmbiguous) - Number(b.isAmbiguous))
  return uniqBy(
    all.filter(({ successor }) => successor.inForce),
    ({ successor }) => successor.path,
  )
}

export async function classifyDelta(
  { successor, oldId, isAmbiguous }: Superseding,
  tester: Tester,
  config: Config,
): Promise<{ delta: DeltaSpec; findings: Finding[] }> {
  const { path, id, outline } = successor
  if (
    outline.headings.some(({ text }) => DELTA_HEADING.test(text) && (/^delta/i.test(text) || /^[A-Z]{5}/.test(text)))
  ) {
    return { delta: { path, class: 'HAS-DELTA' }, findings: [] }
  }
  const from = config.decisions.deltaSpecFrom ?? FORGEPLAN_START
  const created = await tester.createdOn(successor)
  const isRequired = created !== undefined && created >= from && !isAmbiguous
  const delta: DeltaSpec = { path, class: isRequired ? 'NO-DELTA-WHEN-REQUIRED' : 'MISSING-DELTA' }
  const advice = isRequired
    ? `, which is required from ${from}. Add a \`## Delta-spec\` section with what it adds, modifies and removes.`
    : `${isAmbiguous ? ', though the link may run the other way' : ''}. Add one when it is next touched.`
  const message = `${id} supersedes ${oldId} without a delta-spec${advice}`
  const severity = isRequired ? undefined : 'notice'
  return {
    delta,
    findings: [
      finding({
        ...onRecord(successor),
        rule: 'delta-spec-missing',
        severity,
        facts: [delta.class],
        message,
        data: { class: delta.class },
      }),
    ],
  }
}
