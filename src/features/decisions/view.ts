import { upperFirst } from 'es-toolkit'
import type { Advice, View, ViewContext } from '../../core/feature.js'
import { fileLink, type RepositoryLinks } from '../../core/links.js'
import type { Report } from '../../core/report.js'
import { groupBy } from '../../lib/collections.js'
import {
  codeBlock,
  folded,
  item,
  list,
  mermaidLabel,
  paragraph,
  section,
  strong,
  table,
  type Contents,
  type Phrase,
} from '../../lib/markdown/nodes.js'
import { folderOf } from '../../lib/paths.js'
import { clipped, listed, plural } from '../../lib/words.js'
import type { DecisionsSection, DecisionSummary, TriggerSummary } from './section.js'
import { DECISION_TERMS } from './terms.js'

const SHOWN = 10
const MOST_DRAWN_LINKS = 60
const MOST_TRIGGERS = 20
const MOST_LISTED = 500

function count<T>(items: readonly T[], test: (item: T) => unknown): number {
  return items.filter(test).length
}

function overview(records: readonly DecisionSummary[]): string {
  const statuses = [...groupBy(records, ({ status }) => status)].sort(([, a], [, b]) => b.length - a.length)
  const folders = new Set(records.map(({ path }) => folderOf(path.replace(/\/(readme|index)\.\w+$/i, '')) || '.'))
  const counts = statuses.map(
    ([status, { length }]) => `${length} ${status === 'unknown' ? 'with no status that we know' : status}`,
  )
  return `Read ${plural(records.length, 'record')} in ${listed(
    [...folders].map((folder) => `\`${folder}\``),
    3,
  )}: ${listed(counts)}. ${count(records, ({ inForce }) => inForce)} in force.`
}

function triggerLine(records: readonly DecisionSummary[]): string {
  const triggers = records.flatMap((record) => record.triggers)
  const silent = count(records, (record) => record.triggers.length === 0 && !record.isLegacyFormat)
  if (silent === records.length)
    return 'None says when to look at it again. A `review-by: YYYY-MM-DD` in its front matter, or a `Review by:` line, is enough.'
  const inState = (state: TriggerSummary['state']): number => count(triggers, (trigger) => trigger.state === state)
  const unfilled = inState('unfilled') > 0 ? `, ${inState('unfilled')} unfilled` : ''
  const legacy = count(records, ({ isLegacyFormat }) => isLegacyFormat)
  return [
    `Triggers: ${inState('fired')} fired, ${inState('waiting')} waiting, ${inState('manual')} pending a person's check${unfilled}.`,
    legacy > 0 && `Prose only (LEGACY-FORMAT): ${plural(legacy, 'record')}.`,
    silent > 0 && `No trigger: ${plural(silent, 'record')}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function summaryLines({ records, deferred, upstream, deltaSpecs }: DecisionsSection, { findings }: Report): Phrase[] {
  const inForce = records.filter((record) => record.inForce)
  const [light, full] = ['light', 'full'].map((name) => count(inForce, ({ template }) => template === name)) as [
    number,
    number,
  ]
  const ofRule = (name: string): number => count(findings, ({ rule }) => rule === name)
  const deferredIn = (...states: string[]): number => count(deferred.items, ({ state }) => states.includes(state))
  const deltas = [...groupBy(deltaSpecs, (delta) => delta.class)].map(([name, { length }]) => `${length} ${name}`)
  const newly = upstream.some(({ isNew }) => isNew !== undefined)
    ? ` (${count(upstream, ({ isNew }) => isNew)} newly)`
    : ''
  const recovered = count(records, (record) => record.recovered)
  return [
    inForce.length > 0 && triggerLine(inForce),
    light + full > 0 && `Templates: ${light} light, ${full} full; ${ofRule('record-too-long')} over the line limit.`,
    deferred.items.length > 0 &&
      `Deferred items: ${deferred.items.length} in all, ${deferredIn('fired')} fired, ${deferredIn('waiting', 'manual')} pending, ${deferredIn('closed')} closed.`,
    deferred.machineFindings > 0 && `Machine findings: ${deferred.machineFindings} open, counted apart.`,
    upstream.length > 0 &&
      `Upstream issues: ${upstream.length} watched, ${count(upstream, ({ state }) => state === 'closed')} closed${newly}.`,
    deltas.length > 0 && `Delta-specs: ${listed(deltas)}.`,
    recovered > 0 && `Front matter that is not valid YAML was read key by key in ${plural(recovered, 'record')}.`,
    records.length > 0 && ofRule('retirement-candidate') === 0 && 'Nothing looks retirable.',
  ]
}

function triggerItems(
  links: RepositoryLinks,
  owners: readonly { path: string; name: Phrase; triggers: readonly Omit<TriggerSummary, 'state'>[] }[],
): Contents {
  const items = owners
    .filter(({ triggers }) => triggers.length > 0)
    .map(({ path, name, triggers }) =>
      item(
        name,
        list([
          ...triggers
            .slice(0, MOST_TRIGGERS)
            .map(({ line, text, note }) => [
              clipped(text, 200),
              note && ` (${note})`,
              ' ',
              fileLink(links, path, line, `:${line}`),
            ]),
          triggers.length > MOST_TRIGGERS && `${triggers.length - MOST_TRIGGERS} more are in the JSON.`,
        ]),
      ),
    )
  return [
    list(items.slice(0, SHOWN / 2)),
    folded(`${items.length - SHOWN / 2} more`, list(items.slice(SHOWN / 2, MOST_LISTED))),
  ]
}

function inState(
  links: RepositoryLinks,
  { records, deferred }: DecisionsSection,
  state: TriggerSummary['state'],
): Contents {
  const ofRecords = records
    .filter(({ inForce }) => inForce)
    .map(({ path, id, title, triggers, isLegacyFormat }) => ({
      path,
      name: [fileLink(links, path, undefined, id), ` ${clipped(title, 90)}`, isLegacyFormat && ' (LEGACY-FORMAT)'],
      triggers: triggers.filter((trigger) => trigger.state === state),
    }))
  const ofNotes = [
    ...groupBy(
      deferred.items.filter((one) => one.state === state),
      ({ path }) => path,
    ),
  ]
  return triggerItems(links, [
    ...ofRecords,
    ...ofNotes.map(([path, triggers]) => ({ path, name: ['Deferred in ', fileLink(links, path)], triggers })),
  ])
}

function chains(records: readonly DecisionSummary[]): Contents {
  const places = new Map(records.map(({ path, id }, index) => [`${path} ${id}`, index]))
  const node = (index: number): string => {
    const { id = '', title = '', status = '' } = records[index] ?? {}
    return `d${index}[${mermaidLabel(`${/^\d{4}/.test(id) ? '' : `${id}: `}${clipped(title, 40)} (${status})`)}]`
  }
  const arrows = records.flatMap(({ supersededBy, successorIds }, index) =>
    supersededBy.map(
      (path, at) => `  ${node(index)} --> ${node(places.get(`${path} ${successorIds[at] ?? ''}`) ?? index)}`,
    ),
  )
  if (arrows.length === 0) return []
  const rest = arrows.length - MOST_DRAWN_LINKS
  return section(
    3,
    'Supersede chains',
    codeBlock(['flowchart LR', ...arrows.slice(0, MOST_DRAWN_LINKS)].join('\n'), 'mermaid'),
    rest > 0 && paragraph(`${rest} more links are in the JSON.`),
  )
}

function decisionsReport(decisions: DecisionsSection, report: Report, links: RepositoryLinks): Contents {
  const { records } = decisions
  const { reason = '', cure = '`decisions.paths` adds other places.' } =
    report.signals.find(({ name }) => name === 'decisions') ?? {}
  const none = `${upperFirst(reason)}. ${cure}`
  if (records.length === 0 && !summaryLines(decisions, report).some(Boolean))
    return paragraph(strong('Decisions:'), ' ', none)
  const nextDue = ({ triggers, inForce }: DecisionSummary): string | undefined =>
    inForce ? triggers.flatMap(({ due }) => due ?? []).sort()[0] : undefined
  const rows = records
    .slice(0, MOST_LISTED)
    .map((record) => [
      fileLink(links, record.path, undefined, record.id),
      clipped(record.title, 90),
      record.status,
      record.date ?? undefined,
      nextDue(record),
    ])
  return section(
    2,
    'Decisions',
    paragraph(records.length > 0 ? overview(records) : none),
    list(summaryLines(decisions, report)),
    folded(
      records.length > MOST_LISTED ? `The first ${MOST_LISTED} records` : 'All records',
      table(['Record', 'Title', 'Status', 'Date', 'Revisit'], rows),
    ),
    section(3, 'For a person to check (PENDING)', inState(links, decisions, 'manual')),
    section(3, 'Still as the template left them', inState(links, decisions, 'unfilled')),
    chains(records),
  )
}

/** Without a single review date, no decision ever comes due. */
function offerOfDates(records: readonly DecisionSummary[]): Advice | undefined {
  const inForce = records.filter((record) => record.inForce)
  if (inForce.length === 0 || inForce.some(({ triggers }) => triggers.some(({ due }) => due !== undefined)))
    return undefined
  return { text: 'No decision has a review date. To set them:', command: 'decay-radar renew --undated' }
}

export function decisionsView(section: DecisionsSection, { report, links }: ViewContext): View {
  const { length } = section.records
  return {
    body: decisionsReport(section, report, links),
    read: length > 0 ? plural(length, 'decision record') : undefined,
    advice: offerOfDates(section.records),
    terms: DECISION_TERMS,
  }
}
