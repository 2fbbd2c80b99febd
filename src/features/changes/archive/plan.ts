import type { Plan } from '../../../core/edit.js'
import { statedReason } from '../../../core/edit-request.js'
import { hasRun, type Signal } from '../../../core/signal.js'
import { append } from '../../../lib/collections.js'
import { Refusal } from '../../../lib/errors.js'
import { pathMatcher } from '../../../lib/globs.js'
import { isInside } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import { listed } from '../../../lib/words.js'
import { readTimeline } from '../activity.js'
import { handles, readChange, type Change } from '../change.js'
import type { ArchiveRequest } from '../commands.js'
import type { Sources } from '../config.js'
import { findOverlaps, rivalsByPath } from '../deltas.js'
import { changeFolders } from '../layouts.js'
import { findUnmergedWork } from '../unmerged.js'
import { batchEdits, prepareArchiving, type Archiving, type Circumstances } from './batch.js'
import { domainName } from './knowledge.js'
import type { Override } from './retrospect.js'
import { pointedAt, selectChange } from './select.js'
import { artifactsLine, nextSteps } from './summary.js'

type IsProtected = (path: string) => boolean

function overrideOf({ force, abandoned }: ArchiveRequest): Override | undefined {
  const kind = abandoned === undefined ? 'force' : 'abandoned'
  const reason = statedReason(kind, abandoned ?? force)
  return reason === undefined ? undefined : { kind, reason }
}

function uncommittedWork({ uncommitted }: Circumstances, { allowUncommitted }: ArchiveRequest): string[] {
  return uncommitted.length === 0 || allowUncommitted
    ? []
    : [
        `The working tree has uncommitted work in ${listed(uncommitted, 3)}. Commit it first, or pass --allow-uncommitted.`,
      ]
}

function uncheckedWork(signals: readonly Signal[]): string[] {
  return signals.flatMap((signal) => {
    const what = signal.name === 'change-branches' ? 'Unmerged branches' : 'Open pull requests'
    const extent = hasRun(signal) ? 'were checked only in part' : 'were not checked'
    return signal.reason === undefined ? [] : `${what} ${extent}: ${signal.reason}. ${signal.cure ?? ''}`.trim()
  })
}

async function archiveOne(given: Circumstances, request: ArchiveRequest, isProtected: IsProtected): Promise<Plan> {
  const { sources, folders, timeline } = given
  const { workspace } = sources
  const override = overrideOf(request)
  const change = readChange(workspace, selectChange(workspace, folders, request.name))
  // No reason can pass over work that the retrospect could not list.
  if (change.wraps.length > 0 || change.hasUnreadTasks) {
    const causes = change.skipped.map(({ path, reason }) => `${path} cannot be read: ${reason}.`)
    throw new Refusal(`\`${change.name}\` cannot be archived, as its tasks are not known. ${causes.join(' ')}`)
  }
  const unmerged = await findUnmergedWork(sources, [change])
  const blockers = [...change.gate.blockers, ...unmerged.blockers.values()]
  const problems = uncommittedWork(given, request)
  if (blockers.length > 0 && !override) {
    problems.unshift(
      `\`${change.name}\` cannot be archived: ${blockers.join('; ')}. Finish it, or pass --force "<reason>" or --abandoned "<reason>".`,
    )
  }
  if (problems.length > 0) throw new Refusal(problems.join('\n'))

  const archiving = await prepareArchiving(given, [], change, { override, blockers })
  const { destination } = archiving
  const { edits, summary, warnings } = await batchEdits(given, [archiving], isProtected)
  const others = folders.filter(({ path }) => path !== change.path)
  const archived = edits
    .map((edit) => (edit.kind === 'move' ? edit.to : edit.path))
    .filter((path) => isInside(path, destination))
  return {
    title: `Archive ${change.name}${override?.kind === 'abandoned' ? ' as abandoned' : ''}`,
    edits,
    summary: [
      `Archived: ${destination}/`,
      artifactsLine(archived.map((path) => path.slice(destination.length + 1))),
      ...archiving.summary,
      ...summary,
      ...archiving.toCheck.map((check) => `Yours to check: ${check}`),
      ...nextSteps(
        others.map((folder) => readChange(workspace, folder)),
        valueOf(timeline),
        pointedAt(workspace, others, change.home)[0]?.path,
      ),
    ],
    warnings: [...archiving.warnings, ...uncheckedWork(unmerged.signals), ...warnings],
  }
}

function reasonToLeave({ layout, paused, ready, gate }: Change, rivals?: readonly string[]): string | undefined {
  if (layout.archive === undefined) return 'Spec Kit has no archive'
  if (paused !== undefined) return paused
  if (!ready) return gate.blockers.join('; ') || 'it has no tasks, so nothing says that it is finished'
  return rivals && `it shares a requirement with ${listed(rivals, 3)}, so the order matters: archive it by its name`
}

async function archiveAll(given: Circumstances, request: ArchiveRequest, isProtected: IsProtected): Promise<Plan> {
  const { sources, folders, rivals } = given
  const [isExcluded, handleOf] = [pathMatcher(sources.config.changes.exclude), handles(folders)]
  const changes = folders
    .filter(({ path }) => request.only?.includes(path) ?? true)
    .map((folder) => readChange(sources.workspace, folder))
  const unmerged = await findUnmergedWork(sources, changes)
  const batch: Archiving[] = []
  const left = new Map<string, string[]>()
  let wasRefused = false
  for (const change of changes) {
    const reason = isExcluded(change.path)
      ? '`changes.exclude` names it'
      : (reasonToLeave(change, rivals.get(change.path)) ?? unmerged.blockers.get(change.path))
    if (reason !== undefined) {
      append(left, `${reason}.`, handleOf(change))
      continue
    }
    const [problem] = uncommittedWork(given, request)
    if (problem !== undefined) throw new Refusal(problem)
    try {
      batch.push(await prepareArchiving(given, batch, change))
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      // Without its name, one cause such as a missing OpenSpec is one line for all.
      append(left, error.message.replace(`archive ${change.name}\``, 'archive <name>`'), handleOf(change))
      wasRefused = true
    }
  }
  const leftLines = [...left].map(([reason, names]) => `Left ${listed(names)}: ${reason}`)
  if (batch.length === 0 && wasRefused) throw new Refusal(['No change could be archived.', ...leftLines].join('\n'))
  if (batch.length === 0)
    return {
      title: 'Archive nothing',
      edits: [],
      summary: ['No change is ready to archive.', ...leftLines],
      warnings: [],
    }

  const { edits, summary, warnings } = await batchEdits(given, batch, isProtected)
  return {
    title: `Archive ${batch.length > 2 ? `${batch.length} finished changes` : listed(batch.map(({ change }) => change.name))}`,
    edits,
    summary: [
      ...batch.flatMap(({ change, destination, summary, toCheck }) => [
        [`Archived: ${destination}/`, ...summary.slice(-1)].join(' · '),
        ...toCheck.map((check) => `Yours to check in ${change.name}: ${check}`),
      ]),
      ...summary,
      ...leftLines,
    ],
    warnings: [
      ...batch.flatMap(({ change, warnings }) => warnings.map((warning) => `${change.name}: ${warning}`)),
      ...uncheckedWork(unmerged.signals),
      ...warnings,
    ],
  }
}

/** Plans the archiving of one change, or of all that are ready, or throws a Refusal. */
export async function planArchive(
  sources: Sources,
  request: ArchiveRequest,
  readProtected: () => Promise<IsProtected>,
): Promise<Plan> {
  const { workspace } = sources
  const domain = request.domain === undefined ? undefined : domainName(request.domain)
  const folders = changeFolders(workspace)
  const rivals = rivalsByPath(findOverlaps(workspace, folders))
  const [isProtected, uncommitted, timeline] = await Promise.all([
    readProtected(),
    workspace.uncommitted(),
    readTimeline(sources),
  ])
  const given = { sources, folders, rivals, timeline, uncommitted, domain }
  return (request.all ? archiveAll : archiveOne)(given, request, isProtected)
}
