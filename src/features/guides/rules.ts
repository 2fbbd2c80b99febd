import { BREAKS_CITATIONS, CITATION_RULES, IDENTIFIER_GONE } from '../../citations/rules.js'
import { findingsOf, type Finding } from '../../core/finding.js'
import { defineRules, type Rule } from '../../core/rule.js'
import { listedPaths, plural } from '../../lib/words.js'

export const SIGNALS = { paths: 'guide-paths', commands: 'guide-commands', symbols: 'guide-identifiers' }

function goneTogether(members: readonly Finding[]): ReturnType<NonNullable<Rule['grouped']>> {
  const paths = [...new Set(members.flatMap(({ path }) => path ?? []))]
  const commands = [...new Set(members.map(({ data }) => String(data?.typed)))]
  const where = paths.length === 1 ? listedPaths(paths) : plural(paths.length, 'guide')
  const what = `${plural(members.length, 'command')} in ${where}`
  const [first] = members
  if (first?.data?.safe !== true)
    return { message: `${what} no longer exist: ${listedPaths(commands)}. Say what to run instead, or remove them.` }
  return {
    message: `${what} were renamed: ${listedPaths(commands)}.`,
    proposal: first.proposal && { action: 'updates these commands', request: { command: 'mend', paths } },
    next: paths.length === 1 || !first.proposal ? first.next : [{ command: 'decay-radar mend' }],
  }
}

export const GUIDE_RULES = defineRules({
  'command-gone': {
    severity: 'warning',
    heading: 'Guides that give commands that are gone',
    signal: SIGNALS.commands,
    summary: 'A guide gives a package script, or a make, just, task, deno or mise task, that was removed or renamed.',
    why: 'The command fails for each newcomer and each coding agent that follows the guide.',
    answer:
      'For a renamed one, tick the proposal or run `mend`. Otherwise say what to run instead, or remove the line.',
    grouped: goneTogether,
    pilesUp: true,
    verdict: BREAKS_CITATIONS,
  },
})

export const finding = findingsOf({ ...CITATION_RULES, ...GUIDE_RULES, 'identifier-gone': IDENTIFIER_GONE })
