import { posix } from 'node:path'
import { driftSignals } from '../../../citations/drift-findings.js'
import { mendingOf } from '../../../citations/mend.js'
import { changeFile, type Edit, type Plan } from '../../../core/edit.js'
import type { FileTree } from '../../../core/workspace.js'
import { dayOf, type Day } from '../../../lib/dates.js'
import { parseDocument } from '../../../lib/markdown/document.js'
import { fieldOf } from '../../../lib/markdown/front-matter.js'
import { canSetFields, setFields } from '../../../lib/markdown/front-matter-edit.js'
import { heading } from '../../../lib/markdown/nodes.js'
import { toMarkdown } from '../../../lib/markdown/write.js'
import { valueOf } from '../../../lib/reading.js'
import { listed, plural } from '../../../lib/words.js'
import { auditCatalog, type Audit } from '../audit.js'
import type { Sources } from '../config.js'
import { DEFAULT_CATALOG } from '../folder.js'
import { pathInCatalog, RUNS_FOLDER, type Entry } from '../entries.js'
import { doubtOf, type Verdict } from '../outcomes.js'
import { EMPTY_SCOPE, runSections, type RunLine } from '../run-sections.js'

interface EntryFix {
  edits: Edit[]
  applied: RunLine[]
  recommended: RunLine[]
  summary: string[]
  warnings: string[]
  /** An entry that needs a look and keeps its own status, so that only the report can say so. */
  unmarked?: Entry
}

/** Rewrites an entry's safe renames, and marks it stale if it needs a person and has no status of its own. */
function fixEntry(verdict: Verdict, today: Day, exactRenamesOnly: boolean): EntryFix {
  const { entry, drift, outcome, rationale } = verdict
  const { path, text, status } = entry
  const { splices, renames, warnings } = mendingOf(drift)
  const isDoubtful = doubtOf(verdict) !== undefined
  const summary = renames.map((rename) => `${path}: ${rename}.`)
  const fields: Record<string, string> = renames.length > 0 ? { updated: today } : {}
  const document = parseDocument(path, text)
  const keepsStatus = isDoubtful && status !== undefined && status !== 'stale'
  let note = ''
  if (isDoubtful && outcome === 'review' && exactRenamesOnly) {
    note = ' It may only have moved, so the entry is not marked.'
    warnings.push(`${path} needs a look. ${rationale}${note}`)
  } else if (isDoubtful && status === undefined && canSetFields(document, { ...fields, status: 'stale' })) {
    Object.assign(fields, { status: 'stale', stale_reason: rationale.replaceAll('`', '') })
    if (!fieldOf(document.frontMatter, 'stale_date')) fields.stale_date = today
    summary.push(`${path}: marked stale. ${rationale}`)
    note = ' Marked stale.'
  } else if (keepsStatus) {
    note = ` Its status stays \`${status}\`.`
    warnings.push(`${path} needs a look. ${rationale}${note}`)
  }
  if (canSetFields(document, fields)) splices.push(...setFields(document, fields))
  else if (isDoubtful || renames.length > 0)
    warnings.push(
      `The front matter of ${path} was left as it is: ${document.frontMatter.problem ?? 'an edit would change more than it should'}.`,
    )

  const isSettled = outcome === 'keep' || (outcome === 'update' && !isDoubtful)
  return {
    edits: splices.length > 0 ? [changeFile(path, text, splices)] : [],
    applied: renames.length > 0 ? [{ path, outcome: 'update', rationale: `${listed(renames)}.` }] : [],
    recommended: isSettled ? [] : [{ path, outcome, rationale: rationale + note }],
    summary,
    warnings,
    ...(keepsStatus && { unmarked: entry }),
  }
}

/** An entry that this command must not edit. */
function leftAlone({ entry: { path }, outcome, rationale }: Verdict, why: string): EntryFix {
  const recommended = outcome === 'keep' ? [] : [{ path, outcome, rationale }]
  const warnings = recommended.map(() => `${path} was left as it is: ${why}.`)
  return { edits: [], applied: [], recommended, summary: [], warnings }
}

function gapsIn({ survey, verdicts, semantics, catalog }: Audit): string[] {
  const [drift] = driftSignals('lesson', survey, verdicts.length)
  const sentence = (reason: string, cure = ''): string => `${reason.replace(/\.?$/, '.')} ${cure}`.trim()
  return [
    ...(drift?.reason ? [sentence(drift.reason, drift.cure)] : []),
    ...(semantics && !semantics.available
      ? [sentence(`Embeddings were not used: ${semantics.reason}`, semantics.cure)]
      : []),
    ...catalog.skipped.map(({ path, reason }) => sentence(`${path} was not read: ${reason}`)),
  ]
}

function runReport({ now, workspace }: Sources, audit: Audit, fixes: readonly EntryFix[], notes: string[]): Edit {
  const [day, time] = [dayOf(now), now.toISOString().slice(11, 19)]
  const stem = posix.join(
    audit.verdicts[0]?.entry.root ?? DEFAULT_CATALOG,
    RUNS_FOLDER,
    `${day}-${time.replaceAll(':', '-')}`,
  )
  let path = `${stem}.md`
  for (let run = 2; workspace.exists(path); run++) path = `${stem}-${run}.md`
  const applied = fixes.flatMap((fix) => fix.applied)
  const recommended = fixes.flatMap((fix) => fix.recommended)
  const sections = runSections(audit.section, { mode: 'autofix', applied, recommended, notes })
  return { kind: 'create', path, text: toMarkdown(heading(2, `compound-lifecycle Report — ${day} ${time}`), sections) }
}

/** Whether the stored run reports name all of these entries. */
function areReported(tree: FileTree, entries: readonly Entry[]): boolean {
  const paths = entries.length === 0 ? [] : tree.files.filter((path) => path.split('/').includes(RUNS_FOLDER))
  const reports = [...tree.readAll(paths).values()].map(valueOf)
  return entries.every((entry) => reports.some((text) => text?.includes(pathInCatalog(entry))))
}

/** A run with nothing to change and nothing new to report writes nothing. */
export async function planFix(
  sources: Sources,
  scope: string | undefined,
  isDecision: (path: string) => boolean,
): Promise<Plan> {
  const started = performance.now()
  const audit = await auditCatalog(sources, scope)
  const exactRenamesOnly = valueOf(audit.survey.history)?.exactRenamesOnly === true
  const fixes = audit.verdicts.map((verdict) => {
    if (isDecision(verdict.entry.path)) return leftAlone(verdict, 'it is a decision record')
    if (sources.workspace.passesLink(verdict.entry.path)) return leftAlone(verdict, 'it is a symbolic link')
    return fixEntry(verdict, dayOf(sources.now), exactRenamesOnly)
  })
  const edits = fixes.flatMap((fix) => fix.edits)
  const warnings = [...gapsIn(audit), ...fixes.flatMap((fix) => fix.warnings)]
  const unmarked = fixes.flatMap((fix) => fix.unmarked ?? [])
  const title =
    edits.length > 0 ? `Refresh ${plural(edits.length, 'catalog entry', 'catalog entries')}` : 'Review the catalog'
  if (edits.length === 0 && areReported(sources.workspace, unmarked)) {
    return { title, edits, summary: audit.section.scope?.matchedBy === null ? [EMPTY_SCOPE] : [], warnings }
  }
  const runtime = `Total runtime: ${Math.ceil((performance.now() - started) / 1000)} s`
  const report = runReport(sources, audit, fixes, [runtime, ...warnings])
  const summary = [...fixes.flatMap((fix) => fix.summary), `The run report is ${report.path}.`]
  return { title, edits: [...edits, report], summary, warnings }
}
