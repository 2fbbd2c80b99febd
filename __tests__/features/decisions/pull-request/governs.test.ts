import { describe, expect, it } from '@jest/globals'
import { affecting, branched, checked, code, POOL, POOL_ADR, record, told } from '../../../support/check.js'
import type { Files, TestRepo } from '../../../support/repo.js'

const EDIT = { [POOL]: code('pool', '// more\n') }
const withRecord = (text: string, files: Files = {}) => branched({ [POOL_ADR]: text, [POOL]: code('pool'), ...files })
const governed = async (repo: TestRepo) =>
  (await told(repo, 'decision-governs')).flatMap(({ data }) => data!.files as string[])

describe('decisions that govern the changed files', () => {
  it('names each once, with its title, status and first sentence', async () => {
    const repo = withRecord(record({ rest: affecting('src/db/**', POOL) })).commit({ ...EDIT, 'src/db/a.ts': 'a' })
    expect(await told(repo)).toMatchObject([
      {
        rule: 'decision-governs',
        severity: 'notice',
        path: POOL_ADR,
        message: expect.stringMatching(
          /“Fix the pool size” \(accepted\) governs `src\/db\/a.ts` and `src\/db\/pool.ts`: “We keep one Postgres pool of twenty connections.”$/,
        ),
      },
    ])
  })

  it.each([
    ['a table of affected files', { rest: '## Affected Files\n\n| File | Note |\n|---|---|\n| src/db/*.ts | new |' }],
    ['a folder with a note', { rest: '## Affected Files\n\n- src/db/ — unlike `src/ui`' }],
    ['a list in front matter', { frontMatter: 'affects: [src/db/**]' }],
    ['typed front matter', { frontMatter: 'affects:\n  - type: path\n    pattern: "src/*/pool.ts"' }],
    ['a cited path', { rest: `It is set in \`${POOL}\`.` }],
    ['a link', { rest: `See [the pool](../../${POOL}).` }],
    ['a cited path beside a declared scope', { rest: `It is set in \`${POOL}\`.\n\n${affecting('infra/**')}` }],
  ])('takes scope from %s', async (_, parts) => {
    const repo = withRecord(record(parts)).commit({ ...EDIT, 'src/ui/list.ts': 'x' })
    expect(await governed(repo)).toEqual([POOL])
  })

  it.each([
    ['another folder', { rest: affecting('src/dbx/**', 'src/*') }],
    ['an exclusion', { rest: `See \`${POOL}\`.\n\n${affecting('src/**', '!src/db/**')}` }],
    ['a path in a code block', { rest: `\`\`\`\ncat ${POOL}\n\`\`\`` }],
    ['a top folder in prose', { rest: 'All code is in `src/`.' }],
    ['a proposal', { status: 'Proposed', rest: affecting(POOL) }],
    ['a superseded record', { status: 'Superseded', rest: affecting(POOL) }],
  ])('says nothing for %s', async (_, parts) => {
    expect(await told(withRecord(record(parts)).commit(EDIT))).toEqual([])
  })

  it('matches a rename on its old path and on its new one', async () => {
    const text = record({ rest: affecting('src/db/**') })
    expect(await governed(withRecord(text).move(POOL, 'lib/pool.ts'))).toEqual([POOL])
    expect(await governed(withRecord(text, { 'lib/a.ts': code('a') }).move('lib/a.ts', 'src/db/a.ts'))).toEqual([
      'src/db/a.ts',
    ])
  })

  it('reads the base too, so deleting or narrowing a decision hides nothing', async () => {
    const text = record({ rest: affecting(POOL) })
    expect(await told(withRecord(text).commit({ ...EDIT, [POOL_ADR]: null }), 'decision-governs')).toMatchObject([
      { message: expect.stringContaining('This pull request deletes it.') },
    ])
    const narrowed = withRecord(text).commit({ ...EDIT, [POOL_ADR]: record({ rest: affecting('infra/**') }) })
    expect(await governed(narrowed)).toEqual([POOL])
  })

  it('knows a decision that the base gained after the branch left it', async () => {
    const repo = branched({ [POOL]: code('pool') }).commit(EDIT)
    repo.switch('main').commit({ [POOL_ADR]: record({ rest: affecting(POOL) }) })
    expect(await told(repo.switch('topic'))).toMatchObject([{ rule: 'decision-governs' }])
  })

  it('stops a pattern that would hang, says so, and goes on', async () => {
    const repo = withRecord(record({ rest: affecting(`${'*a'.repeat(30)}*b`) }), {
      'docs/adr/0002-b.md': record({ rest: affecting(POOL) }),
    }).commit({ ...EDIT, [`b${'a'.repeat(60)}`]: 'x' })
    expect(await checked(repo)).toMatchObject({
      findings: [{ path: 'docs/adr/0002-b.md' }],
      skipped: [{ path: POOL_ADR, reason: expect.stringContaining('took too long') }],
    })
  })
})

describe('ids cited in the changed code', () => {
  it('count in comments, in docstrings and in a message that gives one as its reason', async () => {
    const files = {
      'a.ts': 'connect("http://db") // ADR-1 fixes this\n',
      'b.py': '"""Implements ADR-0001."""\n',
      'c.py': '"""\nThe size comes from ADR-0001.\n"""\n',
      'd.ts': "throw new Error('Too many, see ADR-0001')\n",
      'e.test.ts': '/* Guards ADR 1. */\n',
    }
    expect(await governed(withRecord(record()).commit(files))).toEqual(Object.keys(files))
  })

  it('do not count as data, as an example, in a document, or for an unknown record', async () => {
    const repo = withRecord(record()).commit({
      'a.ts': 'const id = "ADR-0001"\nparse("# ADR-0001")\n',
      'b.rs': '/// An id, e.g. ADR-0001\n',
      'c.test.ts': 'const text = `\nsee ADR-0001\n`\n',
      'd.rs': '// Nothing depends on ADR-0001\nassert!(graph.is_leaf("ADR-0001"));\n',
      'notes.md': 'See ADR-0001.\n',
      'e.ts': '// ADR-0011\n',
    })
    expect(await told(repo)).toEqual([])
  })

  it('count at the top of a file and when removed, but not far from the change', async () => {
    const [top, middle] = [`// ADR-0001\n${code('a')}`, `${code('b')}// ADR-0001\n${code('c')}`]
    const repo = withRecord(record(), { 'far.ts': middle, 'gone.ts': middle, 'top.ts': top })
    repo.commit({ 'far.ts': `${middle}x\n`, 'gone.ts': code('b') + code('c'), 'top.ts': `${top}x\n` })
    expect(await governed(repo)).toEqual(['gone.ts', 'top.ts'])
  })
})

describe('what is true but no news', () => {
  const manifest = (version: string, pg: string) => JSON.stringify({ version, dependencies: { pg } }, undefined, 2)
  const RELEASED = { 'pkg/package.json': manifest('1.2.0', '8'), 'pkg/main.ts': "const VERSION = '1.2.0'\n" }
  const wide = () => withRecord(record({ rest: affecting('pkg/**', 'docs/adr/**', 'README.md') }), RELEASED)

  it('leaves out a release stamp, a lock file, a changelog, a guide and other records', async () => {
    const repo = wide().commit({
      'pkg/package.json': manifest('1.3.0', '8'),
      'pkg/main.ts': "const VERSION = '1.3.0'\n",
      'pkg/yarn.lock': 'x',
      'pkg/CHANGELOG.md': 'x',
      'README.md': 'x',
      'docs/adr/0002-b.md': record({ title: 'Other' }),
    })
    expect(await governed(repo)).toEqual([])
  })

  it("keeps a dependency's version, and a lock file that is asked for", async () => {
    expect(await governed(wide().commit({ 'pkg/package.json': manifest('1.3.0', '9') }))).toEqual(['pkg/package.json'])
    const locked = withRecord(record({ rest: affecting('**/yarn.lock') })).commit({ 'pkg/yarn.lock': 'x' })
    expect(await governed(locked)).toEqual(['pkg/yarn.lock'])
  })
})

it.each([
  ['Accepted\n\nWe keep one pool for all.', 'We keep one pool for all.'],
  ['**Accepted.** We keep one pool for all.', 'We keep one pool for all.'],
  ['Accepted: we keep one pool for all.', 'we keep one pool for all.'],
  ['✅ Approved by the team on 2026-01-05.\n\nWe keep one pool for all.', 'We keep one pool for all.'],
  ['**Status:** Accepted\n**Date:** 2026-01-05\n\nWe keep one pool for all.', 'We keep one pool for all.'],
  ['We will:\n\n- keep one pool for all.', 'We will: keep one pool for all.'],
  ['Accepted payments are never edited.', 'Accepted payments are never edited.'],
  ['Accepted', undefined],
])('quotes the decision and not the status: %j', async (decision, quoted) => {
  const [{ data }] = await told(withRecord(record({ decision, rest: affecting(POOL) })).commit(EDIT))
  expect(data!.decision).toBe(quoted)
})
