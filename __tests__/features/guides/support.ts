import { scan } from '../../../src/scan/scan.js'
import type { TestRepo } from '../../support/repo.js'

export { code, edit } from '../../support/catalog.js'

export const fence = (language: string, ...lines: string[]) => `\`\`\`${language}\n${lines.join('\n')}\n\`\`\`\n`
export const scripts = (table: object, rest = {}) => JSON.stringify({ scripts: table, ...rest })

export async function scanned(repo: TestRepo, config: object = {}) {
  return scan(await repo.sources({ config }), { only: ['guides'] })
}

/** Each finding as `ref` or `ref -> to`. */
export async function faults(repo: TestRepo, config?: object) {
  const { findings } = await scanned(repo, config)
  return findings.map(({ data }) => [data?.ref, data?.to].filter(Boolean).join(' -> ')).sort()
}
