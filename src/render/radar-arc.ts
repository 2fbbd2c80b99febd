import { code, codeBlock, heading, joined, list, mermaidLabel, paragraph, section, table } from '../markdown/nodes.js'
import type { Contents, Phrase } from '../markdown/nodes.js'
import { addDays, daysBetween } from '../model/dates.js'
import type { RunSummary } from '../model/radar-memory.js'
import type { Arc } from '../model/sections/radar.js'
import { plural } from '../model/words.js'
import {
  capitalised,
  counted,
  exactPercent,
  MUCH_UNCLASSIFIED,
  NOTABLE_POINTS,
  percent,
  sentences,
  series,
} from './radar-words.js'

const MOST_ROWS = 120
const MOST_POINTS = 12
const MOST_IDS = 10
const HEAVY_UPKEEP = 80

/** At most `most`, evenly spread, with the first and the last. */
function thinned<T>(items: readonly T[], most: number): T[] {
  const kept = new Set(Array.from({ length: most }, (_, step) => Math.round((step * (items.length - 1)) / (most - 1))))
  return items.filter((_, index) => kept.has(index))
}

/** The runs that had commits, all by one read: the adjusted one, if the mechanical one falls short and each has it. */
function comparable(runs: readonly RunSummary[]): { points: RunSummary[]; isAdjusted: boolean } {
  const measured = runs.filter(({ commits }) => commits !== 0)
  const fallsShort = measured.some(({ run, grow, transform }) => 100 - run - grow - transform >= MUCH_UNCLASSIFIED)
  const isAdjusted = fallsShort && measured.every(({ adjusted }) => adjusted)
  return { points: measured.map((run) => (isAdjusted ? { ...run, ...run.adjusted } : run)), isAdjusted }
}

function balanceStory(runs: readonly RunSummary[]): Phrase {
  const { points, isAdjusted } = comparable(runs)
  const [first, last] = [points[0], points.at(-1)]
  if (!first || !last) return 'No run so far had commits to measure.'
  const upkeep = isAdjusted ? 'going by the commits’ wording, fixes and upkeep' : 'fixes and upkeep'
  if (first === last)
    return `Only the run of ${last.date} has figures, which is too little for a trend: ${upkeep} took ${percent(last.run)} of the commits, and features ${percent(last.grow)}.`
  const days = daysBetween(first.date, last.date)
  const span = days < 14 ? counted(days, 'day') : counted(Math.round(days / 7), 'week')
  const shift = last.run - first.run
  const course = Math.abs(shift) < NOTABLE_POINTS ? 'barely moved, from' : shift < 0 ? 'fell from' : 'rose from'
  const peak = points.reduce((a, b) => (b.run > a.run ? b : a))
  return sentences(
    `Over ${span} and ${counted(runs.length, 'run')}, ${upkeep} ${course} ${percent(first.run)} of the commits to ${percent(last.run)}, while features went from ${percent(first.grow)} to ${percent(last.grow)}.`,
    peak.run - Math.max(first.run, last.run) >= NOTABLE_POINTS &&
      `The heaviest stretch ended on ${peak.date}, at ${percent(peak.run)}.`,
  )
}

function debtStory({ scorecard, runs }: Arc): Phrase {
  const { tracked, retired, open, unexplained, cameBack } = scorecard
  if (tracked.length === 0) return 'No target was raised in that time.'
  const [before, now] = [runs[0]?.targets.length ?? 0, open.length + unexplained.length]
  const course = now < before ? 'is draining' : now > before ? 'is growing' : 'is holding level'
  return sentences(
    `${capitalised(counted(tracked.length, 'target was', 'targets were'))} raised along the way,`,
    retired.length === 0
      ? 'and none has been retired by a fix that names it.'
      : [`and you retired ${retired.length}, such as `, series(retired.slice(0, 2).map(code)), '.'],
    runs.length > 1 && `The list ${course}: it held ${before} at the first run, and holds ${now} now.`,
    unexplained.length > 0 &&
      `Of those, ${unexplained.length} went quiet with no fix to show for it, which is not the same as mended.`,
    cameBack.length > 0 && [series(cameBack.slice(0, 3).map(code)), ' came back after a fix.'],
  )
}

function recommendation({ scorecard: { cameBack, unexplained, retired }, oldest, runs }: Arc): Phrase {
  const [returned] = cameBack
  const last = comparable(runs).points.at(-1)
  if (returned !== undefined)
    return [
      'Put a test or check around ',
      code(returned),
      ' before anything else: one fix has already failed to hold it.',
    ]
  if (oldest)
    return [
      [
        'Give ',
        code(oldest.id),
        ` an owner for the next cycle. It has been open since ${oldest.firstSeen}, through ${counted(oldest.runs, 'run')}; `,
      ],
      'decide whether to fix it now, simplify it, defer it or retire the code.',
    ]
  if (unexplained.length > retired.length)
    return 'Go through the quiet targets once, and either name the fix for each or set it aside, so that the list means something again.'
  return last && last.run >= HEAVY_UPKEEP
    ? `No target is open, yet upkeep takes ${percent(last.run)} of the commits. Reserve part of the next cycle for features, if that is not by choice.`
    : 'Keep the current course: no target is open.'
}

function trajectory(runs: readonly RunSummary[]): Contents {
  const { points: all, isAdjusted } = comparable(runs)
  const row = (run: RunSummary): Phrase[] => {
    const { date, windowDays, commits, adjusted, targets, struck, churnFired } = run
    const share = (bucket: 'run' | 'grow' | 'transform'): string =>
      commits === 0
        ? '–'
        : exactPercent(run[bucket]) + (isAdjusted && adjusted ? ` (adjusted ${exactPercent(adjusted[bucket])})` : '')
    const context = [
      targets.length > 0 && plural(targets.length, 'target'),
      struck.length > 0 && `${struck.length} struck`,
      churnFired.length > 0 && `CI churn ${churnFired.join(', ')}`,
    ]
    return [
      date,
      `${addDays(date, -windowDays)} → ${date}`,
      share('run'),
      share('grow'),
      share('transform'),
      joined(context),
    ]
  }
  const points = thinned(all, MOST_POINTS)
  const chart = [
    'xychart-beta',
    `  title ${mermaidLabel(`Run (bars) and Grow (line), ${isAdjusted ? 'adjusted' : 'mechanical'} read`)}`,
    `  x-axis [${points.map(({ date }) => mermaidLabel(date.slice(2))).join(', ')}]`,
    `  y-axis ${mermaidLabel('Percent of commits')} 0 --> 100`,
    `  bar [${points.map(({ run }) => run).join(', ')}]`,
    `  line [${points.map(({ grow }) => grow).join(', ')}]`,
  ]
  return [
    table(['Date', 'Window', 'Run', 'Grow', 'Transform', 'Context'], thinned(runs, MOST_ROWS).map(row)),
    runs.length > MOST_ROWS && paragraph(`These are ${MOST_ROWS} of the ${runs.length} runs.`),
    points.length > 1 && codeBlock(chart.join('\n'), 'mermaid'),
  ]
}

function scorecardTable({ scorecard }: Arc): Contents {
  const row = (name: string, ids: readonly string[]): Phrase[] => [
    name,
    String(ids.length),
    joined([...ids.slice(0, MOST_IDS).map(code), ids.length > MOST_IDS && `${ids.length - MOST_IDS} more`]),
  ]
  return table(
    ['Targets', 'Count', 'Which'],
    [
      ['Tracked', String(scorecard.tracked.length), ''],
      row('Retired by a fix', scorecard.retired),
      row('Still active', scorecard.open),
      row('Active and chronic', scorecard.chronic),
      row('Came back after a fix', scorecard.cameBack),
      row('Quiet, unexplained', scorecard.unexplained),
    ],
  )
}

/** The retrospective over every remembered run. */
export function arcReport(arc: Arc): Contents {
  const unread = section(3, 'Not read', list(arc.skipped.map(({ path, reason }) => [code(path), `: ${reason}.`])))
  if (arc.runs.length === 0)
    return [
      paragraph(
        'There are no earlier runs to look back on. The arc is read from committed reports and from the live issue: ',
        'run the Action with `report: commit`, or set `GITHUB_TOKEN` so that the issue can be read.',
      ),
      unread,
    ]
  return [
    heading(2, 'The arc'),
    paragraph(balanceStory(arc.runs)),
    paragraph(debtStory(arc)),
    section(3, 'Trajectory', trajectory(arc.runs)),
    section(3, 'Scorecard', scorecardTable(arc)),
    section(3, 'Recommendation', paragraph(recommendation(arc))),
    unread,
  ]
}
