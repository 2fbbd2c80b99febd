import { beforeAll, describe, expect, it } from '@jest/globals'
import { analyzeDecisions, type DecisionsAnalysis } from '../../../src/features/decisions/scan.js'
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

export const body = (text: string) => record('Accepted', text)
export const head = (text: string) => `# Use queues\n\nDate: 2025-01-31\n${text}\n\n## Context\n`
export const matter = (fields: string, rest = '# Use queues\n') => `---\n${fields}\n---\n${rest}`

/** Each case is a record and its triggers, as `kind state due`. The day is 2026-06-15. `earlier` files are gone. */
export function table(name: string, cases: [string, ...string[]][], files: Files = {}, earlier: Files = {}) {
  describe(name, () => {
    let analysis: DecisionsAnalysis
    beforeAll(async () => {
      const gone = Object.fromEntries(Object.keys(earlier).map((path) => [path, null]))
      const repo = aRepo()
        .commit(earlier)
        .commit({ ...gone, ...files, ...numbered(cases.map(([text]) => text)) })
      analysis = await analyzeDecisions(await repo.sources())
    })
    it.each(cases.map(([text], index) => [text.replace(body('').trim(), '').trim(), index] as const))(
      '%j',
      (_, index) => {
        const { path, triggers } = analysis.section.records[index]!
        const expected = cases[index]!.slice(1)
        expect(triggers.map(({ kind, state, due }) => [kind, state, due].join(' ').trim())).toEqual(expected)
        const fired = analysis.findings.filter((finding) => finding.path === path && finding.rule === 'trigger-fired')
        expect(fired).toHaveLength(expected.filter((trigger) => trigger.includes('fired')).length)
      },
    )
  })
}
