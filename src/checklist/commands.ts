import { UTCDateMini } from '@date-fns/utc/date/mini'
import { add } from 'date-fns/add'
import { dayOf, isDay, type Day } from '../lib/dates.js'
import { parseDocument } from '../lib/markdown/document.js'
import { nearest } from '../lib/suggest.js'
import { clipped } from '../lib/words.js'

export type Command =
  | { name: 'snooze'; names: string[]; until: Day }
  /** Only the findings tell where its names end and its reason begins. */
  | { name: 'dismiss'; words: string[] }
  | { name: 'restore' | 'apply'; names: string[] }
  /** The words of a command that edits, as the CLI takes them. */
  | { name: 'edit'; words: string[] }
  | { name: 'decline' | 'run' | 'arc' | 'help' }
  | { name: 'mistake'; reply: string }

/** By command: how it is typed, and what it does. */
export type Usage = Readonly<Record<string, readonly [words: string, what: string]>>

export function usageWith(edits: Usage): Usage {
  return {
    snooze: ['snooze <what> <30d|date>', 'hide it until then'],
    dismiss: ['dismiss <what> <reason>', 'hide it until its evidence changes'],
    restore: ['restore <what>', 'take an answer back'],
    apply: ['apply <what>', 'open the pull request that it proposes'],
    ...edits,
    decline: ['decline', 'decline the proposal to pause other work for CI'],
    run: ['run', 'scan now'],
    arc: ['arc', 'look back over the weeks'],
    help: ['help', 'this list'],
  }
}

const COMMAND_LINE = /^ {0,3}\/radar(?:\s+(.*))?$/i
const MOST_IN_A_COMMENT = 20
const UNITS: Record<string, string> = { d: 'days', w: 'weeks', m: 'months', y: 'years' }

/** Splits as a shell would, but expands nothing. Editors turn `--` into a dash, and quotes into curly ones. */
function wordsOf(text: string): string[] {
  const pieces =
    text.replace(/(?<=^|\s)[—–](?=[a-z])/g, '--').match(/(?:"[^"]*"|“[^”]*”|`[^`]*`|(?<=^|[\s=])'[^']*'|\S)+/g) ?? []
  return pieces.map((word) => word.replace(/(?<=^|=)(?:"([^"]*)"|“([^”]*)”|`([^`]*)`|'([^']*)')$/, '$1$2$3$4'))
}

function snoozeEnd(text: string, today: Day): Day | undefined {
  const [, count, unit = 'd'] = /^(?:for )?(\d{1,3}) ?(d|w|m|y)(?:ays?|eeks?|onths?|ears?)?$/i.exec(text) ?? []
  const until =
    count === undefined
      ? text.replace(/^until /i, '')
      : dayOf(add(new UTCDateMini(today), { [UNITS[unit.toLowerCase()] ?? 'days']: Number(count) }))
  return isDay(until) && until > today ? until : undefined
}

/** People part names with commas, too. */
export function namesIn(words: readonly string[]): string[] {
  return words
    .flatMap((word) => word.split(','))
    .map((name) => name.replaceAll('`', ''))
    .filter((name) => name !== '')
}

/** The length is the last one to three words, as in `for 2 weeks`. */
function parseSnooze(words: readonly string[], today: Day): Command | undefined {
  for (const length of [3, 2, 1].filter((count) => count < words.length)) {
    const until = snoozeEnd(words.slice(-length).join(' '), today)
    if (until !== undefined) return { name: 'snooze', names: namesIn(words.slice(0, -length)), until }
  }
  return undefined
}

function parseCommand(text: string, today: Day, usage: Usage): Command {
  const [typed = 'help', ...words] = wordsOf(text)
  const name = typed.toLowerCase()
  const mistake = (problem: string, meant = name): Command => ({
    name: 'mistake',
    reply: `${problem} \`/radar ${usage[meant]?.[0] ?? 'help'}\`${meant === name ? '.' : '?'}`,
  })
  if (!Object.hasOwn(usage, name))
    return mistake(
      `There is no command “${clipped(typed, 40)}”. Did you mean`,
      nearest(name, Object.keys(usage), Infinity),
    )
  if (name === 'decline' || name === 'run' || name === 'arc' || name === 'help') return { name }
  if (name !== 'snooze' && name !== 'dismiss' && name !== 'restore' && name !== 'apply')
    return { name: 'edit', words: [name, ...words] }
  if (namesIn(words).length === 0) return mistake('Name the finding:')
  if (name === 'dismiss') return { name, words }
  if (name !== 'snooze') return { name, names: namesIn(words) }
  return parseSnooze(words, today) ?? mistake('Say for how long, as `30d`, `6w` or a future date such as `YYYY-MM-DD`:')
}

/** The commands of a comment written on `day`. Quoted, fenced and hidden ones are not meant. */
export function commandsIn(comment: string, day: Day, usage: Usage): Command[] {
  if (!/\/radar/i.test(comment)) return []
  // The leading line keeps a comment that starts with `---` from being read as front matter.
  const { blocks, lines } = parseDocument('', `.\n\n${comment}`)
  return blocks
    .filter(({ kind, quoted }) => (kind === 'paragraph' || kind === 'heading') && !quoted)
    .flatMap(({ line, endLine }) => lines.slice(line - 1, endLine))
    .flatMap((line) => {
      const match = COMMAND_LINE.exec(line.trimEnd().slice(0, 2000))
      return match ? [parseCommand(match[1] ?? '', day, usage)] : []
    })
    .slice(0, MOST_IN_A_COMMENT)
}
