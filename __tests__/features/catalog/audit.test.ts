import { audit, code, lesson, POOL, TWINS, unrelated } from '../../support/catalog.js'
import { aRepo, type TestRepo } from '../../support/repo.js'

const LATER = '2026-12-01T12:00:00Z'
const pool = async (repo: TestRepo, options = {}) =>
  (await audit(repo, { now: LATER, ...options })).section.entries.find(({ path }) => path === POOL)
const paths = async (repo: TestRepo, options = {}) =>
  (await audit(repo, options)).section.entries.map(({ path }) => path).sort()
const citers = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`guide/${n}.md`, `Do as ${POOL} says, as pool-leak.md says.`]),
  )

describe('entries', () => {
  it('leaves out indexes, archives, templates and run reports, and names what it cannot read', async () => {
    const others = [
      'README.md',
      'archived/db/a.md',
      '_archived/b.md',
      '_lifecycle-runs/c.md',
      'db/_template.md',
      'db/d.txt',
    ]
    const repo = aRepo().commit({
      [POOL]: '---\ntitle: [broken\n---\nText.',
      'docs/solutions/db/binary.md': Buffer.from([0, 1, 2]),
      ...Object.fromEntries(others.map((name) => [`docs/solutions/${name}`, 'Text.'])),
    })
    expect(await paths(repo)).toEqual([POOL])
    expect((await audit(repo)).skipped).toMatchObject([{ path: 'docs/solutions/db/binary.md' }])
  })

  it('reads configured and relocated folders', async () => {
    const repo = aRepo().commit({
      '.compound-engineering/config.yaml': 'docs_root: handbook\n',
      'handbook/solutions/a.md': 'A.',
      'packages/x/lessons/b.md': 'B.',
      'packages/x/lessons/skip.md': 'C.',
    })
    const config = { catalog: { paths: ['packages/*/lessons'], exclude: ['**/skip.md'] } }
    expect(await paths(repo, { config })).toEqual(['handbook/solutions/a.md', 'packages/x/lessons/b.md'])
  })

  it('misses no history where there is no catalog', async () => {
    const { signals } = await audit(aRepo().commit({ 'a.txt': 'a' }).commit({ 'a.txt': 'b' }).clone('--depth=1'))
    expect(new Set(signals.map(({ state }) => state))).toEqual(new Set(['empty']))
  })
})

describe('staleness', () => {
  it('follows the formula, and is only a notice', async () => {
    const repo = aRepo().commit({ [POOL]: 'Text.', ...citers(2) })
    expect(await pool(repo)).toMatchObject({ ageDays: 334, inboundRefs: 2, score: 113.56, outcome: 'review' })
    expect((await audit(repo, { now: LATER })).findings).toMatchObject([{ rule: 'catalog-stale', severity: 'notice' }])
    expect((await audit(repo)).findings).toEqual([])
    const config = { catalog: { staleness: { w1: 1, w2: 0, threshold: 334 } } }
    expect(await pool(repo, { config })).toMatchObject({ score: 334, outcome: 'keep' })
  })

  it('keeps a much cited entry unscored, but still reports its drift', async () => {
    const repo = aRepo().commit({ [POOL]: 'See `src/a.ts`.', 'src/a.ts': code('a'), ...citers(5) })
    expect(await pool(repo)).toMatchObject({ score: null, outcome: 'keep' })
    expect(await pool(repo, { config: { catalog: { staleness: { citation_gate: 0 } } } })).toMatchObject({
      outcome: 'review',
    })
    expect(await pool(repo.move('src/a.ts', 'src/b.ts'))).toMatchObject({ score: null, outcome: 'update' })
  })

  it('counts no plan, changelog, archive, index or ambiguous name as a citation', async () => {
    const entries = { ...unrelated(10), [POOL]: 'I am pool-leak.md.' }
    const past = ['CHANGELOG.md', 'plans/a.md', 'docs/solutions/archived/a.md', 'docs/solutions/_lifecycle-runs/a.md']
    const repo = aRepo().commit({
      ...entries,
      ...Object.fromEntries(past.map((path) => [path, POOL])),
      'docs/index.md': Object.keys(entries).join('\n'),
      'src/a.ts': '// pool-leak.md',
      'src/b.ts': '// my-pool-leak.md',
      'docs/guide.md': '[it](solutions/db/pool-leak.md)',
    })
    expect(await pool(repo)).toMatchObject({ inboundRefs: 2 })
    expect(await pool(repo.commit({ 'other/pool-leak.md': 'Namesake.' }))).toMatchObject({ inboundRefs: 1 })
  })

  it('is not reset by a rename, white space, a bulk edit or a stale mark', async () => {
    const text = (extra: string) => `---\ntitle: Pool\n${extra}---\n\nSome  text.\n`
    const touched = Object.fromEntries(Object.entries(unrelated(4)).map(([path, body]) => [path, `${body}x\n`]))
    const repo = aRepo()
      .commit({ 'docs/solutions/old.md': text(''), ...unrelated(4) })
      .on('2026-10-01')
      .move('docs/solutions/old.md', POOL)
      .commit({ [POOL]: `${text('').replace('  ', ' ')}\n` })
      .commit({ [POOL]: text('track: bug\n'), ...touched })
      .commit({ [POOL]: text('track: bug\nstatus: stale\nstale_reason: Old.\nstale_date: 2026-10-01\n') })
      .commit({ [POOL]: text('track: bug\n') })
    expect(await pool(repo)).toMatchObject({ ageDays: 334 })
    expect(await pool(repo.on('2026-11-21').commit({ [POOL]: `${text('')}New.\n` }))).toMatchObject({ ageDays: 10 })
    expect(await pool(repo, { now: '2026-01-11T12:00:00Z' })).toMatchObject({ ageDays: 10 })
  })

  it('is not reset when a link is mended after a move', async () => {
    const repo = aRepo().commit({ [POOL]: 'See also [it](b.md#why).' })
    const before = await pool(repo)
    repo.on('2026-11-21').commit({ [POOL]: 'See also [it](../archived/db/b.md#why).' })
    expect((await pool(repo))?.ageDays).toBe(before?.ageDays)
  })

  it('takes a newer `updated`, but none from the future', async () => {
    const repo = aRepo().commit({ [POOL]: lesson({ last_refreshed: '2026-11-01', updated: '2027-01-01' }, 'Text.') })
    expect(await pool(repo)).toMatchObject({ ageDays: 30 })
  })

  it('is unavailable in a shallow clone', async () => {
    const clone = aRepo()
      .commit({ [POOL]: lesson({ date: '2019-01-01' }, 'Text.') })
      .commit({ a: 'a' })
      .clone('--depth=1')
    const { signals, section } = await audit(clone)
    expect(signals).toContainEqual(expect.objectContaining({ name: 'catalog-staleness', state: 'unavailable' }))
    expect(section).toMatchObject({ entries: [{ score: null }], staleness: { overThreshold: null } })
  })
})

describe('overlap', () => {
  it('suggests a pair across categories, with the shared terms, even when only one is in scope', async () => {
    const repo = aRepo().commit({ ...unrelated(10), ...TWINS })
    const { findings, section } = await audit(repo, { scope: POOL })
    expect(findings).toMatchObject([
      {
        rule: 'catalog-overlap',
        severity: 'notice',
        data: { paths: Object.keys(TWINS), terms: expect.arrayContaining(['pool', 'connection']) },
        proposal: { request: { action: 'consolidate', paths: Object.keys(TWINS) } },
      },
    ])
    expect(section).toMatchObject({
      entries: [{ outcome: 'consolidate' }],
      overlap: { clusters: [Object.keys(TWINS)], cosine: null },
    })
  })

  it('finds the one pair among many entries that share their tags', async () => {
    const word = (n: number) => `w${n}x`
    const many = Array.from({ length: 400 }, (_, n) => [
      `docs/solutions/misc/${word(n)}.md`,
      lesson({ title: `Connection ${word(n)}`, tags: '[pool, timeout]' }, word(n)),
    ])
    const { findings } = await audit(aRepo().commit({ ...Object.fromEntries(many), ...TWINS }))
    expect(findings).toMatchObject([{ data: { paths: Object.keys(TWINS) } }])
  })

  it('is quiet when one names the other', async () => {
    const repo = aRepo().commit({
      ...unrelated(10),
      ...TWINS,
      [POOL]: `${TWINS[POOL]}\nUnlike pool-exhausted, this is slow.\n`,
    })
    expect((await audit(repo)).findings).toEqual([])
  })

  it('only counts what tags and BM25 surface', async () => {
    const problems = ['alpha beta', 'alpha gamma', 'delta epsilon']
    const entries = problems.map((problem, n) => [
      `docs/solutions/ci/${'xyz'[n]}.md`,
      lesson({ title: problem.slice(6).repeat(2), problem, tags: '[ci, cache]' }, problem.slice(6)),
    ])
    const { findings, section } = await audit(aRepo().commit(Object.fromEntries(entries)))
    expect(section.overlap).toMatchObject({ tagGroups: 1, bm25Pairs: 1, suggestedPairs: 0 })
    expect(findings).toEqual([])
  })
})

describe('scope and triage', () => {
  it('tries path, category, tag and keyword in that order', async () => {
    const other = 'docs/solutions/ops/deploy.md'
    const repo = aRepo().commit({
      [POOL]: lesson({ tags: '[speed]' }, 'About Kafka.\n\nLater, zebras.'),
      [other]: lesson({ tags: '[db]', title: 'Speed' }, 'Text.'),
    })
    const scoped = async (scope: string) => {
      const { section } = await audit(repo, { scope })
      return [section.scope?.matchedBy, ...section.entries.map(({ path }) => path)]
    }
    expect(await scoped('./docs/solutions/ops/')).toEqual(['path', other])
    expect(await scoped('db')).toEqual(['category', POOL])
    expect(await scoped('speed')).toEqual(['tag', POOL])
    expect(await scoped('kafka')).toEqual(['keyword', POOL])
    expect(await scoped('zebras')).toEqual([null])
  })

  it.each([
    [2, 'focused'],
    [3, 'batch'],
    [8, 'batch'],
    [9, 'broad'],
  ])('routes %i entries as %s', async (count, tier) => {
    expect((await audit(aRepo().commit(unrelated(count)))).section.tier).toBe(tier)
  })

  it('puts the cluster with the most entries times missing paths first', async () => {
    const web = (name: string, body: string) => ({
      [`docs/solutions/web/${name}.md`]: lesson({ tags: `[${name}, ui]` }, body),
    })
    const repo = aRepo().commit({
      ...unrelated(6),
      [POOL]: '[a](a.md) [b](b.md)',
      ...web('menu', '[c](c.md)'),
      ...web('grid', 'Grid.'),
      ...web('font', 'Font.'),
    })
    const { section, findings } = await audit(repo)
    expect(section.triage).toEqual([
      { category: 'web', tag: 'ui', entries: 3, missingPaths: 1 },
      { category: 'db', tag: null, entries: 1, missingPaths: 2 },
    ])
    expect(findings[0]?.path).toBe('docs/solutions/web/menu.md')
  })
})

describe('an entry whose code is all gone', () => {
  const gone = (guide: string, text = 'See `src/a.ts`.') =>
    aRepo()
      .commit({ [POOL]: text, 'src/a.ts': code('a'), 'src/b.ts': code('b'), 'guide.md': guide })
      .commit({ 'src/a.ts': null })

  it.each([
    'Nothing.',
    `See also ${POOL}.`,
    `## Related\n\n- One\n- ${POOL}`,
    `Related reading:\n\n- One\n- ${POOL}`,
    `---\nrelated_docs:\n  - ${POOL}\n---\n`,
    `For more, see also the note in\n${POOL}.`,
  ])('is for the archive when the guide says %j', async (guide) => {
    const { section, findings } = await audit(gone(guide))
    expect(section.entries).toMatchObject([{ outcome: 'archive' }])
    expect(findings).toMatchObject([
      { rule: 'reference-deleted', proposal: { request: { action: 'archive', path: POOL } } },
    ])
  })

  it.each([
    `We use the pattern of ${POOL} verbatim.`,
    `## Related\n\n- One\n\n## Rules\n\n- Follow ${POOL}`,
    `---\nrelated:\n  - one\nbased_on: ${POOL}\n---\n`,
    `An unrelated rule comes from ${POOL}.`,
  ])('needs a successor when the guide says %j', async (guide) => {
    const { section, findings } = await audit(gone(guide))
    expect(section.entries).toMatchObject([{ outcome: 'replace' }])
    expect(findings[0]?.proposal).toBeUndefined()
    expect(findings[0]?.evidence).toContainEqual(expect.objectContaining({ path: 'guide.md' }))
  })

  it('is only for review while some of it lives', async () => {
    expect((await audit(gone('', '`src/a.ts` and `src/b.ts`'))).section.entries).toMatchObject([{ outcome: 'review' }])
  })
})

it('hints at an identifier that left the code, only when asked', async () => {
  const repo = aRepo()
    .commit({
      'src/a.ts': 'drainPool(); keep_alive(); oldHelper()',
      [POOL]: 'Call `drainPool()`, `keep_alive` or `neverWritten`.\n\n`oldHelper` was removed.',
    })
    .commit({ 'src/a.ts': 'keep_alive()' })
  expect((await audit(repo)).findings).toEqual([])
  const { findings } = await audit(repo, { config: { catalog: { identifiers: true } } })
  expect(findings).toMatchObject([
    { rule: 'identifier-gone', severity: 'notice', line: 1, data: { identifier: 'drainPool' } },
  ])
})
