import { sumBy, upperFirst } from 'es-toolkit'
import { fileLink, issueLink, type RepositoryLinks } from '../../../core/links.js'
import { dayOf } from '../../../lib/dates.js'
import { code, paragraph, type Contents, type Phrase } from '../../../lib/markdown/nodes.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped } from '../../../lib/words.js'
import {
  denominatorOf,
  ENOUGH_FOR_SHARES,
  shareOf,
  type Flow,
  type FlowEvidence,
  type RadarSection,
  type RadarTarget,
} from '../section.js'
import { changeLink, counted, MUCH_UNCLASSIFIED, NOTABLE_POINTS, percent, period, sentences, series } from './words.js'

const LONGEST_GIST = 80

function ofKind({ targets }: RadarSection, kind: RadarTarget['kind']): RadarTarget[] {
  return targets.filter((target) => target.kind === kind)
}

function totalOf(section: RadarSection, kind: RadarTarget['kind']): number {
  return ofKind(section, kind).length + section.moreTargets.filter((target) => target.kind === kind).length
}

function quoted(links: RepositoryLinks, change: { unit: string; sha: string; gist: string }): Phrase {
  return [`“${clipped(change.gist, LONGEST_GIST)}” (`, changeLink(links, change), ')']
}

function landed({ window, flow }: RadarSection, { wins }: FlowEvidence, links: RepositoryLinks): Phrase {
  const lately = `the last ${period(window.days)}`
  if (flow.commits === 0) return `Nothing landed in ${lately}.`
  const { features, fixes, speedUps, named } = wins
  const repairs = series(
    [fixes > 0 && counted(fixes, 'fix', 'fixes'), speedUps > 0 && counted(speedUps, 'speed-up')].filter(Boolean),
  )
  const hasRepairs = fixes + speedUps > 0
  const commits = counted(flow.commits, 'commit')
  const inAll = flow.commits > features + fixes + speedUps ? `, in ${commits} all told.` : '.'
  if (features === 0)
    return [
      `${upperFirst(lately)} brought `,
      hasRepairs ? [repairs, inAll] : `${commits}, with no feature or fix that stands out.`,
    ]
  const lead = features === named.length ? ': ' : '. The widest-reaching were '
  return sentences(
    [
      `You shipped ${counted(features, 'feature')} in ${lately}`,
      lead,
      series(named.map((change) => quoted(links, change))),
      '.',
    ],
    hasRepairs && [features === 1 ? 'Alongside it came ' : 'Alongside them came ', repairs, inAll],
  )
}

function retirements({ memory, window, delivery }: RadarSection, links: RepositoryLinks): Phrase {
  const struck = memory.targets.filter(
    ({ struckOn, fix }) => fix && struckOn !== undefined && struckOn >= dayOf(window.start),
  )
  const solved = memory.umbrellas
    .filter(({ state }) => state === 'solved')
    .map(({ number }) => issueLink(links, number))
  const workflows = valueOf(delivery.trunkCi) ?? []
  const runs = sumBy(workflows, (workflow) => workflow.runs)
  return sentences(
    struck.length > 0 && [
      'You also put ',
      series(struck.slice(0, 3).map(({ id, fix }) => [code(id), ` (${fix?.cite ?? ''})`])),
      struck.length > 3 ? `, among ${struck.length} targets, to rest.` : ' to rest.',
    ],
    solved.length > 0 && ['The bugs under ', series(solved.slice(0, 3)), ' have stayed fixed.'],
    runs >= ENOUGH_FOR_SHARES &&
      workflows.every(({ failed }) => failed === 0) &&
      `All ${runs} CI runs on trunk passed.`,
  )
}

/** Where the commits went, by the read that suits the repository. */
function balance({ flow, window, earlier }: RadarSection, mix: FlowEvidence): Phrase {
  const isPlain = [flow, mix.prior?.mechanical].every(
    (one) => !one || (shareOf(one, 'unclassified') ?? 0) < MUCH_UNCLASSIFIED,
  )
  const [read, before] = isPlain ? [flow, mix.prior?.mechanical] : [mix.adjusted, mix.prior?.adjusted]
  const [total, run = 0] = [denominatorOf(read), shareOf(read, 'run')]
  if (total < 2) return undefined
  const lead = isPlain
    ? 'Fixes and upkeep'
    : `Going by ${mix.usesPrefixes ? 'wording as well as prefixes' : 'wording, since few subjects have a prefix'}, fixes and upkeep`
  const commits = isPlain || mix.bots === 0 ? 'commits' : 'commits by people'
  const part = read.buckets.run === total ? 'all' : read.buckets.run || 'none'
  if (total < ENOUGH_FOR_SHARES) return `${lead} took ${part} of the ${total} ${commits}, too few to show a trend.`
  const unplaced = (one: Flow): number => shareOf(one, 'unclassified') ?? 0
  const isComparable =
    before &&
    denominatorOf(before) >= ENOUGH_FOR_SHARES &&
    Math.max(unplaced(before), unplaced(read)) < MUCH_UNCLASSIFIED
  const was = isComparable ? shareOf(before, 'run') : undefined
  const then = `the ${period(window.days)} before`
  const trend =
    was === undefined
      ? mix.prior
        ? ''
        : ', in a history too young to show a trend'
      : Math.abs(run - was) < NOTABLE_POINTS
        ? percent(run) === percent(was)
          ? `, as in ${then}`
          : `, much as in ${then} (${percent(was)})`
        : `, ${run > was ? 'up' : 'down'} from ${percent(was)} in ${then}`
  const last =
    isPlain && earlier?.run !== undefined ? `; on ${earlier.last} the radar measured ${percent(earlier.run)}` : ''
  const rest = unplaced(read) < MUCH_UNCLASSIFIED ? '' : `; another ${percent(unplaced(read))} could not be placed`
  return `${lead} took ${percent(run)} of the ${commits}${trend}${last}${rest}.`
}

function seams(section: RadarSection, links: RepositoryLinks): Phrase {
  const named = ofKind(section, 'seam').slice(0, 2)
  const total = totalOf(section, 'seam')
  const described = ({ paths: [path = ''], headline, functions: [name] }: RadarTarget): Phrase => [
    fileLink(links, path),
    ` (${headline}`,
    name !== undefined && [`, more than one ${name.startsWith('#') ? 'under' : 'in'} `, code(name)],
    ')',
  ]
  return (
    named.length > 0 && [
      `${upperFirst(counted(total, 'file was', 'files were'))} fixed repeatedly`,
      total > named.length ? ', led by ' : ': ',
      series(named.map(described)),
      '. That shows where the time went, not what will break next.',
    ]
  )
}

function followUps(section: RadarSection, links: RepositoryLinks): Phrase {
  const [top] = ofKind(section, 'follow-up')
  if (!top?.origin) return top?.reason
  const total = totalOf(section, 'follow-up')
  // The headline starts with the change's own name.
  const what = top.headline.replace(/^\S+/, '')
  const lead =
    total > 1
      ? `${upperFirst(counted(total, 'change'))} had to be revisited. For example, `
      : 'One change had to be revisited: '
  return [lead, quoted(links, top.origin), what, '.']
}

function friction(section: RadarSection, links: RepositoryLinks): Phrase {
  const { memory, issues, delivery } = section
  const quiet = memory.targets.filter(({ state }) => state === 'quiet')
  const returned = memory.targets.find(({ state, fix }) => state === 'active' && fix)
  const survived = memory.umbrellas
    .filter(({ state }) => state === 'survived')
    .map(({ number }) => issueLink(links, number))
  const isRegression = ofKind(section, 'follow-up').some(({ origin }) => origin && origin.outcome !== 'fixed')
  const [comeback] = issues.comebacks
  const fired = delivery.churn.triggers
    .filter(({ fired: answer }) => answer === 'yes')
    .map(({ name }) => name.charAt(0).toLowerCase() + name.slice(1))
  return sentences(
    ofKind(section, 'red-trunk')[0]?.reason,
    delivery.churn.ruleMet !== undefined && ['There are signs of CI churn: ', series(fired), '.'],
    ofKind(section, 'class')[0]?.reason,
    isRegression && followUps(section, links),
    seams(section, links),
    !isRegression && followUps(section, links),
    returned && [code(returned.id), ' is back after it was declared fixed.'],
    comeback &&
      (comeback.fixed.issue === comeback.cameBack.issue
        ? [issueLink(links, comeback.fixed.issue), ' was reopened.']
        : [
            'What ',
            issueLink(links, comeback.fixed.issue),
            ' closed came back as ',
            issueLink(links, comeback.cameBack.issue),
            '.',
          ]),
    survived.length > 0 && [
      'The bugs under ',
      series(survived.slice(0, 3)),
      survived.length > 1 ? ' outlived their fixes.' : ' outlived its fix.',
    ],
    quiet.length > 0 && [
      quiet.length === 1 ? code(quiet[0]?.id ?? '') : upperFirst(counted(quiet.length, 'earlier target')),
      quiet.length === 1
        ? ' has gone quiet without a fix that names it.'
        : ' have gone quiet without a fix that names them.',
    ],
  )
}

/** Whether there is anything to coach on. If not, the mix of work is all that is said. */
export function hasNews({ targets, memory, window }: RadarSection): boolean {
  const isLive = memory.targets.some(({ state, struckOn }) => state !== 'struck' || struckOn === dayOf(window.end))
  return targets.length > 0 || isLive || memory.umbrellas.length > 0 || memory.churn !== undefined
}

/** What went well, then what got in the way. Every clause rests on a count or a citation. */
export function memo(section: RadarSection, links: RepositoryLinks): Contents {
  const { mix } = section
  const wins = sentences(
    mix
      ? landed(section, mix, links)
      : 'The history could not be read, so this run cannot say what landed or what keeps being fixed.',
    retirements(section, links),
  )
  const rest = sentences(mix && balance(section, mix), friction(section, links))
  if (!hasNews(section)) return paragraph(sentences(wins, rest))
  return [paragraph(wins), rest.length > 0 && paragraph(rest)]
}
