import type { Candidate } from '../../../../src/features/radar/context.js'
import { radarContext } from '../../../../src/features/radar/git-context.js'
import { issueSignals } from '../../../../src/features/radar/issues/index.js'
import type { RadarMemory } from '../../../../src/features/radar/memory.js'
import { readProjectDocs } from '../../../../src/features/radar/project-docs.js'
import { available } from '../../../../src/lib/reading.js'
import type { FakeGitHub } from '../../../support/github/index.js'
import { aRepo, type TestRepo } from '../../../support/repo.js'

interface Options {
  now?: string
  radar?: object
  previous?: Partial<RadarMemory>
  found?: Candidate[]
}

/** The window is 2026-05-25 to 2026-06-15. */
export function aShop() {
  return aRepo().commit(
    { 'src/cache.ts': 'cache\n', 'src/cart.ts': 'cart\n', 'README.md': 'Shop\n' },
    'feat: open the shop',
  )
}

export function at(day: string, time = '10:00:00') {
  return `2026-${day}T${time}Z`
}

export function doc(frontMatter: string, body = '') {
  return `---\n${frontMatter}\n---\n${body}\n`
}

/** Offline without `github`. */
export async function scanIssues(
  repo: TestRepo,
  github?: FakeGitHub,
  { now, radar, previous, found = [] }: Options = {},
) {
  const options = { now, config: { radar } }
  const sources = await (github ? github.sources(repo, options) : repo.sources(options))
  const memory = {
    issueNumber: 999,
    firstSeen: new Map(),
    radar: { targets: [], umbrellas: [], runs: [], ...previous },
  }
  const context = await radarContext({ ...sources, memory: available(memory) })
  const results = await issueSignals(context, readProjectDocs(sources.workspace, sources.repository?.name), found)
  return { ...results, signal: (name: string) => results.signals.find((signal) => signal.name === name) }
}

export function aCandidate(fields: Partial<Candidate>): Candidate {
  const words = { name: 'cache', signal: 'radar', headline: '', reason: 'Fixed often.', action: '', acceptance: '' }
  const lists = { paths: ['src/cache.ts'], fixes: [], members: [], functions: [] }
  return {
    kind: 'seam',
    age: 'recent',
    score: 1,
    evidence: [{ kind: 'file', path: 'src/cache.ts' }],
    ...words,
    ...lists,
    ...fields,
  }
}
