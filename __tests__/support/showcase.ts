import { aRepo } from './repo.js'

const source = (name: string, value: string) => `export function ${name}() {\n  return format(orders, '${value}')\n}\n`
const manifest = (script: string) => JSON.stringify({ scripts: { [script]: 'node scripts/seed.js' } })

/** The repository of the README's sample and picture. */
export function aShowcase() {
  const repo = aRepo()
    .commit(
      {
        'package.json': manifest('seed'),
        'src/db/pool.ts': source('connect', 'pool'),
        'src/export.ts': source('exportOrders', 'csv'),
        'README.md': '# Shop\n\nConnections are set up in `src/db/pool.ts`.\n',
        'AGENTS.md': '# Agents\n\nQuery through `src/db/pool.ts`.\n\nFill the database with `npm run seed`.\n',
        'docs/adr/0007-queues.md':
          '---\nstatus: accepted\ndate: 2025-11-01\nreview-by: 2026-05-01\n---\n\n# Queue the exports\n\n## Decision\n\nExports run on a queue.\n',
      },
      'feat: start the shop',
    )
    .on('2026-05-20')
    .move('src/db/pool.ts', 'src/storage/pool.ts', 'refactor: gather storage (#31)')
    .on('2026-05-28')
    .commit({ 'package.json': manifest('db:seed') }, 'chore: group the scripts (#33)')
  for (const [day, fix, number] of [
    ['02', 'export dates with their timezone', 35],
    ['06', "use the buyer's timezone", 38],
    ['11', 'default the timezone to UTC', 41],
  ] as const)
    repo.on(`2026-06-${day}`).commit({ 'src/export.ts': source('exportOrders', day) }, `fix: ${fix} (#${number})`)
  return repo
}
