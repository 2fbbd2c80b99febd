import { planCatalog } from '../../../src/features/catalog/edit/index.js'
import { Refusal, UsageError } from '../../../src/lib/errors.js'
import { audit, code, edit, lesson, POOL, TWINS, unrelated } from '../../support/catalog.js'
import { aRepo } from '../../support/repo.js'

const FIX = { command: 'catalog', action: 'fix' } as const
const REPORT = 'docs/solutions/_lifecycle-runs/2026-06-15-12-00-00.md'
const ARCHIVED = 'docs/solutions/archived/db/pool-leak.md'
const OTHER = 'docs/solutions/ops/pool-exhausted.md'
const moved = (text: string, to = 'lib/b.ts') =>
  aRepo()
    .commit({ 'src/a.ts': code('a'), [POOL]: text })
    .move('src/a.ts', to)
const deleted = (text: string) =>
  aRepo()
    .commit({ 'src/a.ts': code('a'), [POOL]: text })
    .commit({ src: null })

describe('catalog --fix', () => {
  it('rewrites each mention in its own form, keeps every other byte, and does nothing the second time', async () => {
    const text = (path: string, updated: string) =>
      `\ufeff---\r\ntitle:   Pool # note\r\nupdated: "${updated}"\r\nfiles: [${path}]\r\n---\r\n\`${path}:12\` and [it](../../../${path}#L3)\r\n\r\n\`\`\`\r\ncat src/a.ts\r\n\`\`\``
    const repo = moved(text('src/a.ts', '2026-01-01'))
    const { warnings } = await edit(repo, FIX)
    expect(repo.read(POOL)).toBe(text('lib/b.ts', '2026-06-15'))
    expect(warnings).toEqual([
      expect.stringContaining('`:12`, which is unverified'),
      expect.stringContaining('`#L3`'),
      expect.stringContaining('code block'),
    ])
    expect(repo.read(REPORT).match(/^#+ .*/gm)).toEqual([
      '## compound-lifecycle Report — 2026-06-15 12:00:00',
      ...['Scope', 'Staleness', 'Overlap', 'Applied', 'Recommended', 'Archive moves', 'Coverage'].map(
        (name) => `### ${name}`,
      ),
    ])
    expect(repo.read(REPORT)).toContain('`db/pool-leak.md` — Update — `src/a.ts` is now `lib/b.ts`')
    expect((await edit(repo, FIX, '2026-06-16')).edits).toEqual([])
    expect((await audit(repo)).findings).toEqual([])
  })

  it('rewrites a long line full of citations in linear time', async () => {
    const repo = moved('src/a.ts '.repeat(40_000))
    const started = performance.now()
    await edit(repo, FIX)
    expect(performance.now() - started).toBeLessThan(10_000)
    expect(repo.read(POOL).endsWith('lib/b.ts '.repeat(40_000))).toBe(true)
  })

  it('does not put a name that needs quoting into front matter', async () => {
    const repo = moved(lesson({ files: '[src/a.ts]' }, 'Text.'), 'lib/a, b.ts')
    await edit(repo, FIX)
    expect(repo.read(POOL)).toContain('files: [src/a.ts]\nstatus: stale\n')
  })

  it('marks an unclear entry stale once, and never refreshes the date', async () => {
    const repo = deleted(lesson({ title: 'Pool' }, 'See `src/a.ts`.'))
    await edit(repo, FIX)
    expect(repo.read(POOL)).toMatch(
      /^---\ntitle: Pool\nstatus: stale\nstale_reason: .*src\/a\.ts.*\nstale_date: 2026-06-15\n---\n/,
    )
    expect((await edit(repo.commit(), FIX, '2026-08-01')).edits).toEqual([])
  })

  it('marks nothing stale for a file that may only have moved, where objects are missing', async () => {
    const repo = aRepo()
      .commit({ 'src/a.ts': code('a'), [POOL]: 'See `src/a.ts`.' })
      .commit({ 'src/a.ts': null, 'lib/a.ts': `${code('a')}// more\n` })
    repo.git('config', 'uploadpack.allowFilter', 'true')
    const clone = repo.clone('--filter=blob:none')
    expect((await edit(clone, FIX)).warnings).toContainEqual(expect.stringContaining('may only have moved'))
    expect(clone.read(POOL)).toBe('See `src/a.ts`.')
  })

  it('leaves another status, and reports the entry once', async () => {
    const repo = deleted(lesson({ status: 'reverted' }, 'See `src/a.ts`.'))
    expect((await edit(repo, FIX)).warnings).toEqual([expect.stringContaining('stays `reverted`')])
    expect(repo.status()).toBe(`?? ${REPORT}`)
    expect(repo.read(REPORT)).toContain('`db/pool-leak.md` — Delete-and-archive')
    expect((await edit(repo, FIX, '2026-06-16')).edits).toEqual([])
  })

  it('marks an overlap but never merges it, and its mark neither hides the pair nor counts as a citation', async () => {
    const repo = aRepo().commit({ ...unrelated(10), ...TWINS })
    await edit(repo, FIX)
    expect(
      repo
        .status()
        .split('\n')
        .map((line) => line.trim()),
    ).toEqual([`M ${POOL}`, `M ${OTHER}`, `?? ${REPORT}`])
    const { findings, section } = await audit(repo.commit(), { scope: POOL })
    expect(findings).toMatchObject([{ rule: 'catalog-overlap' }])
    expect(section.entries).toMatchObject([{ inboundRefs: 0 }])
  })

  it('writes nothing for age alone, outside its scope, or without history', async () => {
    expect((await edit(aRepo().commit({ [POOL]: 'Text.' }), FIX, '2030-01-01')).edits).toEqual([])
    const repo = moved('See `src/a.ts`.')
    expect(await edit(repo, { ...FIX, scope: 'zebra' })).toMatchObject({
      edits: [],
      summary: [expect.stringContaining('empty set')],
    })
    expect(await edit(repo.clone('--depth=1'), FIX)).toMatchObject({
      edits: [],
      warnings: [expect.stringContaining('not checked')],
    })
  })

  it('mends the paths of an entry whose front matter is never closed', async () => {
    const repo = moved('---\ntitle: Pool\n\nSee `src/a.ts`.\n')
    await edit(repo, FIX)
    expect(repo.read(POOL)).toBe('---\ntitle: Pool\n\nSee `lib/b.ts`.\n')
  })

  it('never touches a decision record that lies in the catalog', async () => {
    const plan = await planCatalog(await moved('See `src/a.ts`.').sources(), FIX, async () => (path) => path === POOL)
    expect(plan).toMatchObject({ edits: [], warnings: [expect.stringContaining('decision record')] })
  })
})

describe('catalog --archive', () => {
  const ARCHIVE = { command: 'catalog', action: 'archive', path: POOL } as const

  it('moves the entry and mends the links into and out of it, once', async () => {
    const repo = aRepo().commit({
      [POOL]: lesson({ title: 'Pool' }, '[code](../../../src/a.ts)'),
      'src/a.ts': `// See also ${POOL}`,
      'guide.md': `See also [it](${POOL}#fix).`,
      'docs/solutions/_lifecycle-runs/old.md': '[it](../db/pool-leak.md)',
    })
    const { warnings } = await edit(repo, ARCHIVE)
    expect(repo.has(POOL)).toBe(false)
    expect(repo.read(ARCHIVED)).toBe(lesson({ title: 'Pool', superseded_by: 'null' }, '[code](../../../../src/a.ts)'))
    expect(repo.read('guide.md')).toBe(`See also [it](${ARCHIVED}#fix).`)
    expect(warnings).toEqual([
      expect.stringContaining('_lifecycle-runs/old.md:1'),
      expect.stringContaining('src/a.ts:1 names'),
    ])
    expect((await edit(repo, ARCHIVE)).edits).toEqual([])
  })

  it('is refused with the list of substantive citations', async () => {
    const repo = aRepo().commit({
      [POOL]: 'Text.',
      'guide.md': `See also ${POOL}.\n\nWe copy the query of ${POOL}.`,
      'src/a.ts': '// as in pool-leak.md',
    })
    await expect(edit(repo, ARCHIVE)).rejects.toThrow(/rely on it:\n {2}guide\.md:3\n {2}src\/a\.ts:1\n/)
    expect(repo.status()).toBe('')
  })

  it('refuses what is no entry, and overwrites nothing', async () => {
    const repo = aRepo().commit({ [POOL]: 'New.', [ARCHIVED]: 'Old.', 'README.md': 'Hello.' })
    for (const path of ['README.md', '../outside.md', ARCHIVED, POOL])
      await expect(edit(repo, { ...ARCHIVE, path })).rejects.toThrow(Refusal)
    expect(repo.status()).toBe('')
  })
})

describe('catalog --replace', () => {
  const replace = (successor: string) => ({ command: 'catalog', action: 'replace', path: POOL, successor }) as const

  it('archives a relied-on entry in favour of its successor', async () => {
    const repo = aRepo().commit({ ...TWINS, [OTHER]: 'This builds on [it](../db/pool-leak.md).' })
    await edit(repo, replace(OTHER))
    expect(repo.read(ARCHIVED)).toContain(`superseded_by: ${OTHER}\n`)
    expect(repo.read(OTHER)).toBe('This builds on [it](../archived/db/pool-leak.md).')
  })

  it('refuses a successor that is missing, archived or the entry itself', async () => {
    const repo = aRepo().commit({ [POOL]: 'Text.', 'docs/solutions/archived/a.md': 'Old.' })
    for (const successor of ['docs/solutions/none.md', 'docs/solutions/archived/a.md', POOL]) {
      await expect(edit(repo, replace(successor))).rejects.toThrow(Refusal)
    }
  })
})

describe('catalog --consolidate', () => {
  const CONSOLIDATE = { command: 'catalog' as const, action: 'consolidate' as const, paths: [POOL, OTHER] }

  it('drafts one entry with every distinct paragraph under its heading, and archives the originals', async () => {
    const into = 'docs/solutions/pool.md'
    const extra = '\n### Sample\n\n```sh\n# not a heading\n\ndrain\n```\n\n[code](../../../src/a.ts)\n'
    const repo = aRepo().commit({ ...TWINS, [OTHER]: TWINS[OTHER] + extra, 'src/a.ts': code('a') })
    await edit(repo, { ...CONSOLIDATE, into })
    expect(repo.read(into)).toBe(
      [
        '---\ntitle: Connection pool leak on timeout\ndate: 2026-06-15\nstatus: draft\ncategory: db\ntags: [postgres, pool, outage]',
        'problem: Connections leak on a timeout / The pool leaks connections\nseverity: high\ncomponents: [api, worker]\n---\n',
        '# Connection pool leak on timeout\n\n## Problem\n\nA timeout leaks the connection.\n\nThe pool ran dry.\n',
        '## Fix\n\nRelease the connection in a finally block.\n\n### Sample\n\n```sh\n# not a heading\n\ndrain\n```\n\n[code](../../src/a.ts)\n',
        '## Consolidated from\n\nSee also the originals:\n',
        `- [\`${ARCHIVED}\`](archived/db/pool-leak.md)`,
        '- [`docs/solutions/archived/ops/pool-exhausted.md`](archived/ops/pool-exhausted.md)\n',
      ].join('\n'),
    )
    expect(repo.read(ARCHIVED)).toContain(`superseded_by: ${into}\n`)
    expect((await edit(repo, { ...CONSOLIDATE, into })).edits).toEqual([])
    expect(await audit(repo.commit())).toMatchObject({ findings: [], section: { entries: [{ path: into }] } })
  })

  it('needs two entries and a free place in the catalog', async () => {
    const repo = aRepo().commit(TWINS)
    await expect(edit(repo, { ...CONSOLIDATE, paths: [POOL, POOL] })).rejects.toThrow(UsageError)
    for (const into of [POOL, '../a.md', 'src/a.md', ARCHIVED])
      await expect(edit(repo, { ...CONSOLIDATE, into })).rejects.toThrow(Refusal)
    expect(repo.status()).toBe('')
    await edit(repo, CONSOLIDATE)
    expect(repo.has('docs/solutions/db/pool-leak-consolidated.md')).toBe(true)
  })
})
