import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from '@jest/globals'
import { readRecord } from '../../../src/features/decisions/reading/record.js'
import { analyzeDecisions } from '../../../src/features/decisions/scan.js'
import { planEdits } from '../../../src/scan/plan.js'
import { scan } from '../../../src/scan/scan.js'
import { applyTo } from '../../support/edits.js'
import { aRepo, type Files } from '../../support/repo.js'
import { analyze, body, head, matter, PATH, record } from './support.js'

const [OLD, NEW] = ['docs/adr/0001-queues.md', 'docs/adr/0002-streams.md']
const DUE = body('## Decision\n\nUse a queue.\n\nReview by: 2026-03-01')
const filled = (paths: string[], text = DUE) => Object.fromEntries(paths.map((one) => [one, text]))
const pathsOf = ({ section }: Awaited<ReturnType<typeof analyze>>) => section.records.map((one) => one.path)

describe('statuses', () => {
  it.each(
    Object.entries({
      accepted: [
        ...['Accepted\n\nSuperseded by: none', 'Accepted\n\n- **Superseded by**: N/A', 'Accepted\n\nSuperseded by: —'],
        ...['Accepted\n\nSuperseded by:', 'Accepted; superseded by: none', 'Accepted\n\nSuperseded by: [ADR-XXXX]'],
        ...['Accepted\n\nSuperseded: no', 'Accepted\n\n- **Superseded**: N/A', 'Superseded? No\n\nAccepted'],
        ...['Akzeptiert\n\nErsetzt ADR-0001', 'Akzeptiert\n\nErsetzt: –', 'Accepté\n\nRemplacé par : aucun'],
        ...['- [x] Proposed\n- [x] Accepted\n- [ ] Superseded', '[ ] Proposed [x] Accepted [ ] Superseded'],
        ...['Accepted\n\nSuperseded by ADR-9 for retries only', 'Superseded (in part) by ADR-9'],
        ...['Accepted. Replaces ADR-2 (superseded by ADR-5)', 'Accepted (Phase 2: superseded by ADR-5)'],
      ],
      superseded: ['Ersetzt', 'Akzeptiert\n\nErsetzt durch ADR-9', 'Accepted\n\nSuperseded by:\n\n- ADR-9'],
      deprecated: ['Reverted', 'Migrated to the platform', '已废止', 'Accepted, later reverted', 'No longer in use'],
      rejected: ['Cancelled', 'Discarded', 'Verworfen', '\x1b[31mRejected\x1b[0m'],
    }).flatMap(([status, texts]) => texts.map((text) => [text, status])),
  )('%j is %s', (text, status) => expect(readRecord(PATH, record(text)).status).toBe(status))

  it.each([
    [head('\n![ci](https://x.test/badge/ci-done-blue) ![s](https://x.test/badge/status-rejected-red.svg)'), 'rejected'],
    [head('\n![build](https://x.test/badge/build-pending-grey.svg)'), 'unknown'],
    [head('Status:\n\n- [ ] Accepted\n- [x] Rejected'), 'rejected'],
    [matter('superseded_by: not yet'), 'unknown'],
  ])('%j is %s', (text, status) => expect(readRecord(PATH, text).status).toBe(status))

  it('are read from TOML, with the review date', async () => {
    const toml = (date: string) => `+++\nstatus = "accepted"\nreview_by = ${date}\n+++\n# Queues\n`
    const { section } = await analyze({ [OLD]: toml('"2026-03-01"'), [NEW]: toml('2026-03-01') })
    const due = { status: 'accepted', triggers: [{ state: 'fired', due: '2026-03-01', line: 3 }] }
    expect(section.records).toMatchObject([due, due])
  })

  it('under "État" are answered in French, and keep their date', async () => {
    const text = '# Files\n\n## État\n\nAccepté le 4 mars 2024\n'
    const repo = aRepo().commit({ [OLD]: text, [NEW]: text })
    const request = { command: 'retire' as const, targets: ['1'], by: '2', inPlace: true }
    await applyTo(repo, (await planEdits(await repo.sources(), request)).edits)
    expect(repo.read(OLD)).toContain('Remplacé par')
    expect(readRecord(OLD, repo.read(OLD))).toMatchObject({ status: 'superseded', date: '2024-03-04' })
  })
})

describe('successors', () => {
  const links = (kind: string, target: number) => matter(`links:\n  - target: ${target}\n    kind: ${kind}`)
  const successorsOf = async (old: string, next: string) =>
    (await analyze({ [OLD]: old, [NEW]: next })).section.records.map(({ successorIds }) => successorIds)

  it.each([
    [record('Superseded, see ADR-2'), record()],
    [record('Superseded - [2](./0002-streams.md)'), record()],
    [record('Superseded 2026-02-01 (ADR-0002)'), record()],
    [record('Superseded\n\nSee [the streams](0002-streams.md).'), record()],
    [record('Deprecated in favour of ADR-2'), record()],
    [record(), record('Akzeptiert\n\nErsetzt ADR-0001')],
    [record(), links('supersedes', 1)],
    [links('supersededby', 2), record()],
    [record(), matter('links:\n  supersedes: [1]')],
    [record(), matter('relations:\n  - type: supersedes\n    id: ADR-0001')],
    [body('## Links\n\n- Superseded by ADR-2'), record()],
    [body('This decision is superseded by ADR-2.'), record()],
    [body('> Superseded by ADR-2.'), head('Supersedes: [ADR-1: Parts of speech](0001-queues.md)')],
    [record('Superseded by ADR-WEB-0002'), '# ADR-WEB-0002: Streams\n'],
  ])('are read from %j and %j', async (old, next) => expect(await successorsOf(old, next)).toEqual([['ADR-0002'], []]))

  it.each([
    [record(), head('Supersedes [the caching portions of ADR-0001](0001-queues.md)')],
    [record(), matter('supersedes: 1', record('Accepted; supersedes Phase 2 of ADR-1'))],
    [record(), matter('supersedes: 1', head('- **Supersedes (in part):** ADR-1'))],
    [body('> Superseded by ADR-2: we now save by ourselves.'), record()],
    [body('### Phase 2 (Superseded by ADR-2)'), record()],
    [record('Accepted; its caching half superseded by ADR-2'), record()],
    [head('\n`20250101-polling` (superseded by ADR-2) came first.'), record()],
    [record('Superseded - 2026'), record()],
  ])('are not read from %j and %j', async (old, next) => expect(await successorsOf(old, next)).toEqual([[], []]))

  it.each([
    ['Split the workers; drop the cron', 'cron removal', []],
    ['Split the workers; drop the cron', 'workers and cron', ['ADR-0002']],
    ['Split the workers; drop the cron', '2026-01-10', ['ADR-0002']],
    ['Use Redis for queues and locks', 'Redis queues', ['ADR-0002']],
  ])('of the record %j, when cited with (%s), are %j', async (title, aside, ids) => {
    const next = head(`Supersedes: ADR-0001 (${aside})`)
    expect(await successorsOf(`# ${title}\n\nStatus: Accepted\n`, next)).toEqual([ids, []])
  })
})

describe('places', () => {
  it('include an agent folder, a site template, a timestamp and a name without a number', async () => {
    const paths = ['.agents/architecture/ADR-007-queues.md', 'notes/adr-queues.md', 'site/adrs/007-queues.html.md.erb']
    const others = ['.agents/skills/adr/0001-a.md', '.agents/critique/ADR-007-a.md', 'notes/adr-process.md']
    const timed = 'docs/adrs/20260510152112_queues.md'
    const analysis = await analyze({ ...filled([...paths, ...others]), [timed]: '# Queues\n', 'adr-tips.md': head('') })
    expect(pathsOf(analysis)).toEqual([...paths, timed].sort())
    expect(analysis.section.records[1]).toMatchObject({ date: '2026-05-10' })
    expect(analysis.findings.filter(({ rule }) => rule === 'trigger-fired')).toHaveLength(3)
  })

  it.each<[string, Files]>([
    ['docs/design', filled(['docs/design/queues.md', 'docs/design/streams.md'])],
    ['docs/adr', filled(['docs/adr/0001-queues.txt'])],
    ['DESIGN.md', { 'DESIGN.md': '## ADR-1: A\n\nStatus: Accepted\n\n## ADR-2: B\n\nStatus: Accepted\n' }],
  ])('that are not read are named, and the cure works: %s', async (place, files) => {
    const signal = async (config?: object) => (await analyze(files, { config })).signals[0]
    const cure = expect.stringContaining(`\`${place}\` to \`decisions.paths\``)
    expect(await signal()).toMatchObject({ name: 'decisions', state: 'unavailable', cure })
    expect(await signal({ decisions: { paths: [place] } })).toMatchObject({ state: 'ok' })
    expect(await signal({ decisions: { exclude: [place] } })).toMatchObject({ state: 'empty' })
  })

  it('include a log in a form of its own, but not a page that is only called so', async () => {
    const signal = async (text: string) => (await analyze({ 'docs/decisions.md': text })).signals[0]
    expect(await signal('## 2026-01-10 Queues\n\n## 2026-02-10 Streams\n')).toMatchObject({ state: 'unavailable' })
    expect(await signal('## Branching\n\n## Matching\n\n## Loops\n')).toMatchObject({ state: 'empty' })
  })

  it('that are not read are named beside those that are, but plans and fixtures are not', async () => {
    const three = (folder: string) => filled(['a', 'b', 'c'].map((name) => `${folder}/${name}.md`))
    const { signals } = await analyze({ [PATH]: DUE, ...three('wiki'), ...three('plans'), ...three('testdata/x') })
    expect(signals.slice(0, 2)).toMatchObject([
      { state: 'ok' },
      { reason: expect.stringMatching(/in `wiki`, and were/) },
    ])
  })
})

describe('one decision in several files', () => {
  it('is one record, and comes due once', async () => {
    const repo = aRepo().write(
      filled([
        OLD,
        ...[
          'website/versioned_docs/version-1.0/adr/0001-queues.md',
          'website/versioned_docs/version-1.0/adr/0009-gone.md',
        ],
        ...['docs/v2.1/adr/0001-queues.md', 'docs/adr/0001-files.fr.md', 'docs/adr/0001-queues_zh-CN.md'],
        ...['docs/adr/ja/0001-queues.md', 'docs/de/adr/0001-schlangen.md'],
      ]),
    )
    fs.symlinkSync('0001-queues.md', path.join(repo.root, 'docs/adr/0001-latest.md'))
    repo.commit(filled(['docs/adr/0001-addendum1.md', 'docs/adr/0001-queues-implementation-notes.md'], record()))
    const analysis = await analyzeDecisions(await repo.sources())
    expect([pathsOf(analysis), analysis.findings.map(({ rule }) => rule)]).toEqual([[OLD], ['trigger-fired']])
  })

  it('is not the plans that are named after it, but may share its number with the record of another package', async () => {
    const [plans, other] = [
      ['docs/planning/adr-001-rollout.md', 'docs/planning/adr-001-tasks.md'],
      'web/adr-001-css.md',
    ]
    const files = { ...filled([OLD, other]), ...filled([...plans, 'docs/adr/0001-rollout-checklist.md'], record()) }
    expect(pathsOf(await analyze(files))).toEqual([OLD, other])
  })

  it('is not its specification, nor a file that calls itself its companion', async () => {
    const files = {
      ...filled([OLD, 'docs/adr/0001-implementation-spec.md'], record()),
      'docs/adr/0001-wire-format.md': head('**Companion to:** [ADR-1](0001-queues.md)'),
    }
    expect(pathsOf(await analyze(files))).toEqual([OLD])
  })

  it("is queued once when a site repeats the folder, but twice for two packages' first record", async () => {
    const inFolder = (folder: string, names: string[], ending = 'md') =>
      filled(names.map((name, n) => `${folder}/000${n + 1}-${name}.${ending}`))
    const queuedIn = async (files: Files) =>
      (await scan(await aRepo().commit(files).sources(), { only: ['decisions'] })).findings
        .filter(({ queued }) => queued)
        .map((finding) => path.dirname(finding.path!))
        .sort()
    const names = ['queues', 'locks', 'logs']
    const site = inFolder('site/adr', names, 'mdx')
    expect(await queuedIn({ ...inFolder('adr', names), ...site })).toEqual(['adr', 'adr', 'adr'])
    const renewed = { 'adr/0001-queues.md': DUE.replace('2026-03-01', '2028-03-01') }
    expect(await queuedIn({ ...inFolder('adr', names), ...site, ...renewed })).toEqual(['adr', 'adr', 'site/adr'])
    const packages = { ...inFolder('api/adr', ['record']), ...inFolder('web/adr', ['record']) }
    expect(await queuedIn(packages)).toEqual(['api/adr', 'web/adr'])
  })

  it("keeps an addendum's own review date", async () => {
    const { findings } = await analyze({ [OLD]: record(), 'docs/adr/0001-addendum.md': DUE })
    expect(findings).toMatchObject([{ rule: 'trigger-fired', path: 'docs/adr/0001-addendum.md' }])
  })

  it('is not two decisions with one number, which are queued unless the index knows', async () => {
    const files = filled(['docs/en/adr/0001-queues.md', 'docs/en/adr/0001-code-review.md'], record())
    const severities = async (index: string) =>
      (await analyze({ ...files, 'docs/en/adr/README.md': index })).findings.map(
        ({ rule, severity }) => `${rule} ${severity}`,
      )
    expect(await severities('Never renumber a record.\n\n- 0001 Queues, for the same $5\n')).toEqual([
      'duplicate-id warning',
    ])
    expect(await severities('0001 exists twice, and stays so.\n')).toEqual(['duplicate-id notice'])
  })
})
