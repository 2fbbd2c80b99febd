import { describe, expect, it } from '@jest/globals'
import type { Finding } from '../../src/core/finding.js'
import { runAction } from '../support/action.js'
import { affecting, branched, code, guardian, POOL, POOL_ADR, record, revisitOn } from '../support/check.js'
import { aGitHub } from '../support/github/index.js'
import { BOT } from '../support/github/state.js'
import type { Files, TestRepo } from '../support/repo.js'

const MARKER = '<!-- decay-radar:check -->'
const CONFIG = '.github/decay-radar.yml'
const OVERDUE = record({ rest: affecting('src/db/**') + revisitOn('2026-03-01') })
const BASE = { [POOL_ADR]: OVERDUE, [POOL]: code('pool') }
const EDIT = { [POOL]: code('pool', '// more\n') }
const numbered = (count: number, file: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)))

interface Run {
  checkout?: TestRepo
  inputs?: Record<string, string>
  from?: string
  changedFiles?: number
  author?: string
  isBuilt?: boolean
}

/** A pull request from `topic` into `main`. */
async function aPull(repo = branched(BASE).commit(EDIT)) {
  const github = await aGitHub(repo)
  const pull = github.addPull()
  const side = (ref: string, name: string) => ({ ref, sha: repo.git('rev-parse', ref), repo: { full_name: name } })
  const run = ({
    checkout = repo,
    inputs,
    from = github.name,
    changedFiles,
    author = 'someone',
    isBuilt,
  }: Run = {}) => {
    github.requests = []
    const sides = { base: side('main', github.name), head: side('topic', from) }
    const payload = {
      pull_request: { number: pull.number, changed_files: changedFiles, user: { login: author }, ...sides },
    }
    return runAction(checkout, github, { event: 'pull_request', payload, inputs, isBuilt })
  }
  return { repo, github, pull, run, bodies: () => github.commentsOn(pull.number).map(({ body }) => body) }
}

/** As actions/checkout leaves it: GitHub's merge commit, with `depth` commits of history. */
function mergeCheckout(repo: TestRepo, depth: number) {
  repo.git('switch', '--quiet', '--force-create', 'merge', 'main')
  return repo.merge('topic').clone(`--depth=${depth}`)
}

const rulesOf = ({ report }: { report: { findings: Finding[] } }) => report.findings.map(({ rule }) => rule)

it.each([[[]], [['--depth=1']]])('checks a merge group cloned with %j, and comments nowhere', async (flags) => {
  const { repo, github, pull } = await aPull()
  const base_sha = repo.git('rev-parse', 'main')
  const head_ref = `refs/heads/gh-readonly-queue/main/pr-${pull.number}-${base_sha}`
  const payload = { merge_group: { base_sha, head_sha: repo.head, head_ref } }
  const run = await runAction(repo.clone(...flags), github, {
    event: 'merge_group',
    payload,
    inputs: { 'fail-on': 'error' },
  })
  expect([run.status, run.outputs.errors, github.writes]).toEqual([1, '1', []])
})

describe('the comment', () => {
  it('is not posted twice while the list lags behind it', async () => {
    const { github, run, bodies } = await aPull()
    github.unlisted = new Set()
    github.failWhen(/^POST .*comments/, 'lost-reply', 1)
    await run()
    expect(bodies()).toHaveLength(1)
  })

  it('is made once, left alone, updated in place, and ends as one line', async () => {
    const { repo, github, run, bodies } = await aPull()
    const first = await run()
    expect(first).toMatchObject({ status: 0, outputs: { findings: '2', errors: '1' } })
    expect(first.annotations).toEqual([
      expect.stringMatching(/^::error .*file=docs\/adr\/0001-pool.md,line=\d+::/),
      expect.stringMatching(/^::notice .*governs/),
    ])
    expect(bodies()).toEqual([expect.stringMatching(/^<!-- decay-radar:check -->[^]*Fix the pool size/)])
    expect(github.requests.length).toBeLessThanOrEqual(6)

    repo.commit({ 'a.ts': 'x' })
    await run({ inputs: { now: '2026-06-20' } })
    expect(github.writes).toEqual([])

    repo.commit({ 'src/db/b.ts': 'x' })
    await run()
    expect(bodies()).toEqual([expect.stringContaining('src/db/b.ts')])

    repo.commit({ ...BASE, 'src/db/b.ts': null })
    await run()
    expect(bodies()).toEqual([expect.stringMatching(/^<!-- decay-radar:check -->\n\n.*all clear.*\n$/)])
    await run()
    expect(github.writes).toEqual([])
  })

  it('is not made when there is nothing to say', async () => {
    const { github, run } = await aPull(branched(BASE).commit({ 'a.ts': 'x' }))
    expect(await run()).toMatchObject({ status: 0, annotations: [] })
    expect(github.writes).toEqual([])
  })

  it('is not made for a pointer, nor for a dependency update, and an earlier one folds them away', async () => {
    const files = { [POOL_ADR]: record({ rest: affecting('src/db/**') }), [POOL]: code('pool') }
    const { repo, github, run, bodies } = await aPull(branched(files).commit(EDIT))
    const quiet = await run({ author: 'dependabot[bot]', checkout: mergeCheckout(repo, 1) })
    expect(quiet).toMatchObject({ annotations: [], summary: expect.stringContaining('twenty connections') })
    expect(github.writes).toEqual([])

    repo.switch('topic')
    await run()
    expect(bodies()).toEqual([expect.stringContaining('falls under 1 decision')])
    await run({ author: 'dependabot[bot]' })
    expect(bodies()).toEqual([expect.stringMatching(/Nothing to fix[^]*<details>[^]*twenty connections/)])
  })

  it('is not cleared by an outage that hides a trigger', async () => {
    const waiting = record({ rest: '## Revisit Trigger\n\n- [ ] **Type**: issue — acme/lib#4 closes\n' })
    const { github, pull, run, bodies } = await aPull(
      branched({ [POOL_ADR]: waiting }).commit({ [POOL_ADR]: `${waiting}\n## Notes\n` }),
    )
    github.addComment(pull.number, `${MARKER}\nIt fired.`, BOT)
    github.failWhen(/^GET .*acme\/lib/, '5xx')
    await run()
    expect(bodies()).toEqual([expect.stringContaining('Not checked')])
  })

  it("leaves a stranger's forged marker alone", async () => {
    const { github, pull, run, bodies } = await aPull()
    github.addComment(pull.number, `${MARKER}\nAll is well.`, 'stranger')
    await run()
    expect(bodies()).toEqual([`${MARKER}\nAll is well.`, expect.stringContaining('Fix the pool size')])
  })

  it('is not posted twice when the reply is lost', async () => {
    const { github, run, bodies } = await aPull()
    github.failWhen(/^POST .*comments/, 'lost-reply', 1)
    expect((await run()).summary).not.toContain('not in a comment')
    expect(bodies()).toHaveLength(1)
  })

  it('is not posted when the earlier ones cannot be listed', async () => {
    const { github, run } = await aPull()
    github.failWhen(/^GET .*comments/, 'rate-limit')
    expect(await run()).toMatchObject({ status: 0, summary: expect.stringContaining('not in a comment') })
    expect(github.writes).toEqual([])
  })

  it("gives way to the summary and annotations on a fork's read-only token", async () => {
    const { github, run, bodies } = await aPull()
    github.denied = ['pull-requests: write', 'issues: write']
    const { status, summary, annotations } = await run({ from: 'someone/shop' })
    expect({ status, comments: bodies() }).toEqual({ status: 0, comments: [] })
    expect(summary).toMatch(/Fix the pool size[^]*fork/)
    expect(annotations).toContainEqual(expect.stringMatching(/^::error /))
  })

  it('keeps text from the repository as text', async () => {
    const hostile = `@lead fixes #1 <img src=x> ${MARKER} ##[error]x`
    const { run, bodies } = await aPull(
      branched({
        [POOL_ADR]: record({
          title: hostile,
          decision: hostile,
          rest: `\`${POOL}\` @lead\n\n${MARKER}\n::error::forged`,
        }),
        [POOL]: code('pool'),
      }).move(POOL, 'lib/pool.ts'),
    )
    const { stdout, summary } = await run()
    for (const text of [bodies()[0].slice(MARKER.length), summary]) {
      expect(text).toContain('+`lib/pool.ts`')
      expect(text).not.toContain('<!--')
      expect(text.replace(/```[^]*?```|`[^`]*`/g, '')).not.toMatch(/@lead|#1|(?<!\\)<img/)
    }
    expect(stdout).not.toMatch(/^::error|##\[/m)
  })

  it('shows five pointers, folds the rest, and drops whole ones to fit', async () => {
    const entries = Array.from({ length: 300 }, (_, n) => guardian(`N${n}`, '**Files**: `src/**`', 'why '.repeat(60)))
    const { run, bodies } = await aPull(branched({ '.decispher/all.md': entries.join('') }).commit(EDIT))
    await run()
    const [body] = bodies()
    const count = (text: string) => text.match(/^[-*] DECISION-.*\)$/gm)!.length
    expect(body.length).toBeLessThan(65_536)
    expect(count(body.split('<details>')[0])).toBe(5)
    expect(body).toContain(`</details>\n\n${300 - count(body)} more items did not fit`)
  })
})

describe('inputs and settings', () => {
  it('fails only at fail-on, after it has commented', async () => {
    const { repo, run, bodies } = await aPull()
    expect((await run({ inputs: { 'fail-on': 'error' }, isBuilt: true })).status).toBe(1)
    expect(bodies()).toHaveLength(1)
    repo.commit({ [POOL_ADR]: OVERDUE.replace('2026-03-01', '2027-03-01') })
    expect((await run({ inputs: { 'fail-on': 'warning' } })).status).toBe(0)
  })

  it.each<Record<string, string>>([{ 'dry-run': 'true' }, { comment: 'false' }])(
    'writes nothing with %j',
    async (inputs) => {
      const { github, run } = await aPull()
      expect((await run({ inputs })).summary).toContain('Fix the pool size')
      expect(github.writes).toEqual([])
    },
  )

  const SILENCERS = [
    { [CONFIG]: 'ignore: [trigger-fired]\n' },
    { [POOL_ADR]: `${OVERDUE}<!-- decay-radar-ignore trigger-fired -->\n` },
  ] as Files[]
  it.each(SILENCERS)('takes an exception from the base and never from the branch: %#', async (silencer) => {
    const own = await aPull(branched(BASE).commit({ ...EDIT, ...silencer }))
    expect(rulesOf(await own.run())).toContain('trigger-fired')
    expect(rulesOf(await own.run({ checkout: mergeCheckout(own.repo, 1) }))).toContain('trigger-fired')
    const agreed = await aPull(branched({ ...BASE, ...silencer }).commit(EDIT))
    expect(rulesOf(await agreed.run())).toEqual(['decision-governs'])
  })

  it('refuses a named configuration that is nowhere', async () => {
    const { run } = await aPull()
    expect(await run({ inputs: { config: 'ci/radar.yml' } })).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('no such file'),
    })
  })

  it('keeps the gate shut when the finding is ticked in the live issue', async () => {
    const { repo, github, run } = await aPull()
    const scan = () => runAction(repo.switch('main'), github, { inputs: { report: 'none' } })
    await scan()
    const [issue] = github.issues
    github.editBody(issue.number, issue.body!.replaceAll('[ ]', '[x]'))
    expect(issue.body).toContain('[x]')
    await scan()
    repo.switch('topic')
    expect((await run({ inputs: { 'fail-on': 'error' } })).status).toBe(1)
    expect(github.requests.length).toBeLessThanOrEqual(6)
  })
})

describe('where the diff comes from', () => {
  const listings = (requests: string[]) => requests.filter((request) => request.endsWith('/files'))

  it('is the same from two commits, from a merge commit, and from the paged list', async () => {
    const rules = { pattern: 'z.ts', content_rules: [{ mode: 'line_range', start: 41, end: 41 }] }
    const repo = branched({
      ...BASE,
      'z.ts': code('z'),
      '.decispher/a.md': guardian('Z', `**Rules**:\n\`\`\`json\n${JSON.stringify(rules)}\n\`\`\``),
      'docs/adr/0002-cache.md': record({ title: 'Cache' }).replaceAll('\n', '\r\n'),
      'docs/adr/0003-queue.md': record({ title: 'Queue', decision: 'Exports wait their turn.' }),
      'docs/solutions/db/leak.md': `# Leak\n\nSee \`${POOL}\`.\n`,
    }).commit({
      ...numbered(120, (n) => [`bulk/${n}.ts`, `${n}\n`]),
      ...{ [POOL]: null, 'lib/pool.ts': EDIT[POOL], 'z.ts': code('z', 'x\n'), 'docs/adr/0003-queue.md': null },
      'docs/adr/0002-cache.md': record({ title: 'Cache' }).replace('Postgres', 'MySQL').replaceAll('\n', '\r\n'),
    })
    repo.switch('main').commit({ 'later.ts': 'x' }).switch('topic')
    const { github, run } = await aPull(repo)

    const local = await run()
    expect(listings(github.requests)).toEqual([])
    expect(rulesOf(local).join()).toBe(
      'trigger-fired,reference-moved,record-deleted,record-rewritten,record-changed,decision-governs,decision-governs',
    )
    const merged = await run({ checkout: mergeCheckout(repo, 2) })
    expect(listings(github.requests)).toEqual([])
    expect(merged.report.findings).toEqual(local.report.findings)

    const listed = await run({ checkout: mergeCheckout(repo, 1) })
    expect(listings(github.requests)).toHaveLength(2)
    expect(github.requests.length).toBeLessThanOrEqual(6)
    expect(listed.report.findings).toEqual(local.report.findings)
    expect(listed.report.check).toEqual(local.report.check)
  })

  it('tells of the tasks that a guide loses, from the patches of their manifests', async () => {
    const recipes = { 'package.json': '{"scripts":{"a":"x"}}', GNUmakefile: 'b:\n\tx\n', justfile: 'c:\n  x\n' }
    const repo = branched({
      ...recipes,
      'mise-tasks/d': 'x\n',
      'README.md': '`npm run a`, `make b`, `just c`, `mise run d`',
    })
    repo.commit({ 'package.json': '{}\n', GNUmakefile: 'e:\n\tx\n', justfile: '# None\n', 'mise-tasks': null })
    const { report } = await (await aPull(repo)).run({ checkout: mergeCheckout(repo, 1) })
    expect(report.findings.map(({ data }: Finding) => data?.ref).sort()).toEqual(['a', 'b', 'c', 'd'])
  })

  it("says when the list is cut at 3,000 files, and still takes the base's configuration", async () => {
    const { repo, pull, run, bodies } = await aPull(branched(BASE).commit({ [CONFIG]: 'ignore: [trigger-fired]\n' }))
    pull.pull.files = [POOL, ...Array.from({ length: 3100 }, (_, n) => `bulk/${n}.ts`)]
    expect(rulesOf(await run({ checkout: mergeCheckout(repo, 1), changedFiles: 3101 }))).toContain('trigger-fired')
    expect(bodies()[0]).toMatch(/first 3,000 changed files of 3101.*fetch-depth: 2/)
  })

  it('fails with the cure when the list cannot be had', async () => {
    const { repo, github, run } = await aPull()
    github.failWhen(/files/, 'rate-limit')
    expect(await run({ checkout: mergeCheckout(repo, 1) })).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('fetch-depth: 2'),
    })
  })
})
