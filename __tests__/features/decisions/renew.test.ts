import { beforeAll, describe, expect, it } from '@jest/globals'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { featureSections } from '../../../src/render/sections.js'
import { scan } from '../../../src/scan/scan.js'
import { affecting, branched, code, guardian, POOL, POOL_ADR, record as pool, told } from '../../support/check.js'
import { edit } from '../../support/edits.js'
import { aRepo, type TestRepo } from '../../support/repo.js'
import { PATH, record, row } from './support.js'

const due = async (repo: TestRepo, now?: string) =>
  (await analyzeDecisions(await repo.sources({ now }))).findings.filter(({ rule }) =>
    /trigger-fired|decision-stale/.test(rule),
  )

const LAST = 'Last reviewed: 2026-06-15'
const NEXT = 'Next review: 2027-06-15'
const LOG =
  '\n## Log\n\n- Last reviewed: 2025-01-01\n- Next review: 2025-06-01\n\n- Last reviewed: 2025-06-01\n- Next review: 2026-03-01\n'
const listed = (rest: string) => `# Queues\n\n- Status: accepted\n${rest}`
const renewed = (rest: string) => listed(`- ${LAST}\n- ${NEXT}\n${rest}`)

/** A record before and after `renew --for 1y` on 2026-06-15, and its file's ending. */
const DIALECTS: Record<string, [string, string, string?]> = {
  'a date line': [record(), record().replace('01-31\n', `01-31\n\n${LAST}\n\n${NEXT}\n`)],
  'bold labels with line breaks': [
    '# Queues\n\n**Status:** Accepted  \n**Date:** 2025-01-02\n',
    '# Queues\n\n**Status:** Accepted  \n**Last reviewed:** 2026-06-15  \n**Next review:** 2027-06-15  \n**Date:** 2025-01-02\n',
  ],
  'a label that runs on, and no last line end': [
    '# Queues\n\n- Date: 2025-01-02, at the\n  spring meeting\n- Status: accepted',
    `# Queues\n\n- Date: 2025-01-02, at the\n  spring meeting\n- Status: accepted\n- ${LAST}\n- ${NEXT}`,
  ],
  'a table': [
    '# Queues\n\n| Status | Accepted |\n|---|---|\n| Review by | 1 March 2026 |\n',
    '# Queues\n\n| Status | Accepted |\n|---|---|\n| Review by | 2027-06-15 |\n| Last reviewed | 2026-06-15 (was due 2026-03-01) |\n',
  ],
  YAML: [
    '---\nstatus: accepted\nreview_by: "2026-03-01" # ask Ops\n---\n# Queues\n',
    '---\nstatus: accepted\nreview_by: "2027-06-15" # ask Ops\nlast_reviewed: 2026-06-15\nreview_note: 2026-06-15 (was due 2026-03-01)\n---\n# Queues\n',
  ],
  TOML: [
    '+++\nstatus = "stale"\n+++\n# Queues\n',
    '+++\nstatus = "accepted"\nlast-reviewed = 2026-06-15\nnext-review = 2027-06-15\n+++\n# Queues\n',
  ],
  'an expiry': [
    listed('- Valid until: 2026-03-01\n'),
    listed(`- Valid until: 2027-06-15\n- ${LAST} (was due 2026-03-01)\n- ${NEXT}\n`),
  ],
  'a date with more words': [
    listed('- Review by: 2026-03-01 (after the audit)\n'),
    listed(`- Review by: 2027-06-15; was: 2026-03-01 (after the audit)\n- ${LAST} (was due 2026-03-01)\n`),
  ],
  'a status with an end': [
    '# Queues\n\n- Status: Accepted (review by 2026-03-01)\n',
    `# Queues\n\n- Status: Accepted (review by 2027-06-15)\n- ${LAST} (was due 2026-03-01)\n`,
  ],
  'labels that a template left empty': [
    listed('- Last reviewed:\n- Review by:\n'),
    listed(`- ${LAST}\n- Review by: 2027-06-15\n`),
  ],
  'a log of reviews': [listed(LOG), listed(`- ${LAST} (was due 2026-03-01)\n- ${NEXT}\n${LOG}`)],
  'a promise': [
    listed('\nThis decision will be reviewed in March 2026.\n'),
    listed(`- ${LAST} (was due 2026-03-31)\n- ${NEXT}\n\nThis decision will be reviewed in March 2026.\n`),
  ],
  'a date row': [
    listed(`\n${row('date', '2026-03-01')}`),
    listed(`- ${LAST} (was due 2026-03-01)\n\n${row('date', '2027-06-15')}`),
  ],
  'a ticked row that wraps': [
    listed(`\n## Revisit triggers\n\n${row('event', 'the vendor\n  drops v1', 'x')}${row('metric', 'load doubles')}`),
    renewed(
      `\n## Revisit triggers\n\n${row('event', '~~the vendor~~\n  ~~drops v1~~ (renewed 2026-06-15)')}${row('metric', 'load doubles')}`,
    ),
  ],
  'a file trigger': [
    listed(`\n${row('file', '`src/new.ts` appears')}`),
    renewed(`\n${row('file', '~~`src/new.ts` appears~~ (renewed 2026-06-15)')}`),
  ],
  'a sentence': [
    listed('\nRevisit when `src/new.ts` appears.\n'),
    renewed('\n~~Revisit when `src/new.ts` appears.~~ (renewed 2026-06-15)\n'),
  ],
  AsciiDoc: [
    '= Queues\n:status: accepted\n\nText.\n',
    '= Queues\n:status: accepted\n:last-reviewed: 2026-06-15\n:next-review: 2027-06-15\n\nText.\n',
    'adoc',
  ],
  German: [
    '# Warteschlangen\r\n\r\n* Status: akzeptiert\r\n',
    '# Warteschlangen\r\n\r\n* Status: akzeptiert\r\n* Letzte Prüfung: 2026-06-15\r\n* Nächste Prüfung: 2027-06-15\r\n',
  ],
}

describe('renew', () => {
  const cases = Object.entries(DIALECTS).map(([name, [before, after, ending = 'md']], at) => ({
    name,
    before,
    after,
    path: `p${at}/adr/0001-queues.${ending}`,
  }))
  const paths = cases.map(({ path }) => path)
  let repo: TestRepo
  beforeAll(async () => {
    repo = aRepo().commit({ 'src/new.ts': '', ...Object.fromEntries(cases.map(({ path, before }) => [path, before])) })
    await edit(repo, ['renew', ...paths, '--for', '1y'])
  })

  it.each(cases)('writes in $name', ({ path, after }) => {
    expect(repo.read(path)).toBe(after)
  })

  it('leaves each one quiet until its day', async () => {
    expect(await due(repo, '2027-06-14')).toEqual([])
    expect((await due(repo, '2027-06-15')).map(({ path }) => path).sort()).toEqual(paths.toSorted())
  })

  it('changes nothing when repeated, and a year later moves the dates without a new line', async () => {
    expect((await edit(repo, ['renew', ...paths, '--for', '1y'])).edits).toEqual([])
    await edit(repo, ['renew', ...paths, '--until', '2028-01-01'], '2027-06-01')
    expect(cases.map(({ path }) => repo.read(path).split('\n').length)).toEqual(
      cases.map(({ after }) => after.split('\n').length),
    )
    expect(await due(repo, '2027-12-31')).toEqual([])
    expect(await due(repo, '2028-01-01')).toHaveLength(cases.length)
  })
})

it("takes the record's own interval, and keeps every note on one line, as text", async () => {
  const repo = aRepo().commit({ [PATH]: listed('- Review every: 6 months\n- Last reviewed: 2025-01-10 by Ops\n') })
  await edit(repo, ['renew', '7', '--note', 'load is\n<b>flat</b>'])
  await edit(repo, ['renew', '7'], '2026-12-20')
  await edit(repo, ['renew', '7'], '2026-12-21')
  expect(repo.read(PATH)).toBe(
    listed(
      '- Review every: 6 months\n- Last reviewed: 2026-12-21; was: 2026-06-15 (load is \\<b>flat\\</b>); was: 2025-01-10 by Ops\n',
    ),
  )
  expect(await due(repo, '2027-06-21')).toMatchObject([{ data: { due: '2027-06-21' } }])
})

it('blames a note that would read as a supersession', async () => {
  const repo = aRepo().commit({ [PATH]: listed('- Review by: 2026-03-01\n') })
  await expect(edit(repo, ['renew', '7', '--note', 'Superseded by ADR-2 was an option'])).rejects.toThrow('that note')
})

it('moves a date in an HTML table, and ends a trigger in a reStructuredText literal', async () => {
  const repo = aRepo().commit({
    [PATH]:
      '# Queues\n\n<table>\n<tr><td>Status</td><td>Accepted</td></tr>\n<tr><td>Review by</td><td>2026-03-01</td></tr>\n</table>\n',
    'docs/adr/0008-pods.rst':
      'Pods\n====\n\n:Status: Accepted\n\nRevisit when\n------------\n\n- ``k8s/app.yml`` appears\n',
    'k8s/app.yml': 'kind: Pod\n',
  })
  expect(await due(repo, '2026-06-15')).toHaveLength(2)
  await edit(repo, ['renew', '7', '8'])
  expect(repo.read(PATH)).toContain('<td>2027-06-15</td>')
  expect(await due(repo, '2026-06-15')).toEqual([])
})

it('leaves a later date with a purpose of its own, and a deferred item, and says so', async () => {
  const rows = `\n${row('date', '2026-11-01, when the contract ends')}- [ ] **Kind**: date — 2026-01-01 — drop the shim\n`
  const repo = aRepo().commit({ [PATH]: listed(rows) })
  const { warnings } = await edit(repo, ['renew', '7'])
  expect(repo.read(PATH)).toBe(renewed(rows))
  expect(warnings).toEqual([
    expect.stringContaining('also comes due on 2026-11-01'),
    expect.stringContaining('deferred item'),
  ])
})

it.each([
  ['renew 8', 'only proposed'],
  ['renew 7 9', 'no longer in force'],
  ['renew DECISION-DB-001', 'Decision Guardian'],
  ['renew NOTE-001', 'deferred items'],
  ['renew', 'Name the records'],
  ['renew 7 --undated', 'Name the records'],
  ['renew 7 --for 0m', '--for needs'],
  ['renew 7 --for 9999y', '--for needs'],
  ['renew 7 --until 2026-06-15', '--until needs'],
  ['renew 7 --until 2027-02-30', '--until needs'],
  ['renew 7 --for 1y --until 2027-01-01', 'cannot be used with'],
])('refuses %s', async (command, message) => {
  const repo = aRepo().write({
    [PATH]: record(),
    'docs/adr/0008-caches.md': record('Proposed'),
    'docs/adr/0009-cron.md': record('Deprecated'),
    '.decispher/decisions.md': guardian('DB-001', '**Status**: Active\n**Files**:\n- `src/**`'),
    '.forgeplan/notes/NOTE-001-later.md': '# Later\n\n- [ ] **Kind**: date — 2026-01-01 — drop the shim\n',
  })
  await expect(edit(repo, command.split(' '))).rejects.toThrow(message)
})

it('offers dates once, and spreads them over the year, oldest first, claiming no review', async () => {
  const dated = (day: string) => listed(`- Date: ${day}\n`)
  const repo = aRepo().commit({
    'docs/adr/0001-a.md': dated('2024-05-01'),
    'docs/adr/0002-b.md': dated('2023-05-01'),
    'docs/adr/0003-c.md': record('Proposed'),
    'docs/adr/0004-d.md': listed('- Review by: never\n'),
  })
  const advice = async () => (await featureSections(await scan(await repo.sources(), { only: ['decisions'] }))).advice
  expect(await advice()).toMatchObject([{ command: 'decay-radar renew --undated' }])
  expect((await edit(repo, ['renew', '--undated'])).edits).toHaveLength(2)
  expect(repo.read('docs/adr/0002-b.md')).toBe(`${dated('2023-05-01')}- Next review: 2026-12-15\n`)
  expect(repo.read('docs/adr/0001-a.md')).toBe(`${dated('2024-05-01')}- ${NEXT}\n`)
  expect(await advice()).toEqual([])
  expect((await edit(repo, ['renew', '--undated'])).edits).toEqual([])
})

it('renews one record of a file that holds many, by the name that its finding gives', async () => {
  const entry = (id: string, day: string) => `## ADR-00${id}: Queues\n\n- Status: accepted\n- Review by: ${day}\n`
  const repo = aRepo().commit({ 'DECISIONS.md': `# Log\n\n${entry('1', '2026-01-01')}\n${entry('2', '2026-02-01')}` })
  const [first] = await due(repo)
  await edit(repo, ['renew', ...(first.proposal!.request.targets as string[])])
  expect(await due(repo)).toMatchObject([{ data: { id: 'ADR-002' } }])
})

it('lifts the gate of a pull request, which is not told that it rewrites the record', async () => {
  const text = pool({
    decision: 'We keep one pool.\n\nReview by: 2026-03-01',
    rest: affecting(POOL) + row('event', 'we shard', 'x'),
  })
  const repo = branched({ [POOL_ADR]: text, [POOL]: code('pool') }).commit({ [POOL]: code('pool', '// more') })
  expect(await told(repo, 'trigger-fired')).toMatchObject([{ severity: 'error' }, { severity: 'error' }])
  await edit(repo, ['renew', '1'])
  expect((await told(repo.commit())).filter(({ severity }) => severity !== 'notice')).toEqual([])
})

it('briefs the reviewer, with a fingerprint and an act that no commit and no day changes', async () => {
  const frontMatter = 'deciders: [Data team]\nlast-reviewed: 2026-01-10\nreview-by: 2026-03-01'
  const repo = aRepo().commit({ [POOL_ADR]: pool({ frontMatter, rest: affecting('src/db/**') }), [POOL]: '1' })
  repo
    .on('2026-02-01')
    .commit({ [POOL]: '2', 'src/db/b.ts': '1' })
    .commit({ 'src/other.ts': '1' })
  const [before] = await due(repo)
  expect(before.message).toContain(
    'It says: “We keep one Postgres pool of twenty connections.” Its owners: Data team. 1 commit has touched its code since 2026-01-10.',
  )
  const [after] = await due(repo.commit({ [POOL]: '3' }), '2026-07-01')
  expect(after).toMatchObject({
    fingerprint: before.fingerprint,
    proposal: before.proposal,
    data: { commits: { count: 2 } },
  })
})
