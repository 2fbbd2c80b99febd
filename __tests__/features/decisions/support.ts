import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { aRepo, type Files, type TestRepo } from '../../support/repo.js'

type Options = Parameters<TestRepo['sources']>[0]

export const PATH = 'docs/adr/0007-queues.md'

export function record(status = 'Accepted', body = '') {
  return `# Use queues\n\nDate: 2026-01-31\n\n## Status\n\n${status}\n\n## Context\n\nExports are slow.\n\n${body}\n`
}

export function row(type: string, text: string, box = ' ') {
  return `- [${box}] **Type**: ${type} — ${text}\n`
}

export async function analyze(files: Files, options?: Options) {
  return analyzeDecisions(await aRepo().commit(files).sources(options))
}

/** One record for each text, so that a whole table needs one repository. */
export function numbered(texts: readonly string[]) {
  return Object.fromEntries(texts.map((text, index) => [`docs/adr/${1001 + index}-case.md`, text]))
}
