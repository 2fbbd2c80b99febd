import { lowerFirst } from 'es-toolkit'
import { lacksToken, wasMissed, wasUnread, type Signal } from '../core/signal.js'
import type { Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { clipped, plural } from '../lib/words.js'

const MOST_CAUSES = 2
const LONGEST_CURE = 100

/** A cure that was cut short would be of no use, so a long one is left to the full text. */
function causeOf({ reason = 'no cause is known', cure }: Signal): string {
  const what = clipped(reason, 240).replace(/\.$/, '')
  if (cure === undefined) return what
  return `${what} (${cure.length > LONGEST_CURE ? '`scan --full` says what to do' : lowerFirst(cure).replace(/\.$/, '')})`
}

/** What was there to read and could not be, one phrase for each cause. The want of a token is not among them. */
export function unread({ signals, skipped }: Report): string[] {
  const missed = signals.filter((signal) => wasMissed(signal) && !lacksToken(signal))
  const causes = [...groupBy(missed, ({ cure, reason }) => cure ?? reason).values()].flatMap(([first]) =>
    first ? causeOf(first) : [],
  )
  const [file, ...rest] = skipped.filter(wasUnread)
  const others = rest.length > 0 ? ` and ${plural(rest.length, 'other file')}` : ''
  return [
    ...causes.slice(0, MOST_CAUSES),
    ...(causes.length > MOST_CAUSES ? [plural(causes.length - MOST_CAUSES, 'more cause')] : []),
    ...(file ? [`\`${clipped(file.path, 140)}\` (${clipped(file.reason, 100)})${others}`] : []),
  ]
}

function sentenceOf(gaps: readonly string[]): string | undefined {
  return gaps.length > 0 ? `Not checked: ${gaps.join('; ')}.` : undefined
}

export function unreadLine(report: Report): string | undefined {
  return sentenceOf(unread(report))
}

export function notCheckedLine(report: Report): string | undefined {
  const onGitHub = report.radar ? 'issues and CI' : 'issues and pull requests'
  const offline = report.signals.some(lacksToken) ? [`${onGitHub} (set \`GITHUB_TOKEN\`)`] : []
  return sentenceOf([...unread(report), ...offline])
}
