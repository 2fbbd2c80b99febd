import { ONE_SIDED, overdue } from '../support/bot.js'
import { aRepo } from '../support/repo.js'

// The repository of `fixtures/v1-answered`. That issue names its commits, so leave this as it is.

const lesson = (title: string) => `---\ntitle: ${title}\n---\n\nSet it in \`src/db/pool.ts\`.\n`
const code = (name: string, turn: number) =>
  `export function ${name}(order) {\n  return roundedTo(order.${name}, ${turn}) // cents\n}\n`

export const HOT_FILES = ['tax', 'tips', 'refund']

export function fixRounding(repo: ReturnType<typeof aRepo>, name: string, day: string, pull: number) {
  return repo.on(day).commit({ [`src/${name}.ts`]: code(name, pull) }, `fix: rounding of ${name} (#${pull})`)
}

export function aBakery() {
  const records = ['Ticked', 'Ticked late', 'Snoozed', 'Dismissed', 'Untouched', 'Unticked late']
  const repo = aRepo()
    .commit(
      {
        ...ONE_SIDED,
        ...Object.fromEntries(records.map((name, n) => [`docs/adr/001${n}-plan.md`, overdue(`${name} plan`)])),
        ...Object.fromEntries(HOT_FILES.map((name) => [`src/${name}.ts`, code(name, 0)])),
        'src/db/pool.ts': 'export const size = 4\n',
        'docs/solutions/db/size.md': lesson('Size the pool by cores'),
        'docs/solutions/web/timeouts.md': lesson('Fail slow requests early'),
        'docs/solutions/ops/restarts.md': lesson('Drain before a restart'),
        'docs/solutions/ci/seeds.md': lesson('Seed each test apart'),
        'spec/changes/gift-cards/proposal.md': '# Gift cards\n\n<!-- APPROVED: 2026-01-01 09:00 -->\n',
        'spec/changes/gift-cards/tasks.md': '- [x] 1. Sell them\n',
      },
      'feat: open the bakery',
    )
    .on('2026-05-01')
    .move('src/db/pool.ts', 'src/storage/pool.ts', 'refactor: gather storage (#30)')
  for (const [turn, day] of ['2026-06-02', '2026-06-06', '2026-06-10'].entries())
    for (const [n, name] of HOT_FILES.entries()) fixRounding(repo, name, `${day}T1${n}:00:00Z`, 40 + turn * 3 + n)
  return repo
}
