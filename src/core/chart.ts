import type { Day } from '../lib/dates.js'

/** A place in the repository, under a short name. */
export interface Mark {
  name: string
  title: string
  path: string
  line?: number
}

export interface Calendar {
  kind: 'calendar'
  today: Day
  entries: (Mark & { day: Day })[]
}

export interface Graph {
  kind: 'graph'
  nodes: (Mark & { note: string; isPast: boolean })[]
  /** By their places in `nodes`. */
  arrows: { from: number; to: number }[]
  /** What an arrow says, as in `was replaced by`. */
  relation: string
}

export interface Columns {
  kind: 'columns'
  /** The heading of the columns' days, as in `Week from`. */
  period: string
  /** At most three, and one that `isRest`: the page has colours for no more. */
  series: { name: string; isRest?: boolean }[]
  /** One value for each series. */
  columns: { day: Day; values: number[] }[]
}

/** Why there is nothing to draw, and what would change that. Backticks mark code. */
export interface Blank {
  kind: 'blank'
  reason: string
  command?: string
}

/** What a feature would have drawn, as data. */
export interface Chart {
  /** Its anchor in the page. */
  id: string
  title: string
  /** How to read it. */
  caption: string
  drawing: Calendar | Graph | Columns | Blank
}
