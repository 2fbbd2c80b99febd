import { unique } from '../../../model/collections.js'
import { dayOf } from '../../../model/dates.js'
import { finding, type Finding } from '../../../model/finding.js'
import { clipped } from '../../../model/words.js'
import { ARTIFACT_PATH, readArtifacts, type Artifact } from '../artifacts.js'
import { deferringDocuments } from '../deferred.js'
import { examine } from '../examine.js'
import { classifyDelta, supersedingDocuments } from '../findings/delta-specs.js'
import { recordLookup } from '../lookup.js'
import type { Decision } from '../reading/record.js'
import { leadingReferences } from '../reading/references.js'
import { readRows, readTriggers } from '../triggers/parse.js'
import type { Side, Versions } from './versions.js'

const DEPENDS_ON = ['informs', 'based_on', 'refines']

/** The decisions on which the changed forgeplan documents rest. */
function linkedDecisions(artifacts: readonly Artifact[], { before, after, laterOf }: Versions): Decision[] {
  const lookups = [after, before].map(({ records }) => recordLookup(records))
  return artifacts.flatMap(({ path, links }) =>
    links
      .filter(({ relation }) => DEPENDS_ON.includes(relation))
      .flatMap(({ target }) => leadingReferences(target).references)
      .flatMap((reference) => lookups.flatMap((lookup) => lookup(reference, path)))
      .map((record) => laterOf(record) ?? record),
  )
}

async function triggerFindings(record: Decision, side: Side, { sources }: Versions): Promise<Finding[]> {
  return (await examine(record, side.graph, side.tester, sources)).findings
}

/** Renewing or superseding the decision in the same pull request lifts the gate. Deleting it does not. */
async function gated(records: readonly Decision[], versions: Versions): Promise<Finding[]> {
  const findings: Finding[] = []
  for (const record of records) {
    const fired = (await triggerFindings(record, versions.after, versions)).filter(
      ({ rule }) => rule === 'trigger-fired',
    )
    const onBase = !versions.after.tree.hasFile(record.path)
    findings.push(
      ...fired.map((one): Finding => ({
        ...one,
        severity: 'error',
        message: `${one.message} This pull request rests on it.`,
        data: { ...one.data, ...(onBase && { onBase }) },
      })),
    )
  }
  return findings
}

/** Triggers of the records that it edits, and those that its own files or dependencies fire. */
async function touchedTriggers(versions: Versions): Promise<Finding[]> {
  const { before, after, changed, earlierOf } = versions
  const findings: Finding[] = []
  for (const record of after.records.filter(({ inForce }) => inForce)) {
    if (changed.has(record.path)) findings.push(...(await triggerFindings(record, after, versions)))
    else if (readTriggers(record).triggers.some(({ kind }) => kind === 'file' || kind === 'dependency')) {
      const old = new Set((await triggerFindings(earlierOf(record) ?? record, before, versions)).map(({ id }) => id))
      findings.push(...(await triggerFindings(record, after, versions)).filter(({ id }) => !old.has(id)))
    }
  }
  return findings
}

async function missingDeltas(
  artifacts: readonly Artifact[],
  { after, change, changed, sources }: Versions,
): Promise<Finding[]> {
  const findings: Finding[] = []
  for (const superseding of supersedingDocuments(artifacts, after.graph, sources.config).filter(({ successor }) =>
    changed.has(successor.path),
  )) {
    const { successor } = superseding
    // A record that this pull request adds is created now, whatever git knows.
    const dated =
      successor.date === null && !change.base.hasFile(successor.path)
        ? { ...superseding, successor: { ...successor, date: dayOf(sources.now) } }
        : superseding
    const classified = await classifyDelta(dated, after.tester, sources.config)
    findings.push(
      ...classified.findings.map((one): Finding => (one.severity === 'warning' ? { ...one, severity: 'error' } : one)),
    )
  }
  return findings
}

function relatedDeferred(notes: readonly Decision[], records: readonly Decision[], { changed }: Versions): Finding[] {
  const ids = new Set(records.map(({ id }) => id.toLowerCase().replace(/-0+(?=\d)/, '-')))
  const isRelated = (word: string): boolean =>
    changed.has(word) || ids.has(word.toLowerCase().replace(/-0+(?=\d)/, '-'))
  return notes.flatMap(({ path, id, outline }) =>
    readRows(outline)
      .filter(
        ({ key, word, isTicked, text }) =>
          key === 'kind' && word !== 'finding' && !isTicked && text.match(/[\w./-]*\w/g)?.some(isRelated),
      )
      .map(({ line, text }) =>
        finding({
          rule: 'deferred-related',
          path,
          line,
          about: [text],
          facts: [],
          message: `${id} has an open deferred item on this: “${clipped(text, 200)}”`,
          evidence: [{ kind: 'file', path, line }],
        }),
      ),
  )
}

export async function gateFindings(governing: readonly Decision[], versions: Versions): Promise<Finding[]> {
  const { after, changed, sources } = versions
  const touchesWorkspace = [...changed].some((path) => ARTIFACT_PATH.test(path))
  const isWanted = (path: string): boolean =>
    (ARTIFACT_PATH.test(path) && (touchesWorkspace || path.includes('/notes/'))) ||
    sources.config.decisions.deferredNotes?.includes(path) === true
  const { artifacts } = readArtifacts(after.tree, isWanted)
  const relied = unique([
    ...governing,
    ...linkedDecisions(
      artifacts.filter(({ path }) => changed.has(path)),
      versions,
    ),
  ])
  const touched = after.records.filter(({ path }) => changed.has(path))
  return [
    ...(await gated(relied, versions)),
    ...(await touchedTriggers(versions)),
    ...(await missingDeltas(artifacts, versions)),
    ...relatedDeferred(deferringDocuments(artifacts, [], sources.config), [...relied, ...touched], versions),
  ]
}
