import { rememberedItems } from '../checklist/items.js'
import type { State } from '../checklist/state.js'
import type { Tracker } from '../core/tracker.js'
import type { FeatureName, Report, Sources } from '../features/index.js'
import { mapReading, unavailable } from '../lib/reading.js'
import { scan } from '../scan/scan.js'

/** The numbers of the issues that these findings rest on. */
export function issuesCited(state: State, ids: readonly string[]): number[] {
  const items = rememberedItems(state)
  return ids
    .flatMap((id) => items.get(id)?.cited ?? [])
    .flatMap((cited) => /#(\d+)$/.exec(cited)?.[1] ?? [])
    .map(Number)
}

/** For a tick or a command. It looks up no issues but `numbers`, and what rests on the others stays as it is. */
export function briefScan(
  sources: Sources,
  only: readonly FeatureName[],
  numbers: readonly number[] = [],
): Promise<Report> {
  const sparing = (tracker: Tracker): Tracker => ({
    ...tracker,
    issueState: (ref) =>
      numbers.includes(ref.number)
        ? tracker.issueState(ref)
        : Promise.resolve(unavailable('a tick or a command looks up no issues')),
  })
  return scan({ ...sources, tracker: mapReading(sources.tracker, sparing) }, { only })
}
