import { expect, it } from '@jest/globals'
import { queueItems } from '../../../src/core/queue.js'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { RULES } from '../../../src/features/index.js'
import { edit } from '../../support/edits.js'
import { aRepo, type TestRepo } from '../../support/repo.js'

const INDEX = 'docs/adr/README.md'
const NAMES = ['queues', 'caches', 'cron', 'timers', 'locks']
const file = (n: number) => `000${n}-${NAMES[n - 1]}.md`
const title = (n: number) => `Use ${NAMES[n - 1]}`
const text = (n: number, status = 'Accepted') => `# ${n}. ${title(n)}\n\n- Status: ${status}\n- Date: 2025-01-0${n}\n`
const RECORDS = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`docs/adr/${file(n)}`, text(n)]))
const item = (n: number) => `- [${title(n)}](${file(n)})\n`
const tableRow = (n: number, status = '✅ Accepted') =>
  `| [ADR-000${n}](./${file(n)}) | ${title(n)} | ${status} | 2025-01-0${n} |\n`
const HEAD = '# Decisions\n\n| ADR | Title | Status | Date |\n|---|---|---|---|\n'

const found = async (repo: TestRepo) =>
  (await analyzeDecisions(await repo.sources({ withUntracked: true }))).findings.filter(({ rule }) =>
    rule.startsWith('index-'),
  )

const STYLES: Record<string, (numbers: number[]) => string> = {
  'a table': (all) => `${HEAD}${all.map((n) => tableRow(n)).join('')}\nMore text.\n`,
  'a padded table without links': (all) =>
    `| No | Decision    |\n|----|-------------|\n${all.map((n) => `| ${n}  | ${title(n).padEnd(11)} |\n`).join('')}`,
  'a list, newest first': (all) => `# Decisions\r\n\r\n${all.toReversed().map(item).join('').replaceAll('\n', '\r\n')}`,
  'a list with ids, statuses and no last line end': (all) =>
    all.map((n) => `* [ADR-${n}](${file(n)}) - ${title(n)} (accepted)`).join('\n'),
  'a list with a status after a colon': (all) => all.map((n) => `${item(n).trim()}: Accepted\n`).join(''),
  'a MyST toctree': (all) => `\`\`\`{toctree}\n:maxdepth: 1\n\n${all.map((n) => `${file(n)}\n`).join('')}\`\`\`\n`,
  'a loose list with descriptions': (all) =>
    all
      .map((n) => `- **[${n}. ${title(n)}](${file(n).slice(0, -3)})**\n${n === 2 || n === 5 ? '' : '  Why.\n'}`)
      .join('\n'),
}

it.each(Object.entries(STYLES))('adds the rows that %s lacks, in its style and order', async (_, index) => {
  const repo = aRepo().commit({ ...RECORDS, [INDEX]: index([1, 3, 4]) })
  const findings = await found(repo)
  expect(findings.map(({ path }) => path)).toEqual([`docs/adr/${file(2)}`, `docs/adr/${file(5)}`])
  expect(queueItems(findings, RULES)).toMatchObject([{ proposal: { request: { command: 'mend', paths: [INDEX] } } }])
  await edit(repo, ['mend', INDEX])
  expect(repo.read(INDEX)).toBe(index([1, 2, 3, 4, 5]))
  expect(await found(repo)).toEqual([])
})

it.each([(n: number) => file(n).slice(0, -3), (n: number) => `${title(n)} <${file(n)}>`])(
  'adds to a toctree (%#)',
  async (line) => {
    const index = (all: number[]) =>
      `Decisions\n=========\n\n.. toctree::\n   :maxdepth: 1\n\n${all.map((n) => `   ${line(n)}\n`).join('')}`
    const repo = aRepo().commit({ ...RECORDS, 'docs/adr/index.rst': index([2, 3, 4]) })
    await edit(repo, ['mend'])
    expect(repo.read('docs/adr/index.rst')).toBe(index([1, 2, 3, 4, 5]))
  },
)

it.each([
  ['is generated', `<!-- adrlog -->\n${[1, 2, 3, 4].map(item).join('')}<!-- adrlogstop -->\n`, 'is generated'],
  ['is by topic', `## Data\n\n${item(1)}${item(2)}\n## Time\n\n${item(3)}${item(4)}`, 'by hand'],
])('leaves an index that %s, and says so', async (_, index, words) => {
  const repo = aRepo().commit({ ...RECORDS, [INDEX]: index })
  const [finding] = await found(repo)
  expect([finding.message, finding.proposal]).toEqual([expect.stringContaining(words), undefined])
  expect(await edit(repo, ['mend'])).toMatchObject({ edits: [], warnings: [expect.stringContaining(words)] })
})

it('takes a short index, or one of live records alone, as meant', async () => {
  const steps = '\n## How to\n\n1. Copy the template.\n2. Fill it in.\n3. Ask, as ADR-0003 says.\n4. Merge.\n'
  const repo = aRepo().write({ ...RECORDS, [INDEX]: item(1) + item(2) + steps })
  expect(await found(repo)).toEqual([])
  const ended = (n: number) => ({ [`docs/adr/${file(n)}`]: text(n, 'Deprecated') })
  const list = [1, 3, 4, 5].map(item).join('')
  expect(await found(repo.write({ ...ended(2), [INDEX]: `# Active decisions\n\n${list}` }))).toEqual([])
  expect(await found(repo.write({ [INDEX]: list }))).toMatchObject([{ path: `docs/adr/${file(2)}` }])
  expect(await found(repo.write({ ...ended(3), [INDEX]: [1, 4, 5].map(item).join('') }))).toEqual([])
})

it('sees an omission behind a shared number, and leaves the index when `mend` is aimed elsewhere', async () => {
  const twin = 'docs/adr/0005-leases.md'
  const repo = aRepo().commit({
    ...RECORDS,
    [twin]: '# Use leases\n\n- Status: Accepted\n',
    [INDEX]: STYLES['a table']([1, 2, 3, 4, 5]),
  })
  expect(await found(repo)).toMatchObject([{ path: twin }])
  expect(await edit(repo, ['mend', twin])).toMatchObject({ edits: [], warnings: [expect.stringContaining(INDEX)] })
})

it('keeps the status cells in step with accept, reject and retire', async () => {
  const index = (...statuses: string[]) => HEAD + statuses.map((status, at) => tableRow(at + 1, status)).join('')
  const proposed = Object.fromEntries([4, 5].map((n) => [`docs/adr/${file(n)}`, text(n, 'Proposed')]))
  const repo = aRepo().commit({
    ...RECORDS,
    ...proposed,
    [INDEX]: index('✅ Accepted', 'Accepted (pilot)', 'Proposed', 'Proposed', '**Draft**'),
  })
  expect(await found(repo)).toMatchObject([
    { rule: 'index-status-differs', severity: 'notice', queued: false, path: INDEX, line: 7 },
  ])
  await edit(repo, ['accept', '4'])
  await edit(repo, ['reject', '5', '--reason', 'costly'])
  await edit(repo, ['retire', '2', '--by', '4', '--in-place'])
  const after = index(
    '✅ Accepted',
    'Superseded by ADR-0004; was: Accepted (pilot)',
    'Proposed',
    '✅ Accepted',
    '**Rejected**',
  )
  expect(repo.read(INDEX)).toBe(after)

  const generated = `<!-- Generated by make adr. -->\n${after}`
  const { warnings } = await edit(repo.write({ [INDEX]: generated }), ['retire', '1', '--reason', 'gone', '--in-place'])
  expect([repo.read(INDEX), warnings]).toEqual([generated, [expect.stringContaining('is generated')]])
})
