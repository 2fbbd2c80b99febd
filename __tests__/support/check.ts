import { changeBetween } from '../../src/core/proposed-change.js'
import { check } from '../../src/scan/check.js'
import { configOfBase } from '../../src/setup/proposed-change.js'
import { aRepo, type Files, type TestRepo } from './repo.js'

/** A repository with these files on `main`, checked out on the new branch `topic`. */
export const branched = (files: Files) => aRepo().commit(files).branch('topic')

/** What a pull request from HEAD into `main` is told. */
export async function checked(repo: TestRepo) {
  const sources = await repo.sources({ config: {} })
  const change = (await changeBetween(sources.history, repo.git('rev-parse', 'main'), repo.head))!
  const { config, found } = await configOfBase(change)
  return check({ ...sources, config }, change, { found })
}

export async function told(repo: TestRepo, rule?: string) {
  return (await checked(repo)).findings.filter((finding) => rule === undefined || finding.rule === rule)
}

export const POOL_ADR = 'docs/adr/0001-pool.md'
export const POOL = 'src/db/pool.ts'

/** Long enough for git to follow through a rename, and unlike any other name's. */
export function code(name: string, extra = '') {
  return `${Array.from({ length: 40 }, (_, index) => `export const ${name}${index} = '${name}'\n`).join('')}${extra}`
}

export function record({
  title = 'Fix the pool size',
  status = 'Accepted',
  decision = 'We keep one Postgres pool of twenty connections. More would starve the replicas.',
  frontMatter = '',
  rest = '',
} = {}) {
  const top = frontMatter && `---\n${frontMatter}\n---\n`
  return `${top}# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\n${decision}\n\n${rest}\n`
}

export const affecting = (...globs: string[]) =>
  `## Affected Files\n\n${globs.map((glob) => `- \`${glob}\`\n`).join('')}\n`

export const revisitOn = (day: string) => `## Revisit Trigger\n\n- [ ] **Type**: date — ${day}\n\n`

export function guardian(id: string, fields: string, context = 'The replicas allow twenty connections.') {
  return `<!-- DECISION-${id} -->\n## Decision: Pool size is fixed\n${fields}\n\n### Context\n${context}\n\n---\n`
}
