import { uniq, uniqBy } from 'es-toolkit'
import type { RadarMemory, TrackedTarget, TrackedUmbrella } from '../features/index.js'
import { isDay, type Day } from '../lib/dates.js'
import { clipped } from '../lib/words.js'

const TARGET_HEADING = /^#{2,4}\s+(~~)?[`*]{0,2}(RADAR-(?!REPORT-)[\w.-]*\w)[`*]{0,2}(~~)?(.*)/
const STRUCK_UMBRELLA = /^\s*[-*] (?:\[[xX ]\] )?~~\**#(\d{1,9})\**\s*[—-]?\s*(.*?)~~/
const PATH = /`[\w.-]+(?:\/[\w.-]+)+\.\w+`/g
const ISSUE = /(?<!\w|PR )#\d{1,9}\b/g

function targetIn(line: string, today: Day, lastCounted: Day): TrackedTarget[] {
  const [, isStruck, id, , rest = ''] = TARGET_HEADING.exec(line) ?? []
  if (id === undefined) return []
  const firstSeen = /first-seen:? ?(\d{4}-\d\d-\d\d)/.exec(rest)?.[1] ?? ''
  return [
    {
      id,
      kind: id.startsWith('RADAR-class-') ? 'class' : 'seam',
      paths: [],
      members: [],
      headline: clipped(rest.replace(/^\W+/, '').split('·')[0] ?? '', 100),
      firstSeen: isDay(firstSeen) ? firstSeen : today,
      runs: Number(/runs:? ?(\d{1,6})/.exec(rest)?.[1] ?? 1),
      lastCounted,
      state: isStruck ? 'struck' : 'active',
      notes: [],
      items: [],
    },
  ]
}

function cited(section: string, pattern: RegExp): string[] {
  return uniq(Array.from(section.matchAll(pattern), ([text]) => text.replaceAll('`', '')))
}

/** The targets of a checklist that people, or another tool, kept before us. Its text stays as it is, below ours. */
export function adoptedRadar(text: string, today: Day, yesterday: Day): RadarMemory {
  const targets = text.split(/^(?=#{1,4} )/m).flatMap((section) =>
    targetIn(section.split('\n', 1)[0] ?? '', today, yesterday).map((target) => ({
      ...target,
      paths: cited(section, PATH).slice(0, 5),
      // A class is known again by its issues.
      members: target.kind === 'class' ? cited(section, ISSUE) : [],
    })),
  )
  const umbrellas = text.split('\n').flatMap((line): TrackedUmbrella[] => {
    const [, number, row = ''] = STRUCK_UMBRELLA.exec(line) ?? []
    return number && /filed at/.test(row)
      ? [
          {
            number: Number(number),
            state: 'solved',
            row: clipped(row, 200),
            detail: 'struck by a person',
            quietDays: [],
            basis: '',
          },
        ]
      : []
  })
  return { targets: uniqBy(targets, ({ id }) => id), umbrellas, runs: [] }
}
