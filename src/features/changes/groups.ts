import type { Finding } from '../../core/finding.js'
import type { Rule } from '../../core/rule.js'
import { listedPaths } from '../../lib/words.js'

/** The group of the finished changes whose order of archiving a person must choose. */
export const SHARING = 'sharing'

export function readyTogether(members: readonly Finding[]): ReturnType<NonNullable<Rule['grouped']>> {
  const names = listedPaths(members.map(({ data }) => String(data?.name)))
  if (members[0]?.group === SHARING) {
    return {
      message: `${members.length} finished changes each alter a requirement that another change alters too, so the order matters: ${names}. Compare what they change, and archive them one at a time.`,
      next: members[0].next,
    }
  }
  return {
    message: `${members.length} changes are finished and not yet archived: ${names}.`,
    proposal: {
      action: 'archives them',
      request: { command: 'archive', all: true, only: members.flatMap(({ path }) => path ?? []) },
    },
    next: [{ command: 'decay-radar archive --all' }],
  }
}

export function deltasTogether(members: readonly Finding[]): ReturnType<NonNullable<Rule['grouped']>> {
  const paths = listedPaths(members.flatMap(({ path }) => path ?? []))
  return {
    message: `${members.length} living specs hold a heading such as \`## ADDED Requirements\`, so OpenSpec cannot merge later changes into them: ${paths}. In each, fold what is under it into \`## Requirements\`.`,
  }
}
