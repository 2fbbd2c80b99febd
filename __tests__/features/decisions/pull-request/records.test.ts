import { describe, expect, it } from '@jest/globals'
import { branched, checked, POOL_ADR, record, told } from '../../../support/check.js'

const BASE = { [POOL_ADR]: record() }
const PROXY = 'docs/adr/0002-proxy.md'
const proxy = (status?: string) => record({ title: 'Use a proxy', status, decision: 'All traffic goes by a proxy.' })
const warnings = async (...args: Parameters<typeof told>) =>
  (await told(...args)).filter(({ severity }) => severity !== 'notice')

describe('ids', () => {
  it('announces a new record with a free number, and warns of nothing', async () => {
    expect(await told(branched(BASE).commit({ [PROXY]: proxy('Proposed') }))).toMatchObject([
      { rule: 'record-changed', message: expect.stringMatching(/^Adds .*“Use a proxy” \(proposed\)\.$/) },
    ])
  })

  it('warns of a number that the base has since used', async () => {
    const repo = branched(BASE).commit({ [PROXY]: proxy() })
    repo.switch('main').commit({ 'docs/adr/0002-queue.md': record({ title: 'Queue', status: 'Proposed' }) })
    expect(await warnings(repo.switch('topic'))).toMatchObject([
      { rule: 'duplicate-id', path: PROXY, message: expect.stringMatching(/since been taken.*0002-queue.*such as 3/) },
    ])
  })

  it('warns of a retired id that is used again', async () => {
    const repo = branched({ 'docs/adr/archived/0002-old.md': record({ status: 'Deprecated' }) })
    expect(await warnings(repo.commit({ [PROXY]: proxy() }))).toMatchObject([
      { rule: 'duplicate-id', path: PROXY, message: expect.stringContaining('retired id') },
    ])
  })

  it('sees a retired record replaced by a new one, though git sees a rename', async () => {
    const repo = branched({ [POOL_ADR]: record({ status: 'Deprecated' }) })
    repo.commit({ [POOL_ADR]: null, 'docs/adr/0001-cache.md': record({ title: 'Cache' }) })
    expect(await warnings(repo)).toMatchObject([
      { rule: 'record-deleted', message: expect.stringContaining('gives its id to `docs/adr/0001-cache.md`') },
    ])
  })

  it('says nothing of an old duplicate, nor of the renumbering that mends it', async () => {
    const repo = branched({ ...BASE, 'docs/adr/0001-proxy.md': proxy() })
    expect(await told(repo.commit({ 'a.ts': 'x' }))).toEqual([])
    expect(await warnings(repo.move('docs/adr/0001-proxy.md', PROXY))).toEqual([])
  })

  it('warns of a deletion and of a renumbering', async () => {
    expect(await told(branched(BASE).commit({ [POOL_ADR]: null }))).toMatchObject([{ rule: 'record-deleted' }])
    expect(await warnings(branched(BASE).move(POOL_ADR, 'docs/adr/0005-pool.md'))).toMatchObject([
      { rule: 'record-renumbered', path: 'docs/adr/0005-pool.md' },
    ])
  })

  it('lets a record be renamed, moved or retired, and a draft be withdrawn', async () => {
    for (const to of ['docs/adr/0001-pool-size.md', 'docs/decisions/0001-pool.md', 'docs/adr/archived/0001-pool.md']) {
      expect(await warnings(branched(BASE).move(POOL_ADR, to))).toEqual([])
    }
    expect(await told(branched({ [PROXY]: proxy('Proposed') }).commit({ [PROXY]: null }))).toMatchObject([
      { severity: 'notice', queued: true, message: expect.stringMatching(/^Withdraws/) },
    ])
  })
})

describe('supersession', () => {
  const SUCCESSOR = { [PROXY]: proxy('Accepted\n\nSupersedes ADR-0001') }

  it('warns when it is stated on one side only', async () => {
    expect(await warnings(branched(BASE).commit(SUCCESSOR))).toMatchObject([
      { rule: 'supersede-one-sided', path: POOL_ADR },
    ])
  })

  it('does not blame an old one on a pull request that adds another record', async () => {
    const repo = branched({ ...BASE, ...SUCCESSOR }).commit({ 'docs/adr/0003-c.md': record({ title: 'C' }) })
    expect(await warnings(repo)).toEqual([])
  })

  it('says once that a proposal would supersede', async () => {
    expect(await told(branched(BASE).commit({ [PROXY]: proxy('Proposed\n\nSupersedes ADR-0001') }))).toMatchObject([
      { rule: 'record-changed', message: expect.stringContaining('would supersede') },
    ])
  })
})

describe('the substance of an accepted record', () => {
  const edited = (from: string, to: string, text = record()) =>
    branched({ [POOL_ADR]: text }).commit({ [POOL_ADR]: text.replace(from, to) })

  it.each([
    ['Postgres', 'MySQL'],
    ['twenty', 'fifty'],
    ['We keep', 'We do not keep'],
  ])('is rewritten by turning %s into %s', async (from, to) => {
    expect(await warnings(edited(from, to))).toMatchObject([{ rule: 'record-rewritten', severity: 'warning', line: 9 }])
  })

  it.each([
    ['conections', 'connections'],
    ['. More', '.\nMore'],
    ['Postgres', '**Postgres**'],
    ['src/old.ts', 'lib/new.ts'],
    ['src/old.ts`.', 'src/old.ts`.\n\n## Amendment\n\nIt has held for a year.'],
  ])('is not rewritten by turning %j into %j', async (from, to) => {
    const text = record({ decision: 'We keep twenty Postgres conections. More is in `src/old.ts`.' })
    expect(await told(edited(from, to, text))).toMatchObject([{ rule: 'record-changed', queued: true }])
  })

  it.each([
    ['It is one pool; unreleased, rides v2.1.0.', 'It is one pool; shipped in v2.0.4.', 0],
    ['It is one pool (not yet released).', 'It is one pool (released on 2026-05-01).', 0],
    ['It is one pool, and will ship in the next release.', 'It is one pool, and shipped in 2.1.', 0],
    ['It is one pool; unreleased.', 'It is two pools; shipped.', 1],
    ['Unreleased features stay hidden.', 'Unreleased features stay visible.', 1],
    ['We ship on Tuesdays.', 'We ship on Fridays.', 1],
    ['We pin Postgres v14.', 'We pin Postgres v15.', 1],
  ])('tells release wording from a decision: %s', async (from, to, count) => {
    expect(await told(edited(from, to, record({ decision: from })), 'record-rewritten')).toHaveLength(count)
  })

  it('may change freely while it is proposed', async () => {
    expect(await warnings(edited('Postgres', 'MySQL', record({ status: 'Proposed' })))).toEqual([])
  })

  it('is rewritten when most of its reasons go', async () => {
    const reasons = Array.from({ length: 40 }, (_, index) => `reason${index}`).join(' ')
    expect(await warnings(edited(reasons, 'It is so.', record({ rest: `## Context\n\n${reasons}` })))).toMatchObject([
      { message: expect.stringContaining('rewrites the reasons') },
    ])
  })

  it("judges the branch's own edit when the base has edited the record too", async () => {
    const afterBase = (repo: ReturnType<typeof edited>, text: string) =>
      repo
        .switch('main')
        .commit({ [POOL_ADR]: text })
        .switch('topic')
    expect(await warnings(afterBase(edited('replicas', 'replica'), record({ status: 'Deprecated' })))).toEqual([])
    expect(await warnings(afterBase(edited('Postgres', 'MySQL'), record({ title: 'Pool size' })))).toMatchObject([
      { rule: 'record-rewritten' },
    ])
  })

  it('does not bring back a record that the base has archived', async () => {
    const repo = edited('replicas', 'replica').switch('main').move(POOL_ADR, 'docs/adr/archived/0001-pool.md')
    expect(await told(repo.switch('topic'))).toEqual([])
  })
})

it('names a record that the pull request makes unreadable, and not one that already was', async () => {
  const repo = branched({ ...BASE, [PROXY]: '' }).commit({ [POOL_ADR]: Buffer.from([0, 1, 2, 0, 0, 0, 255]) })
  expect(await checked(repo)).toMatchObject({
    findings: [{ queued: true, message: expect.stringContaining('can no longer be read') }],
    skipped: [{ path: POOL_ADR }],
  })
})
