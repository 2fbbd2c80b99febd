import { upperFirst } from 'es-toolkit'
import type { View, ViewContext } from '../../../core/feature.js'
import { citeEvidence, commitLink, fileLink, type RepositoryLinks } from '../../../core/links.js'
import type { Report } from '../../../core/report.js'
import { hasRun, type Signal } from '../../../core/signal.js'
import { dayOf, daysBetween } from '../../../lib/dates.js'
import {
  checkbox,
  code,
  folded,
  heading,
  item,
  joined,
  list,
  paragraph,
  section,
  strong,
  struck,
  table,
  type Contents,
  type Phrase,
} from '../../../lib/markdown/nodes.js'
import { plural } from '../../../lib/words.js'
import { watchedEntries } from '../entries.js'
import type { RadarMemory, TrackedTarget } from '../memory.js'
import type { FixedFile, RadarSection, RadarTarget } from '../section.js'
import { deliveryReport } from './delivery.js'
import { flowReport } from './flow.js'
import { issueEvidenceReport } from './issues.js'
import { memo } from './memo.js'
import { nextSteps } from './steps.js'
import { RADAR_TERMS } from './terms.js'
import { period, sentences, series } from './words.js'

const MOST_LISTED = 50
const DAYS_FOR_AN_ARC = 14
const YIELDS: Record<Signal['state'], string> = {
  ok: 'found',
  empty: 'ran, and found nothing',
  unavailable: 'unavailable',
  'parser-failure': 'parser failure',
}

function ownSignals({ signals }: RadarSection, report: Report): Signal[] {
  return report.signals.filter(({ name }) => signals.includes(name))
}

function header({ window, trunk, delivery, earlier }: RadarSection, links: RepositoryLinks): Contents {
  const facts = [
    `Window: ${dayOf(window.start)} → ${dayOf(window.end)} (${plural(window.days, 'day')}, UTC)`,
    trunk && ['Trunk: ', code(trunk.name), ' at ', commitLink(links, trunk.sha)],
    `SOP: ${delivery.sop}`,
    earlier?.report !== undefined && ['Previous report: ', fileLink(links, earlier.report)],
  ]
  return paragraph(joined(facts, ' · '))
}

/** The header, the memo and the next steps: what a reader sees first. */
function radarOpening(radar: RadarSection, { report, links, queued: waiting }: ViewContext): Contents {
  const isComplete = ownSignals(radar, report).every(hasRun)
  return [
    heading(2, `The last ${period(radar.window.days)}`),
    header(radar, links),
    memo(radar, links),
    nextSteps(radar, links, { isComplete, waiting }),
  ]
}

/** "Regression" is kept for what a revert or a message calls one, and for a red trunk. */
function natureOf({ kind, age, origin }: RadarTarget): string {
  if (kind === 'red-trunk') return 'red trunk, potential regression'
  if (kind === 'follow-up') return origin && origin.outcome !== 'fixed' ? 'regression' : 'follow-up'
  return `${age} ${kind}`
}

function fixedFiles(summary: string, files: readonly FixedFile[], links: RepositoryLinks): Contents {
  const entries = files
    .slice(0, MOST_LISTED)
    .map(({ path, fixes, days }) => [fileLink(links, path), `: ${fixes} fix commits on ${plural(days, 'day')}`])
  return folded(`${summary} (${files.length})`, list(entries))
}

function targetsReport({ targets, moreTargets, setAside }: RadarSection, links: RepositoryLinks): Contents {
  const { concentrated, ci } = setAside
  const evidence = targets.map((target) =>
    item(
      [code(target.id), `: ${target.reason}`],
      list(target.evidence.slice(0, MOST_LISTED).map((entry) => citeEvidence(links, entry))),
    ),
  )
  const more = moreTargets.slice(0, MOST_LISTED).map(({ kind, paths: [path], headline }) => {
    return [path !== undefined && [fileLink(links, path), ': '], `${headline} (${kind})`]
  })
  const remarks = sentences(
    moreTargets.length > 0 && `${plural(moreTargets.length, 'more target ranks', 'more targets rank')} below these.`,
    concentrated.length > 0 &&
      `Left out as concentrated authoring, with all fixes on one day or in one change: ${plural(concentrated.length, 'file')}.`,
    ci.length > 0 && `Fixed repeatedly, but CI and not product: ${plural(ci.length, 'file')}.`,
  )
  return section(
    3,
    'Lens 2: targets',
    table(
      ['Target', 'Kind', 'Evidence'],
      targets.map((target) => [code(target.id), natureOf(target), target.headline]),
    ),
    remarks.length > 0 && paragraph(remarks),
    folded('The commits and issues behind each target', list(evidence)),
    folded(`Lower in the ranking (${moreTargets.length})`, list(more)),
    fixedFiles('Concentrated authoring', concentrated, links),
    fixedFiles('CI files', ci, links),
  )
}

function trackedEntry({
  id,
  headline,
  firstSeen,
  runs,
  state,
  notes,
  guesses = [],
  items,
}: TrackedTarget): Phrase | ReturnType<typeof item> {
  const title = `${id} — ${headline} · first-seen: ${firstSeen} · runs: ${runs}`
  const boxes = state === 'struck' ? [] : items.map(({ text }) => checkbox(false, text))
  return item(joined([state === 'struck' ? struck(title) : strong(title), ...notes, ...guesses], ' · '), list(boxes))
}

function snapshot({ targets, umbrellas, churn }: RadarMemory): Contents {
  const rows = umbrellas.map(({ number, state, row, detail }) =>
    checkbox(state === 'solved', `#${number} — ${row} · ${detail}`),
  )
  return section(
    3,
    'Checklist at the time of this run',
    folded(
      `${plural(targets.length + umbrellas.length + Number(churn !== undefined), 'entry', 'entries')}; ticks are in the live issue`,
      list([
        ...targets.map(trackedEntry),
        ...rows,
        churn && checkbox(false, `CI churn, since ${churn.since}: declare a recovery, or decline`),
      ]),
    ),
  )
}

function arcOffer({ earlier }: RadarSection): Contents {
  const days = earlier ? daysBetween(earlier.first, earlier.last) : 0
  if (!earlier || days < DAYS_FOR_AN_ARC) return undefined
  return paragraph(
    `There are ${earlier.runs} earlier runs over ${Math.round(days / 7)} weeks (${earlier.first} → ${earlier.last}). `,
    'For a retrospective of the mix of work and of what became of the targets, run `decay-radar arc`, ',
    'or comment `/radar arc` on the live issue.',
  )
}

function radarReport(radar: RadarSection, report: Report, links: RepositoryLinks): Contents {
  const { flow, mix, degraded } = radar
  const yields = ownSignals(radar, report).map(({ name, state, reason }) => [code(name), YIELDS[state], reason])
  return [
    heading(2, 'Radar'),
    mix && flow.commits > 0 && flowReport(flow, mix, links),
    targetsReport(radar, links),
    issueEvidenceReport(radar.issues, links),
    deliveryReport(radar.delivery, links),
    section(
      3,
      'What this run went without',
      degraded.length > 0 && paragraph('It had ', series(degraded.map(({ missing }) => `no ${missing}`)), '.'),
      folded(
        `${plural(degraded.length, 'gap')}, and what each cost`,
        table(
          ['Missing', 'Cost'],
          degraded.map(({ missing, cost }) => [upperFirst(missing), cost]),
        ),
      ),
      folded('What each signal yielded', table(['Signal', 'Yield', 'Detail'], yields)),
    ),
    snapshot(radar.memory),
    arcOffer(radar),
  ]
}

export function radarView(section: RadarSection, context: ViewContext): View {
  const { flow, window, memory } = section
  return {
    opening: radarOpening(section, context),
    body: radarReport(section, context.report, context.links),
    read: section.mix && `${plural(flow.commits, 'commit')} from the last ${period(window.days)}`,
    watching: watchedEntries(memory, context.report),
    terms: RADAR_TERMS,
  }
}
