import { fileLink, type RepositoryLinks } from '../core/links.js'
import { hasRun, wasMissed, type Signal } from '../core/signal.js'
import type { Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import { folded, list, paragraph, section, strong, type Contents } from '../lib/markdown/nodes.js'
import { listed, plural } from '../lib/words.js'

const SHOWN = 10

function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`
}

/** Each cause once, with the checks that it stopped. */
export function causesOf(signals: readonly Signal[]): { cause: string; checks: string }[] {
  const causeOf = ({ state, reason = 'no cause is known', cure }: Signal): string =>
    [state === 'parser-failure' && 'could not be parsed:', sentence(reason), cure].filter(Boolean).join(' ')
  const causes = groupBy(
    signals.filter((signal) => !hasRun(signal)),
    causeOf,
  )
  return [...causes].map(([cause, group]) => ({ cause, checks: listed(group.map(({ name }) => name)) }))
}

export function notChecked(signals: readonly Signal[]): Contents {
  return list(causesOf(signals).map(({ cause, checks }) => [strong(checks), `: ${cause}`]))
}

/** What was not checked, not read or set aside, so that silence is never taken for health. */
export function coverage(
  { signals, skipped, ignored = [] }: Report,
  links: RepositoryLinks,
  most = Infinity,
): Contents {
  const files = skipped.slice(0, most).map(({ path, reason }) => [fileLink(links, path), `: ${sentence(reason)}`])
  const exceptions = ignored
    .slice(0, most)
    .map(({ id, rule, path, by }) => `\`${id}\` ${rule}${path ? ` in \`${path}\`` : ''}, by ${by}`)
  return [
    section(2, 'Not checked', notChecked(signals.filter(wasMissed))),
    section(2, 'Nothing to check', notChecked(signals.filter(({ isInapplicable }) => isInapplicable))),
    section(
      2,
      `Skipped files (${skipped.length})`,
      list(files.slice(0, SHOWN)),
      folded(`${skipped.length - SHOWN} more`, list(files.slice(SHOWN))),
    ),
    ignored.length > 0 &&
      section(
        2,
        'Exceptions',
        paragraph(`${plural(ignored.length, 'finding')} set aside.`),
        folded('Which', list(exceptions)),
      ),
  ]
}
