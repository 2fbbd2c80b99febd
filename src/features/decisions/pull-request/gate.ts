import { uniq } from 'es-toolkit'
import type { Finding } from '../../../core/finding.js'
import { dayOf } from '../../../lib/dates.js'
import { pathKind } from '../../../lib/path-kind.js'
import { clipped } from '../../../lib/words.js'
import { isInWorkspace, readArtifacts, type Artifact } from '../artifacts.js'
import { deferringDocuments } from '../deferred.js'
import { examine } from '../examine.js'
import { classifyDelta, supersedingDocuments, type Superseding } from '../findings/delta-specs.js'
import { named, reviewActs } from '../findings/records.js'
import { triggerFindings } from '../findings/triggers.js'
import { recordLookup } from '../lookup.js'
import { readLinks, type Link } from '../reading/other-claims.js'
import type { Decision } from '../reading/record.js'
import { leadingReferences } from '../reading/references.js'
import { finding } from '../rules.js'
import { readTriggers } from '../triggers/parse.js'
import { readRows } from '../triggers/rows.js'
import type { Governing } from './governs.js'
import type { Side, Versions } from './versions.js'

const DEPENDS_ON = ['informs', 'based_on', 'refines']

/** The decisions on which the changed forgeplan documents rest. The link may be written at either end. */
function linkedDecisions(artifacts: readonly Artifact[], { before, after, laterOf }: Versions): Decision[] {
  if (artifacts.length === 0) return []
  const lookups = [after, before].map(({ records }) => recordLookup(records))
  const targets = artifacts.flatMap(({ path, links }) =>
    links
      .filter(({ relation }) => DEPENDS_ON.includes(relation))
      .flatMap(({ target }) => leadingReferences(target).references)
      .flatMap((reference) => lookups.flatMap((lookup) => lookup(reference, path))),
  )
  const ids = new Set(artifacts.map(({ id }) => id.toUpperCase()))
  const informsOne = ({ relation, target }: Link): boolean => relation === 'informs' && ids.has(target.toUpperCase())
  const informing = before.records.filter(({ outline }) => readLinks(outline.frontMatter).some(informsOne))
  return [...targets, ...informing].map((record) => laterOf(record) ?? record)
}

async function allTriggers(record: Decision, { after, sources }: Versions): Promise<Finding[]> {
  return (await examine(record, after.graph, after.tester, sources)).findings
}

/** Renewing or superseding the decision in the same pull request lifts the gate. Deleting it does not. */
async function gated(record: Decision, versions: Versions): Promise<Finding[]> {
  const isDeleted = !versions.after.tree.hasFile(record.path)
  return (await allTriggers(record, versions))
    .filter(({ rule }) => rule === 'trigger-fired')
    .map((fired) => ({
      ...fired,
      severity: 'error',
      message: `${fired.message} This pull request rests on it.`,
      data: { ...fired.data, ...(isDeleted && { onBase: true }) },
    }))
}

/** Only the triggers that a tree can fire, so that no request is spent on a record that the change leaves alone. */
async function treeTriggers(record: Decision, { tester }: Side, { sources }: Versions): Promise<Finding[]> {
  const tested = []
  for (const trigger of readTriggers(record).triggers) {
    if (trigger.kind === 'file' || trigger.kind === 'dependency') tested.push(await tester.test(trigger, record))
  }
  const owner = { path: record.path, id: record.id, name: named(record), acts: reviewActs(record) }
  return triggerFindings(owner, tested, dayOf(sources.now), sources.config.decisions.dueSoonDays)
}

/** Triggers of the records that it edits, and those that its own files or dependencies fire. */
async function touchedTriggers(versions: Versions): Promise<Finding[]> {
  const { before, after, change, changed } = versions
  const mayFire = change.changes.some(
    ({ kind, path }) => kind !== 'modified' || ['manifest', 'lock'].includes(pathKind(path)),
  )
  const findings: Finding[] = []
  for (const record of after.records.filter(({ inForce }) => inForce)) {
    if (changed.has(record.path)) findings.push(...(await allTriggers(record, versions)))
    else if (mayFire) {
      const old = new Set((await treeTriggers(record, before, versions)).map(({ id }) => id))
      findings.push(...(await treeTriggers(record, after, versions)).filter(({ id }) => !old.has(id)))
    }
  }
  return findings
}

async function missingDelta(superseding: Superseding, { after, change, sources }: Versions): Promise<Finding[]> {
  const { successor } = superseding
  const isNew = !change.base.hasFile(successor.path)
  // A record that this pull request adds is created now, whatever git knows.
  const date = successor.date ?? (isNew ? dayOf(sources.now) : null)
  const dated = { ...superseding, successor: { ...successor, date } }
  const { delta, findings } = await classifyDelta(dated, after.tester, sources.config)
  if (delta.class === 'NO-DELTA-WHEN-REQUIRED') return findings.map((one) => ({ ...one, severity: 'error' }))
  const message = `${successor.id} supersedes ${superseding.oldId} without a delta-spec. None is required of it, but now is a good time to add one.`
  return findings.map((one) => ({ ...one, message }))
}

function withoutPadding(id: string): string {
  return id.toLowerCase().replace(/-0+(?=\d)/, '-')
}

function relatedDeferred(notes: readonly Decision[], records: readonly Decision[], { changed }: Versions): Finding[] {
  const ids = new Set(records.map(({ id }) => withoutPadding(id)))
  const isRelated = (word: string): boolean => changed.has(word) || ids.has(withoutPadding(word))
  const wordsIn = (text: string): string[] => text.split(/[^\w./-]+|\.(?!\w)/)
  return notes.flatMap(({ path, id, outline }) =>
    readRows(outline)
      .filter(({ key, word, isTicked }) => key === 'kind' && word !== 'finding' && !isTicked)
      .filter(({ text }) => wordsIn(text).some(isRelated))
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

/** Notes always, for their deferred items. The rest of a forgeplan workspace only when the change is in it. */
function wantedArtifacts({ after, changed, sources }: Versions): Artifact[] {
  const touchesWorkspace = [...changed].some(isInWorkspace)
  return readArtifacts(after.tree, sources.config, (path) => touchesWorkspace || path.includes('/notes/')).artifacts
}

export async function gateFindings({ records, binding }: Governing, versions: Versions): Promise<Finding[]> {
  const { after, changed, sources } = versions
  const isChanged = ({ path }: Decision): boolean => changed.has(path)
  const artifacts = wantedArtifacts(versions)
  const relied = uniq([...binding, ...linkedDecisions(artifacts.filter(isChanged), versions)])

  // The errors come first, and so win over a warning with the same id.
  const findings: Finding[] = []
  for (const record of relied) findings.push(...(await gated(record, versions)))
  for (const superseding of supersedingDocuments(artifacts, after.graph, sources.config)) {
    if (isChanged(superseding.successor)) findings.push(...(await missingDelta(superseding, versions)))
  }
  const notes = deferringDocuments(artifacts, [], sources.config).filter((note) => !isChanged(note))
  return [
    ...findings,
    ...(await touchedTriggers(versions)),
    ...relatedDeferred(notes, [...records, ...relied, ...after.records.filter(isChanged)], versions),
  ]
}
