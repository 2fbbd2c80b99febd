import { describe, expect, it } from '@jest/globals'
import { supersedeGraph } from '../../../../src/features/decisions/graph.js'
import { readDecisions } from '../../../../src/features/decisions/read.js'
import { planEdits } from '../../../../src/scan/plan.js'
import { applyTo } from '../../../support/edits.js'
import { aRepo, type Files } from '../../../support/repo.js'

interface Dialect {
  /** The record, with `@` where the marking goes. */
  text: string
  old: string
  superseded: string
  /** With the reason "replaced by a|b". */
  deprecated: string
  extension?: string
  folder?: string
  /** Another record of the project, which shows its habits. */
  peer?: string
}

const LINK = '[ADR-0002](0002-new.md)'
const WHY = '(replaced by a|b)'
const plain = { old: 'Accepted', superseded: `Superseded by ${LINK}`, deprecated: `Deprecated ${WHY}` }
const unlinked = { ...plain, superseded: 'Superseded by ADR-0002' }
const dated = '**Accepted** 2024-03-01'

const DIALECTS: Record<string, Dialect> = {
  section: { ...plain, text: '# 1. Queues\n\n## Status\n\n@\n\n## Context\n\nAccepted wisdom.' },
  'bold label in a quote': { ...plain, text: '# Queues\n\n> **Status**: @ <!-- draft|accepted -->\n' },
  'one of several labels': { ...plain, old: '✅ Accepted', text: '# Queues\n\n**Date**: 2024-03-01 · **Status**: @\n' },
  heading: { ...plain, text: '# Queues\n\n## Status: @\n' },
  'label inside a section': { ...plain, text: '# Queues\n\n## Status\n\nStatus: @\n' },
  'label that a section repeats': {
    text: '# Queues\n\nStatus: @\n',
    old: 'Accepted\n\n## Status\nAccepted',
    superseded: `${plain.superseded}\n\n## Status\n${plain.superseded}`,
    deprecated: `${plain.deprecated}\n\n## Status\n${plain.deprecated}`,
  },
  'lower-case bullet': {
    text: '# Queues\n\n- Status: @\n- Date: 2024-03-01\n',
    old: 'accepted',
    superseded: `superseded by ${LINK}`,
    deprecated: `deprecated ${WHY}`,
  },
  French: {
    text: '# Files\n\n## Statut\n\n@\n',
    old: '*Accepté*',
    superseded: `*Remplacé* par ${LINK}`,
    deprecated: `*Déprécié* ${WHY}`,
  },
  'table with a row for the successor': {
    text: '# Queues\n\n| | |\n|-|-|\n| Status | @ |\n',
    old: 'Approved |\n| Superseded by: | N/A',
    superseded: `Superseded |\n| Superseded by: | ${LINK}`,
    deprecated: 'Deprecated (replaced by a\\|b) |\n| Superseded by: | N/A',
  },
  'table of columns': {
    ...plain,
    text: '# Queues\n\n| Date | Status | Team |\n|-|-|-|\n| 2024-03-01 | @ | Core |\n',
    deprecated: 'Deprecated (replaced by a\\|b)',
  },
  badge: {
    text: '# Queues\n\n## Status\n\n![b](https://example.test/badge/ADR/@\n\n## Context\n',
    old: 'approved/green)',
    superseded: `superseded/grey)\n\nSuperseded by ${LINK}`,
    deprecated: `deprecated/grey)\n\nDeprecated ${WHY}`,
  },
  'reStructuredText with a date': {
    extension: 'rst',
    text: '1. Queues\n=========\n\nStatus\n------\n\n@\n',
    old: dated,
    superseded: `Superseded by ADR-0002; was: ${dated}`,
    deprecated: `Deprecated ${WHY}; was: ${dated}`,
  },
  'AsciiDoc attribute': { ...unlinked, extension: 'adoc', text: '= Queues\n:status: @\n\n* Status: {status}\n' },
  'front matter': {
    text: '---\nstatus: @\ndate: 2024-03-01\n---\n# Queues\n',
    old: '"accepted"',
    superseded: '"superseded by ADR-0002"',
    deprecated: '"deprecated" # replaced by a|b',
  },
  'front matter with a key for the successor': {
    text: '---\n@\n---\n# Queues\n',
    peer: '---\nstatus: superseded\nsupersededBy: "0002"\n---\n# Older\n',
    old: 'status: accepted',
    superseded: 'status: superseded\nsupersededBy: "0002"',
    deprecated: 'status: deprecated # replaced by a|b',
  },
  'front matter that the body repeats': {
    text: '---\nStatus: @\n',
    old: 'Accepted\n---\n# Queues\n\n## Status\nAccepted',
    superseded: `Superseded by ADR-0002\n---\n# Queues\n\n## Status\nSuperseded by ${LINK}`,
    deprecated: `Deprecated # replaced by a|b\n---\n# Queues\n\n## Status\nDeprecated ${WHY}`,
  },
  forgeplan: {
    folder: '.forgeplan/adrs',
    text: '---\nlinks:\n- target: PRD-001\n  relation: informs\n@\n---\n\n---\nstatus: Draft\n---\n# Queues\n',
    old: 'status: active',
    superseded: '- target: ADR-0002\n  relation: supersedes\nstatus: superseded',
    deprecated: 'status: deprecated # replaced by a|b',
  },
  forge: {
    folder: '.forge/adr',
    text: '---\nauthor: someone\n---\n# Queues\n\n@\n',
    old: '## Status\naccepted',
    superseded: 'Status: Superseded by ADR-0002\n\n## Status\nsuperseded by ADR-0002',
    deprecated: `Status: Retired ${WHY}\n\n## Status\ndeprecated ${WHY}`,
  },
  'no status': {
    text: '# Queues\n@\n## Context\n',
    old: '',
    superseded: `\nStatus: Superseded by ${LINK}\n`,
    deprecated: `\nStatus: Deprecated ${WHY}\n`,
  },
  'no status among bullets': {
    text: '# Queues\n\n@* **Date:** 2024-03-01\n',
    old: '',
    superseded: `* **Status:** Superseded by ${LINK}\n`,
    deprecated: `* **Status:** Deprecated ${WHY}\n`,
  },
  'no status in an AsciiDoc header': {
    extension: 'adoc',
    text: '= Queues\n:toc:\n\n@== Context\n',
    old: '',
    superseded: 'Status: Superseded by ADR-0002\n\n',
    deprecated: `Status: Deprecated ${WHY}\n\n`,
  },
}

const asStored = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`

describe.each(Object.entries(DIALECTS))('%s', (_, { text, folder = 'docs/adr', extension = 'md', peer, ...values }) => {
  const [path, successor] = [`${folder}/0001-old.${extension}`, `${folder}/0002-new.md`]
  const filled = (value: string) => asStored(text.replace('@', value))

  it('changes the status and no other byte, and reads back', async () => {
    const files: Files = {
      [successor]: '# Streams\n\nStatus: Accepted\n',
      ...(peer && { [`${folder}/0003-x.md`]: peer }),
    }
    const repo = aRepo().commit({ ...files, [path]: filled(values.old) })
    const read = async () => {
      const { workspace, config } = await repo.sources()
      const { records } = readDecisions(workspace, config)
      const record = records.find((one) => one.path === path)!
      return {
        ...record,
        by: supersedeGraph(records)
          .successorsOf(record)
          .map((one) => one.path),
      }
    }
    const { title, date } = await read()
    for (const status of ['superseded', 'deprecated'] as const) {
      repo.write({ [path]: filled(values.old) })
      const cause = status === 'superseded' ? { by: '2' } : { reason: 'replaced by a|b' }
      const request = { command: 'retire' as const, targets: ['1'], inPlace: true, ...cause }
      await applyTo(repo, (await planEdits(await repo.sources(), request)).edits)
      expect(repo.read(path)).toBe(filled(values[status]))
      expect(await read()).toMatchObject({ status, title, date, inForce: false, by: 'by' in cause ? [successor] : [] })
      expect((await planEdits(await repo.sources(), request)).edits).toEqual([])
    }
  })
})
