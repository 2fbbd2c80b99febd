import type { Finding } from '../../core/finding.js'
import { dayOf } from '../../lib/dates.js'
import { clipped } from '../../lib/words.js'
import type { Config, Sources } from './config.js'
import { triggerFindings } from './findings/triggers.js'
import type { Decision } from './reading/record.js'
import type { DecisionsSection, DeferredItem, TriggerSummary } from './section.js'
import type { TestedTrigger, Tester } from './triggers/evaluate.js'
import { readRows, rowTrigger } from './triggers/rows.js'

export function summarize({ kind, state, line, due, text, note }: TestedTrigger): TriggerSummary {
  return { kind, state, line, due, text: clipped(text, 300), note }
}

/** The documents whose `Kind` rows are deferred items. */
export function deferringDocuments(
  artifacts: readonly Decision[],
  records: readonly Decision[],
  { decisions }: Config,
): Decision[] {
  const named = decisions.deferredNotes?.map((name) => name.toLowerCase())
  const isNote = ({ path, id }: Decision): boolean =>
    named ? named.includes(id.toLowerCase()) || named.includes(path.toLowerCase()) : path.includes('.forgeplan/notes/')
  const notes = artifacts.filter((note) => isNote(note) && note.status !== 'deprecated' && note.status !== 'superseded')
  return [...notes, ...records.filter(({ inForce }) => inForce)].filter(({ text }) => /kind\W{1,4}\s/i.test(text))
}

export async function deferredItems(
  notes: readonly Decision[],
  tester: Tester,
  { now, config }: Sources,
): Promise<DecisionsSection['deferred'] & { findings: Finding[] }> {
  const items: DeferredItem[] = []
  const findings: Finding[] = []
  let machineFindings = 0
  for (const note of notes) {
    const rows = readRows(note.outline).filter(({ key }) => key === 'kind')
    machineFindings += rows.filter(
      ({ word, isTicked, text }) => word === 'finding' && !isTicked && !/status=(closed|resolved|fixed)/.test(text),
    ).length
    const open: TestedTrigger[] = []
    for (const trigger of rows.flatMap((row) => rowTrigger(row) ?? [])) {
      const tested = await tester.test(trigger, note)
      items.push({ path: note.path, ...summarize(tested), ...(trigger.isTicked && { state: 'closed' }) })
      if (!trigger.isTicked) open.push(tested)
    }
    const owner = { path: note.path, id: `${note.id} deferred`, name: note.id, isDeferred: true }
    findings.push(...triggerFindings(owner, open, dayOf(now), config.decisions.dueSoonDays))
  }
  return { items, machineFindings, findings }
}
