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
