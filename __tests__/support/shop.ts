import { aRepo } from './repo.js'

const body = (name: string) => `export function ${name}() {\n  return '${name}'\n}\n`

/** A small repository with something for every analyzer to find. */
export function aShop() {
  const repo = aRepo()
    .commit(
      {
        'src/db/pool.ts': body('connect'),
        'src/export.ts': body('exportOrders'),
        'docs/adr/0003-cron.md': '# Run jobs from cron\n\n- Status: accepted\n- Date: 2025-02-10\n',
        'docs/adr/0007-queues.md':
          '---\nstatus: accepted\ndate: 2025-11-01\nreview-by: 2026-05-01\n---\n\n# Queue the exports\n\n## Decision\n\nExports run on a queue, from `src/export.ts`.\n',
        'docs/adr/0009-timers.md':
          '# Run jobs from timers\n\n- Status: accepted\n- Date: 2026-01-01\n- Supersedes: ADR-0003\n',
        'docs/solutions/database/pool-size.md':
          '---\ntitle: Size the pool by cores\n---\n\nSet it in `src/db/pool.ts`.\n',
        'spec/changes/csv-export/proposal.md': '# CSV export\n\n<!-- APPROVED: 2026-01-01 09:00 -->\n',
        'spec/changes/csv-export/tasks.md': '- [x] 1. Write the rows\n- [x] 2. Add the button\n',
      },
      'feat: start the shop',
    )
    .on('2026-05-20')
    .move('src/db/pool.ts', 'src/storage/pool.ts', 'refactor: gather storage (#31)')
    .on('2026-05-28')
    .commit({ 'src/search.ts': body('search') }, 'feat: search orders by date (#33)')
  for (const [day, fault, number] of [
    ['02', 'quote commas', 35],
    ['06', 'keep leading zeros', 38],
    ['11', 'escape line breaks', 41],
  ]) {
    repo
      .on(`2026-06-${day}`)
      .commit(
        { 'src/export.ts': body('exportOrders').replace("'exportOrders'", `'${fault}'`) },
        `fix: ${fault} in exports (#${number})`,
      )
  }
  return repo
}
