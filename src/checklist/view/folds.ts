import { sumBy } from 'es-toolkit'
import type { ListItem } from 'mdast'
import { fileLink, type RepositoryLinks } from '../../core/links.js'
import { isStruckByHand, watchedTargets, type TrackedTarget, type TrackedUmbrella } from '../../features/index.js'
import { checkbox, code, folded, item, list, paragraph, struck, type Contents } from '../../lib/markdown/nodes.js'
import { answeredEntries, storedWords, type Entry } from '../entries.js'
import { boxOfKey } from '../fixes.js'
import { mark } from '../markers.js'
import { targetItem, umbrellaItem } from '../radar-items.js'
import type { Answer, State } from '../state.js'
import { ageOf, fixPhrase, itemPhrase, linked } from './phrases.js'
import { membersFold, row, withFold, type Extent } from './queue.js'

export function watchingFold({ radar, answers }: State, links: RepositoryLinks, most: number): Contents {
  const watched = watchedTargets(radar).flatMap((target) => (answers[target.id] ? [] : targetItem(target)))
  return folded(
    `Watching (${watched.length})`,
    list(watched.slice(0, most).map((one) => row(one.id, itemPhrase(links, one, ageOf(one))))),
    watched.length > most && paragraph(`${watched.length - most} more in the report.`),
  )
}

function answerLine(links: RepositoryLinks, answer: Answer, entry: Entry, { fixes }: State): ListItem {
  const { kind, day, until, reason } = answer
  const outcomes = Object.entries(fixes).filter(([key]) => boxOfKey(key).id === entry.id)
  const phrase = [itemPhrase(links, entry, `${kind} ${day}`), outcomes.map(([, fix]) => [' ', fixPhrase(fix)])]
  if (kind === 'reviewed') return checkbox(true, [phrase, ' ', mark('item', entry.id, entry.fingerprint)])
  const said = kind === 'snoozed' ? `Snoozed until ${until ?? ''}` : `Dismissed${reason ? ` (${reason})` : ''}`
  return item([`${said}: `, phrase, ' ', mark('item', entry.id)])
}

/** A strike by a person keeps its box, so that it can be taken off. */
function solvedLine(links: RepositoryLinks, umbrella: TrackedUmbrella, { answers }: State): ListItem {
  const { id, message, fingerprint } = umbrellaItem(umbrella, '')
  const phrase = struck(linked(links, message))
  if (!isStruckByHand(umbrella)) return row(id, phrase)
  return checkbox(true, [phrase, ' Struck by a person. ', mark('item', id, answers[id]?.fingerprint ?? fingerprint)])
}

function struckLine(links: RepositoryLinks, { id, fix }: TrackedTarget): ListItem {
  return row(id, [
    struck(code(id)),
    fix?.cite && [' was fixed by ', linked(links, fix.cite, { cited: [fix.cite] }), '.'],
  ])
}

export function answeredFold(state: State, links: RepositoryLinks, most: Extent): Contents {
  const { umbrellas, targets } = state.radar
  const answered = answeredEntries(state.answers, storedWords(state))
  const [shown, older] = [answered.slice(0, most.entries * 3), answered.slice(most.entries * 3)]
  const solved = umbrellas.filter((umbrella) => umbrella.state === 'solved')
  const fixed = targets.filter((target) => target.state === 'struck')
  const count = (part: typeof answered): number => sumBy(part, ({ entry }) => entry.members.length)
  return folded(
    `Answered (${count(answered) + solved.length + fixed.length})`,
    list([
      ...shown.map(({ answer, entry }) =>
        withFold(answerLine(links, answer, entry, state), membersFold(links, entry, Math.min(most.members, 10))),
      ),
      ...solved.slice(0, most.entries * 3).map((umbrella) => solvedLine(links, umbrella, state)),
      ...fixed.slice(0, most.entries).map((target) => struckLine(links, target)),
    ]),
    older.length > 0 && paragraph(`${count(older)} older answers hold too. \`/radar restore\` takes them back.`),
  )
}

export function notCheckedFold({ notChecked, unread }: State, links: RepositoryLinks): Contents {
  const { files = [], count = 0 } = unread ?? {}
  const lines = [...notChecked, ...files.map(({ path, reason }) => [fileLink(links, path), `: ${reason}`])]
  return folded(
    `Not checked (${notChecked.length + count})`,
    list(lines.map((line, index) => row(`unchecked.${index}`, line))),
    count > files.length && paragraph(`${count - files.length} more in the report.`),
  )
}
