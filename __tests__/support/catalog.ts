import { analyzeCatalog } from '../../src/features/catalog/scan.js'
import type { EditRequest } from '../../src/features/index.js'
import { planEdits } from '../../src/scan/plan.js'
import { applyTo } from './edits.js'
import type { TestRepo } from './repo.js'

export const POOL = 'docs/solutions/db/pool-leak.md'

/** Twenty lines that no other name gives, so that git tells renames apart. */
export function code(name: string) {
  return Array.from({ length: 20 }, (_, line) => `export const ${name}${line} = '${name} ${name} ${line}'\n`).join('')
}

export function lesson(fields: Record<string, string>, body: string) {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}\n`)
  return `---\n${lines.join('')}---\n\n${body}\n`
}

const TOPICS = 'kernel banana glacier trumpet saddle lantern orchid meteor walnut harbour violin tundra'.split(' ')

/** Entries that have nothing to do with each other. */
export function unrelated(count: number) {
  return Object.fromEntries(
    TOPICS.slice(0, count).map((topic) => [
      `docs/solutions/misc/${topic}.md`,
      lesson({ title: topic, tags: `[${topic}]` }, `All about ${topic}.`),
    ]),
  )
}

export const TWINS = {
  [POOL]: lesson(
    {
      title: 'Connection pool leak on timeout',
      tags: '[postgres, pool]',
      problem: 'Connections leak on a timeout',
      severity: 'high',
      components: '[api]',
    },
    '# Connection pool leak\n\n## Problem\n\nA timeout leaks the connection.\n\n## Fix\n\nRelease the connection in a finally block.',
  ),
  'docs/solutions/ops/pool-exhausted.md': lesson(
    {
      title: 'Connection pool exhausted after timeout',
      tags: '[pool, outage]',
      problem: 'The pool leaks connections',
      components: '[worker, api]',
    },
    '# Pool exhausted\n\n## Problem\n\nThe pool ran dry.\n\n## Fix\n\nRelease the connection in a finally block.',
  ),
}

export async function audit(repo: TestRepo, options: { scope?: string; now?: string; config?: object } = {}) {
  return analyzeCatalog(await repo.sources(options), { scope: options.scope })
}

export async function edit(repo: TestRepo, request: EditRequest, now?: string) {
  const plan = await planEdits(await repo.sources({ withUntracked: true, now }), request)
  await applyTo(repo, plan.edits)
  return plan
}
