import { describe, expect, it } from '@jest/globals'
import { queueItems } from '../../../src/core/queue.js'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { RULES } from '../../../src/features/index.js'
import { branched, told } from '../../support/check.js'
import { edit } from '../../support/edits.js'
import { aRepo, type TestRepo } from '../../support/repo.js'
import { numbered, PATH, record } from './support.js'

const NEW = 'docs/adr/0008-streams.md'
const BY = 'by [ADR-0008](0008-streams.md)'
const badge = (word: string, colour: string) =>
  `![status: ${word}](https://badges.invalid/badge/status-${word}-${colour}.svg)`
const boxes = (...lines: string[]) => lines.map((line) => `- ${line}`).join('\n')

/** A record with `@` for its status, and that status when proposed, accepted, rejected, and superseded once accepted. */
const FORMS: Record<string, string[]> = {
  'an HTML table': [
    '# Queues\n\n<table>\n  <tr>\n    <th>Status</th>\n    <td>\n      <b>@</b>\n    </td>\n  </tr>\n</table>\n',
    'Proposed',
    'Accepted',
    'Rejected (costly)',
    'Superseded by ADR-0008',
  ],
  'an HTML table with a header': [
    '# Queues\n\n<table><tr><th>Date</th><th>Status</th></tr>\n<tr><td>2026-01-31</td><td>@</td></tr></table>\n',
    'Proposed',
    'Accepted',
    'Rejected (costly)',
    'Superseded by ADR-0008',
  ],
  'a list of boxes': [
    '# Queues\n\n## Status\n\n@\n',
    boxes('[x] Proposed', '[ ] Accepted', '[ ] Superseded by ADR-XXXX'),
    boxes('[ ] Proposed', '[x] Accepted', '[ ] Superseded by ADR-XXXX'),
    boxes('[ ] Proposed', '[ ] Accepted', '[ ] Superseded by ADR-XXXX', '[x] Rejected (costly)'),
    boxes('[ ] Proposed', '[ ] Accepted', `[x] Superseded ${BY}`),
  ],
  'boxes under a label': [
    '# Queues\n\nStatus:\n@\n\nText.\n',
    boxes('[X] Proposed', '[ ] Accepted', '[ ] Rejected'),
    boxes('[ ] Proposed', '[X] Accepted', '[ ] Rejected'),
    boxes('[ ] Proposed', '[ ] Accepted', '[X] Rejected (costly)'),
    boxes('[ ] Proposed', '[ ] Accepted', '[ ] Rejected', `[X] Superseded ${BY}`),
  ],
  'boxes on one line': [
    '# Queues\n\n**Status:** @\n',
    '[x] Draft [ ] Accepted [ ] Rejected [ ] Superseded',
    '[ ] Draft [x] Accepted [ ] Rejected [ ] Superseded',
    '[ ] Draft [ ] Accepted [x] Rejected (costly) [ ] Superseded',
    `[ ] Draft [ ] Accepted [ ] Rejected [x] Superseded ${BY}`,
  ],
  'a linked badge among others': [
    '# Queues\n\n@\n\n## Context\n',
    `[${badge('proposed', 'blue')}][s]\n![ci](ci.svg)`,
    `[${badge('accepted', 'green')}][s]\n![ci](ci.svg)`,
    `[${badge('rejected', 'red')}][s]\n![ci](ci.svg)\n\nRejected (costly)`,
    `[${badge('superseded', 'grey')}][s]\n![ci](ci.svg)\n\nSuperseded ${BY}`,
  ],
  'a footnote and a reference link': [
    '# Queues\n\n- Status: @Proposed[^1] in [the minutes][m]\n\n[^1]: By Ops.\n\n[m]: minutes.md\n',
    '',
    'Accepted; was: ',
    'Rejected (costly); was: ',
    `Superseded ${BY}; was: Accepted; was: `,
  ],
  TOML: [
    '+++\nstatus = @\n+++\n# Queues\n',
    '"proposed"',
    '"accepted"',
    '"rejected" # costly',
    '"superseded by ADR-0008"',
  ],
  French: [
    '# Files\n\n| Statut | @ |\n|---|---|\n',
    'Proposé',
    'Accepté',
    'Rejeté (costly)',
    'Remplacé par [ADR-0008](0008-streams.md)',
  ],
}

it.each(Object.entries(FORMS))('leaves one whole status in %s', async (_, [text, ...statuses]) => {
  const [proposed, accepted, rejected, superseded] = statuses.map((status) => text.replace('@', status))
  const repo = aRepo().write({ [PATH]: proposed, [NEW]: record() })
  await edit(repo, ['reject', '7', '--reason', 'costly'])
  expect(repo.read(PATH)).toBe(rejected)
  await edit(repo.write({ [PATH]: proposed }), ['accept', '7'])
  expect(repo.read(PATH)).toBe(accepted)
  await edit(repo, ['retire', '7', '--by', '8', '--in-place'])
  expect(repo.read(PATH)).toBe(superseded)
})

it('changes a badge that repeats the status', async () => {
  const text = (word: string, colour: string) => `---\nstatus: ${word}\n---\n# Queues\n\n${badge(word, colour)}\n`
  const repo = aRepo().write({ [PATH]: text('proposed', 'blue') })
  await edit(repo, ['accept', '7'])
  expect(repo.read(PATH)).toBe(text('accepted', 'green'))
})

it('marks the record that an accepted one replaces, and no pull request is warned of that', async () => {
  const repo = branched({ [PATH]: record(), [NEW]: record('Proposed\n\nSupersedes ADR-0007') })
  await edit(repo, ['accept', '8'])
  expect([repo.read(PATH), repo.read(NEW)]).toEqual([
    record(`Superseded ${BY}`),
    record('Accepted\n\nSupersedes ADR-0007'),
  ])
  expect((await told(repo.commit())).map(({ rule }) => rule)).toEqual(['record-changed', 'record-changed'])
  expect((await edit(repo, ['accept', '8'])).edits).toEqual([])
})

it('leaves a record that is replaced in part, or by a rejected one', async () => {
  const repo = aRepo().write({ [PATH]: record(), [NEW]: record('Proposed\n\nSupersedes ADR-0007 in part') })
  await edit(repo, ['accept', '8'])
  await edit(repo.write({ [NEW]: record('Proposed\n\nSupersedes ADR-0007') }), ['reject', '8', '--reason', 'costly'])
  expect(repo.read(PATH)).toBe(record())
})

it('settles only a proposal, and rejects only with a reason', async () => {
  const repo = aRepo().write({ [PATH]: record(), [NEW]: record('Rejected') })
  await expect(edit(repo, ['reject', '7', '--reason', 'costly'])).rejects.toThrow('use `retire`')
  await expect(edit(repo, ['accept', '8'])).rejects.toThrow('settles only a proposal')
  await expect(edit(repo, ['reject', '7'])).rejects.toThrow('--reason')
})

it('warns that forgeplan knows no rejected status', async () => {
  const repo = aRepo().write({ '.forgeplan/adrs/ADR-001-queues.md': '---\nstatus: draft\n---\n# Queues\n' })
  const { warnings } = await edit(repo, ['reject', '1', '--reason', 'costly'])
  expect(warnings).toEqual([expect.stringContaining('forgeplan has no status')])
})

describe('a stalled proposal', () => {
  const accepted = numbered([record(), record(), record()])
  const stalled = async (repo: TestRepo, now?: string) =>
    (await analyzeDecisions(await repo.sources({ now }))).findings.filter(({ rule }) => rule === 'proposal-stalled')

  it('is aged by history, through edits and a move, and from its latest return to proposed', async () => {
    const repo = aRepo()
      .on('2025-01-01')
      .commit({ ...accepted, 'docs/adr/0007-old.md': record('Draft'), [NEW]: record() })
    repo
      .on('2026-03-01')
      .move('docs/adr/0007-old.md', PATH)
      .commit({ [PATH]: record('Proposed', 'More.'), [NEW]: record('Proposed') })
    expect(await stalled(repo)).toMatchObject([
      {
        path: PATH,
        queued: true,
        data: { since: '2025-01-01' },
        proposal: { action: 'accepts ADR-0007' },
        alternatives: [{ request: { command: 'reject' } }],
      },
    ])
    expect(await stalled(repo, '2026-08-27')).toHaveLength(1)
    expect(queueItems(await stalled(repo, '2026-08-28'), RULES)).toMatchObject([
      { message: expect.stringContaining('2 records in `docs/adr`') },
    ])
    expect(await stalled(repo, '2027-02-01')).toEqual([])
    const { signals } = await analyzeDecisions(await repo.clone('--depth=1').sources())
    expect(signals.find(({ name }) => name === 'proposal-ages')?.reason).toContain('shallow')
  })

  it('is no finding where proposals are as many as decisions', async () => {
    expect(
      await stalled(
        aRepo()
          .on('2025-01-01')
          .commit({ [PATH]: record('Proposed'), [NEW]: record() }),
      ),
    ).toEqual([])
  })
})
