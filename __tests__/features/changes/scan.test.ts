import { describe, expect, it } from '@jest/globals'
import { analyzeChanges } from '../../../src/features/changes/scan.js'
import { cli } from '../../support/cli.js'
import { aRepo, type Files, type TestRepo } from '../../support/repo.js'
import { delta, DONE, HALF_DONE, inFolder, LIVING_SPEC, openSpecChange, PROPOSAL, specChange } from './fixtures.js'

async function scan(repo: TestRepo, config?: object) {
  const { section, ...results } = await analyzeChanges(await repo.sources({ config }))
  const of = (rule: string) => results.findings.filter((finding) => finding.rule === rule)
  return { ...results, of, active: section.active, named: Object.fromEntries(section.active.map((c) => [c.name, c])) }
}

const recent = (files: Files) => aRepo().on('2026-06-10').commit(files)

describe('listing changes', () => {
  it('gives counts, ages and blockers in all three layouts', async () => {
    const repo = aRepo()
      .on('2026-05-01')
      .commit({
        ...specChange('csv', {
          'tasks.md': '- [ ] 1. Export owner: backend\n  - [x] 1.1 Writer\n  - [ ] 1.2 Stream\n',
        }),
        ...openSpecChange('pdf'),
        ...inFolder('specs/001-login', { 'spec.md': '# Login', 'tasks.md': '- [X] T001 [P] Form\n- [ ] T002 Route\n' }),
      })
      .on('2026-06-10')
      .commit({ 'spec/changes/csv/design.md': '# Design' })
    const { active, findings } = await scan(repo)
    expect(active).toMatchObject([
      { name: 'pdf', path: 'openspec/changes/pdf', ready: true, tasks: { done: 2, total: 2 }, blockers: [] },
      {
        name: 'csv',
        state: 'in-progress',
        blockers: ['2 of 3 tasks are open', 'waiting for owner backend (2 tasks) to finish'],
        age: { started: '2026-05-01', days: 45, idleDays: 5 },
      },
      { name: '001-login', state: 'stalled', tasks: { done: 1, total: 2 } },
    ])
    expect(findings).toMatchObject([
      { rule: 'change-ready', proposal: { action: 'archives pdf', request: { command: 'archive', name: 'pdf' } } },
      { rule: 'change-stalled', path: 'specs/001-login', severity: 'notice' },
    ])
    const { stdout } = await cli(repo, ['scan', '--only', 'changes', '--full'])
    expect(stdout).toContain('3 active changes: 1 ready, 1 in progress and 1 stalled.')
  })

  it('takes no tasks for unknown, never for finished', async () => {
    const files = { ...openSpecChange('a', { 'tasks.md': '1. Do it\n' }), 'spec/changes/b/proposal.md': PROPOSAL }
    const { active, findings } = await scan(recent(files))
    expect(active.map(({ state, ready }) => [state, ready])).toEqual(Array(2).fill(['unknown', false]))
    expect(findings).toEqual([])
  })

  it('applies the gate of each variant', async () => {
    const loop = (status: string, rows: string) =>
      `---\nstatus: ${status} # set by the driver\n---\n## Acceptance\n${rows}`
    const { named } = await scan(
      recent({
        ...specChange('unapproved', { 'proposal.md': '<!-- APPROVED -->' }),
        ...specChange('loop-done', { 'loop.md': loop('done', '- [x] A-1 ok\n  - [ ] aside\n'), 'tasks.md': HALF_DONE }),
        ...specChange('loop-open', { 'loop.md': loop('done', '- [x] A-1 ok\n- [ ] A-2 no\n') }),
        ...specChange('loop-running', { 'loop.md': loop('running', '- [x] A-1 ok\n') }),
        ...specChange('loop-empty', { 'loop.md': loop('done', '') }),
        ...specChange('quick-beside-proposal', { 'quick.md': 'status: done\n## Evidence\nran', 'tasks.md': HALF_DONE }),
        'spec/changes/quick/quick.md': 'status: done\n\n## Evidence\nnpm test\n',
        'spec/changes/quick-blank/quick.md': 'status: done\n\n## Evidence\n\n## Notes\nnone\n',
        'spec/changes/fixes/fix.md': 'status: open\n\n## Audit\nclean\n',
        'spec/changes/fixes/2026-06-01/fix.md': 'status: shipped\n\n## F-1: typo\n\n## Audit\nclean\n',
        'spec/changes/design-only/design.md': '# Design',
      }),
    )
    expect(Object.keys(named).filter((name) => named[name]?.ready)).toEqual(['fixes/2026-06-01', 'loop-done', 'quick'])
    expect(named.unapproved?.blockers).toEqual(['`proposal.md` has no `APPROVED` marker'])
    expect(named['design-only']?.blockers).toEqual(['it has no `proposal.md`'])
  })

  it('never calls a paused change stalled or ready', async () => {
    const pause = { '.paused': 'paused: 2026-01-02 | reason: waiting for legal' }
    const repo = aRepo().commit({ ...specChange('a', pause), ...specChange('b', { ...pause, 'tasks.md': HALF_DONE }) })
    const { active, findings } = await scan(repo)
    expect(active).toMatchObject(
      Array(2).fill({ state: 'paused', paused: 'paused since 2026-01-02: waiting for legal' }),
    )
    expect(findings).toEqual([])
  })

  it('keeps the age of a renamed change, and starts a reused name afresh', async () => {
    const repo = aRepo()
      .commit({ ...specChange('old', { 'tasks.md': HALF_DONE }), 'spec/changes/fixes/fix.md': 'status: shipped' })
      .move('spec/changes/fixes', 'spec/archive/2026-01-01-fixes')
      .on('2026-06-14')
      .move('spec/changes/old', 'spec/changes/new')
      .commit({ 'spec/changes/fixes/fix.md': 'status: open' })
    const { named } = await scan(repo)
    expect(named.new).toMatchObject({ state: 'stalled', age: { lastCommit: '2026-01-01' } })
    expect(named.fixes?.age?.started).toBe('2026-06-14')
    expect((await scan(repo, { changes: { stalledDays: 365 } })).findings).toEqual([])
  })

  it('says that ages are unavailable in a shallow clone', async () => {
    const { active, signals } = await scan(aRepo().commit(specChange('a')).commit().clone('--depth=1'))
    expect(active).toMatchObject([{ ready: true, age: null }])
    expect(signals).toContainEqual(expect.objectContaining({ name: 'change-ages', state: 'unavailable' }))
  })

  it('finds the changes of a package, but not archives, fixtures or RSpec folders', async () => {
    const repo = recent({
      'packages/api/openspec/changes/a/tasks.md': DONE,
      'packages/old/openspec/changes/b/tasks.md': DONE,
      'test/fixtures/openspec/changes/c/tasks.md': DONE,
      'openspec/changes/archive/2026-01-01-d/tasks.md': HALF_DONE,
      'spec/changes/models/user_spec.rb': '',
      'specs/001-notes/notes.md': '',
    })
    const { active } = await scan(repo, { changes: { exclude: ['packages/old'] } })
    expect(active.map(({ path }) => path)).toEqual(['packages/api/openspec/changes/a'])
  })

  it('skips an unreadable task list without calling the change ready', async () => {
    const { active, skipped } = await scan(recent(specChange('a', { 'tasks.md': Buffer.from([0, 1, 2]) })))
    expect(active[0]?.ready).toBe(false)
    expect(skipped).toMatchObject([{ path: 'spec/changes/a/tasks.md' }])
  })

  it('leaves examples in fences out of the count, and reads a huge line in time', async () => {
    const tasks = `${DONE}\`\`\`\n- [ ] example\n\`\`\`\n- [${' '.repeat(1_000_000)}\n`
    expect((await scan(recent(specChange('a', { 'tasks.md': tasks })))).active[0]?.tasks).toEqual({ done: 2, total: 2 })
  })

  it('makes no wall of warnings from old Spec Kit features', async () => {
    const features = Array.from({ length: 30 }, (_, index) =>
      inFolder(`specs/${100 + index}-feature`, {
        'spec.md': `**Status**: ${index === 29 ? 'Complete' : 'Draft'}`,
        'tasks.md': index < 10 ? HALF_DONE : DONE,
      }),
    )
    const { active, findings } = await scan(aRepo().commit(Object.assign({}, ...features)))
    expect(active.filter(({ ready }) => ready)).toHaveLength(20)
    expect(findings.map(({ path, severity, proposal }) => [path, severity, proposal])).toEqual([
      ['specs/127-feature', 'notice', undefined],
      ['specs/128-feature', 'notice', undefined],
    ])
  })

  it('proposes nothing while a branch still works on a ready change', async () => {
    const repo = recent(specChange('a')).branch('more').commit({ 'spec/changes/a/tasks.md': HALF_DONE }).switch('main')
    const [ready] = (await scan(repo)).findings
    expect(ready?.message).toContain('unmerged work in branch `more`')
    expect(ready?.proposal).toBeUndefined()
  })
})

describe('OpenSpec deltas', () => {
  it('names the changes that share a requirement, and proposes neither', async () => {
    const renames = '## RENAMED Requirements\n- FROM: `### Requirement: CSV`\n- TO: `### Requirement: Tables`\n'
    const { of } = await scan(
      recent({
        ...openSpecChange('a', delta('MODIFIED', 'CSV')),
        ...openSpecChange('b', { 'specs/export/spec.md': renames }),
        ...openSpecChange('other-requirement', delta('MODIFIED', 'PDF')),
        ...openSpecChange('other-spec', { 'specs/import/spec.md': renames }),
      }),
    )
    expect(of('change-overlap')).toMatchObject([{ data: { changes: ['openspec/changes/a', 'openspec/changes/b'] } }])
    expect(of('change-ready').map(({ proposal }) => proposal !== undefined)).toEqual([false, false, true, true])
    expect(of('change-ready')[0]?.message).toContain('shares a requirement with `b`')
  })

  it('flags a delta heading in a living spec, but not an example of one', async () => {
    const { findings } = await scan(
      recent({
        'openspec/specs/export/spec.md': '# Export\n\n## ADDED Requirements\n',
        'openspec/specs/conventions/spec.md': `${LIVING_SPEC}\n\`\`\`md\n## ADDED Requirements\n\`\`\`\n`,
      }),
    )
    expect(findings).toMatchObject([{ rule: 'spec-delta-left', path: 'openspec/specs/export/spec.md', line: 3 }])
  })
})
