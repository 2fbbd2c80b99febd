import { readEntries } from '../analyzers/catalog/entries.js'
import { surveyDrift, type DocumentDrift } from '../evidence/drift.js'
import { doubtAbout, mendingOf } from '../evidence/mend.js'
import { parseDocument } from '../markdown/document.js'
import { canSetFields, setFields } from '../markdown/front-matter-edit.js'
import { unique } from '../model/collections.js'
import { dayOf, type Day } from '../model/dates.js'
import { changeFile, type Plan } from '../model/edit.js'
import { Refusal } from '../model/errors.js'
import type { KnowledgeDocument } from '../model/knowledge.js'
import { nameOf } from '../model/paths.js'
import type { Sources } from '../model/sources.js'
import { listed } from '../model/words.js'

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

/** Rewrites the safe renames in the named lessons and decision records. */
export async function planMend(
  sources: Sources,
  paths: readonly string[],
  isDecision: (path: string) => boolean,
): Promise<Plan> {
  const { workspace, config, now } = sources
  const lessons = new Map(readEntries(workspace, config).entries.map((entry) => [entry.path, entry]))
  const documents = unique(paths).map((path): KnowledgeDocument => {
    const text = isDecision(path) ? workspace.read(path) : undefined
    const document = text?.available
      ? { kind: 'decision' as const, path, title: path, text: text.value }
      : lessons.get(path)
    if (!document)
      throw new Refusal(`${path} is neither a decision record nor a live catalog entry. Name one by its path.`)
    return document
  })
  const survey = await surveyDrift(sources, documents)
  if (!survey.history.available) {
    throw new Refusal(`Renames cannot be followed: ${survey.history.reason}. ${survey.history.cure ?? ''}`.trim())
  }
  const mended = survey.documents.map((drift) => mendOne(drift, dayOf(now)))
  return {
    title: `Update the moved paths in ${listed(
      documents.map(({ path }) => nameOf(path)),
      2,
    )}`,
    edits: mended.flatMap(({ edits }) => edits),
    summary: mended.flatMap(({ summary }) => summary),
    warnings: mended.flatMap(({ warnings }) => warnings),
  }
}
