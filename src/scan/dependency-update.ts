import type { ProposedChange } from '../core/proposed-change.js'
import { pathKind } from '../lib/path-kind.js'

/** These do nothing else, whichever files hold the versions: workflows, Dockerfiles, charts. */
const UPDATER =
  /^(dependabot|(mend |self-hosted-)?renovate|depfu|snyk|pyup|greenkeeper|scala[- ]steward|pre-commit-ci)(-preview)?([-_ ]?bot|\[bot\])?$/i
const BOT = /\[bot\]$|[-_ ]bot$|^github[- ]actions$/i

/** Any other bot may be a coding agent, so it must have changed versions alone. */
export async function isDependencyUpdate({ authors, changes }: ProposedChange): Promise<boolean> {
  const names = (await authors?.()) ?? []
  const isVersionsAlone = changes.every(({ path }) => ['manifest', 'lock', 'changelog'].includes(pathKind(path)))
  return names.length > 0 && names.every((name) => UPDATER.test(name) || (isVersionsAlone && BOT.test(name)))
}
