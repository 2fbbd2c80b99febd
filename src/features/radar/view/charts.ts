import type { Blank, Chart, Columns } from '../../../core/chart.js'
import { denominatorOf, type Bucket, type RadarSection } from '../section.js'

const SERIES: readonly { bucket: Bucket; name: string; isRest?: boolean }[] = [
  { bucket: 'run', name: 'Fixes and upkeep' },
  { bucket: 'grow', name: 'New features' },
  { bucket: 'transform', name: 'Changes of direction' },
  { bucket: 'unclassified', name: 'Could not tell', isRest: true },
]

function weeklyMix({ mix }: RadarSection): Columns | Blank {
  if (!mix?.weeks) return { kind: 'blank', reason: 'The history could not be read. “Not checked”, below, says why.' }
  const { weeks } = mix
  const [first] = weeks
  if (!first) return { kind: 'blank', reason: 'The window is too short to hold a week. `--window` sets it.' }
  if (weeks.every((week) => denominatorOf(week) === 0))
    return { kind: 'blank', reason: `No person has committed to the main branch since ${first.start}.` }
  // A change of direction is only ever declared, and most repositories declare none.
  const series = SERIES.filter(({ bucket }) => bucket !== 'transform' || weeks.some(({ buckets }) => buckets[bucket]))
  return {
    kind: 'columns',
    period: 'Week from',
    series,
    columns: weeks.map(({ start, buckets }) => ({ day: start, values: series.map(({ bucket }) => buckets[bucket]) })),
  }
}

export function radarCharts(section: RadarSection): Chart[] {
  const caption =
    'Commits to the main branch in the week from each date, judged by subject and files. Bots and merges are left out.'
  return [{ id: 'work', title: 'Work by week', caption, drawing: weeklyMix(section) }]
}
