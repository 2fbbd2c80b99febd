import { fileLink, issueLink, type RepositoryLinks } from '../../../core/links.js'
import {
  code,
  folded,
  joined,
  list,
  paragraph,
  section,
  strong,
  table,
  type Contents,
  type Phrase,
} from '../../../lib/markdown/nodes.js'
import { valueOf } from '../../../lib/reading.js'
import { listed } from '../../../lib/words.js'
import {
  greenCiCaveat,
  isFailingCi,
  type ChurnEvidence,
  type ChurnTrigger,
  type DeliveryEvidence,
  type Recovery,
} from '../delivery/section.js'

const LEAD = strong('Recommended next step (a proposal; you decide):')

function withState({ triggers }: ChurnEvidence, state: ChurnTrigger['fired']): ChurnTrigger[] {
  return triggers.filter(({ fired }) => fired === state)
}

function procedureLink({ procedure }: ChurnEvidence, links: RepositoryLinks): Phrase {
  if (!procedure) return undefined
  if ('path' in procedure) return fileLink(links, procedure.path)
  return [procedure.isDraft ? 'the draft SOP in ' : 'the SOP in ', issueLink(links, procedure.issue)]
}

/** The classes to look into; where none is known, what keeps failing on trunk. */
function suspects({ churn, trunkCi }: DeliveryEvidence, links: RepositoryLinks): Phrase {
  const classes = churn.topClasses.map(({ name, issues }) => [
    code(name),
    issues.length > 0 && [' (', joined(issues.slice(0, 5).map((number) => issueLink(links, number))), ')'],
  ])
  const failing = (valueOf(trunkCi) ?? []).flatMap(({ red }) => (red && valueOf(red.persisting)?.failures) ?? [])
  const named = classes.length > 0 ? classes : failing.slice(0, 3).map(code)
  return named.length > 0 ? [', starting with ', joined(named)] : ', which no issue groups into classes yet'
}

/** The memo's first step. Empty unless the declaration rule is met, and once a person has declined. */
export function churnProposal(evidence: DeliveryEvidence, links: RepositoryLinks): Contents {
  const { churn } = evidence
  if (churn.ruleMet === undefined || churn.declined !== undefined) return []
  const firing = withState(churn, 'yes')
  const caveat = greenCiCaveat(firing)
  const fired = [
    list(
      firing.map(({ id, name, value, threshold, source }) => [
        strong(`${id} ${name}`),
        `: ${value}. Threshold: ${threshold}. Source: ${source}.`,
      ]),
    ),
    caveat !== undefined && paragraph(caveat),
  ]
  const trouble = caveat === undefined ? 'the CI failures' : 'the repeated work'
  if (churn.procedure) {
    return [
      paragraph(
        LEAD,
        ' declare a CI churn recovery and start its Day 0 checklist. The declaration rule of ',
        procedureLink(churn, links),
        ` is met, as ${churn.ruleMet}:`,
      ),
      fired,
      paragraph('Until you declare one, everything stays as it is.'),
    ]
  }
  return [
    paragraph(
      LEAD,
      ` set one short, time-boxed cycle aside for CI. The default rule for CI churn is met, as ${churn.ruleMet}, and this repository has no SOP for that:`,
    ),
    fired,
    paragraph(
      `For that cycle, hold new features and refactors that can wait, and find the root causes of ${trouble}`,
      suspects(evidence, links),
      '.',
    ),
    list(
      [
        `Group ${trouble} by root cause, and open one umbrella issue for each cause.`,
        'Until the cycle ends, add nothing to what is growing: suites, guards, workflows.',
        'Fix the end date and the exit condition before you begin, such as 10 green runs in a row of the qualifying workflow and 14 days without a new issue of the class.',
        "When it is over, keep what worked as this repository's CI churn SOP.",
      ],
      { ordered: true },
    ),
    paragraph('The radar pauses nothing. To carry on as you are, decline in the live issue, and it will record that.'),
  ]
}

function recoveryLine({ issue, hardStop, gates }: Recovery, links: RepositoryLinks): Contents {
  const progress = gates.available
    ? `${gates.value.met}/${gates.value.total} exit gates met`
    : `exit gates unavailable, as ${gates.reason}`
  const { open = [], atRisk = [] } = valueOf(gates) ?? {}
  return paragraph(
    'CI churn recovery ',
    issueLink(links, issue),
    `: ${progress}; ${hardStop === undefined ? 'no hard stop is stated' : `hard stop ${hardStop}`}.`,
    atRisk.length > 0
      ? ` At this pace ${listed(atRisk)} will miss it.`
      : open.length > 0 && ` Still open: ${listed(open)}.`,
    !gates.available && gates.cure !== undefined && ` ${gates.cure}`,
  )
}

function verdict(churn: ChurnEvidence, links: RepositoryLinks): Contents {
  const fired = withState(churn, 'yes').map(({ id }) => id)
  const missing = withState(churn, 'unavailable').map(({ id }) => id)
  // With most triggers unread, "below the rule" would pass for health.
  const unmet = missing.length * 2 > churn.triggers.length ? 'but too few were measured to apply ' : 'below '
  const rule = churn.procedure
    ? ['the declaration rule of ', procedureLink(churn, links)]
    : 'the default declaration rule'
  return paragraph(
    `${fired.length}/${churn.triggers.length} triggers fired${fired.length > 0 ? ` (${listed(fired)})` : ''}, `,
    churn.ruleMet === undefined ? unmet : 'which meets ',
    rule,
    '.',
    missing.length > 0 && ` ${listed(missing)} could not be measured.`,
    churn.ruleMet === undefined &&
      churn.procedure === undefined &&
      fired.length > 1 &&
      !fired.some(isFailingCi) &&
      ' Without failing CI runs, these call for no pause.',
    fired.join() === 'E7' && ' E7 alone calls for a longer timeout, not for a recovery.',
    churn.carriedSince !== undefined &&
      ` The proposal of ${churn.carriedSince} stands until its triggers can be measured.`,
    churn.declined !== undefined && ` The proposal was declined on ${churn.declined}.`,
  )
}

export function churnSection({ churn }: DeliveryEvidence, links: RepositoryLinks): Contents {
  if (churn.recovery) return section(3, 'CI churn', recoveryLine(churn.recovery, links))
  const rows = churn.triggers.map(({ id, name, value, threshold, source, fired }) => [
    `${id} ${name}`,
    value,
    threshold,
    source,
    fired,
  ])
  const left = churn.triggers.flatMap(({ id, notMeasured }) => (notMeasured ? `${notMeasured} (${id})` : []))
  return section(
    3,
    'CI churn',
    verdict(churn, links),
    folded(
      'The triggers',
      table(['Trigger', 'Value', 'Threshold', 'Source', 'Fired'], rows),
      list([...churn.notes, `Left to a person: ${listed(left)}.`]),
    ),
  )
}
