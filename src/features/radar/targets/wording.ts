import { uniqBy } from 'es-toolkit'
import { daysBetween } from '../../../lib/dates.js'
import { listed, plural } from '../../../lib/words.js'
import type { Candidate } from '../context.js'
import { cited } from '../units.js'

const MOST_NAMED = 12

/** The last commit of each change, oldest first. */
export function changesOf({ fixes }: Candidate): Candidate['fixes'] {
  return uniqBy([...fixes].reverse(), ({ unit }) => unit).reverse()
}

/** One line without a full stop, which its fixes can follow. */
export function sentenceOf(candidate: Candidate): string {
  const { kind, paths, fixes, word, origin, reason } = candidate
  const about = word === undefined ? '' : ` about "${word}"`
  const took = `\`${paths[0] ?? ''}\` took ${plural(changesOf(candidate).length, 'fix', 'fixes')}${about}`
  if (kind === 'seam')
    return `${took} in ${plural(daysBetween(fixes[0]?.date ?? '', fixes.at(-1)?.date ?? '') + 1, 'day')}`
  if (origin && word !== undefined) return `${took} after ${cited(origin)} (“${origin.gist}”)`
  return reason.replace(/\.$/, '')
}

function rewriteClause(candidate: Candidate): string {
  const { rewrites } = candidate
  if (!rewrites) return ''
  const rewriters = changesOf(candidate).filter(({ unit }) => rewrites.by.includes(unit))
  return `; ${listed(rewriters.map(cited), MOST_NAMED)} rewrote ${plural(rewrites.lines, 'line')} of an earlier fix`
}

/** What happened, the evidence for it, and what to do. */
export function messageOf(candidate: Candidate): string {
  const { kind, reason, action, rewrites, isReported, members } = candidate
  const changes = changesOf(candidate)
  if (kind === 'class' || changes.length === 0) return `${reason} ${action}.`
  const evidence = `${listed(changes.map(cited), MOST_NAMED)}${rewriteClause(candidate)}`
  const reports = members.map((member) => `#${member}`)
  const advice = rewrites
    ? `Add one test that would have caught ${changes.length === 2 ? 'both' : `all ${changes.length}`}`
    : action
  return `${sentenceOf(candidate)}: ${evidence}. ${isReported ? `It was reported in ${listed(reports, MOST_NAMED)}. ` : ''}${advice}.`
}
