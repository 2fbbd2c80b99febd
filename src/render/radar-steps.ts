import { issueLink, type Site } from '../markdown/cite.js'
import { code, contents, paragraph, strong, type Contents, type Phrase } from '../markdown/nodes.js'
import { uniqueBy } from '../model/collections.js'
import { valueOf } from '../model/reading.js'
import type { RadarSection, RadarTarget } from '../model/sections/radar.js'
import { churnProposal } from './radar-delivery.js'
import { hasNews } from './radar-memo.js'
import { sentences } from './radar-words.js'

const MOST_STEPS = 3
const FEWEST_STEPS = 2

function step(action: Phrase, doneWhen: Phrase): Phrase {
  return [action, '. It is done when ', doneWhen, '.']
}

/** Work that is under way is not scheduled twice. */
function targetStep({ id, action, acceptance }: RadarTarget, { delivery }: RadarSection): Phrase {
  const work = valueOf(delivery.inFlight)?.find(({ target }) => target === id)
  if (work?.state === 'ready')
    return [code(id), `: ${work.advice} It is done when that has merged, and names the target.`]
  return sentences(step(action, acceptance), work !== undefined && work.state !== 'none' && work.advice)
}

/** The first target of each kind comes before the second of any, and no file is named twice. */
function targetSteps(section: RadarSection): Phrase[] {
  const leaders = uniqueBy(section.targets, ({ kind }) => kind)
  const spread = uniqueBy([...leaders, ...section.targets], ({ id, paths }) => paths[0] ?? id)
  const busy = new Set(
    valueOf(section.delivery.inFlight)?.flatMap(({ target, state }) => (state === 'none' ? [] : target)),
  )
  const firstSeam = spread.find(({ id, kind }) => kind === 'seam' && !busy.has(id))
  return spread.map((target) => {
    const { id, kind, paths, headline } = target
    if (kind !== 'seam' || target === firstSeam || busy.has(id)) return targetStep(target, section)
    return step(
      ['Give ', code(paths[0] ?? id), ` (${headline}) the same reading`],
      'its faults have a test or check too',
    )
  })
}

/** What to do where the targets give fewer than two steps. */
function lesserSteps({ targets, memory, mix, delivery }: RadarSection, site: Site): Phrase[] {
  const quiet = memory.targets.find(({ state }) => state === 'quiet')
  const holding = memory.umbrellas.find(({ state }) => state === 'holding')
  const unclaimed = valueOf(delivery.plan)?.claims.find(({ state }) => state === 'unclaimed')
  const [top] = targets
  return [
    quiet &&
      step(
        ['Find out why ', code(quiet.id), ' went quiet'],
        'a change that names it has merged, or it is ignored with a reason',
      ),
    holding &&
      step(
        ['Keep ', issueLink(site, holding.number), ' in view'],
        'its fix has merged and it scores under 5 on two days running',
      ),
    unclaimed &&
      step(['Decide whether ', code(unclaimed.target), ' belongs in a release'], 'the plan names one of its issues'),
    top &&
      top.kind !== 'red-trunk' &&
      step(['Name ', code(top.id), ' in the commit or pull request that mends it'], 'the next run strikes it'),
    mix?.usesPrefixes === false &&
      step('Start commit subjects with `fix:` or `feat:`', 'under half of a window’s commits are unclassified'),
  ].filter(Boolean)
}

function allClear({ mix }: RadarSection, isComplete: boolean): string {
  if (!mix)
    return 'Give the radar the whole history, as “Not checked” below describes. It is done when this note shows a mix of work.'
  return `Keep the current course: no recurring fix or regression turned up${isComplete ? '' : ' in what could be checked'}.`
}

/** Two or three things to do, each with a way to tell that it is done. A CI-churn proposal comes first. */
export function nextSteps(section: RadarSection, site: Site, isComplete: boolean): Contents {
  const { memory, delivery } = section
  const proposal = delivery.churn.ruleMet === undefined ? [] : contents(churnProposal(delivery, site))
  const taken = Number(proposal.length > 0)
  const reopen = memory.umbrellas
    .filter(({ state }) => state === 'survived')
    .map(({ number }) =>
      step(
        ['Reopen ', issueLink(site, number), ', since its class survived the fix'],
        'it scores under 5 on two days running',
      ),
    )
  const [first, ...later] = targetSteps(section)
  const main = [first, ...reopen.slice(0, 1), ...later].filter(Boolean).slice(0, MOST_STEPS - taken)
  const lesser = hasNews(section) ? lesserSteps(section, site) : []
  const steps = [...main, ...lesser.slice(0, Math.max(FEWEST_STEPS - taken - main.length, 0))]
  if (steps.length + taken === 0) steps.push(allClear(section, isComplete))
  const leads = ['Recommended next step:', 'Then:', 'If there is time:'].slice(taken)
  return [proposal, steps.map((text, index) => paragraph(strong(leads[index]), ' ', text))]
}
