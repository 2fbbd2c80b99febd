import type { ArchiveRequest } from '../../../src/features/changes/commands.js'
import { planEdits } from '../../../src/scan/plan.js'
import { applyTo } from '../../support/edits.js'
import type { Files, TestRepo } from '../../support/repo.js'

export const PROPOSAL = '# Proposal\n\n## Why\nPeople ask for it.\n\n<!-- APPROVED: 2026-01-01 09:00 -->\n'
export const DONE = '- [x] 1. Write it\n- [x] 2. Ship it\n'
export const HALF_DONE = '- [x] 1. Write it\n- [ ] 2. Ship it\n'

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]))
}

/** An approved change whose tasks are all ticked, unless `files` says otherwise. */
export function specChange(name: string, files: Files = {}) {
  return inFolder(`spec/changes/${name}`, { 'proposal.md': PROPOSAL, 'tasks.md': DONE, ...files })
}

export function openSpecChange(name: string, files: Files = {}) {
  const proposal =
    '## Why\nExports time out on large accounts, and people ask for them daily.\n\n## What Changes\n- Exports\n'
  return inFolder(`openspec/changes/${name}`, { 'proposal.md': proposal, 'tasks.md': DONE, ...files })
}

export function requirement(name: string, says = 'export rows') {
  return `### Requirement: ${name}\nThe system SHALL ${says}.\n\n#### Scenario: Asked\n- **WHEN** a person asks\n- **THEN** it happens\n`
}

export function delta(operation: string, name: string, says?: string) {
  return { 'specs/export/spec.md': `## ${operation} Requirements\n\n${requirement(name, says)}` }
}

export const LIVING_SPEC = `# export Specification\n\n## Purpose\nLets people take their data with them, in formats that other tools read.\n\n## Requirements\n${requirement('CSV')}`

/** Plans an archive and applies it, as the CLI does. */
export async function archive(repo: TestRepo, request: Omit<ArchiveRequest, 'command'> = {}) {
  const plan = await planEdits(await repo.sources({ withUntracked: true }), { command: 'archive', ...request })
  await applyTo(repo, plan.edits)
  return { summary: plan.summary.join('\n'), warnings: plan.warnings.join('\n') }
}
