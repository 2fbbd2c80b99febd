import { once } from 'es-toolkit'
import type { Commit } from '../../../core/history.js'
import { append } from '../../../lib/collections.js'
import type { WindowCommit } from '../context.js'
import { titleOf } from '../forge-titles.js'
import type { RadarTarget } from '../section.js'
import type { TrunkLog } from '../trunk-log.js'

export type Outcome = NonNullable<RadarTarget['origin']>['outcome']

export interface Culprit {
  origin: Commit
  outcome: Outcome
}

const SHORT_SHA = 7
const LONGEST_MESSAGE = 20_000
const REFERENCE = String.raw`[\s:]{1,5}(?:(?:the )?(?:commit|PR|pull request) )?[\`(]?(#\d{1,9}|[0-9a-f]{7,64})\b`
const before = (words: RegExp): RegExp => new RegExp(words.source + REFERENCE, 'gim')

/**
 * How a message names the change that it repairs. `Fixes #12` names an issue, so only a sha counts there; and "the
 * regression in #12" is as often the one that #12 mended.
 */
const MENTIONS: [Outcome, RegExp][] = [
  ['reverted', before(/^(?:this )?(?:partially |partly )?reverts?/)],
  ['reverted', /^Reverts [\w.-]{1,100}\/[\w.-]{1,100}(#\d{1,9})\b/gm],
  [
    'regression',
    before(
      /\b(?:regress(?:ion|ed) (?:from|since|by|with|(?:introduced|caused) (?:in|by|with))|regressed in|broken? (?:by|in|since))/,
    ),
  ],
  ['fixed', before(/\b(?:(?:introduced|caused) (?:in|by)|follow-?up (?:to|for|of))/)],
  ['fixed', /^Fixes: ([0-9a-f]{7,64})\b/gim],
]

function withoutNumber(subject: string): string {
  return subject.replace(/ \(#\d{1,9}\)$/, '')
}

function indexBy(commits: readonly Commit[], keyOf: (commit: Commit) => string): () => Map<string, Commit[]> {
  return once(() => {
    const index = new Map<string, Commit[]>()
    for (const commit of commits) append(index, keyOf(commit), commit)
    return index
  })
}

/** Finds the earlier change on trunk that a commit's message blames or reverts. */
export function culpritFinder(log: TrunkLog): (fix: WindowCommit) => Culprit | undefined {
  const byShortSha = indexBy(log.all, ({ sha }) => sha.slice(0, SHORT_SHA))
  const byUnit = indexBy(log.all, ({ sha }) => log.unitOf(sha))
  const bySubject = indexBy(log.all, (commit) => withoutNumber(titleOf(commit)))

  const resolve = (reference: string): Commit | undefined => {
    if (reference.startsWith('#'))
      return byUnit()
        .get(reference)
        ?.findLast(({ parents }) => parents.length < 2)
    const matches = byShortSha().get(reference.slice(0, SHORT_SHA)) ?? []
    return log.bySha.get(reference) ?? matches.find(({ sha }) => sha.startsWith(reference))
  }
  return (fix) => {
    const message = `${fix.subject}\n${fix.body}`.slice(0, LONGEST_MESSAGE)
    const isEarlier = (commit?: Commit): commit is Commit =>
      commit !== undefined && commit.time <= fix.time && commit.sha !== fix.sha
    for (const [outcome, pattern] of MENTIONS) {
      if (outcome === 'reverted' && fix.type !== 'revert') continue
      const origin = Array.from(message.matchAll(pattern), ([, reference = '']) =>
        resolve(reference.toLowerCase()),
      ).find(isEarlier)
      if (origin) return { origin, outcome }
    }
    if (fix.type !== 'revert') return undefined
    // After a squash or a rebase, the sha in a revert's body is not on trunk; the quoted subject is.
    const subject = withoutNumber(fix.subject.slice(0, 1000))
    const quoted = titleOf({ subject: /^revert:? "?(.*?)"?$/i.exec(subject)?.[1] ?? '', body: '' })
    const namesakes = quoted === '' ? [] : (bySubject().get(withoutNumber(quoted)) ?? [])
    // In its own words, as in "revert: remove #12", or by the number at the end of what it quotes.
    const number = (subject.includes('"') ? /\((#\d{1,9})\)"$/ : /(#\d{1,9})\b/).exec(subject)?.[1]
    const origin = [number === undefined ? undefined : resolve(number), ...namesakes].find(isEarlier)
    return origin && { origin, outcome: 'reverted' }
  }
}
