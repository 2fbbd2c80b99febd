const NUMBER = String.raw`(?<![\d.])(\d{1,6}(?:\.\d{1,3})?)`

/** A default, and where an SOP's prose states the same number. `N` stands for it. */
function limit(fallback: number, prose: string): { fallback: number; pattern: RegExp } {
  return { fallback, pattern: new RegExp(prose.replace('N', NUMBER), 'i') }
}

const LIMITS = {
  E1: {
    percent: limit(30, 'N ?%'),
    runs: limit(20, 'last N'),
    straight: limit(5, 'N (?:consecutive|straight|(?:failures )?in a row)'),
  },
  E2: { days: limit(2, 'N days?'), waiting: limit(5, 'N ready') },
  E3: { percent: limit(50, 'N ?%') },
  E4: { perDay: limit(1, 'N (?:new )?(?:suites? ?)?(?:/ ?day|per day|a day|daily)'), days: limit(14, 'over N days') },
  E5: { fixes: limit(5, 'N repeat'), score: limit(40, String.raw`score\D{0,12}N`) },
  E6: {
    reds: limit(2, 'N (?:clean[- ]trunk|reds?)'),
    days: limit(7, 'in N days'),
    rescues: limit(2, 'N re-?run'),
    gates: limit(5, 'N (?:full )?gates'),
  },
  E7: { factor: limit(1.25, 'N ?(?:×|x|times)'), runs: limit(20, 'N runs') },
  E8: { percent: limit(80, 'N ?%') },
}

export type TriggerId = keyof typeof LIMITS
export type Thresholds = { [Id in TriggerId]: Record<keyof (typeof LIMITS)[Id], number> }
export const TRIGGER_IDS = Object.keys(LIMITS) as TriggerId[]

/** Takes each number from the trigger's row of an SOP. `defaulted` names the triggers where one was not found. */
export function thresholdsIn(rows: ReadonlyMap<string, string>): { thresholds: Thresholds; defaulted: TriggerId[] } {
  const defaulted = new Set<TriggerId>()
  const numbersOf = (id: TriggerId): Record<string, number> => {
    const entries = Object.entries(LIMITS[id]).map(([name, { fallback, pattern }]): [string, number] => {
      const stated = Number(pattern.exec(rows.get(id) ?? '')?.[1])
      if (stated > 0) return [name, stated]
      defaulted.add(id)
      return [name, fallback]
    })
    return Object.fromEntries(entries)
  }
  const thresholds = Object.fromEntries(TRIGGER_IDS.map((id) => [id, numbersOf(id)])) as Thresholds
  return { thresholds, defaulted: [...defaulted] }
}
