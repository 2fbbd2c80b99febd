import { Refusal } from '../../../src/lib/errors.js'
import { scan } from '../../../src/scan/scan.js'
import { code, edit, lesson, POOL } from '../../support/catalog.js'
import { aRepo, type TestRepo } from '../../support/repo.js'

const RECORD = 'docs/adr/0001-queues.md'
const record = (text: string, status = 'accepted') => lesson({ status }, `# Queues\n\n## Decision\n\n${text}`)
const deciding = (text: string, status?: string) =>
  aRepo().commit({ 'src/a.ts': code('a'), 'src/b.ts': code('b'), [RECORD]: record(text, status) })
const drift = async (repo: TestRepo) =>
  (await scan(await repo.sources(), { only: ['decisions'] })).findings.filter(
    ({ signal }) => signal === 'decision-drift',
  )

describe('the drift of decisions', () => {
  it('is reported for a record in force, and for no other', async () => {
    expect(await drift(deciding('Use `src/a.ts`.').move('src/a.ts', 'lib/a.ts'))).toMatchObject([
      { rule: 'reference-moved', path: RECORD, proposal: { request: { command: 'mend', paths: [RECORD] } } },
    ])
    expect(await drift(deciding('Use `src/a.ts`.', 'rejected').move('src/a.ts', 'lib/a.ts'))).toEqual([])
  })

  it('hints when all the cited code is gone, and proposes nothing', async () => {
    const found = await drift(deciding('Use `src/a.ts`.').commit({ 'src/a.ts': null }))
    expect(found).toMatchObject([{ rule: 'reference-deleted' }, { rule: 'decision-code-gone', severity: 'notice' }])
    expect(found.filter(({ proposal }) => proposal)).toEqual([])
  })

  it.each(['src/b.ts', 'src/planned.ts'])('gives no hint while it also cites %s', async (other) => {
    const repo = deciding(`Use \`src/a.ts\` and \`${other}\`.`).commit({ 'src/a.ts': null })
    expect(await drift(repo)).toMatchObject([{ rule: 'reference-deleted' }])
  })

  it('reads no history while every cited path is there', async () => {
    const sources = await deciding('Use `src/a.ts` and/or [b](../../src/b.ts).').sources()
    const history = { ...sources.history, mainline: () => Promise.reject(new Error('History was read.')) }
    const { signals } = await scan({ ...sources, history }, { only: ['decisions'] })
    expect(signals).toContainEqual({ name: 'decision-drift', state: 'ok' })
  })
})

describe('edits and decision records', () => {
  it('leaves a record to `mend`, which changes only its paths and only in the named documents', async () => {
    const repo = deciding('Use `src/a.ts`, not `src/b.ts`.').move('src/a.ts', 'lib/a.ts').commit({ 'src/b.ts': null })
    expect((await edit(repo, { command: 'catalog', action: 'fix' })).edits).toEqual([])
    repo.commit({ [POOL]: 'See `src/a.ts`.' })
    const { warnings } = await edit(repo, { command: 'mend', paths: [RECORD] })
    expect(repo.read(RECORD)).toBe(record('Use `lib/a.ts`, not `src/b.ts`.'))
    expect(repo.read(POOL)).toBe('See `src/a.ts`.')
    expect(warnings).toEqual([expect.stringContaining('still cites `src/b.ts`')])
    expect((await edit(repo, { command: 'mend', paths: [RECORD, POOL] })).edits).toMatchObject([{ path: POOL }])
    expect(repo.read(POOL)).toBe('See `lib/a.ts`.')
  })

  it('refuses to mend another file, or without history', async () => {
    const repo = deciding('Use `src/a.ts`.').move('src/a.ts', 'lib/a.ts')
    await expect(edit(repo, { command: 'mend', paths: ['src/b.ts'] })).rejects.toThrow(Refusal)
    await expect(edit(repo.clone('--depth=1'), { command: 'mend', paths: [RECORD] })).rejects.toThrow(/shallow/)
  })

  it('lists a link from a record to an archived entry, and leaves it', async () => {
    const text = 'See also [it](../solutions/db/pool-leak.md).'
    const repo = deciding(text).commit({ [POOL]: 'Text.' })
    const { warnings } = await edit(repo, { command: 'catalog', action: 'archive', path: POOL })
    expect(repo.read(RECORD)).toBe(record(text))
    expect(warnings).toEqual([expect.stringContaining(RECORD)])
  })
})
