import { describe, expect, it } from '@jest/globals'
import { readRecord } from '../../../src/features/decisions/reading/record.js'
import { PATH, record } from './support.js'

const read = (text: string, path = PATH) => readRecord(path, text)
const titled = (head: string) => `# Use queues\n\n${head}\n\n## Context\n\nExports are slow.\n`
const matter = (fields: string, body = titled('')) => `---\n${fields}\n---\n${body}`

describe('the name', () => {
  it.each([
    ['0007-use-queues.md', 'ADR-0007', 7],
    ['ADR-007-use-queues.md', 'ADR-007', 7],
    ['adr007-use_queues.adoc', 'ADR-007', 7],
    ['007_use c++ 2.0 queues.md', 'ADR-007', 7],
    ['ACME-ADR-Web-0007-queues.md', 'ACME-ADR-Web-0007', 7],
    ['ADR-WEB-0007-queues.md', 'ADR-WEB-0007', 7],
    ['ADR-007.1-queues.md', 'ADR-007.1', 7],
    ['12/index.adoc', 'ADR-12', 12],
    ['2024-03-01.queues.md', '2024-03-01.queues', null],
    ['20240301-queues.md', '20240301-queues', null],
    ['240301-141500b-queues.md', 'ADR-240301-141500b', null],
    ['240301-14a-queues.md', 'ADR-240301-14a', null],
    ['adr-draft-queues.md', 'adr-draft-queues', null],
  ])('%s gives the id, whatever the heading says', (name, id, number) => {
    expect(read('# 99. Use queues\n', `docs/adr/${name}`)).toMatchObject({ id, number })
  })
})

describe('the title', () => {
  it.each([
    ['md', '# ADR-007: Use queues'],
    ['md', '# ADR 7: Use queues'],
    ['md', '# 7. Use queues'],
    ['md', '# 007 - Use queues'],
    ['md', '# Architecture Decision Record: Use queues'],
    ['md', 'Use queues\n=========='],
    ['md', '---\ntitle: "ADR007: Use queues"\n---\n## Context'],
    ['md', '| Title | Use queues |\n|---|---|\n\n## What'],
    ['rst', '.. _queues:\n\n7. Use queues\n#############'],
    ['rst', '==========\nUse queues\n=========='],
    ['adoc', '= ADR007: Use queues'],
  ])('is read from %s %j', (ending, text) => expect(read(text, `adr/7-x.${ending}`).title).toBe('Use queues'))

  it('falls back to the words of the name', () => expect(read('## Status\n\nAccepted').title).toBe('queues'))
})

describe('the status', () => {
  it.each([
    ['md', record('Draft')],
    ['md', '# Files\n\n## Statut\n\nProposé'],
    ['md', '# Use queues\n\n## 1. STATUS: proposed'],
    ['md', matter('Status: "Draft" # draft | accepted')],
    ['md', matter('title: A: b: c\nstatus: draft')],
    ['md', matter('status: draft', matter('status: active', record('Accepted')))],
    ['md', matter('id: 7', matter('status: draft'))],
    ...['- Status: draft', '* Statut : Proposé', '**Status**: Draft', '**Status:** Draft', '> **Status**: Draft']
      .concat('- **Status**: 🚧 Draft', 'Status: Draft (for now)', '**Date**: 2024-03-01 | **Status**: Draft')
      .concat('| | |\n|---|---|\n| Status | Draft |', '| Date | Status | By |\n|--|--|--|\n| 2024-03-01 | Draft | x |')
      .map((head) => ['md', titled(head)]),
    ['md', record('![badge](https://example.test/badge/ADR/draft/grey)')],
    ['md', record('- [x] Proposed\n- [ ] Accepted')],
    ['adoc', '= Use queues\n:status: draft\n\n* Status: {status}'],
    ['adoc', '= Use queues\n\n== Status\n\nDraft'],
    ['rst', 'Use queues\n##########\n\nStatus\n******\n\n**Draft** *2024-03-01*'],
  ])('is found in %s %j', (ending, text) => expect(read(text, `adr/7-x.${ending}`).status).toBe('proposed'))

  it.each(
    Object.entries({
      accepted: [
        ...['Approved', 'IMPLEMENTED', 'active', 'Accepté', 'Aceito', 'implementable', 'Merged'],
        ...['Accepted, shipped in v3', 'Accepted (Amended)', 'Accepted - May 2021', 'Proposed → Accepted'],
        ...['Accepted <!-- draft|accepted|rejected -->', 'Implemented. Sections of it are superseded by ADR-9.'],
        ...['accepted (partly superseded by ADR 9: expiry (all of it))', 'Partly superseded by ADR-9'],
        ...[
          'Accepted\n\nAmended by ADR-9',
          'Accepted\n\nSupersedes ADR-3',
          '- 2024-03-01 Proposed\n- 2024-04-01 Accepted',
        ],
      ],
      proposed: ['Pending', 'In review', 'In consideration'],
      superseded: [
        ...['Superceded', 'Replaced', 'Remplacé par ADR-9', 'Implemented. Superseded by ADR-9.'],
        ...['~~Accepted~~ Superseded', 'Accepted\n\nSuperseded by ADR-9'],
      ],
      deprecated: ['Retired (no use)', 'Deprecated (replaced by the gateway)', 'Accepted\n\nDeprecated by ADR-9'],
      rejected: ['Rejected', 'Rejeitada', 'Not accepted'],
      unknown: [
        ...['TBD', 'On hold', 'supersedes ADR-3', '{proposed | accepted}', 'Proposed | Accepted | Rejected'],
        'Provisional\n\nImplemented by: a pull request',
      ],
    }).flatMap(([status, values]) => values.map((value) => [value, status])),
  )('%j is %s', (value, status) => expect(read(record(value)).status).toBe(status))

  it.each([
    ['md', titled('```yaml\nstatus: accepted\n```')],
    ['md', titled('<!--\nStatus: accepted\n-->')],
    ['md', '# Use queues\n\n## Options\n\n### Polling\n\n**Status**: Rejected'],
    ['md', titled('| Option | Status | Cost |\n|--|--|--|\n| a | Rejected | 1 |\n| b | Accepted | 2 |')],
    ['rst', 'Queues\n======\n\nAn example::\n\n    status: accepted'],
    ['adoc', '= Use queues\n\n----\nstatus: accepted\n----'],
  ])('is not guessed from %s %j', (ending, text) => {
    expect(read(text, `adr/7-x.${ending}`)).toMatchObject({ status: 'unknown', inForce: true })
  })

  it('is that of a banner where nothing else says', () => {
    expect(read(titled('> **Superseded by [ADR-9](0009-x.md).**')).status).toBe('superseded')
  })

  it('is not in force in a retired folder', () => {
    expect(read(record(), 'adr/retired/7-x.md')).toMatchObject({ status: 'accepted', inForce: false })
  })
})

describe('the date', () => {
  const changelog = (...entries: string[]) => `## Changelog\n\n${entries.map((entry) => `- ${entry}: edit`).join('\n')}`

  it.each([
    ...['2024-03-04', '2024/3/4', '2024–03–04', '04.03.2024', '04.03.24', 'Mar 4th, 2024', '4-March-2024']
      .concat('2024 Mar 04', '4 mars 2024', '2024-03-04T23:30:00-08:00', '2024年3月4日')
      .map((date) => `Date: ${date}`),
    ...['* Date 2024-03-04', '* Création : 2024-03-04', '**Date:** 2024-03-04', '| Date | 2024-03-04 |'],
    ...['_4 mars 2024_', 'v0.1, 04.03.2024', '## Status\n\n**Accepted** 2024-03-04'],
    'Updated: 2025-01-01\nCreated: 2024-03-04',
    'Date: 04/03/2024\nUpdated: 25/06/2024',
    changelog('2024-03-04', '2024-05-01'),
    changelog('2024-05-01', '2024-03-04'),
    changelog('3/4/24', '7/23/24'),
    changelog('2024-03-04', '05/06/2025'),
  ])('is read from %j', (head) => expect(read(titled(head)).date).toBe('2024-03-04'))

  it('is read from front matter, the second block too, and from an attribute', () => {
    expect(read(matter('id: 7', matter('decided: 2024-03-04 10:15'))).date).toBe('2024-03-04')
    expect(read('= Queues\n:date: 2024-03-04\n\n* Date: {date}', 'adr/7-x.adoc').date).toBe('2024-03-04')
  })

  it("is the text's before the name's", () => {
    expect(read(titled('Date: 2024-03-04'), 'adr/20240101-x.md').date).toBe('2024-03-04')
    expect(read(titled(''), 'adr/20240101-x.md').date).toBe('2024-01-01')
  })

  it.each([
    ...['March 2024', '2024-03-??', 'dd.mm.yyyy', '2024-02-31', '04/03/2024', '1.2.10'].map((date) =>
      titled(`Date: ${date}`),
    ),
    matter('last_modified_at: 2024-03-04'),
    titled('## Valid Until\n\n**Date**: 2027-03-04'),
    titled('Status: superseded by [20240304-streams](2024-03-04-streams.md)'),
    titled(changelog('03/04/2024', '2024-09-01')),
  ])('is not guessed from %j', (text) => expect(read(text).date).toBeNull())
})
