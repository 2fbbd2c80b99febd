import { uniq } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import { changeFile, type Plan } from '../core/edit.js'
import type { Mended } from '../core/feature.js'
import type { Sources } from '../core/sources.js'
import { dayOf, type Day } from '../lib/dates.js'
import { Refusal } from '../lib/errors.js'
import { parseDocument } from '../lib/markdown/document.js'
import { canSetFields, setFields } from '../lib/markdown/front-matter-edit.js'
import { nameOf } from '../lib/paths.js'
import { listed } from '../lib/words.js'
import { surveyDrift, type DocumentDrift } from './drift.js'
import { doubtAbout, mendingOf } from './mend.js'

function mendOne(found: DocumentDrift, today: Day): Omit<Plan, 'title'> {
  const { kind, path, text } = found.document
  const { splices, renames, warnings } = mendingOf(found)
  const left = found.drifts.flatMap((drift) => {
    const doubt = doubtAbout(drift)
    return doubt ? `${path}:${drift.mentions[0].line} still cites \`${drift.ref}\`: ${doubt}.` : []
  })
  const parsed = parseDocument(path, text)
  // In a decision record, nothing changes but the paths.
  if (kind === 'lesson' && splices.length > 0 && canSetFields(parsed))
    splices.push(...setFields(parsed, { updated: today }))
  return {
    edits: splices.length > 0 ? [changeFile(path, text, splices)] : [],
    summary: renames.map((rename) => `${path}: ${rename}.`),
    warnings: [...warnings, ...left],
  }
}

/** Rewrites the safe renames in the named lessons and decision records. `own` is what features mend themselves. */
export async function planMend(
  sources: Sources,
  paths: readonly string[],
  mendable: readonly KnowledgeDocument[],
  own: readonly Mended[],
): Promise<Plan> {
  const documents = uniq(paths).flatMap((path) => {
    const document = mendable.find((known) => known.path === path)
    if (!document && !own.some(({ covered }) => covered.includes(path)))
      throw new Refusal(`${path} is neither a decision record nor a live catalog entry. Name one by its path.`)
    return document ?? []
  })
  const survey = await surveyDrift(sources, documents)
  if (!survey.history.available) {
    throw new Refusal(`Renames cannot be followed: ${survey.history.reason}. ${survey.history.cure ?? ''}`.trim())
  }
  const mended = [...survey.documents.map((drift) => mendOne(drift, dayOf(sources.now))), ...own]
  return {
    title: `Update the moved paths in ${listed(uniq(paths).map(nameOf), 2)}`,
    edits: mended.flatMap(({ edits }) => edits),
    summary: mended.flatMap(({ summary }) => summary),
    warnings: mended.flatMap(({ warnings }) => warnings),
  }
}
