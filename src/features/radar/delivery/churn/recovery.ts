import { uniq } from 'es-toolkit'
import type { Issue } from '../../../../core/tracker.js'
import { dayOf, daysBetween, isDay, type Day } from '../../../../lib/dates.js'
import { checkboxOf, parseDocument, withoutMarkup } from '../../../../lib/markdown/document.js'
import { available, unavailable } from '../../../../lib/reading.js'
import type { Recovery } from '../section.js'

const USUAL_GATES = Array.from({ length: 10 }, (_, index) => `X${index + 1}`)

export function isRecoveryIssue({ title }: Issue): boolean {
  return /^CI churn recovery:/i.test(title.trim())
}

/** Whether each box such as `X3` is ticked. */
export function exitGatesIn(text: string): Map<string, boolean> {
  const gates = new Map<string, boolean>()
  for (const block of parseDocument('', text.replaceAll('\r', '')).blocks) {
    const box = checkboxOf(block)
    const id = /^X\d{1,2}\b/.exec(withoutMarkup(box?.text.slice(0, 40) ?? ''))?.[0]
    if (box && id !== undefined) gates.set(id, box.ticked && (gates.get(id) ?? true))
  }
  return gates
}

function dayIn(text: string, pattern: RegExp): Day | undefined {
  const day = pattern.exec(text)?.[1]
  return day !== undefined && isDay(day) ? day : undefined
}

/** The open recovery window, if a person has declared one. Its gates are their ticks: few can be measured. */
export function openRecovery(issues: readonly Issue[], sopGates: readonly string[], today: Day): Recovery | undefined {
  const [issue] = issues
    .filter((item) => item.state === 'open' && isRecoveryIssue(item))
    .sort((a, b) => b.number - a.number)
  if (!issue) return undefined
  const hardStop = dayIn(`${issue.title}\n${issue.body}`, /hard[- ](?:stop|end)\D{0,20}(\d{4}-\d\d-\d\d)/i)
  const start = dayIn(issue.title, /(\d{4}-\d\d-\d\d) ?(?:→|->|to )/) ?? dayOf(issue.createdAt)
  const boxes = exitGatesIn(issue.body)
  if (boxes.size === 0) {
    const gates = unavailable(`#${issue.number} lists no exit gate`, 'Add a checkbox for each, starting `X1`, `X2`, ….')
    return { issue: issue.number, hardStop, gates }
  }
  const all = uniq([...(sopGates.length > 0 ? sopGates : USUAL_GATES), ...boxes.keys()])
  const open = all.filter((id) => boxes.get(id) !== true)
  const met = all.length - open.length
  const timeUsed = hardStop === undefined ? 0 : daysBetween(start, today) / Math.max(daysBetween(start, hardStop), 1)
  // Most gates close near the end, so the first half of the time says nothing about pace.
  const atRisk = timeUsed >= 0.5 && met / all.length < timeUsed ? open : []
  return { issue: issue.number, hardStop, gates: available({ met, total: all.length, open, atRisk }) }
}
