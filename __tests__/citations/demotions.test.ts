import { changeBetween } from '../../src/core/proposed-change.js'
import { check } from '../../src/scan/check.js'
import { planEdits } from '../../src/scan/plan.js'
import { scan } from '../../src/scan/scan.js'
import { code, edit, lesson, POOL } from '../support/catalog.js'
import { applyTo } from '../support/edits.js'
import { aRepo, type Files, type TestRepo } from '../support/repo.js'

const RECORD = 'docs/adr/0001-queues.md'
const HOME = 'https://forge.example/acme/shop'
const record = (body: string) => lesson({ status: 'accepted' }, `# Context propagation\n\n${body}`)
const project = (files: Files) => aRepo().commit({ 'src/jobs/a.ts': code('a'), 'src/b.ts': code('b'), ...files })
const deciding = (text: string) => project({ [RECORD]: record(`## Decision\n\n${text}`) })
const moved = (repo: TestRepo) => repo.move('src/jobs/a.ts', 'src/tasks/a.ts')
const sourcesOf = async (repo: TestRepo, options = {}) => ({
  ...(await repo.sources(options)),
  repository: { name: 'acme/shop', url: HOME },
})
const cited = ({ findings }: Awaited<ReturnType<typeof scan>>) =>
  findings.filter(({ rule }) => /^(reference|link)-/.test(rule))
const found = async (repo: TestRepo, options = {}) =>
  cited(await scan(await sourcesOf(repo, options), { only: ['decisions', 'catalog'] }))
const queued = async (repo: TestRepo, options = {}) => (await found(repo, options)).map(({ queued }) => queued)

describe('drift in a decision', () => {
  it.each([
    ['## Decision\n\nUse `src/jobs/a.ts`.', true],
    ['Use `src/jobs/a.ts`.', true],
    ['## Context\n\nWe had `src/jobs/a.ts`.\n\n## Decision\n\nKeep `src/jobs/a.ts`.', true],
    ['## Context\n\nRead [it](../../src/jobs/a.ts).', true],
    ['## 1. Context and Problem Statement\n\n### Today\n\nWe have `src/jobs/a.ts`.', false],
    ['## Decision\n\n### Positive Consequences\n\n`src/jobs/a.ts` shrinks.', false],
    ['## Contexte\n\nIl y a `src/jobs/a.ts`.', false],
    ['## Decision\n\nUse `src/jobs/`.', false],
  ])('after a move, %j is queued: %s', async (body, isQueued) => {
    expect(await queued(moved(project({ [RECORD]: record(body) })))).toEqual([isQueued])
  })

  it('is a notice for a deleted file, unless it is linked or the configuration says otherwise', async () => {
    const repo = deciding('Use `src/jobs/a.ts` and [b](../../src/b.ts).').commit({ src: null })
    expect(await found(repo)).toMatchObject([
      { queued: true, data: { ref: 'src/b.ts' } },
      { queued: false, data: { ref: 'src/jobs/a.ts' } },
    ])
    expect(await queued(repo, { config: { rules: { 'reference-deleted': 'warning' } } })).toEqual([true, true])
  })

  it('is a notice for a move that is old, ignored, older than the record, or explained by a new one', async () => {
    const text = 'Use `src/jobs/a.ts`.'
    expect(await queued(moved(deciding(text)), { now: '2028-02-01' })).toEqual([false])
    expect(await queued(moved(deciding(text)).commit({ '.gitignore': 'jobs/\n' }))).toEqual([false])
    expect(await queued(moved(project({})).commit({ [RECORD]: record(text) }))).toEqual([false])
    const explanation = { 'docs/adr/0002-names.md': record('`src/jobs` is renamed.') }
    const explained = moved(deciding(text).write(explanation))
    expect(await queued(explained)).toEqual([false])
    expect((await edit(explained, { command: 'mend', paths: [] })).edits).toEqual([])
  })

  it.each([
    ['.agents/sessions/12.md', '.agents/archive/sessions/12.md', false],
    ['.agents/design/debate.md', '.agents/critique/debate.md', false],
    ['src/sessions/store.md', 'src/auth/store.md', true],
  ])('for a move of %s to %s is queued: %s', async (from, to, isQueued) => {
    const repo = project({ [from]: code('log'), [RECORD]: record(`See \`${from}\`.`) })
    expect(await queued(repo.move(from, to))).toEqual([isQueued])
  })

  it('is history on a pull request too, and `mend` leaves it unless the record is named', async () => {
    const text = record('## Context\n\nWe had `src/jobs/a.ts`.\n\n## Decision\n\nUse `src/b.ts`.')
    const repo = project({ [RECORD]: text })
      .branch('topic')
      .move('src', 'lib')
    const sources = await sourcesOf(repo)
    const change = await changeBetween(sources.history, repo.git('rev-parse', 'main'), repo.head)
    expect(cited(await check(sources, change!))).toMatchObject([
      { severity: 'warning', data: { ref: 'src/b.ts' } },
      { severity: 'notice', data: { ref: 'src/jobs/a.ts' } },
    ])
    await edit(repo, { command: 'mend', paths: [] })
    expect(repo.read(RECORD)).toBe(text.replace('src/b', 'lib/b'))
    await edit(repo, { command: 'mend', paths: [RECORD] })
    expect(repo.read(RECORD)).toBe(text.replaceAll('src/', 'lib/'))
  })
})

it.each([
  [{ title: 'Pool' }, '## Symptoms\n\n`src/jobs/a.ts` hangs.\n\n## Fix\n\nChange `src/jobs/a.ts`.', true],
  [{ title: 'Pool' }, '## Symptoms\n\n`src/jobs/a.ts` hangs.\n\n## Files Modified\n\n- `src/jobs/a.ts`', false],
  [{ symptoms: '\n  - src/jobs/a.ts hangs', title: 'Pool' }, 'Wait.', false],
  [{ module: 'jobs', files: '[src/jobs/a.ts]' }, 'Wait.', true],
  [{ affected_files: '[src/jobs/a.ts]' }, '## Affected files\n\n- `src/jobs/a.ts`', false],
  [{ superseded_by: 'locks.md' }, 'Change `src/jobs/a.ts`.', false],
  [{ superseded_by: 'null' }, 'Change `src/jobs/a.ts`.', true],
])('drift in a lesson with %j and %j is queued: %s', async (fields, body, isQueued) => {
  expect(await queued(moved(project({ [POOL]: lesson(fields, body) })))).toEqual([isQueued])
})

it('is a notice when a lesson names, and does not link, a file that was deleted before it', async () => {
  const written = (text: string) =>
    project({})
      .commit({ 'src/jobs/a.ts': null })
      .commit({ [POOL]: text })
  expect(await queued(written('`src/jobs/a.ts` held a second constant.'))).toEqual([false])
  expect(await queued(written('See [it](/src/jobs/a.ts).'))).toEqual([true])
})

it.each([
  [{ symptoms: '\n  - "Push rejected for src/never.ts"' }, false],
  [{ symptoms: '\n  - "Push rejected for src/never.ts"', files: '[src/never.ts]' }, true],
])('a path that never was, in the front matter %j, is queued: %s', async (fields, isQueued) => {
  expect(await queued(project({ [POOL]: lesson(fields, 'Wait.') }))).toEqual([isQueued])
})

describe('links', () => {
  it('finds a dead address on the default branch, and a link above the root', async () => {
    const repo = deciding(`[a](${HOME}/blob/main/GONE.md), ${HOME}/blob/main/src/b.ts, [c](../../../gone.md).`)
    expect(await found(repo)).toMatchObject([
      { rule: 'link-broken', queued: true, data: { ref: 'GONE.md' } },
      { rule: 'link-broken', queued: true, data: { ref: '../gone.md' } },
    ])
  })

  it('takes a link to a commit, another branch or another repository for no citation', async () => {
    const links = [
      `[\`src/jobs/a.ts\`](${HOME}/blob/1a2b3c4/src/jobs/a.ts)`,
      `[src/jobs/a.ts](${HOME}/blob/next/src/jobs/a.ts)`,
      '[`src/jobs/a.ts`][theirs] [issues](../../../../issues/4)',
      '[theirs]: https://forge.example/acme/other/blob/main/src/jobs/a.ts',
    ]
    expect(await found(moved(deciding(links.join('\n\n'))))).toEqual([])
  })

  it('mends an address of ours, and the label of a reference link with its uses', async () => {
    const text = `[\`src/jobs/a.ts\`](${HOME}/blob/main/src/jobs/a.ts#top), [src/jobs/a.ts].\n\n[src/jobs/a.ts]: ../../src/jobs/a.ts`
    const repo = moved(deciding(text))
    await applyTo(repo, (await planEdits(await sourcesOf(repo), { command: 'mend', paths: [] })).edits)
    expect(repo.read(RECORD)).toContain(text.replaceAll('jobs', 'tasks'))
  })

  it("takes neither math, an entity nor a site's address for a broken link", async () => {
    const text =
      '\\[ W[n](t/3) \\]\n\nWith $W[n](t/2)$ and $$a[i](x/y)$$, [x](q&amp;a.md), [y](q&#38;a.md), [z](../locks/), [gone](../none/).'
    const repo = project({ [POOL]: text, 'docs/solutions/db/q&a.md': 'a', 'docs/solutions/db/locks.md': 'b' })
    const dead = async () => (await found(repo)).map(({ severity, data }) => `${severity} ${data!.ref}`)
    expect(await dead()).toEqual(['warning docs/solutions/locks', 'warning docs/solutions/none'])
    repo.commit({ 'mkdocs.yml': 'site_name: Shop\n' })
    expect(await dead()).toEqual(['warning docs/solutions/none'])
    repo.move('mkdocs.yml', 'hugo.yml')
    expect(await dead()).toEqual(['notice docs/solutions/none'])
  })
})
