import { uniq } from 'es-toolkit'
import { ranSignal, unavailableSignal, type Signal } from '../../core/signal.js'
import { append } from '../../lib/collections.js'
import { listed } from '../../lib/words.js'
import type { Sources } from './config.js'
import { placeOf, type Place } from './layouts.js'

const OUR_BRANCHES = /^decay-radar[/-]/

export interface UnmergedWork {
  /** By the path of a change. */
  blockers: Map<string, string>
  signals: Signal[]
}

/** Branches and open pull requests, other than the current one and our own, that still alter these changes. */
export async function findUnmergedWork(sources: Sources, changes: readonly Place[]): Promise<UnmergedWork> {
  const { history, tracker } = sources
  const current = sources.headBranch ?? (await history.currentBranch())
  const [branches, pulls] = await Promise.all([
    history.unmergedWork(uniq(changes.map(({ home }) => `${home}/changes`))),
    tracker.available ? tracker.value.openPullRequests() : tracker,
  ])
  const isOther = (branch: string): boolean => branch !== current && !OUR_BRANCHES.test(branch)
  const open = pulls.available
    ? pulls.value.items.filter(
        ({ headSha, isFork, headBranch }) => headSha !== history.head && (isFork || isOther(headBranch)),
      )
    : []
  const pullOf = new Map(open.filter(({ isFork }) => !isFork).map((pull) => [pull.headBranch, pull.number]))
  const work = [
    ...open.map(({ number, files }) => ({ name: `pull request #${number}`, files })),
    ...(branches.available ? branches.value : [])
      .filter(({ branch }) => isOther(branch))
      .map(({ branch, files }) => ({
        name: pullOf.has(branch) ? `pull request #${pullOf.get(branch) ?? ''}` : `branch \`${branch}\``,
        files,
      })),
  ]
  const names = new Map<string, string[]>()
  for (const { name, files } of work) {
    for (const folder of uniq(files.flatMap((file) => placeOf(file, 'active')?.path ?? []))) append(names, folder, name)
  }
  const blockers = changes.flatMap(({ path }): [string, string][] =>
    names.has(path) ? [[path, `its folder has unmerged work in ${listed(uniq(names.get(path) ?? []), 5)}`]] : [],
  )
  const isCut = open.some(({ files, changedFiles }) => changedFiles > files.length)
  return {
    blockers: new Map(blockers),
    signals: [
      branches.available
        ? ranSignal('change-branches', branches.value.length)
        : unavailableSignal('change-branches', branches),
      pulls.available
        ? ranSignal(
            'change-pull-requests',
            open.length,
            pulls.value.cutOff ?? (isCut ? 'only the first files of a large pull request were read' : undefined),
          )
        : unavailableSignal('change-pull-requests', pulls),
    ],
  }
}
