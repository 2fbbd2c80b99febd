import { uniq } from 'es-toolkit'
import { Refusal } from '../../../lib/errors.js'
import { clipped, listed } from '../../../lib/words.js'
import type { Graph } from '../graph.js'
import { recordsNamed, targetOf } from '../lookup.js'
import { hasSteppedDown, type Decision } from '../reading/record.js'
import type { Cause } from './mark.js'

const MOST_CHOICES = 30

/** The one record that a person means. Among several of that id, one in the series of `beside` is meant. */
export function chooseRecord(records: readonly Decision[], name: string, beside?: Decision): Decision {
  const inFile = records.filter((record) => record.sharesFile && targetOf(record) === name.trim())
  const found = inFile.length > 0 ? inFile : recordsNamed(records, name.trim())
  const near = found.filter(({ series }) => series === beside?.series)
  const [record, ...others] = near.length > 0 ? near : found
  const typed = `\`${clipped(name, 80)}\``
  if (record && others.length === 0) return record
  if (record) {
    const choices = [record, ...others].map(targetOf)
    throw new Refusal(`${typed} names several records. Name one of: ${listed(choices, MOST_CHOICES)}.`)
  }
  if (records.length === 0)
    throw new Refusal('No decision records were found. If they are in an unusual place, set `decisions.paths`.')
  const choices = uniq(records.filter(({ inForce }) => inForce).map(({ id }) => id))
  const advice = choices.length > 0 ? `Those in force are ${listed(choices, MOST_CHOICES)}.` : 'None is in force.'
  throw new Refusal(`No decision record is named ${typed}. Give its id or its path. ${advice}`)
}

/** Whether `from` is superseded by `to`, directly or through others. A link that may run either way proves nothing. */
function leadsTo(from: Decision, to: Decision, { links, successorsOf }: Graph): boolean {
  const unsure = links.filter(({ isAmbiguous }) => isAmbiguous)
  const reached = new Set([from])
  for (const record of reached) {
    for (const next of successorsOf(record))
      if (!unsure.some(({ old, successor }) => old === record && successor === next)) reached.add(next)
  }
  return reached.has(to)
}

/** Refuses a successor that was never accepted, or that closes a circle. */
function checkSuccessor(record: Decision, successor: Decision, graph: Graph): void {
  if (successor === record) throw new Refusal(`${record.id} cannot supersede itself. Name another record with --by.`)
  if (leadsTo(successor, record, graph)) {
    throw new Refusal(
      `${successor.id} is itself superseded by ${record.id}, so this would be a cycle. Remove the link that is wrong, or name another successor.`,
    )
  }
  if (successor.status === 'proposed' || successor.status === 'rejected') {
    const state = successor.status === 'proposed' ? 'only proposed' : 'rejected'
    throw new Refusal(
      `${successor.id} is ${state}, so it cannot supersede ${record.id}. Accept it first, or retire ${record.id} with --reason.`,
    )
  }
}

export function namedSuccessor(record: Decision, successor: Decision, graph: Graph): Cause {
  checkSuccessor(record, successor, graph)
  if (successor.inForce || graph.successorsOf(record).includes(successor)) return { successor }
  const [next] = graph.successorsOf(successor)
  throw new Refusal(
    `${successor.id} is no longer in force itself. ${next ? `Name its successor, ${next.id}` : 'Name a record that is'}, or give --reason.`,
  )
}

/** Without `--by` and `--reason`, what the records already say. */
export function statedCause(record: Decision, graph: Graph): Cause {
  const stated = graph.links
    .filter(({ old, isAmbiguous }) => old === record && !isAmbiguous)
    .map((link) => link.successor)
  const successor = stated.find(({ inForce }) => inForce) ?? stated[0]
  if (successor) return namedSuccessor(record, successor, graph)
  const missing = graph.dangling.find(({ by, direction }) => by === record && direction === 'superseded-by')
  if (missing) {
    throw new Refusal(
      `${record.id} names \`${clipped(missing.reference.written, 80)}\` as its successor, and there is no such record. Give --by <id> or --reason <text>.`,
    )
  }
  if (hasSteppedDown(record)) return { reason: `marked ${record.status}` }
  throw new Refusal(
    `Nothing supersedes ${record.id}. Name its successor with --by <id>, or say why with --reason <text>.`,
  )
}
