import { uniqBy } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import { changeFile, type Plan } from '../core/edit.js'
import type { Mended, MendScope } from '../core/feature.js'
import type { Sources } from '../core/sources.js'
import { dayOf, type Day } from '../lib/dates.js'
import { Refusal } from '../lib/errors.js'
import { parseDocument } from '../lib/markdown/document.js'
import { canSetFields, setFields } from '../lib/markdown/front-matter-edit.js'
import { overlookedDrift } from './broken-by-change.js'
import { idleDrifts } from './demotions.js'
import { surveyDrift, type DocumentDrift, type Drift } from './drift.js'
import { doubtAbout, isSafeRename, mendingOf } from './mend.js'

function mendOne(found: DocumentDrift, today: Day): Omit<Plan, 'title'> {
  const { kind, path, text } = found.document
  const { splices, renames, warnings } = mendingOf(found)
  const left = found.drifts.flatMap((drift) => {
    const doubt = doubtAbout(drift)
    return doubt ? `${path}:${drift.mentions[0].line} still cites \`${drift.ref}\`: ${doubt}.` : []
  })
  const parsed = parseDocument(path, text)
  // In a decision record, and in a lesson without front matter, nothing changes but the paths.
  if (
    kind === 'lesson' &&
    parsed.frontMatter.bodyLine > 1 &&
    splices.length > 0 &&
    canSetFields(parsed, { updated: today })
  )
    splices.push(...setFields(parsed, { updated: today }))
  return {
    edits: splices.length > 0 ? [changeFile(path, text, splices)] : [],
    summary: renames.map((rename) => `${path}: ${rename}.`),
    warnings: [...warnings, ...left],
  }
}

async function driftToMend(
  sources: Sources,
  { change }: MendScope,
  documents: readonly KnowledgeDocument[],
): Promise<DocumentDrift[]> {
  if (change) return overlookedDrift(change, sources.workspace, documents, sources.repository)
  if (documents.length === 0) return []
  const { history, documents: drifted } = await surveyDrift(sources, documents)
  if (history.available) return drifted
  throw new Refusal(`Renames cannot be followed: ${history.reason}. ${history.cure ?? ''}`.trim())
}

/** Rewrites the safe renames. What tells of the past stays as it was written, unless its document is in `named`. */
export async function mendCitations(
  sources: Sources,
  scope: MendScope,
  mendable: readonly KnowledgeDocument[],
  named: ReadonlySet<string> = new Set(),
): Promise<Mended> {
  const documents = uniqBy(mendable, ({ path }) => path).filter(
    ({ path, isHistory }) =>
      scope.covers(path) && (named.has(path) || !(isHistory || sources.workspace.passesLink(path))),
  )
  const drifted = await driftToMend(sources, scope, documents)
  // What cannot be mended is worth a warning only if it is worth a place in the queue.
  const idle = scope.change ? undefined : await idleDrifts(sources, drifted)
  const isWanted = (drift: Drift): boolean => !drift.isHistory && (isSafeRename(drift) || !idle?.has(drift))
  const mended = drifted.map((found) => {
    const { path } = found.document
    const drifts = found.drifts.filter(
      (drift) => (named.has(path) || isWanted(drift)) && !scope.spares('reference-moved', path, drift.ref),
    )
    return mendOne({ ...found, drifts }, dayOf(sources.now))
  })
  return {
    covered: documents.map(({ path }) => path),
    edits: mended.flatMap(({ edits }) => edits),
    summary: mended.flatMap(({ summary }) => summary),
    warnings: mended.flatMap(({ warnings }) => warnings),
  }
}
