import { code, lesson } from '../support/catalog.js'
import { aRepo } from '../support/repo.js'

export const RECORD = 'docs/adr/0001-use-queues.md'
export const ENTRY = 'docs/solutions/db/pool.md'
export const OVERDUE = '---\nstatus: accepted\ndate: 2026-01-01\nreviewBy: 2026-03-01\n---\n\n# Use queues\n\nWe do.\n'

/** An overdue record and a lesson whose file has moved: what must still be found, whatever else is there. */
export function aRottenRepo() {
  return aRepo()
    .commit({
      'src/pool.ts': code('pool'),
      [RECORD]: OVERDUE,
      [ENTRY]: lesson({ title: 'Pool leak' }, 'See `src/pool.ts`.'),
    })
    .move('src/pool.ts', 'lib/pool.ts')
}

export const ROT = [
  ['trigger-fired', RECORD],
  ['reference-moved', ENTRY],
]

export function rulesAndPaths({ findings }: { findings: { rule: string; path?: string }[] }) {
  return findings.map(({ rule, path }) => [rule, path])
}
