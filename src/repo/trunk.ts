import type { Branch } from '../core/history.js'
import { available, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { git } from './git.js'

const REMOTE = 'refs/remotes/origin/'
const LOCAL = 'refs/heads/'
const USUAL_NAMES = ['main', 'master', 'trunk', 'development', 'develop']

export async function findTrunk(root: string, head: string, named?: string): Promise<Reading<Branch>> {
  const listing = await git(root, [
    'for-each-ref',
    '--format=%(refname) %(objectname) %(symref) %(HEAD)',
    LOCAL,
    REMOTE,
  ])
  const refs = (valueOf(listing) ?? '').split('\n').map((line) => line.split(' '))
  const shaOf = (ref: string): string | undefined => refs.find(([name]) => name === ref)?.[1]
  const remoteDefault = refs.find(([name]) => name === `${REMOTE}HEAD`)?.[2]?.slice(REMOTE.length)
  const current = refs.find((ref) => ref[3] === '*')?.[0]?.slice(LOCAL.length)

  for (const name of named === undefined ? [remoteDefault, ...USUAL_NAMES, current] : [named]) {
    if (name === undefined) continue
    const [remote, local] = [shaOf(REMOTE + name), shaOf(LOCAL + name)]
    // A stale local branch would lose commits; one that is ahead holds all that the remote has.
    const isAhead =
      remote && local && remote !== local && (await git(root, ['merge-base', '--is-ancestor', remote, local])).available
    const sha = isAhead ? local : (remote ?? local)
    if (sha !== undefined) return available({ name, sha })
  }
  if (named === undefined) return available({ name: 'HEAD', sha: head })
  return unavailable(`the clone has no branch named ${named}`, 'Fetch it, or check out with `fetch-depth: 0`.')
}
