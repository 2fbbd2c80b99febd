import { checkComment, clearedComment } from '../../src/render/comment.js'
import { marker } from '../../src/lib/markdown/nodes.js'
import { affecting, branched, checked, code, POOL, POOL_ADR, record, revisitOn, told } from '../support/check.js'
import { cli } from '../support/cli.js'
import type { TestRepo } from '../support/repo.js'

const EDIT = { [POOL]: code('pool', '// more\n') }
const LESSON = 'docs/solutions/db/leak.md'
const CITES = `It is set in \`${POOL}\`.\n\n`
const INFERRED = {
  [POOL_ADR]: record({ rest: CITES + revisitOn('2026-03-01') }),
  [LESSON]: CITES,
  [POOL]: code('pool'),
}
const queued = async (repo: TestRepo) => (await told(repo)).filter(({ queued }) => queued).map(({ rule }) => rule)

describe('a record or a lesson that only cites a changed file', () => {
  it('opens no comment and shuts no gate, and stands unfolded in the summary', async () => {
    const report = await checked(branched(INFERRED).commit(EDIT))
    expect(report.findings).toMatchObject([
      { rule: 'decision-governs', queued: false },
      { rule: 'lesson-relevant', queued: false },
    ])
    expect(checkComment(report)).toMatch(/^\*\*Nothing to fix[^<]*twenty connections/)
    expect(clearedComment(report, marker('x'))).toMatch(
      /Nothing to fix[^]*<summary>Also written about these files \(2\)/,
    )
  })

  it('binds once the code names the record, and the lesson is folded into that comment', async () => {
    const repo = branched(INFERRED).commit({ [POOL]: code('pool', '// See ADR-0001\n') })
    expect(await queued(repo)).toEqual(['trigger-fired', 'decision-governs'])
    expect(checkComment(await checked(repo))).toMatch(/twenty connections[^]*these files \(1\)[^]*A lesson/)
    const { stdout } = await cli(repo, ['check', '--quiet'])
    expect(stdout).toContain('these files (1)')
    expect(stdout).not.toContain('A lesson')
  })

  it.each([
    ['check:\n  comment: all\n', ['decision-governs', 'lesson-relevant']],
    ['rules:\n  lesson-relevant: warning\n', ['lesson-relevant']],
  ])('opens one with %j', async (config, rules) => {
    expect(await queued(branched({ ...INFERRED, '.github/decay-radar.yml': config }).commit(EDIT))).toEqual(rules)
  })
})

it('tells of a rewrite once, and of the edit still when that warning is off', async () => {
  const rewrite = (files = {}) =>
    branched({ [POOL_ADR]: record(), ...files }).commit({ [POOL_ADR]: record().replace('Postgres', 'MySQL') })
  const comment = checkComment(await checked(rewrite()))
  expect(comment).toMatch(/^\*\*This pull request rewrites 1 decision/)
  expect(comment).not.toContain('Edits')
  const lenient = rewrite({ '.github/decay-radar.yml': 'ignore: [record-rewritten]\n' })
  expect(checkComment(await checked(lenient))).toContain('Edits ADR-0001')
})

it('does not take a lesson on a folder for one on each file in it', async () => {
  expect(await told(branched({ [LESSON]: 'See `src/db/`.\n', [POOL]: code('pool') }).commit(EDIT))).toEqual([])
})

describe("a bot's dependency update", () => {
  const governed = (rest = '') => branched({ [POOL_ADR]: record({ rest: affecting('app/**') + rest }) })

  it.each([
    ['dependabot[bot]', 'app/Dockerfile', []],
    ['Renovate Bot', 'app/package.json', []],
    ['github-actions[bot]', 'app/package.json', []],
    ['some-agent[bot]', 'app/main.ts', ['decision-governs']],
    ['Test Author', 'app/package.json', ['decision-governs']],
  ])('by %s in %s queues %j', async (author, path, rules) => {
    expect(
      await queued(
        governed()
          .by(author)
          .commit({ [path]: '{}' }),
      ),
    ).toEqual(rules)
  })

  it('hears of the gate, and is no longer one when a person adds to it', async () => {
    const bump = (repo: TestRepo) => repo.by('dependabot[bot]').commit({ 'app/package.json': '{}' })
    expect(await queued(bump(governed(revisitOn('2026-03-01'))))).toEqual(['trigger-fired'])
    expect(await queued(bump(governed()).by('Test Author').commit({ 'app/a.ts': 'x' }))).toEqual(['decision-governs'])
  })
})

describe('the fixes of a comment', () => {
  const OTHER = 'docs/solutions/db/other.md'
  const moved = (other: string) =>
    branched({
      [LESSON]: '# Leak\n\nSee `src/a.ts` and [it](../../../src/b.ts).\nThen `src/c.ts`, and `src/a.ts` again.',
      [OTHER]: other,
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`src/${name}.ts`, code(name)])),
    }).move('src', 'lib/core')
  const patched = (repo: TestRepo, comment: string) => {
    const copy = repo.clone().write({ '.git/fix': /```diff\n([^]*?\n)```/.exec(comment)![1] })
    copy.git('apply', '.git/fix')
    return copy
  }
  const commentOn = async (repo: TestRepo) => (await cli(repo, ['check', '--format', 'markdown'])).stdout

  it('are one command and one patch that do the same, though several touch one line', async () => {
    const repo = moved('See `src/c.ts`.\n')
    const comment = await commentOn(repo)
    expect(comment).toMatch(/^\*\*This pull request breaks 4 citations\.\*\* Run `decay-radar mend --base main`\.\n/)
    expect(comment.match(/```diff|decay-radar mend/g)).toHaveLength(2)
    const copy = patched(repo, comment)
    await cli(repo, ['mend', '--base', 'main'])
    // The command also dates the lesson.
    for (const path of [LESSON, OTHER]) expect(repo.read(path)).toContain(copy.read(path))
    expect(await queued(repo.commit())).toEqual([])
  })

  it('cover every copy of a guide, a renamed script, and an odd file name', async () => {
    const [guide, odd] = ['Run `npm run check` on `src/a.ts`.\n', 'docs/solutions/naïve "a" b.md']
    const manifest = (name: string) => JSON.stringify({ scripts: { [name]: 'tsc' } })
    const repo = branched({
      ...{ 'AGENTS.md': guide, 'CLAUDE.md': guide, [odd]: 'See `src/a.ts`.\n' },
      ...{ 'package.json': manifest('check'), 'src/a.ts': code('a') },
    }).commit({ 'package.json': manifest('types'), 'src/a.ts': null, 'src/b.ts': code('a') })
    const copy = patched(repo, await commentOn(repo))
    for (const path of ['AGENTS.md', 'CLAUDE.md']) expect(copy.read(path)).toBe('Run `npm run types` on `src/b.ts`.\n')
    expect(copy.read(odd)).toBe('See `src/b.ts`.\n')
  })

  it.each(['See `src/c.ts`.\r\nMore.\r\n', '<!-- note -->\nSee `src/c.ts`.\n'])(
    'leave to the command a file whose patch would not survive a comment: %j',
    async (other) => {
      const repo = moved(other)
      const comment = await commentOn(repo)
      expect(comment).toContain('3 of the 4 fixes as a patch')
      expect(patched(repo, comment).status()).toBe(`M ${LESSON}`)
    },
  )
})
