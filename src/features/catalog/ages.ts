import { fileHistories, linesChangedBy, type ChangedLines } from '../../citations/file-history.js'
import type { Step } from '../../citations/whereabouts.js'
import type { History } from '../../core/history.js'
import { groupBy } from '../../lib/collections.js'
import { dayOf, type Day } from '../../lib/dates.js'
import { available, valueOf, type Reading } from '../../lib/reading.js'
import type { Sources } from './config.js'
import type { Entry } from './entries.js'

export interface LastChange {
  day: Day
  /** Absent when the day is the entry's own word. */
  step?: Step
}

const BULK = { entries: 5, lines: 10 }
const STALE_MARK = /^(status:\s*["']?stale["']?|stale_(reason|date):.*|---)$/
/** Mending a link after a move changes only these. */
const LINK_FOLDERS = /\]\([^\s():\]]{0,400}\/(?=[^\s()/])/g
/** How many edits of each entry are read in each round. The newest few nearly always settle it. */
const ROUNDS = [3, Infinity]

function changesContent({ added, removed }: ChangedLines, entriesTouched: number): boolean {
  const written = (lines: readonly string[]): string[] =>
    lines.filter((line) => !STALE_MARK.test(line.trim())).map((line) => line.replace(LINK_FOLDERS, ']('))
  const [now, before] = [written(added), written(removed)]
  if (now.join('').replace(/\s+/g, '') === before.join('').replace(/\s+/g, '')) return false
  return entriesTouched < BULK.entries || now.length + before.length > BULK.lines
}

/** The newest step of each history that wrote the entry or changed what it says. */
async function contentSteps(history: History, histories: ReadonlyMap<string, Step[]>): Promise<Map<string, Step>> {
  const byCommit = groupBy([...histories.values()].flat(), ({ index }) => index)
  const found = new Map<string, Step>()
  let open = [...histories].map(([path, fileHistory]) => ({
    path,
    rest: fileHistory.filter(({ change }) => change.similarity !== 100),
  }))
  for (const count of ROUNDS) {
    const edits = open.flatMap(({ rest }) => rest.slice(0, count)).filter(({ change }) => change.kind !== 'added')
    const linesOf = edits.length > 0 ? valueOf(await linesChangedBy(history, edits)) : undefined
    // An edit whose lines cannot be read counts, so that no entry looks older than it is.
    const counts = (step: Step): boolean =>
      step.change.kind === 'added' || !linesOf || changesContent(linesOf(step), byCommit.get(step.index)?.length ?? 0)
    open = open.flatMap(({ path, rest }) => {
      const step = rest.slice(0, count).find(counts)
      if (step) found.set(path, step)
      return step || rest.length <= count ? [] : [{ path, rest: rest.slice(count) }]
    })
  }
  return found
}

/** When each entry last changed, by git and by its own word. An entry with neither is left out. */
export async function lastChanges(
  { history, now }: Sources,
  entries: readonly Entry[],
): Promise<Reading<Map<string, LastChange>>> {
  const histories = new Map<string, Step[]>()
  if (history.head !== null && entries.length > 0) {
    const mainline = await history.mainline()
    if (!mainline.available) return mainline
    for (const [path, fileHistory] of fileHistories(
      mainline.value,
      entries.map((entry) => entry.path),
    )) {
      histories.set(
        path,
        fileHistory.filter(({ commit }) => commit.time < now.getTime()),
      )
    }
  }
  const steps = await contentSteps(history, histories)
  const today = dayOf(now)
  const changes = new Map<string, LastChange>()
  for (const { path, updated, created } of entries) {
    const step = steps.get(path)
    const committed = step && dayOf(step.commit.time)
    const days = [...updated.filter((day) => day <= today), ...(committed ? [committed] : [])]
    const day = days.sort().at(-1) ?? created
    if (day !== undefined && day <= today) changes.set(path, day === committed ? { day, step } : { day })
  }
  return available(changes)
}
