import type { FilePatch, Hunk } from '../../../core/history.js'
import { pathKind } from '../../../lib/path-kind.js'

const OWN_VERSION = /^\s{0,8}"?version"?\s?[:=]\s?["'](\d+\.\d+[\w.+-]{0,40})["']/
const MOST_BUMPS = 50

/** Each version that a manifest gives itself, with the one that it had. */
function versionBumps(patches: readonly FilePatch[]): Map<string, string> {
  const versionIn = (lines: readonly string[]): string | undefined =>
    lines.map((line) => OWN_VERSION.exec(line)?.[1]).find(Boolean)
  const bumps = patches
    .filter(({ path }) => pathKind(path) === 'manifest')
    .flatMap(({ hunks }) => hunks)
    .flatMap(({ added, removed }) => {
      const [now, old] = [versionIn(added), versionIn(removed)]
      return now !== undefined && old !== undefined && now !== old ? [[now, old] as const] : []
    })
  return new Map(bumps.slice(0, MOST_BUMPS))
}

/** Files in which nothing changes but the project's own version number. A release questions no decision. */
export function releaseStamps(patches: readonly FilePatch[]): Set<string> {
  const bumps = [...versionBumps(patches)]
  const isStamp = ({ added, removed }: Hunk): boolean =>
    added.length === removed.length &&
    added.every((line, index) => bumps.some(([now, old]) => line.replaceAll(now, old) === removed[index]))
  const stamped = patches.filter(
    ({ path, oldPath, hunks }) => path === oldPath && hunks.length > 0 && hunks.every(isStamp),
  )
  return new Set(stamped.map(({ path }) => path))
}

const RELEASE = String.raw`(?:the |a |an )?(?:v\d[\w.-]*|\d+\.\d[\w.-]*|\d{4}-\d\d-\d\d|(?:version|release|milestone) v?\d[\w.-]*|(?:next|upcoming|future) (?:\w+ )?(?:release|version))`
const DELIVERED = 'released|shipped|merged|deployed|implemented|landed|rolled out'
/** As in `ships in v2.1`. */
const WHEN_IT_SHIPS = new RegExp(
  String.raw`\b(?:(?:will|to|due to|expected to) )?(?:be )?(?:${DELIVERED}|ships?|shipping|lands?|rides?|planned|scheduled|targeted|slated|coming|available) (?:(?:in|as|with|for|on|from|since) )${RELEASE}`,
  'gi',
)
/** A whole clause on how far the work has come. In "unreleased features stay hidden", the word is the subject matter. */
const PROGRESS = new RegExp(
  String.raw`\b(?:unreleased|(?:not yet|yet to be|soon to be) (?:${DELIVERED})|not (?:${DELIVERED}) yet|(?:pending|awaiting) (?:release|merge|deploy\w*)|(?:release|merge|deploy\w*) pending)\s*(?:[,.)]|$|(?:as of|and|but|until)\b)|^\W*(?:the|this) (?:PR|pull request)\b`,
  'i',
)
const MOST_WORDS_OF_PROGRESS = 15

/** A line without what it says of its own release, which is meant to be brought up to date. */
export function withoutReleaseWording(line: string): string {
  return line
    .split(/;|(?<=[.!?])\s|\s[-–—]\s|(?=\()|(?<=\))/)
    .map((clause) => {
      const progress = PROGRESS.exec(clause)
      if (!progress) return clause
      const [before, rest] = [clause.slice(0, progress.index), clause.slice(progress.index)]
      return rest.split(/\s+/).length <= MOST_WORDS_OF_PROGRESS
        ? before.replace(/\b(?:currently|still) $/i, '')
        : clause
    })
    .join(' ')
    .replace(WHEN_IT_SHIPS, ' ')
}
