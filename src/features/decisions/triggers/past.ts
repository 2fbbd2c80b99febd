import { memoize, once } from 'es-toolkit'
import type { History } from '../../../core/history.js'
import { dayOf, type Day } from '../../../lib/dates.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import { available, mapReading, valueOf, type Reading } from '../../../lib/reading.js'
import { isManifest } from './manifests.js'
import type { Trigger } from './trigger.js'

/** What history knows of the things that triggers name. Each is read once, and only when a trigger needs it. */
export interface Past {
  firstCommitted(path: string): Promise<Day | undefined>
  /** The day on which a trigger's line was last changed. Undefined when it is not committed. */
  writtenOn(path: string, trigger: Trigger): Promise<Reading<Day | undefined>>
  /** Every file that there has been. */
  files(): Promise<Reading<string[]>>
  /** Every line that a manifest has lost. */
  droppedFromManifests(): Promise<Reading<{ path: string; text: string }[]>>
}

export function pastOf(history: History): Past {
  const commits = once(async () => mapReading(await history.mainline(), (mainline) => mainline.commits))
  const firstCommits = once(async () => {
    const days = new Map<string, Day>()
    for (const { time, changes } of valueOf(await commits()) ?? []) {
      for (const { kind, path, from } of changes) {
        if (kind === 'added' || kind === 'renamed') days.set(path, days.get(from ?? '') ?? dayOf(time))
      }
    }
    return days
  })
  const files = once(async () => {
    const paths = [...(await firstCommits()).keys()]
    return mapReading(await commits(), () => paths)
  })
  const blame = memoize((path: string) => history.blame(path, { commit: 'HEAD', firstParent: true }))

  return {
    files,
    firstCommitted: async (path) => (await firstCommits()).get(path),
    async writtenOn(path, { line, text }) {
      const all = await commits()
      if (!all.available) return all
      const lines = valueOf(await blame(path))?.filter((one) => withoutMarkup(one.text).includes(text)) ?? []
      const { sha } = lines.find((one) => one.line === line) ?? lines[0] ?? {}
      const commit = all.value.find((one) => one.sha === sha)
      return available(commit && dayOf(commit.time))
    },
    droppedFromManifests: once(async () => {
      const all = await commits()
      if (!all.available) return all
      const paths = [...(await firstCommits()).keys()].filter(isManifest)
      const manifests = new Set(paths)
      const shas = all.value
        .filter(({ changes }) => changes.some(({ kind, path }) => kind !== 'added' && manifests.has(path)))
        .map(({ sha }) => sha)
      if (shas.length === 0) return available([])
      return mapReading(await history.patchesOf(shas, { paths, linesOnly: true }), (patches) =>
        [...patches.values()]
          .flat()
          .map(({ path, hunks }) => ({ path, text: hunks.flatMap(({ removed }) => removed).join('\n') })),
      )
    }),
  }
}
