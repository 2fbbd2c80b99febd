import { uniq } from 'es-toolkit'
import type { Finding } from '../../core/finding.js'
import type { Rule } from '../../core/rule.js'
import { commandLine, listedPaths } from '../../lib/words.js'

export function overlappingTogether(members: readonly Finding[]): ReturnType<NonNullable<Rule['grouped']>> {
  const paths = uniq(
    members.flatMap(({ evidence }) => evidence.flatMap((one) => (one.kind === 'file' ? one.path : []))),
  )
  return {
    message: `${paths.length} lessons may describe the same fix: ${listedPaths(paths)}. Link them to each other, or merge them.`,
    proposal: {
      action: 'drafts one entry from them, and archives them',
      request: { command: 'catalog', action: 'consolidate', paths },
    },
    next: [{ when: 'The same fix?', command: commandLine('decay-radar', 'catalog', '--consolidate', ...paths) }],
  }
}
