import { uniqBy, upperFirst } from 'es-toolkit'
import { issueLink, type RepositoryLinks } from '../../../core/links.js'
import { code, contents, paragraph, strong, type Contents, type Phrase } from '../../../lib/markdown/nodes.js'
import { valueOf } from '../../../lib/reading.js'
import type { RadarSection, RadarTarget } from '../section.js'
import { churnProposal } from './delivery.js'
import { hasNews } from './memo.js'
import { period, sentences } from './words.js'

const MOST_STEPS = 3
const FEWEST_STEPS = 2

/** What the rest of the report holds. */
interface Surroundings {
  /** Whether all of the radar's signals ran. */
  isComplete: boolean
  /** Findings that wait for an answer. */
  waiting: number
}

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

/** Those with proof, then the first of each kind before the second of any. No file is named twice. */
function targetSteps(section: RadarSection): Phrase[] {
  const proven = section.targets.filter(
    ({ kind, isReported, rewrites }) => kind === 'red-trunk' || isReported === true || rewrites !== undefined,
  )
  const leaders = uniqBy([...proven, ...section.targets], ({ kind }) => kind)
  const spread = uniqBy([...proven, ...leaders, ...section.targets], ({ id, paths }) => paths[0] ?? id)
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

/** What keeps a target from growing while its cause is being mended. */
function safeguard({ id, kind, paths: [path] }: RadarTarget, days: number): Phrase {
  if (kind === 'red-trunk')
    return step(
      'Once trunk is green, rerun the checks of the open pull requests, since a red trunk hides their own failures',
      'each has a result that is newer than the fix',
    )
  return step(
    [
      'Until it is mended, ask for a test with each ',
      path === undefined ? 'fix to these issues' : ['change to ', code(path)],
    ],
    [
      'a change that names ',
      code(id),
      ` has merged, and the next ${period(days)} ${days === 1 || days === 7 ? 'brings' : 'bring'} no further fix`,
    ],
  )
}

/** What to do where the targets give fewer than two steps. */
function lesserSteps({ targets, memory, mix, delivery, window }: RadarSection, links: RepositoryLinks): Phrase[] {
  const quiet = memory.targets.find(({ state }) => state === 'quiet')
  const holding = memory.umbrellas.find(({ state }) => state === 'holding')
  const unclaimed = valueOf(delivery.plan)?.claims.find(({ state }) => state === 'unclaimed')
  const [top] = targets
  return [
    quiet &&
      step(
        ['Check whether ', code(quiet.id), ' was mended or has only gone quiet'],
        'a change that names it has merged, or it is ignored with a reason',
      ),
    holding &&
      step(
        ['Keep ', issueLink(links, holding.number), ' in view'],
        'its fix has merged and it scores under 5 on two days running',
      ),
    unclaimed &&
      step(['Decide whether ', code(unclaimed.target), ' belongs in a release'], 'the plan names one of its issues'),
    top && safeguard(top, window.days),
    mix?.usesPrefixes === false &&
      step('Start commit subjects with `fix:` or `feat:`', 'under half of a window’s commits are unclassified'),
  ].filter(Boolean)
}

/** With nothing of its own to advise, the radar must still not wave a reader past the other findings. */
function allClear({ mix }: RadarSection, { isComplete, waiting }: Surroundings): string {
  if (!mix)
    return 'Give the radar the whole history, as “Not checked” below describes. It is done when this note shows a mix of work.'
  const clear = `no recurring fix or regression turned up${isComplete ? '' : ' in what could be checked'}`
  if (waiting === 0) return `Keep the current course: ${clear}.`
  return `${upperFirst(clear)}, so turn to the things to do above. It is done when each is mended, or set aside with a reason.`
}

/** Two or three things to do, each with a way to tell that it is done. A CI-churn proposal comes first. */
export function nextSteps(section: RadarSection, links: RepositoryLinks, surroundings: Surroundings): Contents {
  const { memory, delivery, issues } = section
  const proposal = contents(churnProposal(delivery, links))
  const taken = Number(proposal.length > 0)
  const reopen = memory.umbrellas
    .filter(({ state }) => state === 'survived')
    .map(({ number }) =>
      step(
        ['Reopen ', issueLink(links, number), ', since its class survived the fix'],
        'it scores under 5 on two days running',
      ),
    )
  const [first, ...later] = targetSteps(section)
  const main = [first, ...reopen.slice(0, 1), ...later].filter(Boolean).slice(0, MOST_STEPS - taken)
  const relapses = issues.comebacks.map(({ cameBack }) =>
    step(
      ['Reproduce ', issueLink(links, cameBack.issue), ' in a test, since it came back after it was closed'],
      'that test runs in CI, and passes',
    ),
  )
  const lesser = [...relapses.slice(0, 1), ...(hasNews(section) ? lesserSteps(section, links) : [])]
  const steps = [...main, ...lesser.slice(0, Math.max(FEWEST_STEPS - taken - main.length, 0))]
  if (steps.length + taken === 0) steps.push(allClear(section, surroundings))
  const leads = ['Recommended next step:', 'Then:', 'If there is time:'].slice(taken)
  return [proposal, steps.map((text, index) => paragraph(strong(leads[index]), ' ', text))]
}
