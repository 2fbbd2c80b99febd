import fs from 'node:fs'
import { describe, expect, it } from '@jest/globals'
import { analyzeGuides } from '../../../src/features/guides/scan.js'
import { aRepo, scratchFolder } from '../../support/repo.js'
import { cliHere } from '../../support/cli.js'
import { code, edit, faults, fence, scanned, scripts } from './support.js'

const each = (texts: string[]) => Object.fromEntries(texts.map((text, index) => [`.cursor/rules/${index}.mdc`, text]))

/** Those of the texts that get a finding once `src/pay/card.ts` is deleted. */
async function flagged(texts: string[]) {
  const repo = aRepo().commit({ 'src/pay/card.ts': code('card'), 'src/app.ts': code('app'), ...each(texts) })
  repo.commit({ 'src/pay': null })
  const sources = { ...(await repo.sources()), repository: { name: 'shop/till', url: 'https://github.com/shop/till' } }
  const paths = (await analyzeGuides(sources)).findings.map(({ path }) => path)
  return texts.filter((_, index) => paths.includes(`.cursor/rules/${index}.mdc`))
}

describe('paths in guides', () => {
  it('names the commit that moved one and the commit that deleted another', async () => {
    const repo = aRepo().commit({
      'src/a.ts': code('a'),
      'src/b.ts': code('b'),
      'AGENTS.md': 'See `src/a.ts`.\n\nAnd `src/b.ts`.',
    })
    const moved = repo.move('src/a.ts', 'lib/a.ts').head
    const deleted = repo.commit({ 'src/b.ts': null }).head
    expect((await scanned(repo)).findings).toMatchObject([
      {
        rule: 'reference-deleted',
        path: 'AGENTS.md',
        line: 3,
        queued: true,
        data: { ref: 'src/b.ts', commit: deleted },
      },
      {
        rule: 'reference-moved',
        line: 1,
        group: 'mend',
        data: { ref: 'src/a.ts', to: 'lib/a.ts', commit: moved, safe: true },
      },
    ])
  })

  it('reads every way to give one', async () => {
    const texts = [
      'Cards are charged in src/pay/card.ts.',
      '[Cards](../../src/pay/card.ts#L3)',
      '[Cards](mdc:src/pay/card.ts)',
      'https://github.com/shop/till/blob/main/src/pay/card.ts',
      fence('sh', 'curl https://raw.githubusercontent.com/shop/till/refs/heads/main/src/pay/card.ts | sh'),
      '@src/pay/card.ts',
      '`/src/pay/card.ts:12`',
      '`pay/card.ts` is used to charge cards.',
      '`card.ts` charges cards.',
      'Payments are in `src/pay/`.',
      '## 2.1 Database migrations\n\n`src/pay/card.ts`',
      '## When a task is completed\n\n`src/pay/card.ts`',
      '## Migrating the database\n\n`src/pay/card.ts`',
      '## Setup (Node v20.1)\n\n`src/pay/card.ts`',
      '## History API\n\n`src/pay/card.ts`',
      '~~Coupons~~ and cards: `src/pay/card.ts`',
      'Copy `src/pay/card.ts` to `src/app.ts`.',
      fence('sh', 'git clone git@github.com:fork/Till.git', 'cd Till', 'node src/pay/card.ts'),
      fence('sh', 'git clone https://github.com/you/your-repo', 'cd your-repo', 'node src/pay/card.ts'),
      fence('sh', 'git clone <address>', 'cd till', 'node src/pay/card.ts'),
      `${fence('sh', 'mkdir build', 'cd build')}\nThen read \`src/pay/card.ts\`.`,
      `${fence('sh', 'npx create-till demo', 'cd demo')}\n## Layout\n\n\`src/pay/card.ts\``,
      `${fence('sh', 'npx create-till demo', 'cd demo')}\n${fence('sh', 'gh repo clone shop/till', 'cd till')}\n\`src/pay/card.ts\``,
      fence('sh', 'cd src', 'node pay/card.ts --dry'),
      fence('', '~/code/till', '└── src/', '    ├── app.ts', '    └── pay/card.ts  # cards'),
      fence('text', 'src/', '  app.ts', '  pay/', '    card.ts'),
    ]
    expect(await flagged(texts)).toEqual(texts)
  })

  it('is silent where the guide claims nothing about today', async () => {
    expect(
      await flagged([
        '`src/pay/card.ts` and its tests are retired/removed.',
        '`src/pay/card.ts` was too long.',
        'Do not copy the old `src/pay/card.ts`.',
        'These are no longer built:\n\n- `src/pay/card.ts`',
        '# Till\n\n## Changelog\n\n### Cards\n\n`src/pay/card.ts` takes coupons.',
        '- [x] Split `src/pay/card.ts`',
        'Use names like `card.ts`.',
        'Start with card.ts.',
        'Create `src/pay/card.ts` first.',
        'Run `touch src/pay/card.ts`.',
        'Run `cp src/app.ts src/pay/card.ts`.',
        'Read `src/pay/card.ts` if it exists.',
        'In your project, edit `src/pay/card.ts`.',
        '[src/pay/card.ts](https://github.com/shop/till/blob/v1/src/pay/card.ts)',
        '[`src/pay/card.ts`](../../src/app.ts)',
        '`src/pay/*.ts`, `src/<area>/card.ts` and `src/pay/never.ts`',
        '<!-- `src/pay/card.ts` -->',
        fence('ts', "import './src/pay/card.ts'"),
        fence('sh', 'mkdir -p src/pay', 'ls src/pay'),
        fence('sh', 'npx create-till demo', 'cd demo', 'node src/pay/card.ts'),
        `${fence('sh', 'npx create-till demo', 'cd demo')}\nNow open \`src/pay/card.ts\`.`,
        fence(
          'sh',
          'git clone --depth 1 https://github.com/shop/till-demo.git',
          'cd till-demo',
          'node src/pay/card.ts',
        ),
        `${fence('sh', 'gh repo clone other/cart && cd cart')}\nThen:\n\n${fence('sh', 'node src/pay/card.ts')}`,
        'In the [demo repo](https://github.com/shop/demo), see `src/pay/card.ts`.',
        '# Till\n\n## New in v2.1\n\n`src/pay/card.ts` takes coupons.',
        '~~See `src/pay/card.ts`~~',
        'Do not commit a `src/pay/card.ts`.',
        'Delete `src/pay/card.ts` if one appears.',
        'Copy `src/app.ts` to `src/pay/card.ts`.',
        fence('console', '$ till list', 'src/pay/card.ts'),
        `Example output:\n\n${fence('', 'src/', '├── app.ts', '└── pay/card.ts')}`,
        fence('', 'src/', '├── cart.ts', '├── shelf.ts', '├── till.ts', '└── pay/card.ts'),
      ]),
    ).toEqual([])
  })

  it('leaves what is ignored, read at run time, or still true from a package', async () => {
    const gone = { 'cache/index.db': '1', 'settings.json': '{}', 'tests/a.ts': code('a'), 'notes.txt': 'x' }
    const repo = aRepo()
      .commit({ ...gone, 'README.md': '`cache/index.db`, `settings.json`, `tests/` and `notes.txt`' })
      .move('tests', 'crates/core/tests')
      .commit({
        cache: null,
        'settings.json': null,
        'notes.txt': null,
        '.gitignore': 'cache/',
        'main.py': 'open("settings.json", "my-notes.txt")',
      })
    expect(await faults(repo)).toEqual(['notes.txt'])
  })

  it('follows addresses of the default branch alone, whatever it is called', async () => {
    const at = (branch: string) => `https://github.com/shop/till/blob/${branch}/src/a.ts`
    const origin = aRepo().commit({ 'src/a.ts': code('a'), 'README.md': at('next'), 'AGENTS.md': at('main') })
    const repo = origin.branch('next').move('src/a.ts', 'lib/a.ts').clone()
    const sources = {
      ...(await repo.sources()),
      repository: { name: 'shop/till', url: 'https://github.com/shop/till' },
    }
    expect((await analyzeGuides(sources)).findings).toMatchObject([{ path: 'README.md', data: { to: 'lib/a.ts' } }])
  })

  it('leaves what a skill for other projects says of theirs', async () => {
    const skill = 'Read `src/index.ts` and `.github/workflows/ci.yml`. Run `scripts/scan.sh`, then `npm test`.'
    const repo = aRepo()
      .commit({
        ...Object.fromEntries(
          ['src/index.ts', '.github/workflows/ci.yml', 'scripts/scan.sh'].map((path) => [path, path]),
        ),
        'package.json': scripts({ test: 'a' }),
        'skills/review/SKILL.md': skill,
      })
      .commit({ src: null, '.github': null, scripts: null, 'package.json': '{}' })
    expect(await faults(repo)).toEqual(['scripts/scan.sh'])
    fs.mkdirSync(`${repo.root}/.claude`)
    fs.symlinkSync('../skills', `${repo.root}/.claude/skills`)
    expect(await faults(repo.commit())).toHaveLength(4)
  })

  it('follows a path that moved down, unless it was there when the line was written', async () => {
    const repo = aRepo()
      .commit({ 'app/db.ts': code('db'), 'AGENTS.md': 'See `app/db.ts`.' })
      .move('app', 'src/app')
      .commit({ 'README.md': 'Under src, see `app/db.ts`.' })
    expect((await scanned(repo)).findings).toMatchObject([{ path: 'AGENTS.md', data: { to: 'src/app/db.ts' } }])
  })

  it("takes an agent's import for one place, whatever else has that name", async () => {
    const repo = aRepo()
      .commit({
        'CLAUDE.md': '@RULES.md\n\n@docs/style.md\n',
        'README.md': '`RULES.md` and `docs/style.md`',
        'RULES.md': code('rules'),
        'docs/style.md': code('style'),
        'web/docs/style.md': '',
      })
      .move('RULES.md', 'agents/RULES.md')
      .commit({ docs: null })
    expect(await faults(repo)).toEqual(['RULES.md -> agents/RULES.md', 'docs/style.md'])
    await edit(repo, { command: 'mend', paths: [] })
    expect(repo.read('CLAUDE.md')).toBe('@agents/RULES.md\n\n@docs/style.md\n')
  })

  it('dates a line by the first guide that held it', async () => {
    const repo = aRepo()
      .commit({ 'src/log.ts': code('log'), 'plans/tasks.md': 'x', 'CLAUDE.md': 'Log with `log.ts`.\n' })
      .commit({ 'src/log.ts': null, plans: null })
      .commit({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Log with `log.ts`.\n\nTick `tasks.md`.\n' })
    expect(await faults(repo)).toEqual(['src/log.ts'])
  })

  it("takes a name alone for a file of the guide's own package", async () => {
    const guide = 'See `cart.ts`, `till.ts` and `pyproject.toml`.'
    const gone = { 'api/src/cart.ts': code('cart'), 'web/till.ts': code('till'), 'api/tool/pyproject.toml': '' }
    const repo = aRepo()
      .commit({ ...gone, 'api/AGENTS.md': guide })
      .commit({ 'api/src': null, 'api/tool': null, web: null })
    expect(await faults(repo)).toEqual(['api/src/cart.ts'])
  })

  it("shows a folder's children under it", async () => {
    const tree = fence('', '├── main.go', '└── web/', '    ├── a.ts', '    └── b.ts')
    const repo = aRepo()
      .commit({ 'main.go': '', 'web/a.ts': 'a', 'web/b.ts': 'b', 'README.md': tree })
      .commit({ web: null })
    expect((await scanned(repo)).findings).toMatchObject([{ data: { ref: 'web', children: ['web/a.ts', 'web/b.ts'] } }])
  })
})

describe('which files are guides', () => {
  it('goes by name and by the configuration, and counts copies once', async () => {
    const guides = ['AGENTS.md', 'README.zh-CN.md', 'api/contributing.rst', '.claude/skills/a/SKILL.md']
    const others = [
      'docs/agents.md',
      'docs/adr/0001-a.md',
      'vendor/a/README.md',
      'docs/archive/README.md',
      'bin/development.sh',
    ]
    const repo = aRepo().write(Object.fromEntries([...guides, ...others].map((path) => [path, path])))
    fs.symlinkSync('AGENTS.md', `${repo.root}/CLAUDE.md`)
    repo.commit({ 'api/GEMINI.md': 'AGENTS.md' })
    const { files } = (await scanned(repo)).guides!
    expect(files.map(({ path }) => path)).toEqual(guides)
    expect(files[0]?.copies).toEqual(['api/GEMINI.md', 'CLAUDE.md'])
    const configured = await scanned(repo, { guides: { paths: 'docs/**', exclude: ['api', '.claude', 'README*'] } })
    expect(configured.guides?.files.map(({ path }) => path)).toEqual(['AGENTS.md', 'docs/agents.md'])
  })

  it('tells a folder of records from a part of the product with that name', async () => {
    const guides = ['CLAUDE.local.md', 'decisions/AGENTS.md', 'docs/changes/howto.md', 'src/changes/list/README.md']
    const records = ['docs/changes/plan.md', 'apps/web/openspec/changes/a/README.md', 'src/changes/a.md']
    const repo = aRepo().commit(Object.fromEntries([...guides, ...records].map((path) => [path, path])))
    const { files } = (await scanned(repo, { guides: { paths: ['**/*.md', 'docs/changes/howto.md'] } })).guides!
    expect(files.map(({ path }) => path)).toEqual(guides)
  })

  it('names a guide that is too long to read', async () => {
    const { skipped } = await scanned(aRepo().commit({ 'README.md': 'word '.repeat(100_001) }))
    expect(skipped).toEqual([{ path: 'README.md', reason: expect.stringContaining('500000 characters') }])
  })

  it('says that a shallow clone was not checked', async () => {
    const repo = aRepo().commit({ 'a/b.ts': '', 'README.md': '`a/b.ts`' }).commit({ a: null })
    const { signals } = await scanned(repo.clone('--depth=1'))
    expect(signals.map(({ state }) => state)).toEqual(['unavailable', 'unavailable', 'unavailable'])
  })
})

it('starts git as often for 200 guides as for 2', async () => {
  const starts = async (count: number) => {
    const names = Array.from({ length: count }, (_, index) => `part${index}`)
    const repo = aRepo()
    for (const half of [names.slice(0, count / 2), names.slice(count / 2)]) {
      const files = half.flatMap((name) => [
        [`${name}/README.md`, `\`${name}.ts\` has \`${name}Of()\`. Run \`npm run ${name}\`.`],
        [`${name}/${name}.ts`, `function ${name}Of() {}`],
        [`${name}/package.json`, JSON.stringify({ scripts: { [name]: 'x' } })],
      ])
      repo.commit(Object.fromEntries(files))
    }
    repo.commit(
      Object.fromEntries(
        names.flatMap((name) => [
          [`${name}/${name}.ts`, null],
          [`${name}/package.json`, '{}'],
        ]),
      ),
    )
    const trace = `${scratchFolder()}/trace`
    const { stdout } = await cliHere(repo, ['scan', '--only', 'guides', '--offline', '--format', 'json'], {
      GIT_TRACE: trace,
    })
    expect(JSON.parse(stdout).findings).toHaveLength(3 * count)
    return fs.readFileSync(trace, 'utf8').match(/built-in: git /g)!.length
  }
  const few = await starts(2)
  expect(await starts(200)).toBe(few)
  expect(few).toBeLessThanOrEqual(12)
})
