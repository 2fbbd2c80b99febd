import { describe, expect, it } from '@jest/globals'
import { parseGuardianFile } from '../../../../src/features/decisions/guardian/parse.js'
import { auditGuardianFiles } from '../../../../src/features/decisions/guardian/problems.js'
import { branched, code, guardian, POOL, told } from '../../../support/check.js'
import { aRepo, type Files } from '../../../support/repo.js'

const FILE = '.decispher/decisions.md'
const FILES = '**Files**:\n- `src/db/**`'
const CRITICAL = guardian('DB-1', `**Severity**: Critical\n${FILES}`)
const EDIT = { [POOL]: code('pool', 'requireAuth(POOL_SIZE)\n') }
const guarded = (text: string, files: Files = {}) => branched({ [FILE]: text, [POOL]: code('pool'), ...files })
const rules = (value: object) => `**Rules**:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``
const content = (...content_rules: object[]) => ({ type: 'file', pattern: POOL, content_rules })

/** Each row is a decision of one file: its fields, and its severity if it matches. */
async function expectMatches(rows: [string, string | undefined][], change: Files = EDIT, files?: Files) {
  const text = rows.map(([fields], index) => guardian(`N${index}`, fields)).join('')
  const found = await told(guarded(text, files).commit(change), 'decision-governs')
  const severityOf = (index: number) => found.find(({ data }) => data!.id === `DECISION-N${index}`)?.severity
  expect(rows.map(([fields], index) => [fields, severityOf(index)])).toEqual(rows)
}

describe('a Decision Guardian file', () => {
  it('gives the title, the status and the reason; a critical match is an error', async () => {
    const repo = guarded(CRITICAL.replace('DECISION-DB', 'decision-db'))
    expect(await told(repo.commit({ 'src/ui.ts': 'x' }))).toEqual([])
    expect(await told(repo.commit(EDIT))).toMatchObject([
      {
        severity: 'error',
        message: `DECISION-DB-1 “Pool size is fixed” (active, critical) governs \`${POOL}\`: “The replicas allow twenty connections.”`,
      },
    ])
  })

  it('has each change to an entry told, and none to its neighbours', async () => {
    const entry = (id: string, fields = '') => guardian(id, `${fields}\n${FILES}`)
    const repo = guarded(entry('A') + entry('B') + entry('C')).commit({
      [FILE]: `${entry('A', '**Severity**: Warning')}${entry('B', '**Status**: Deprecated')}${entry('C')}\n---\n\n${entry('D')}`,
    })
    expect((await told(repo, 'record-changed')).map(({ message, queued }) => [message, queued]).sort()).toEqual([
      ['Adds DECISION-D “Pool size is fixed” (active).', true],
      ['DECISION-B “Pool size is fixed” goes from active to deprecated.', true],
      ['Edits DECISION-A “Pool size is fixed” (active).', true],
    ])
  })

  it('has its severities and statuses read, with their synonyms', async () => {
    const rows = (field: string, words: string, severity?: string) =>
      words.split(',').map((word): [string, string | undefined] => [`**${field}**: ${word}\n${FILES}`, severity])
    await expectMatches([
      ...rows('Severity', 'critical,Error,high,blocker', 'error'),
      ...rows('Severity', 'warning,warn,Medium', 'warning'),
      ...rows('Severity', 'info,informational,low,critcal', 'notice'),
      ...rows('Status', 'Active,enabled,live,whatever', 'notice'),
      ...rows('Status', 'Deprecated,obsolete,superseded,replaced,archived,inactive,Rejected,Proposed,Superseded by X'),
      [`**Severity:** Critical\n${FILES}`, 'error'],
    ])
  })

  it('has its globs read as people write them', async () => {
    await expectMatches([
      ['**Files**:\n* src/db/**', 'notice'],
      ['**Files**:\n- `src/db/**` (all of it)', 'notice'],
      ['**Files**:\n- src/db/** - all of it', 'notice'],
      ['**Files**: `lib/**`, `src/db/**`', 'notice'],
      ['**Files**:\n\n- src/db/', 'notice'],
      ['**Files**:\n- `**/*.{js,ts}`', 'notice'],
      ['**Files**:\n- `!**/pool.ts`\n- `src/**`', undefined],
      ['**Files**:\n- `src/*`\n- `*.ts`\n- `SRC/**`', undefined],
      ['**Files**:\n- `lib/**`\nNot these:\n- `src/**`', undefined],
      [`${FILES}\n${rules({ pattern: 'lib/**' })}`, 'notice'],
      [`**Files**:\n- lib/**\n${rules({ pattern: POOL })}`, 'notice'],
    ])
    await expectMatches([['**Files**:\n- `app/(admin)/**`', 'notice']], { 'app/(admin)/.env': 'x' })
  })

  it('has its content rules and conditions applied to the changed lines', async () => {
    const [hit, miss] = ['requireAuth', 'pool7'].map((text) => ({ mode: 'string', patterns: [text] }))
    const removed = { mode: 'string', pattern: 'pool0' }
    const rows: [object, boolean][] = [
      [content(hit), true],
      [content(miss), false],
      [content(removed), false],
      [content({ ...removed, match_deleted_lines: true }), true],
      [content({ mode: 'regex', pattern: 'pool_?size', flags: 'i' }), true],
      [content({ mode: 'regex', pattern: 'pool_?size' }), false],
      [content({ mode: 'line_range', start: 50, end: 35 }), true],
      [content({ mode: 'line_range', start: 1, end: 30 }), false],
      [content({ mode: 'line_range', start: 1, end: 30, match_deleted_lines: true }), true],
      [content({ mode: 'full_file' }), true],
      [content(hit, miss), true],
      [{ ...content(hit, miss), content_match_mode: 'all' }, false],
      [{ pattern: 'src/**', exclude: '**/pool.ts' }, false],
      [{ pattern: 'src/**', exclude: ['**/*.test.ts'] }, true],
      [{ conditions: [content(miss), { match_mode: 'all', conditions: [content(hit)] }] }, true],
      [{ match_mode: 'all', conditions: [content(hit), { pattern: 'lib/**' }] }, false],
    ]
    await expectMatches(
      rows.map(([value, matches]) => [rules(value), matches ? 'notice' : undefined]),
      { [POOL]: EDIT[POOL].replace(/.*\n/, '') },
    )
  })

  it('finds dotted keys, and rules in a file of their own', async () => {
    const settings = (pool: number) => JSON.stringify({ db: { a: 1, pool, z: 1 }, cache: { pool: 1 } }, undefined, 2)
    const key = (path: string) => ({ pattern: 'app.json', content_rules: [{ mode: 'json_path', paths: [path] }] })
    await expectMatches(
      [
        [rules(key('db.pool')), 'notice'],
        [rules(key('cache.pool')), undefined],
        ['**Rules**: [the rules](./rules/db.json)', 'notice'],
        ['**Rules**: rules/db.json', 'notice'],
        ['**Rules**: ../../rules/db.json', undefined],
      ],
      { 'app.json': settings(50) },
      { 'app.json': settings(20), '.decispher/rules/db.json': JSON.stringify(key('$.db.pool')) },
    )
  })

  it('matches a file that is renamed out of its glob', async () => {
    expect(await told(guarded(CRITICAL).move(POOL, 'lib/pool.ts'))).toMatchObject([{ data: { files: [POOL] } }])
  })

  it('holds as the base has it when the pull request relaxes or deletes it', async () => {
    const relaxed = { severity: 'error', message: expect.stringContaining('removes or relaxes') }
    const lowered = guarded(CRITICAL).commit({ ...EDIT, [FILE]: CRITICAL.replace('Critical', 'Info') })
    expect(await told(lowered)).toMatchObject([relaxed])
    expect(await told(guarded(CRITICAL).commit({ ...EDIT, [FILE]: null }))).toMatchObject([
      relaxed,
      { rule: 'record-deleted' },
    ])
    expect(await told(guarded(CRITICAL).move(FILE, '.decispher/db.md'))).toEqual([])
  })

  it("is found where the repository's workflow or our configuration says, and is then no ordinary record", async () => {
    for (const pointer of [
      { '.github/workflows/guard.yml': "with:\n  decision_file: './docs/decisions/'\n" },
      { '.github/decay-radar.yml': 'check:\n  guardianPaths: [docs/decisions]\n' },
    ] as Files[]) {
      const repo = branched({ ...pointer, 'docs/decisions/db.markdown': `**Status**: Active\n\n${CRITICAL}` })
      expect(await told(repo.commit(EDIT))).toMatchObject([{ severity: 'error' }])
    }
  })

  it('has its mistakes shown to the pull request that makes or meets them, and to no other', async () => {
    const misspelt = CRITICAL.replace('Critical', 'Critcal')
    const mistake = [{ severity: 'warning', message: expect.stringContaining('“Critcal”') }]
    expect(await told(guarded(CRITICAL).commit({ [FILE]: misspelt }))).toMatchObject(mistake)
    expect(await told(guarded(misspelt).commit(EDIT), 'guardian-malformed')).toMatchObject(mistake)
    expect(await told(guarded(misspelt).commit({ 'a.md': 'x' }))).toEqual([])
  })

  it('cannot hang the check with a regular expression, and the other decisions still fire', async () => {
    const slow = guardian('SLOW', rules(content({ mode: 'regex', pattern: '^(a+)+$' })))
    expect(await told(guarded(slow + CRITICAL).commit({ [POOL]: `${'a'.repeat(60)}!\n` }))).toMatchObject([
      { rule: 'decision-governs', severity: 'error' },
      { rule: 'guardian-malformed', message: expect.stringContaining('DECISION-SLOW took too long') },
    ])
  })

  it('is read in linear time, whatever its lines hold', () => {
    const started = performance.now()
    for (const filler of [' ', '`', '*', '[', '-', '` ', '\n']) {
      const long = filler.repeat(300_000)
      const fields = `**Status**: ${long}\n**Files**: \`a\`${long}x\n- ${long}\n**Rules**: ${long}x`
      expect(parseGuardianFile(FILE, guardian('A', fields, long))).toHaveLength(1)
    }
    expect(performance.now() - started).toBeLessThan(10_000)
  })
})

describe("the scan's audit", () => {
  const audit = async (files: Files) =>
    auditGuardianFiles(
      await aRepo()
        .commit({ [POOL]: 'x', ...files })
        .sources(),
    )

  it('passes a sound file, with a repeated id, an example and a dead glob that is archived', async () => {
    const text = [
      guardian('DB-1', `**Date**: 2026-01-01\n${FILES}\n- \`!src/none/**\``),
      guardian('DB-1', '**Files**: `gone/**`'),
      guardian('OLD', '**Status**: Archived\n**Files**: `gone/**`'),
      `\`\`\`markdown\n${guardian('EXAMPLE', '**Files**: `gone/**`')}\`\`\`\n`,
    ]
    expect(await audit({ [FILE]: text.join('') })).toMatchObject({
      findings: [],
      signals: [{ state: 'ok', reason: '2 decisions in 1 file' }],
    })
  })

  it('reports an id in two files, and a glob without a file', async () => {
    const other = guardian('DB-1', '**Files**: `gone/**`')
    expect((await audit({ [FILE]: CRITICAL, '.decispher/more.md': other })).findings).toMatchObject([
      { rule: 'duplicate-id', path: '.decispher/more.md' },
      { rule: 'guardian-glob-unmatched', line: 3, data: { globs: ['gone/**'] } },
    ])
  })

  const nested = (depth: number): object => (depth === 0 ? content() : { conditions: [nested(depth - 1)] })
  it.each([
    ['**Severity**: Hgih', '“Hgih”'],
    ['**Date**: 2026-02-31', 'is no date'],
    ['**Date**: 2027-01-01', 'in the future'],
    ['**Date**: 2015-01-01', 'over 10 years'],
    ['**Rules**:\n```json\n{ oops\n```', 'cannot be read'],
    ['**Rules**: missing.json', 'missing.json was not read'],
    [rules(content({ mode: 'regex', pattern: '(' })), 'not a regular expression'],
    [rules(content({ mode: 'string' })), 'no string'],
    [rules(nested(11)), 'nested over 10'],
  ])('names the mistake in %j', async (fields, words) => {
    expect((await audit({ [FILE]: guardian('A', fields) + guardian('B', rules(nested(10))) })).findings).toMatchObject([
      { rule: 'guardian-malformed', message: expect.stringContaining(words) },
    ])
  })
})
