import { minBy, uniq } from 'es-toolkit'
import { queueItems } from '../core/queue.js'
import { RULES } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { shortDigest } from '../lib/digest.js'
import { compareText, listedPaths } from '../lib/words.js'
import { openItems, wordingOf, type Scanned } from './items.js'
import type { Answer, Item, State, Wording } from './state.js'

/** One line with one box: a finding, or the findings of a group. Answers are always kept for the members. */
export interface Entry extends Item {
  members: Item[]
}

export type GroupWords = (members: readonly Item[]) => Wording | undefined

export function headingOf({ rule }: Pick<Item, 'rule'>): string {
  return RULES[rule]?.heading ?? 'Other findings'
}

export function fingerprintOfAll(members: readonly Item[]): string {
  return shortDigest(
    members
      .map(({ id, fingerprint }) => `${id} ${fingerprint}`)
      .sort()
      .join(),
  )
}

export function storedWords({ groups }: Pick<State, 'groups'>): GroupWords {
  return (members) => groups[fingerprintOfAll(members)]
}

/** A group's rule words it from its findings. Where some were not checked, what it said before stands. */
export function freshWords({ report, exists }: Scanned, previous: State): GroupWords {
  const findings = new Map(report.findings.map((finding) => [finding.id, finding]))
  return (members) => {
    const found = members.flatMap(({ id }) => findings.get(id) ?? [])
    const [together] = found.length > 1 ? queueItems(found, RULES) : []
    const fresh = together && wordingOf(together, exists)
    if (found.length === members.length) return fresh
    const rest = `${members.length - found.length} more were not checked this time.`
    return storedWords(previous)(members) ?? (fresh && { ...fresh, message: `${fresh.message} ${rest}` })
  }
}

function entryOf(members: Item[], words: GroupWords): Entry[] {
  const [first] = members
  if (!first) return []
  if (members.length === 1) return [{ ...first, message: first.message || `${headingOf(first)}.`, members }]
  const { rule, signal, severity, group = '' } = first
  const paths = uniq(members.flatMap(({ path }) => path ?? []))
  const plain = {
    message: `${headingOf(first)}: ${members.length} in ${listedPaths(paths)}.`,
    files: paths.slice(0, 3),
  }
  const { firstSeen, runs } = minBy(members, (member) => Date.parse(member.firstSeen)) ?? first
  return [
    {
      ...{ id: group, rule, signal, severity, firstSeen, runs, members, cited: [] },
      ...(words(members) ?? plain),
      path: paths.length === 1 ? paths[0] : undefined,
      fingerprint: fingerprintOfAll(members),
      commits: uniq(members.flatMap(({ commits = [] }) => commits)),
      owners: uniq(members.flatMap(({ owners = [] }) => owners)),
    },
  ]
}

export function entriesOf(items: readonly Item[], words: GroupWords): Entry[] {
  return [...groupBy(items, ({ id, group }) => group ?? id).values()].flatMap((members) => entryOf(members, words))
}

export function openEntries(state: State): Entry[] {
  return entriesOf(openItems(state), storedWords(state))
}

/** The newest first. The members of a group that got the same answer are one entry. */
export function answeredEntries(answers: State['answers'], words: GroupWords): { answer: Answer; entry: Entry }[] {
  const alike = groupBy(Object.values(answers).reverse(), ({ kind, day, until, reason, item }) =>
    JSON.stringify([item?.group ?? item?.id, kind, day, until, reason]),
  )
  return [...alike.values()]
    .flatMap((given) => {
      const [answer] = given
      const [entry] = entryOf(given.flatMap(({ item }) => item ?? []).reverse(), words)
      return answer && entry ? [{ answer, entry }] : []
    })
    .sort((a, b) => compareText(b.answer.day, a.answer.day))
}
