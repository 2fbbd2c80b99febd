import path from 'node:path'
import { describe, expect, it } from '@jest/globals'
import { parseDump } from '../../../../src/features/radar/delivery/plan/sql-dump.js'
import { valueOf } from '../../../../src/lib/reading.js'
import { aProject, aTarget, review } from '../../../support/delivery.js'
import { aGitHub } from '../../../support/github/index.js'

const DUMP = `-- generation: 12
-- table: issue_refs
INSERT INTO issue_refs(global_id, url) VALUES('a', 'http://gh.localhost/old-owner/shop/issues/1'), ('b', 'http://gh.localhost/acme/shop/issues/2');
INSERT INTO issue_refs(global_id, url) VALUES('c', 'http://gh.localhost/acme/other/issues/2');
INSERT INTO releases(global_id, version, codename, status, target_date, description, milestone, tracking_ref_gid)
VALUES('r1', '1.0', 'Anvil', 'shipped', '2026-03-01', 'Done with #2.', NULL, 'a');
INSERT INTO releases(global_id, version, codename, status, target_date, description, milestone, tracking_ref_gid) VALUES('r2', '2.0', 'Bellows', 'active', '2026-08-01', 'The shop''s checkout (at last);
INSERT INTO releases(x) VALUES(1). Also #4.', 'Checkout', NULL);
INSERT INTO manifest_items(release_gid, issue_ref_gid, state) VALUES('r2', 'a', 'dialed_in'), ('r2', 'b', 'cut'), ('r2', 'c', 'dialed_in');
`
const targets = [1, 2, 3, 4].map((number) => aTarget({ id: `RADAR-${number}`, members: [number] }))
const sqlite = process.getBuiltinModule?.('node:sqlite') as
  { DatabaseSync: new (file: string) => { exec(sql: string): void; close(): void } } | undefined

async function planOf(files: Parameters<typeof aProject>[0]) {
  const result = await review(await aProject(files).sources(), { targets })
  return { ...result, plan: valueOf(result.evidence.plan) }
}

describe('the release plan', () => {
  it('claims targets by manifest, milestone or description, and sets the work beside it', async () => {
    const repo = aProject({ 'releases.sql': DUMP })
      .on('2026-06-10')
      .commit({ 'src/pay/a.ts': '1' }, 'feat: pay (#9)')
      .commit({ 'src/pay/a.ts': '2' }, 'fix: round, for #1')
      .commit({ 'docs/a.md': '3' }, 'docs: tidy')
    const github = await aGitHub()
    github.addIssue({ number: 2 })
    github.addIssue({ number: 3, milestone: 'Checkout' })
    github.addIssue({
      number: 5,
      milestone: 'Checkout',
      state: 'closed',
      closings: [{ at: '2026-06-10T10:00:00Z', pullRequest: 9 }],
    })
    github.addIssue({ number: 6, labels: ['radar'] })
    const { evidence, report } = await review(await github.sources(repo), { targets })
    expect(valueOf(evidence.plan)).toMatchObject({
      generation: 12,
      releases: [{ name: '2.0 Bellows', milestone: 'Checkout', commits: 2, unlisted: [3] }],
      claims: ['claimed', 'unclaimed', 'claimed', 'claimed'].map((state) => ({ state })),
      effort: { commits: 3, planned: 2, folders: [{ path: 'src/pay', commits: 2 }, { path: 'docs' }] },
    })
    expect(report).toContain('**UNCLAIMED** by any release: `RADAR-2`')
    expect(report).toContain('50% of open issues (1 of 2)')
  })

  it('gives no orphan share while no milestone is bound', async () => {
    const github = await aGitHub()
    github.addIssue()
    const { report } = await review(await github.sources(aProject({ 'releases.sql': DUMP })))
    expect(report).toContain('Bind each release to a milestone')
    expect(report).not.toContain('% of open issues')
  })

  it('calls no target unclaimed that an unread milestone may claim', async () => {
    expect((await planOf({ 'releases.sql': DUMP })).plan?.claims[2]?.state).toBe('unknown')
  })

  it('is read from RELEASES.md, without its placeholder', async () => {
    const text = `Release: 0.1.0\nStatus: Draft\nTarget Date: 2026-01-01\nDescription: EXAMPLE only\n
Release: 0.2.0\nStatus: Draft\nTarget Date:\nGH_URL:\nDescription: Some day.\n
Release: 0.3.0\nStatus: Active\nCodename: n/a\nTarget Date: 2026-09-01\nDescription: Rewrite src/cart.ts. Soon.\n`
    const { plan } = await planOf({ 'RELEASES.md': text })
    expect(plan?.releases).toMatchObject([{ name: '0.3.0', theme: 'Rewrite src/cart.ts.' }])
    expect(plan?.claims[0]).toMatchObject({ state: 'claimed', by: ['0.3.0'] })
  })

  it('is the open milestones where no file has one, and may be absent', async () => {
    const repo = aProject({ 'RELEASES.md': '# 1.2.0\n\nRelease: on a Friday\n' })
    const github = await aGitHub()
    const absent = await review(await github.sources(repo))
    expect([absent.report, absent.signal('release-plan')?.state]).toEqual([
      expect.stringContaining('No release plan.'),
      'empty',
    ])
    github.milestones = [{ title: 'Summer', dueOn: '2026-07-01T00:00:00Z' }]
    expect((await review(await github.sources(repo))).report).toContain('Summer (due 2026-07-01)')
  })

  it('falls back from an unreadable database to its dump, and else says so', async () => {
    expect((await planOf({ 'releases.db': 'not one', 'releases.sql': DUMP })).plan?.source).toBe('releases.sql')
    expect((await planOf({ 'releases.db': 'not one' })).signal('release-plan')?.reason).toContain(
      '`releases.db` was not read',
    )
    expect((await planOf({ 'releases.sql': DUMP.slice(0, 520) })).signal('release-plan')?.reason).toContain(
      'cannot be parsed',
    )
  })

  const withSqlite = sqlite ? it : it.skip
  withSqlite('is read from releases.db, which stays as it was', async () => {
    const repo = aProject({ 'releases.sql': DUMP })
    const database = new sqlite!.DatabaseSync(path.join(repo.root, 'releases.db'))
    database.exec(`PRAGMA journal_mode = WAL;
      CREATE TABLE settings(key, value); INSERT INTO settings VALUES('generation', '13');
      CREATE TABLE issue_refs(id, global_id, url); INSERT INTO issue_refs VALUES(7, 'g7', 'http://gh.localhost/acme/shop/issues/2');
      CREATE TABLE releases(id, global_id, version, status, target_date); INSERT INTO releases VALUES(1, 'g1', '3.0', 'draft', '2026-12-01');
      CREATE TABLE manifest_items(release_id, issue_ref_id, state); INSERT INTO manifest_items VALUES(1, 7, 'dialed_in');`)
    database.close()
    const { evidence } = await review(await repo.commit().sources(), { targets: targets.slice(1, 2) })
    expect(valueOf(evidence.plan)).toMatchObject({ source: 'releases.db', generation: 13, claims: [{ by: ['3.0'] }] })
    expect(repo.status()).toBe('')
  })

  it.each(['INSERT INTO t(a) VALUES(', "INSERT INTO t(a) VALUES('", ' \n', "''"])(
    'reads 2 MiB of %j in good time',
    (piece) => {
      const started = performance.now()
      expect(parseDump(piece.repeat(2 ** 21 / piece.length)).tables.get('t')).toBeUndefined()
      expect(performance.now() - started).toBeLessThan(10_000)
    },
  )
})
