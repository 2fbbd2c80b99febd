import { describe, expect, it } from '@jest/globals'
import { branched, checked, code, POOL, POOL_ADR, record, told } from '../support/check.js'
import { cli } from '../support/cli.js'

const LESSON = 'docs/solutions/db/leak.md'
const lesson = (body: string, fields = '') => `---\ntitle: The pool leaks\n${fields}---\n\n${body}\n`
const CITING = { [POOL]: code('pool'), [LESSON]: lesson(`Release it in \`${POOL}\`.`) }
const EDIT = { [POOL]: code('pool', '// more\n') }
const many = (count: number, body: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`docs/solutions/db/${index}.md`, lesson(body)]))

describe('a cited file', () => {
  it('that is renamed gets a patch that git applies, and a command that does the same', async () => {
    const repo = branched({ [POOL]: code('pool'), [POOL_ADR]: record({ rest: `See \`${POOL}\`.` }) })
    const [moved] = await told(repo.move(POOL, 'lib/pool.ts'), 'reference-moved')
    expect(moved).toMatchObject({ path: POOL_ADR, severity: 'warning', data: { ref: POOL, to: 'lib/pool.ts' } })

    const patched = repo.clone().write({ 'fix.patch': String(moved.data!.patch) })
    patched.git('apply', 'fix.patch')
    await cli(repo, String(moved.data!.command).split(' ').slice(1))
    expect(repo.read(POOL_ADR)).toBe(record({ rest: 'See `lib/pool.ts`.' }))
    expect(patched.read(POOL_ADR)).toBe(repo.read(POOL_ADR))
    expect(await told(repo.commit(), 'reference-moved')).toEqual([])
  })

  it('that is deleted is a warning, and its lesson is named only once', async () => {
    expect(await told(branched(CITING).commit({ [POOL]: null }))).toMatchObject([
      { rule: 'reference-deleted', path: LESSON, data: { ref: POOL } },
    ])
  })

  it('is not blamed on a pull request that mends the lesson, or that came later', async () => {
    const mended = branched(CITING).commit({ [POOL]: null, [LESSON]: lesson(`It lived in \`${POOL}\`.`) })
    expect(await told(mended)).toEqual([])
    expect(await told(branched({ [LESSON]: CITING[LESSON], 'a.ts': 'x' }).commit({ 'a.ts': null }))).toEqual([])
  })
})

describe('lessons', () => {
  it('are shown for the files that they cite', async () => {
    expect(await told(branched(CITING).commit(EDIT))).toMatchObject([
      { rule: 'lesson-relevant', path: LESSON, message: `A lesson was written about \`${POOL}\`: “The pool leaks”.` },
    ])
  })

  it('are not shown for other files, for a manifest, when stale, or when switched off', async () => {
    const cases = [
      branched(CITING).commit({ 'src/db/other.ts': 'x' }),
      branched({ [LESSON]: lesson('See `package.json`.') }).commit({ 'package.json': '{}' }),
      branched({ ...CITING, [LESSON]: lesson(`See \`${POOL}\`.`, 'status: stale\n') }).commit(EDIT),
      branched({ ...CITING, '.github/decay-radar.yml': 'check:\n  lessons: false\n' }).commit(EDIT),
    ]
    for (const repo of cases) expect(await told(repo)).toEqual([])
  })

  it('that cite a source file are all named, the closest first', async () => {
    const report = await checked(branched({ ...many(7, `See \`${POOL}\` and \`src/a.ts\`.`), ...CITING }).commit(EDIT))
    expect(report.findings).toHaveLength(8)
    expect(report.findings[0].path).toBe(LESSON)
  })

  it('that name a much-cited workflow in passing give way to the one that dwells on it', async () => {
    const passing = 'It ran in `.github/workflows/ci.yml`. '
    const repo = branched({ ...many(3, passing), [LESSON]: lesson(passing.repeat(3)) })
    expect(await told(repo.commit({ '.github/workflows/ci.yml': 'x' }))).toMatchObject([{ path: LESSON }])
  })
})

describe('stored reports', () => {
  const REPORT = 'docs/radar/RADAR-REPORT-2026-05-01'
  const stored = (state = 'active') => {
    const days = { firstSeen: '2026-05-01', lastCounted: '2026-05-01', runs: 1 }
    const target = { id: 'RADAR-pool', kind: 'seam', paths: [POOL], headline: '3 fixes', state, ...days }
    const memory = { targets: [{ ...target, members: [], notes: [], items: [] }], umbrellas: [], runs: [] }
    const json = JSON.stringify({ schemaVersion: 1, radar: { memory } })
    return branched({ [`${REPORT}.md`]: '# Report\n', [`${REPORT}.json`]: json })
  }

  it('are not to be edited or deleted, though one may be added', async () => {
    expect(await told(stored().commit({ [`${REPORT}.md`]: '# Better\n', [`${REPORT}.json`]: null }))).toMatchObject([
      { rule: 'report-edited', message: expect.stringContaining('deletes') },
      { rule: 'report-edited', message: expect.stringContaining('edits') },
    ])
    expect(await told(stored().commit({ [`${REPORT}-run2.md`]: '# Second\n' }))).toEqual([])
  })

  it('tell of an open target, and not of a struck one or of another file', async () => {
    expect(await told(stored().commit(EDIT))).toMatchObject([{ rule: 'radar-target-touched', path: POOL }])
    expect(await told(stored('struck').commit(EDIT))).toEqual([])
    expect(await told(stored().commit({ 'a.ts': 'x' }))).toEqual([])
  })
})

it('tells of the last task, and of an archive with open tasks', async () => {
  const folder = 'openspec/changes/pdf'
  const open = () =>
    branched({ [`${folder}/proposal.md`]: '# PDF\n', [`${folder}/tasks.md`]: '- [ ] Draw\n- [ ] Print\n' })
  const repo = open()
  expect(await told(repo.commit({ [`${folder}/tasks.md`]: '- [x] Draw\n- [ ] Print\n' }))).toEqual([])
  expect(await told(repo.commit({ [`${folder}/tasks.md`]: '- [x] Draw\n- [x] Print\n' }))).toMatchObject([
    { rule: 'change-finished' },
  ])
  expect(await told(open().move(folder, 'openspec/changes/archive/2026-06-15-pdf'))).toMatchObject([
    { rule: 'change-archived-unfinished' },
  ])
})

it('warns of a configuration that the pull request breaks, and lets one mend it', async () => {
  const [broken, sound] = ['nonsense: 1\n', 'ignore: []\n'].map((text) => ({ '.github/decay-radar.yml': text }))
  expect(await told(branched(sound).commit(broken))).toMatchObject([{ rule: 'config-invalid' }])
  expect(await told(branched(broken).commit(sound))).toEqual([])
  await expect(told(branched(broken).commit(EDIT))).rejects.toThrow(/nonsense/)
})
