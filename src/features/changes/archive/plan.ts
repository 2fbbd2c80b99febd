import { moveFile, type Edit, type Plan } from '../../../core/edit.js'
import { statedReason } from '../../../core/edit-request.js'
import { hasRun, type Signal } from '../../../core/signal.js'
import type { Workspace } from '../../../core/workspace.js'
import { dayOf } from '../../../lib/dates.js'
import { Refusal } from '../../../lib/errors.js'
import { isInside } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import { listed, plural } from '../../../lib/words.js'
import { readTimeline } from '../activity.js'
import { readChange, type Change } from '../change.js'
import type { ArchiveRequest } from '../commands.js'
import type { Sources } from '../config.js'
import { changeFolders, pointerPath, type ChangeFolder } from '../layouts.js'
import { findUnmergedWork } from '../unmerged.js'
import { readVerification, type Verification } from '../verification.js'
import { reviewDivergences } from './divergences.js'
import { editsWithLinksMended, textToEdit, type Drafts } from './drafts.js'
import { domainName, knowledgeUpdate } from './knowledge.js'
import { mergeSpecs } from './merge-specs.js'
import {
  abandonedText,
  autoDecisionsOf,
  evidenceOf,
  retrospectText,
  withOverride,
  type Audit,
  type Override,
} from './retrospect.js'
import { destinationOf, pointedAt, selectChange } from './select.js'
import { artifactsLine, nextSteps, retrospectLine } from './summary.js'

function overrideOf({ force, abandoned }: ArchiveRequest): Override | undefined {
  const kind = abandoned === undefined ? 'force' : 'abandoned'
  const reason = statedReason(kind, abandoned ?? force)
  return reason === undefined ? undefined : { kind, reason }
}

function refuseUnlessClear(change: Change, blockers: readonly string[], uncommitted: readonly string[]): void {
  const problems = [
    blockers.length > 0 &&
      `\`${change.name}\` cannot be archived: ${blockers.join('; ')}. Finish it, or pass --force "<reason>" or --abandoned "<reason>".`,
    uncommitted.length > 0 &&
      `The working tree has uncommitted work in ${listed(uncommitted, 3)}. Commit it first, or pass --allow-uncommitted.`,
  ].filter((problem) => problem !== false)
  if (problems.length > 0) throw new Refusal(problems.join('\n'))
}

/** What a person should know, and what never blocks. */
function cautions(
  change: Change,
  verification: Verification | undefined,
  isProven: boolean,
  signals: readonly Signal[],
): string[] {
  const { layout, tasks, gate, paused } = change
  const unchecked = signals.flatMap((signal) => {
    const what = signal.name === 'change-branches' ? 'Unmerged branches' : 'Open pull requests'
    const extent = hasRun(signal) ? 'were checked only in part' : 'were not checked'
    return signal.reason === undefined ? [] : `${what} ${extent}: ${signal.reason}. ${signal.cure ?? ''}`.trim()
  })
  return [
    verification !== undefined &&
      verification.doubts.length > 0 &&
      `verify.md does not confirm the change: ${listed(verification.doubts)}.`,
    !verification && !isProven && layout.name === 'spec' && 'The change was not verified: it has no verify.md.',
    tasks.length === 0 && !gate.declaresDone && 'It has no tasks, so nothing shows that its work is finished.',
    paused !== undefined && `It was set aside (${paused}).`,
    ...unchecked,
  ].filter((caution) => caution !== false)
}

/** The retrospect, and `ABANDONED.md`. OpenSpec knows no retrospect, so there only an override leaves one. */
function recordDrafts(workspace: Workspace, audit: Audit, destination: string): Drafts {
  const { change, override } = audit
  const drafts: Drafts = new Map()
  const write = (name: string, fresh: string, extend: (text: string) => string): void => {
    const existing = textToEdit(workspace, `${change.path}/${name}`)
    if (existing === undefined) drafts.set(`${destination}/${name}`, fresh)
    else drafts.set(`${change.path}/${name}`, extend(existing))
  }
  if (change.layout.name === 'spec' || override)
    write('retrospect.md', retrospectText(audit), (text) => withOverride(`${change.path}/retrospect.md`, text, audit))
  if (override?.kind === 'abandoned') {
    const note = abandonedText(audit, override.reason)
    write('ABANDONED.md', note, (text) => `${text}\n${note}`)
  }
  return drafts
}

/** Moves all that is on disk, ignored files too. A dated batch inside `fixes/` is a change of its own, and stays. */
function folderEdits(
  workspace: Workspace,
  change: Change,
  nested: readonly ChangeFolder[],
  destination: string,
): Edit[] {
  return workspace
    .filesOnDisk(change.path)
    .filter((path) => !nested.some((other) => isInside(path, other.path)))
    .map((path) =>
      path === `${change.path}/.loop-state`
        ? { kind: 'delete', path }
        : moveFile(path, destination + path.slice(change.path.length)),
    )
}

/** Plans the archiving of one change, or throws a Refusal. Links in protected files are only listed. */
export async function planArchive(
  sources: Sources,
  request: ArchiveRequest,
  readProtected: () => Promise<(path: string) => boolean>,
): Promise<Plan> {
  const { workspace } = sources
  const isProtected = await readProtected()
  const [today, override] = [dayOf(sources.now), overrideOf(request)]
  const domain = request.domain === undefined ? undefined : domainName(request.domain)
  const folders = changeFolders(workspace)
  const change = readChange(workspace, selectChange(workspace, folders, request.name))
  const isAbandoned = override?.kind === 'abandoned'

  const [unmerged, uncommitted, timeline] = await Promise.all([
    findUnmergedWork(sources, [change]),
    workspace.uncommitted(),
    readTimeline(sources),
  ])
  const blockers = [...change.gate.blockers, ...unmerged.blockers.values()]
  refuseUnlessClear(change, override ? [] : blockers, request.allowUncommitted ? [] : uncommitted)
  const destination = destinationOf(workspace, change, today, isAbandoned)

  const verification = readVerification(workspace, change.path)
  const audit: Audit = {
    change,
    today,
    divergences: reviewDivergences(workspace, change, timeline, uncommitted),
    evidence: evidenceOf(workspace, change, verification),
    autoDecisions: autoDecisionsOf(workspace, change),
    override,
    blockers,
  }
  const records = recordDrafts(workspace, audit, destination)
  const lasting =
    change.layout.name === 'spec'
      ? knowledgeUpdate(workspace, change, destination, today, domain)
      : isAbandoned
        ? { drafts: new Map<string, string>(), summary: 'Specs: not merged', warnings: [] }
        : await mergeSpecs(sources, change, folders)

  const others = folders.filter(({ path }) => path !== change.path)
  const nested = others.filter(({ path }) => isInside(path, change.path))
  const moves = [...nested.map(({ path }) => ({ from: path, to: path })), { from: change.path, to: destination }]
  const links = editsWithLinksMended(workspace, new Map([...records, ...lasting.drafts]), moves, isProtected)
  const edits = [...folderEdits(workspace, change, nested, destination), ...links.edits]
  const [current] = pointedAt(workspace, others, change.home)
  if (!current && workspace.exists(pointerPath(change.home)))
    edits.push({ kind: 'delete', path: pointerPath(change.home) })

  const archived = edits
    .map((edit) => (edit.kind === 'move' ? edit.to : edit.path))
    .filter((path) => isInside(path, destination))
  const summary = [
    `Archived: ${destination}/`,
    artifactsLine(archived.map((path) => path.slice(destination.length + 1))),
    records.has(`${change.path}/retrospect.md`)
      ? 'Retrospect: the existing one was kept'
      : records.size > 0 && retrospectLine(audit),
    override !== undefined && `Override: ${override.kind} (${override.reason})`,
    lasting.summary,
    links.mended > 0 && `Links: ${plural(links.mended, 'link')} mended`,
    ...(verification?.liveChecks ?? audit.evidence.lines.filter((line) => /pending live check/i.test(line))).map(
      (check) => `Yours to check: ${check}`,
    ),
    ...nextSteps(
      others.map((folder) => readChange(workspace, folder)),
      valueOf(timeline),
      current?.path,
    ),
  ]
  return {
    title: `Archive ${change.name}${isAbandoned ? ' as abandoned' : ''}`,
    edits,
    summary: summary.filter((line) => line !== false),
    warnings: [
      ...(override ? blockers.map((blocker) => `Passed over: ${blocker}.`) : []),
      ...cautions(change, verification, audit.evidence.isAttached, unmerged.signals),
      ...lasting.warnings,
      ...links.left,
    ],
  }
}
