import type { GitContext } from './git-context.js'
import type { RadarMemory, RunSummary } from './memory.js'
import { denominatorOf, ENOUGH_FOR_SHARES, shareOf, type Flow, type RadarSection } from './section.js'

function sharesOf(flow: Flow): Pick<RunSummary, 'run' | 'grow' | 'transform'> {
  return {
    run: shareOf(flow, 'run') ?? 0,
    grow: shareOf(flow, 'grow') ?? 0,
    transform: shareOf(flow, 'transform') ?? 0,
  }
}

interface Outcome extends Pick<RadarSection, 'flow' | 'mix'>, Pick<RunSummary, 'churnFired'> {
  targets: RadarMemory['targets']
  corpus: Record<string, number>
}

/** The remembered runs, with this one for today. A run that could not read the history leaves no summary. */
export function withTodaysRun(context: GitContext, { flow, mix, targets, churnFired, corpus }: Outcome): RunSummary[] {
  const { previous, today, window } = context
  if (!mix) return previous.runs
  const summary: RunSummary = {
    date: today,
    windowDays: window.days,
    windowStart: window.start,
    commits: denominatorOf(flow),
    ...sharesOf(flow),
    adjusted: denominatorOf(mix.adjusted) > 0 ? sharesOf(mix.adjusted) : undefined,
    targets: targets.filter(({ state }) => state === 'active').map(({ id }) => id),
    struck: targets.filter(({ struckOn }) => struckOn === today).map(({ id }) => id),
    churnFired,
    corpus: Object.keys(corpus).length > 0 ? corpus : undefined,
  }
  return [
    ...previous.runs.filter(({ date }) => date < today).map((run) => ({ ...run, windowStart: undefined })),
    summary,
    ...previous.runs.filter(({ date }) => date > today),
  ]
}

export function earlierRuns({ past, today }: GitContext): RadarSection['earlier'] {
  const runs = past.runs.filter(({ date }) => date < today)
  const [first, last] = [runs[0], runs.at(-1)]
  if (!first || !last) return undefined
  const run = (last.commits ?? Infinity) < ENOUGH_FOR_SHARES ? undefined : last.run
  return { runs: runs.length, first: first.date, last: last.date, run, report: past.reports.at(-1)?.path }
}
