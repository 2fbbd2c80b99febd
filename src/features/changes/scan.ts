import type { Analysis } from '../../core/report.js'
import { ranSignal, unavailableSignal, type Signal } from '../../core/signal.js'
import { dayOf, daysBetween, type Day } from '../../lib/dates.js'
import { pathMatcher } from '../../lib/globs.js'
import { valueOf } from '../../lib/reading.js'
import { readTimeline, type Activity } from './activity.js'
import { handles, readChange, type Change } from './change.js'
import type { Sources } from './config.js'
import { deltasLeftInSpecs, findOverlaps, rivalsByPath, sharedRequirements } from './deltas.js'
import { readyChange, recentFeatures, stalledChange } from './findings.js'
import { changeFolders } from './layouts.js'
import type { ChangesSection, ChangeSummary } from './section.js'
import { findUnmergedWork } from './unmerged.js'

const NONE_FOUND = 'no active change in `spec/changes`, `openspec/changes` or `specs`'

function ageOf(activity: Activity | undefined, today: Day): ChangeSummary['age'] {
  if (!activity) return null
  const [started, lastCommit] = [dayOf(activity.first.time), dayOf(activity.last.time)]
  return { started, lastCommit, days: daysBetween(started, today), idleDays: daysBetween(lastCommit, today) }
}

function stateOf({ ready, paused, tasks, gate, skipped }: Change, isIdle: boolean): ChangeSummary['state'] {
  if (ready) return 'ready'
  if (paused !== undefined) return 'paused'
  if (skipped.length > 0) return 'unknown'
  if (isIdle) return 'stalled'
  return tasks.length === 0 && !gate.declaresDone ? 'unknown' : 'in-progress'
}

export function changePaths({ workspace, config }: Sources): string[] {
  const isExcluded = pathMatcher(config.changes.exclude)
  return changeFolders(workspace).flatMap(({ path, files }) =>
    isExcluded(path) ? [] : files.map((file) => `${path}/${file}`),
  )
}

export async function analyzeChanges(sources: Sources): Promise<Analysis<ChangesSection>> {
  const { workspace, config, now } = sources
  const isExcluded = pathMatcher(config.changes.exclude)
  const folders = changeFolders(workspace)
  const read = folders.filter(({ path }) => !isExcluded(path)).map((folder) => readChange(workspace, folder))
  const changes = read.filter(({ wraps }) => wraps.length === 0)
  const skipped = read.flatMap((change) => change.skipped)
  const overlaps = findOverlaps(workspace, changes, skipped)
  const specs = workspace.files.filter((path) => path.includes('openspec/specs/') && !isExcluded(path))
  const findings = [...sharedRequirements(overlaps), ...deltasLeftInSpecs(workspace, specs, skipped)]

  const timeline = changes.length > 0 ? await readTimeline(sources) : undefined
  const archivable = changes.filter(({ ready, layout }) => ready && layout.archive !== undefined)
  const unmerged = archivable.length > 0 ? await findUnmergedWork(sources, archivable) : undefined
  const signals: Signal[] = [
    ranSignal('changes', changes.length, read.length === 0 ? NONE_FOUND : undefined),
    timeline?.available === false
      ? unavailableSignal('change-ages', timeline)
      : ranSignal('change-ages', changes.length),
    ...(unmerged?.signals ?? []),
  ]

  const [handleOf, rivals, recent] = [handles(folders), rivalsByPath(overlaps), recentFeatures(workspace, changes)]
  const active = changes.map((change): ChangeSummary => {
    const { name, path, layout, ready, tasks, gate, paused } = change
    const activity = timeline && valueOf(timeline)?.activity.get(path)
    const age = ageOf(activity, dayOf(now))
    const state = stateOf(change, age !== null && age.idleDays > config.changes.stalledDays)
    const waiting = unmerged?.blockers.get(path)
    if (layout.name !== 'spec-kit' || recent.has(change)) {
      const circumstances = { handle: handleOf(change), rivals: rivals.get(path) ?? [], waiting }
      if (ready) findings.push(readyChange(workspace, change, circumstances))
      if (state === 'stalled' && activity && age)
        findings.push(stalledChange(change, handleOf(change), activity, age.idleDays))
    }
    return {
      name,
      path,
      layout: layout.name,
      state,
      ready,
      tasks: { done: tasks.filter(({ done }) => done).length, total: tasks.length },
      blockers: waiting === undefined ? gate.blockers : [...gate.blockers, waiting],
      ...(paused !== undefined && { paused }),
      age,
    }
  })
  return { findings, signals, skipped, section: { active } }
}
