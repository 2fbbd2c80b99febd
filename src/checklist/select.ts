import { uniq } from 'es-toolkit'
import { RULES, type Report } from '../features/index.js'
import { namesIn } from './commands.js'
import { openItems, rememberedItems } from './items.js'
import { isRadarItem, umbrellaId } from './radar-items.js'
import type { Item, State } from './state.js'
import type { Stock } from './take-stock.js'

/** What a word in a command names. */
export interface Named {
  kind: 'id' | 'group' | 'record' | 'rule' | 'path'
  ids: string[]
}

export interface Selection extends Pick<Stock, 'previous' | 'collected' | 'newIds'> {
  report: Report
  answers: State['answers']
}

type Candidate = Pick<Item, 'id'> & Partial<Pick<Item, 'rule' | 'path' | 'group' | 'message'>>

/** `ADR-0007`, `adr-7` and `ADR7` are the same. */
function recordKey(id: string): string {
  return id.toLowerCase().replace(/[-_ #]|(?<!\d)0+(?=\d)/g, '')
}

/** What a name for many can stand for: answers when they are taken back, and otherwise what is open. */
function candidatesOf({ collected, answers }: Selection, wantsAnswered: boolean): Candidate[] {
  if (wantsAnswered)
    return Object.entries(answers).map(
      ([id, { rule, path, item }]) => collected.items.get(id) ?? item ?? { id, rule, path },
    )
  return [...collected.items.values()].filter((item) => !answers[item.id] && (!item.isQuiet || isRadarItem(item)))
}

function ofRecord(word: string, { report }: Selection, candidates: readonly Candidate[]): string[] | undefined {
  const all = report.decisions?.records ?? []
  const key = recordKey(word)
  const records = all.filter(({ id }) => recordKey(id) === key || recordKey(id).replace(/^\D+/, '') === key)
  if (records.length === 0) return undefined
  const isAbout = ({ path, message }: Candidate): boolean =>
    records.some(
      (record) =>
        record.path === path &&
        (all.filter((other) => other.path === path).length === 1 || message?.includes(record.id)),
    )
  return candidates.filter(isAbout).map(({ id }) => id)
}

/** The open ones, else the answered ones. One that came after the issue was last written has been seen by nobody. */
function seenMembers(group: string, { previous, collected }: Selection): string[] {
  const lists = [openItems(previous), [...rememberedItems(previous).values()], [...collected.items.values()]]
  const members = lists.map((items) => items.filter((item) => item.group === group && collected.items.has(item.id)))
  return members.find((some) => some.length > 0)?.map(({ id }) => id) ?? []
}

/** Undefined for a word that names nothing. A name that is known may have no findings. */
export function namedBy(word: string, selection: Selection, wantsAnswered: boolean): Named | undefined {
  const { collected, answers, newIds } = selection
  const typed = newIds.get(word.toLowerCase()) ?? word
  const lower = typed.toLowerCase()
  const ids = [...collected.items.keys(), ...Object.keys(answers), ...collected.radar.umbrellas.map(umbrellaId)]
  const id = ids.find((known) => known.toLowerCase() === lower)
  if (id !== undefined) return { kind: 'id', ids: [id] }

  const candidates = candidatesOf(selection, wantsAnswered)
  const among = (test: (candidate: Candidate) => boolean): string[] => candidates.filter(test).map((one) => one.id)
  const members = seenMembers(lower, selection)
  if (members.length > 0) return { kind: 'group', ids: wantsAnswered ? among(({ group }) => group === lower) : members }
  if (Object.hasOwn(RULES, lower)) return { kind: 'rule', ids: among(({ rule }) => rule === lower) }
  const recordIds = ofRecord(word, selection, candidates)
  if (recordIds?.length === 0 && !wantsAnswered)
    return { kind: 'record', ids: ofRecord(word, selection, candidatesOf(selection, true)) ?? [] }
  if (recordIds) return { kind: 'record', ids: uniq(recordIds) }

  const place = word.replaceAll('\\', '/').replace(/^\.?\/|\/(\*\*)?$|:\d+$/g, '')
  const isThere = ({ path }: Candidate): boolean => path !== undefined && `${path}/`.startsWith(`${place}/`)
  const isKnown = place !== '' && [...candidates, ...collected.items.values()].some(isThere)
  return isKnown ? { kind: 'path', ids: among(isThere) } : undefined
}

/** A reason often starts with a file, a rule or a record. One is a further name only if it has findings to answer. */
function isFurtherName(word: string, first: Named, selection: Selection): boolean {
  const { kind, ids = [] } = namedBy(word, selection, false) ?? {}
  const mayBeProse = (kind === 'path' && !/[/.]/.test(word)) || /^#?\d+$/.test(word)
  const isForMany = (named?: Named['kind']): boolean => named === 'path' || named === 'rule'
  return ids.length > 0 && !mayBeProse && (!isForMany(kind) || isForMany(first.kind))
}

/** The names with which `words` begin; the rest is a reason. After an id, only ids follow. */
export function leadingNames(words: readonly string[], selection: Selection): string[] {
  const first = namedBy(namesIn(words)[0] ?? '', selection, false)
  if (!first) return []
  const isName = (name: string, index: number): boolean =>
    index === 0 ? namedBy(name, selection, false) !== undefined : isFurtherName(name, first, selection)
  const end = words.findIndex((word, index) => !namesIn([word]).every((name) => isName(name, index)))
  return words.slice(0, end < 0 ? words.length : end)
}
