import { upperFirst } from 'es-toolkit'
import { addDays, daysBetween } from '../../../lib/dates.js'
import {
  code,
  codeBlock,
  heading,
  joined,
  list,
  mermaidLabel,
  paragraph,
  section,
  table,
  type Contents,
  type Phrase,
} from '../../../lib/markdown/nodes.js'
import { plural } from '../../../lib/words.js'
import type { RunSummary } from '../memory.js'
import { ENOUGH_FOR_SHARES, type Arc } from '../section.js'
import { counted, exactPercent, MUCH_UNCLASSIFIED, NOTABLE_POINTS, percent, sentences, series } from './words.js'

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

/** A report in prose gives no count, and is taken at its word. */
function isTelling({ commits = ENOUGH_FOR_SHARES }: RunSummary): boolean {
  return commits >= ENOUGH_FOR_SHARES
}

function movement(from: number, to: number, unit = ''): string {
  if (percent(from) === percent(to)) return `held at ${percent(to)}${unit}`
  const verb = Math.abs(to - from) < NOTABLE_POINTS ? 'barely moved,' : to < from ? 'fell' : 'rose'
  return `${verb} from ${percent(from)}${unit} to ${percent(to)}`
}

function balanceStory(runs: readonly RunSummary[]): Phrase {
  const { points: all, isAdjusted } = comparable(runs)
  const latest = all.at(-1)
  if (!latest) return 'No run so far had commits to measure.'
  const upkeep = isAdjusted ? 'going by the commits’ wording, fixes and upkeep' : 'fixes and upkeep'
  const points = all.filter(isTelling)
  const [first, last] = [points[0], points.at(-1)]
  if (!first || !last || first === last) {
    const lack = all.length > 1 ? 'The runs saw too few commits' : 'One run with figures is too little'
    return `${lack} for a trend. On ${latest.date}, ${upkeep} took ${percent(latest.run)} of the commits, and features ${percent(latest.grow)}.`
  }
  const days = daysBetween(first.date, last.date)
  const span = days < 14 ? counted(days, 'day') : counted(Math.round(days / 7), 'week')
  const peak = points.reduce((a, b) => (b.run > a.run ? b : a))
  const slight = all.length - points.length
  return sentences(
    `Over ${span} and ${counted(points.length, 'run')}, ${upkeep} ${movement(first.run, last.run, ' of the commits')}, while features ${movement(first.grow, last.grow)}.`,
    peak.run - Math.max(first.run, last.run) >= NOTABLE_POINTS &&
      `The heaviest stretch ended on ${peak.date}, at ${percent(peak.run)}.`,
    slight > 0 && `That leaves out ${counted(slight, 'run')} with too few commits to tell.`,
  )
}

function debtStory({ scorecard, runs }: Arc): Phrase {
  const { tracked, retired, open, unexplained, cameBack } = scorecard
  if (tracked.length === 0) return 'No target was raised in that time.'
  const [before, now] = [runs[0]?.targets.length ?? 0, open.length + unexplained.length]
  const course =
    now === before
      ? `The list is as long as at the first run, with ${counted(now, 'target')} open.`
      : `The list is ${now < before ? 'draining' : 'growing'}: from ${before} open at the first run to ${now} now.`
  return sentences(
    `${upperFirst(counted(tracked.length, 'target was', 'targets were'))} raised along the way,`,
    retired.length === 0
      ? `and no fix has named ${tracked.length > 1 ? 'any of them' : 'it'} yet.`
      : [
          retired.length > 2 ? `and you retired ${retired.length}, such as ` : 'and you retired ',
          series(retired.slice(0, 2).map(code)),
          '.',
        ],
    runs.length > 1 && course,
    unexplained.length > 0 &&
      `${upperFirst(counted(unexplained.length, 'target'))} went quiet without a fix, which is not the same as mended.`,
    cameBack.length > 0 && [series(cameBack.slice(0, 3).map(code)), ' came back after a fix.'],
  )
}

function recommendation({ scorecard: { cameBack, unexplained }, oldest, runs }: Arc): Phrase {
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
        ` an owner for the next cycle. It has been open since ${oldest.firstSeen}${oldest.runs > 1 ? `, through ${counted(oldest.runs, 'run')}` : ''}; `,
      ],
      'decide whether to fix it now, simplify it, defer it or retire the code.',
    ]
  if (unexplained.length > 0)
    return 'Go through the quiet targets once, and either name the fix for each or set it aside, so that the list means something again.'
  return last && isTelling(last) && last.run >= HEAVY_UPKEEP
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
