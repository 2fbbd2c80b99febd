import { UTCDateMini } from '@date-fns/utc/date/mini'
import { add } from 'date-fns/add'
import { distance } from 'fastest-levenshtein'
import { dayOf, isDay, type Day } from '../lib/dates.js'
import { parseDocument } from '../lib/markdown/document.js'
import { clipped } from '../lib/words.js'

export type Command =
  | { name: 'snooze'; id: string; until: Day }
  | { name: 'dismiss'; id: string; reason: string }
  | { name: 'restore' | 'apply'; id: string }
  /** The words of a command that edits, as the CLI takes them. */
  | { name: 'edit'; words: string[] }
  | { name: 'decline' | 'run' | 'arc' | 'help' }
  | { name: 'mistake'; reply: string }

export const USAGE = {
  snooze: ['snooze <id> <30d|date>', 'hide a finding until then'],
  dismiss: ['dismiss <id> <reason>', 'hide it until its evidence changes'],
  restore: ['restore <id>', 'take an answer back'],
  apply: ['apply <id>', 'open the pull request that it proposes'],
  retire: ['retire <id> --by <id>', 'open a pull request that retires a decision; or `--reason "…"`'],
  archive: ['archive <name>', 'open one that archives a change'],
  catalog: ['catalog --fix', 'open one that tends the catalog; also `--consolidate`, `--replace`, `--archive`'],
  mend: ['mend <path>', 'open one that rewrites citations of renamed files'],
  decline: ['decline', 'decline the CI-churn proposal'],
  run: ['run', 'scan now'],
  arc: ['arc', 'look back over the weeks'],
  help: ['help', 'this list'],
} as const

const COMMAND_LINE = /^ {0,3}\/radar(?:\s+(.*))?$/i
const MOST_IN_A_COMMENT = 20
const UNITS: Record<string, string> = { d: 'days', w: 'weeks', m: 'months', y: 'years' }

/** The choice that a mistyped word most likely means. */
export function nearest(word: string, choices: Iterable<string>, mostEdits = Infinity): string | undefined {
  const typed = word.toLowerCase().slice(0, 80)
  const ranked = [...choices].map((choice) => ({
    choice,
    edits: choice.toLowerCase().startsWith(typed) ? 0 : distance(typed, choice.toLowerCase()),
  }))
  return ranked.filter(({ edits }) => edits <= mostEdits).sort((a, b) => a.edits - b.edits)[0]?.choice
}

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

function parseCommand(text: string, today: Day): Command {
  const [typed = 'help', ...words] = wordsOf(text)
  const [name, id, rest] = [typed.toLowerCase(), words[0], words.slice(1).join(' ')]
  const mistake = (problem: string, meant: string | undefined = name): Command => ({
    name: 'mistake',
    reply: `${problem} \`/radar ${USAGE[meant as keyof typeof USAGE][0]}\`${meant === name ? '.' : '?'}`,
  })
  if (!Object.hasOwn(USAGE, name))
    return mistake(`There is no command “${clipped(typed, 40)}”. Did you mean`, nearest(name, Object.keys(USAGE)))
  if (name === 'decline' || name === 'run' || name === 'arc' || name === 'help') return { name }
  if (name !== 'snooze' && name !== 'dismiss' && name !== 'restore' && name !== 'apply')
    return { name: 'edit', words: [name, ...words] }
  if (id === undefined) return mistake('Name the finding:')
  if (name === 'dismiss')
    return rest === ''
      ? mistake('Give a reason, for whoever reads this later:')
      : { name, id, reason: clipped(rest, 200) }
  if (name !== 'snooze') return { name, id }
  const until = snoozeEnd(rest, today)
  return until === undefined
    ? mistake('Say for how long, as `30d`, `6w` or a future date such as `YYYY-MM-DD`:')
    : { name, id, until }
}

/** The commands of a comment written on `day`. Quoted, fenced and hidden ones are not meant. */
export function commandsIn(comment: string, day: Day): Command[] {
  if (!/\/radar/i.test(comment)) return []
  // The leading line keeps a comment that starts with `---` from being read as front matter.
  const { blocks, lines } = parseDocument('', `.\n\n${comment}`)
  return blocks
    .filter(({ kind, quoted }) => (kind === 'paragraph' || kind === 'heading') && !quoted)
    .flatMap(({ line, endLine }) => lines.slice(line - 1, endLine))
    .flatMap((line) => {
      const match = COMMAND_LINE.exec(line.trimEnd().slice(0, 2000))
      return match ? [parseCommand(match[1] ?? '', day)] : []
    })
    .slice(0, MOST_IN_A_COMMENT)
}
