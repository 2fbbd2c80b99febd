import { rollUp, type Rollup, type RollupItem, type RollupRepository } from '../../src/fleet/rollup.js'

const DAY = '2026-06-15'
const NAMES = 'checkout billing storefront search orders identity shipping catalog pricing mobile ledger alerts'.split(
  ' ',
)
const TEAMS = ['@acme/payments', '@acme/platform', '@acme/web']

const KINDS = [
  (name: string, at: number) => ({
    kind: 'Decisions due for another look',
    message: `ADR-${String(at + 7).padStart(4, '0')} “Queue the ${name} exports” was due for review ${at + 45} days ago.`,
    path: `docs/adr/${String(at + 7).padStart(4, '0')}-queue-the-exports.md`,
    command: `decay-radar renew ADR-${String(at + 7).padStart(4, '0')}`,
  }),
  (_: string, at: number) => ({
    kind: 'Documents that cite code that moved',
    message: `${at + 3} citations in 3 documents point at files that moved.`,
    path: 'AGENTS.md',
    command: 'decay-radar mend',
  }),
  (name: string) => ({
    kind: 'Fixed again and again',
    message: `\`src/${name}/export.ts\` took 3 fixes about “timezone” in 10 days. Add one test that would have caught all three.`,
    path: `src/${name}/export.ts`,
  }),
  (name: string) => ({
    kind: 'Documents that cite code that is gone',
    message: `\`src/${name}/pool.ts\` was deleted on 2026-04-02. Cite what replaced it, or say that it is gone.`,
    path: 'docs/solutions/database/pool-size.md',
  }),
  (name: string) => ({
    kind: 'Finished changes to archive',
    message: `\`${name}-csv-export\` has had every task ticked for 31 days.`,
    path: `openspec/changes/${name}-csv-export/tasks.md`,
    command: `decay-radar archive ${name}-csv-export`,
  }),
]

function aRepository(todo: number, index: number): RollupRepository {
  const round = Math.floor(index / NAMES.length)
  const name = NAMES[index % NAMES.length] + (round > 0 ? `-${round + 1}` : '')
  const items = Array.from({ length: todo }, (_, at): RollupItem => ({
    id: (36 ** 6 * 11 + (index * 1000 + at + 1) * 7_654_321).toString(36).slice(-7),
    severity: 'warning',
    line: 4,
    owners: at % 4 === 3 ? [] : [TEAMS[index % TEAMS.length]!],
    signals: [],
    ...KINDS[at % KINDS.length]!(name, at),
  }))
  return {
    name: `acme/${name}`,
    url: `https://github.com/acme/${name}`,
    commit: 'c0ffee'.padEnd(40, '0'),
    day: DAY,
    queued: todo,
    todo,
    read: {
      decisions: 4 + ((index * 7 + 20) % 31),
      lessons: (index * 5 + 12) % 17,
      guides: 2 + (index % 5),
      changes: 0,
    },
    notChecked: index === 3 ? ['the clone is shallow'] : [],
    isOffline: false,
    items,
  }
}

/** An invented organisation, with so many things to do in each repository. The fourth was not fully checked. */
export function anOrganisation(todos: number[]): Rollup {
  return rollUp(todos.map(aRepository), [{ name: 'acme/archive', reason: 'It passed the time limit' }], DAY)
}
