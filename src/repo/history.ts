import { memoize, once } from 'es-toolkit'
import type { Commit, History, Mainline } from '../core/history.js'
import { available, mapReading, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { readBlame } from './blame.js'
import { commitTree, type BlobTexts } from './commit-tree.js'
import { git, nulSeparated } from './git.js'
import type { Checkout } from './locate.js'
import { readChangesBetween, readChangesOf, readCommits, readMainline } from './log.js'
import { readPatchBetween, readPatchesOf, readPatchTextsOf } from './patch.js'
import { findTrunk } from './trunk.js'
import { readUnmergedWork } from './unmerged.js'
import { readVersions } from './versions.js'
import { readWordsAt } from './words-at.js'

const EMPTY = unavailable('the repository has no commits')
const SHALLOW = unavailable(
  'the clone is shallow, so there is no history to read',
  'Check out with `fetch-depth: 0`, or run `git fetch --unshallow`.',
)

export function openHistory({ root, head, isShallow }: Checkout): History {
  const texts: BlobTexts = new Map()
  const ask = async (...args: string[]): Promise<string | undefined> => valueOf(await git(root, args))?.trim()
  const wholeHistory = async <T>(read: (head: string) => Promise<Reading<T>>): Promise<Reading<T>> => {
    if (head === null) return EMPTY
    return isShallow ? SHALLOW : read(head)
  }
  const commitsByTip = new Map<string, Promise<Reading<Commit[]>>>()
  let mainlineRead: Mainline | undefined
  const mainline = once(async () => {
    const reading = await wholeHistory((tip) => readMainline(root, tip))
    mainlineRead = valueOf(reading)
    return reading
  })
  const trunk = memoize(async (name?: string) => (head === null ? EMPTY : findTrunk(root, head, name)))
  return {
    head,
    isShallow,
    // With `--short`, a tag of the same name would make it `heads/main`.
    currentBranch: once(
      async () => (await ask('symbolic-ref', '--quiet', 'HEAD'))?.replace(/^refs\/heads\//, '') ?? null,
    ),
    resolve: (ref) => ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`),
    trunk,
    commits: (tip) => {
      const commits = commitsByTip.get(tip) ?? wholeHistory(() => readCommits(root, tip))
      commitsByTip.set(tip, commits)
      return commits
    },
    mainline,
    changesOf: (shas) => readChangesOf(root, shas, mainlineRead),
    // Given no commit, git would read HEAD.
    patchesOf: async (shas, options = {}) =>
      shas.length === 0 ? available(new Map()) : readPatchesOf(root, shas, options),
    patchTextsOf: async (shas, options) =>
      shas.length === 0 ? available(new Map()) : readPatchTextsOf(root, shas, options),
    changesBetween: (base, tip) => readChangesBetween(root, [base, tip]),
    patchBetween: (base, tip, options = {}) => readPatchBetween(root, [base, tip], options),
    unmergedWork: (folders) =>
      wholeHistory(async (tip) => readUnmergedWork(root, [tip, valueOf(await trunk(undefined))?.sha ?? tip], folders)),
    authorsBetween: async (base, tip) =>
      nulSeparated((await ask('log', '-z', '--no-merges', '--format=%an', `${base}..${tip}`, '--')) ?? ''),
    commitsTouching: (paths, since) =>
      wholeHistory(async (tip) => {
        const limits = [
          `--since=${new Date(since).toISOString()}`,
          tip,
          '--',
          ...paths.map((path) => `:(literal)${path || '.'}`),
        ]
        return mapReading(await git(root, ['rev-list', '--count', ...limits]), Number)
      }),
    mergeBase: (a, b) => ask('merge-base', a, b),
    blame: (path, options) => readBlame(root, path, options),
    wordsAt: (commit, words, within) => readWordsAt(root, commit, words, within),
    readVersions: async (versions, onText) =>
      versions.length === 0 ? available(undefined) : readVersions(root, versions, onText),
    treeAt: (commit) => commitTree(root, commit, texts),
  }
}
