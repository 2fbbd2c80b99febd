import { uniq, uniqBy } from 'es-toolkit'
import type { Blank, Calendar, Chart, Graph, Mark } from '../../core/chart.js'
import type { Report } from '../../core/report.js'
import { dayOf, isDay } from '../../lib/dates.js'
import type { DecisionsSection, DecisionSummary, TriggerSummary } from './section.js'

function markOf({ id, title, path }: DecisionSummary): Mark {
  return { name: id, title, path }
}

function dated(mark: Mark, { due, line }: Pick<TriggerSummary, 'due' | 'line'>): Calendar['entries'] {
  return due !== undefined && isDay(due) ? [{ ...mark, line, day: due }] : []
}

function reviews({ records, deferred }: DecisionsSection, { now }: Report): Calendar | Blank {
  const inForce = records.filter((record) => record.inForce)
  const entries = [
    ...inForce.flatMap((record) => record.triggers.flatMap((trigger) => dated(markOf(record), trigger))),
    ...deferred.items
      .filter(({ state }) => state !== 'closed')
      .flatMap((item) => dated({ name: 'Deferred', title: item.text, path: item.path }, item)),
  ]
  if (entries.length > 0) {
    const distinct = uniqBy(entries, ({ path, name, title, day }) => [path, name, title, day].join('\n'))
    return { kind: 'calendar', today: dayOf(now), entries: distinct }
  }
  if (inForce.length === 0) return { kind: 'blank', reason: 'No decision is in force, so none is due for a review.' }
  return {
    kind: 'blank',
    reason: 'No decision has a review date yet. This gives each one a date, spread over the coming year:',
    command: 'decay-radar renew --undated',
  }
}

function replacements(records: readonly DecisionSummary[]): Graph | Blank {
  const named = new Map(records.map((record) => [`${record.path} ${record.id}`, record]))
  const pairs = records.flatMap((old) =>
    old.supersededBy.flatMap((path, at) => {
      const successor = named.get(`${path} ${old.successorIds[at] ?? ''}`)
      return successor ? [[old, successor] as const] : []
    }),
  )
  if (pairs.length === 0) return { kind: 'blank', reason: 'No decision has replaced another.' }
  const drawn = uniq(pairs.flat())
  return {
    kind: 'graph',
    relation: 'was replaced by',
    nodes: drawn.map((record) => ({
      ...markOf(record),
      note: record.status === 'unknown' ? 'no status' : record.status,
      isPast: !record.inForce && record.status !== 'proposed',
    })),
    arrows: pairs.map(([old, successor]) => ({ from: drawn.indexOf(old), to: drawn.indexOf(successor) })),
  }
}

export function decisionCharts(section: DecisionsSection, report: Report): Chart[] {
  const calendar: Chart = {
    id: 'reviews',
    title: 'Coming reviews',
    caption: 'The days on which a decision asks to be looked at again.',
    drawing: reviews(section, report),
  }
  if (section.records.length === 0) {
    const reason = 'No decision records were read. If they lie in an unusual place, name it in `decisions.paths`.'
    return [calendar.drawing.kind === 'blank' ? { ...calendar, drawing: { kind: 'blank', reason } } : calendar]
  }
  const graph: Chart = {
    id: 'replaced',
    title: 'Replaced decisions',
    caption: 'Each arrow leads from a decision to the one that superseded it.',
    drawing: replacements(section.records),
  }
  return [calendar, graph]
}
