import { execFileSync } from 'node:child_process'
import { describe, expect, it } from '@jest/globals'
import { LIMITS } from '../../../src/core/limits.js'
import { analyzeGuides } from '../../../src/features/guides/scan.js'
import { aRepo, cleanEnvironment } from '../../support/repo.js'
import { edit, faults, fence, scanned, scripts } from './support.js'

type Tasks = Record<string, string>
const lines = (write: (name: string, body: string) => string) => (tasks: Tasks) =>
  Object.entries(tasks)
    .map(([name, body]) => write(name, body))
    .join('\n')

const RUNNERS: [string, string, (tasks: Tasks) => string][] = [
  ['npm run', 'package.json', scripts],
  ['pnpm --filter web', 'package.json', scripts],
  ['yarn', 'package.json', scripts],
  ['bun run', 'package.json', scripts],
  ['npx turbo run', 'package.json', scripts],
  ['deno task', 'deno.jsonc', (tasks) => `// Tasks\n${JSON.stringify({ tasks })}`],
  ['make -j 4 ENV=dev', 'Makefile', lines((name, body) => `.PHONY: ${name}\n${name}: ## Help\n\t${body}\n`)],
  ['just', 'justfile', lines((name, body) => `${name} host="a:1":\n  ${body}\n`)],
  ['task', 'Taskfile.yml', (tasks) => `tasks:\n${lines((name, body) => `  ${name}:\n    cmds: [${body}]`)(tasks)}`],
  ['mise run', 'mise.toml', lines((name, body) => `[tasks.${name}]\nrun = "${body}"`)],
]

describe('commands in guides', () => {
  it.each(RUNNERS)('finds what `%s` lost, and mends what it renamed', async (runner, manifest, write) => {
    const guide = (renamed: string) =>
      `\`${runner} seed\`\n\n${fence('sh', `${runner} ${renamed}`, `${runner} kept`, `${runner} never`)}`
    const repo = aRepo()
      .commit({ [manifest]: write({ seed: 'node a.js', lint: 'eslint .', kept: 'tsc' }), 'README.md': guide('lint') })
      .commit({ [manifest]: write({ verify: 'eslint .', kept: 'tsc' }) })
    expect((await scanned(repo)).findings).toMatchObject([
      { rule: 'command-gone', line: 1, queued: true, data: { ref: 'seed', commit: repo.head, manifest } },
      { rule: 'command-gone', line: 4, data: { ref: 'lint', to: 'verify', safe: true } },
    ])
    await edit(repo, { command: 'mend', paths: [] })
    expect(repo.read('README.md')).toBe(guide('verify'))
  })

  it("knows mise's task files, wherever it is told to look", async () => {
    const repo = aRepo()
      .commit({
        'mise.toml': '[tasks]\ntest = "a"\nship = "b"\n[task_config]\nincludes = ["mise-tasks", "jobs"]',
        'mise-tasks/db/seed.sh': 'echo seed',
        'README.md': '`mise run test`, `mise ship` and `mise run db:seed`',
      })
      .commit({
        'mise.toml': '[task_config]\nincludes = ["mise-tasks", "jobs"]',
        'mise-tasks/test/_default': 'a',
        'jobs/ship.sh': 'b',
      })
      .move('mise-tasks/db/seed.sh', 'mise-tasks/db/fill.sh')
    expect(await faults(repo)).toEqual(['db:seed -> db:fill'])
  })

  it('follows a Taskfile into its namespaces, and a justfile into its modules', async () => {
    const taskfile = (...names: string[]) => `tasks:\n${names.map((name) => `  ${name}: ${name[0]}\n`).join('')}`
    const guide = (name: string) =>
      fence(
        'sh',
        `task docs:${name} db:seed d:kept ci:run`,
        `just web ${name}`,
        `just web::${name}`,
        'just web kept',
        'just api::seed',
        'just old run',
      )
    const includes = 'includes:\n  docs: { taskfile: ./docs, aliases: [d] }\n  db: tasks/db.yml\n'
    const repo = aRepo()
      .commit({
        'Taskfile.yml': `${includes}  ci: ci.yml\n${taskfile('seed')}`,
        'docs/Taskfile.yml': taskfile('build', 'kept'),
        'tasks/db.yml': taskfile('seed', 'wipe'),
        justfile: "mod web\nmod api 'tools/api.just'\nmod old\n",
        'web/mod.just': 'build:\n  b\nkept:\n  k\n',
        'tools/api.just': 'seed:\n  s\n',
        'README.md': guide('build'),
      })
      .commit({
        'Taskfile.yml': includes + taskfile('seed'),
        'docs/Taskfile.yml': taskfile('bundle', 'kept'),
        'tasks/db.yml': taskfile('wipe'),
        justfile: "mod web\nmod api 'tools/api.just'\n",
        'web/mod.just': 'bundle:\n  b\nkept:\n  k\n',
        'tools/api.just': '',
      })
    expect(await faults(repo)).toEqual([
      'api::seed',
      'ci:run',
      'db:seed',
      'docs:build -> docs:bundle',
      'old',
      'web::build -> web::bundle',
    ])
    await edit(repo, { command: 'mend', paths: [] })
    expect(repo.read('README.md')).toBe(guide('bundle'))
  })

  it('takes the new name from the package that is meant, and guesses none', async () => {
    const guide = (name: string) =>
      `\`pnpm --filter @shop/api ${name}\`, \`(cd api && npm run ${name})\`, \`pnpm lint:fix\``
    const packages = (api: string, web: string) => ({
      'api/package.json': scripts({ [api]: 'a', 'lint:fix': 'c' }),
      'web/package.json': scripts({ [web]: 'b' }),
    })
    const repo = aRepo()
      .commit({ ...packages('lint', 'lint'), 'README.md': guide('lint'), 'AGENTS.md': '`pnpm -r lint`' })
      .commit(packages('check', 'verify'))
    const { warnings } = await edit(repo, { command: 'mend', paths: [] })
    expect([repo.read('README.md'), repo.read('AGENTS.md')]).toEqual([guide('check'), '`pnpm -r lint`'])
    expect(warnings).toEqual([expect.stringMatching(/^AGENTS.md:1 .*other packages/)])
  })

  it.each([
    ['pnpm --filter @shop/web e2e', ['e2e -> browser']],
    ['npm run e2e -w apps/web', ['e2e -> browser']],
    ['yarn workspace web e2e', ['e2e -> browser']],
    ['cd apps/web && npm run e2e', ['e2e -> browser']],
    ['make -C apps/web e2e', ['e2e -> browser']],
    ['pnpm --filter api e2e', []],
    ['pnpm --filter "!web" e2e', []],
    ['pnpm --filter web... e2e', []],
    ['pnpm --filter web --filter api e2e', []],
  ])('judges `%s` by the package that it names, though a sibling has the script', async (command, expected) => {
    const app = (name: string, task: string) => ({
      [`apps/${name}/package.json`]: scripts({ [task]: name }),
      [`apps/${name}/Makefile`]: `${task}:\n\t${name}\n`,
    })
    const repo = aRepo()
      .commit({ ...app('web', 'e2e'), ...app('api', 'e2e'), 'README.md': `\`${command}\`` })
      .commit(app('web', 'browser'))
    expect(await faults(repo)).toEqual(expected)
  })

  it.each([
    ['a recipe that uses its own name', 'api:\n\tgo build ./cmd/$@\n', 'jobs:\n\tgo build ./cmd/$@\n', ['api']],
    ['a rule that hands every name on', 'api:\n\ta\n', '%: Makefile\n\tsphinx-build -M $@\n', []],
    ['a rule that swallows arguments', 'api:\n\ta\n', '%:\n\t@:\n', ['api']],
    ['a rule that only complains', 'api:\n\ta\n', '%:\n\t@echo "No target $@"\n', ['api']],
    ['an included file of variables', 'api:\n\ta\n', '-include .env\n', ['api']],
  ])('reads a Makefile with %s', async (_, before, after, expected) => {
    const repo = aRepo()
      .commit({ Makefile: before, 'docs/Makefile': 'api:\n\tb\n', 'README.md': '`make api`' })
      .commit({ Makefile: after })
    expect(await faults(repo)).toEqual(expected)
  })

  it.each([
    ['till', ['dev']],
    ['till-demo', []],
  ])('tells whether a code span that clones %s runs here', async (name, expected) => {
    const guide = `\`git clone https://github.com/shop/${name} && cd ${name} && npm run dev\``
    const repo = aRepo()
      .commit({ 'package.json': scripts({ dev: 'a' }), 'README.md': guide })
      .commit({ 'package.json': '{}' })
    const repository = { name: 'shop/till', url: 'https://github.com/shop/till' }
    const { findings } = await analyzeGuides({ ...(await repo.sources()), repository })
    expect(findings.map(({ data }) => data?.ref)).toEqual(expected)
  })

  it("lets pnpm call a dependency's program, but not after `run`", async () => {
    const repo = aRepo()
      .commit({ 'package.json': scripts({ vite: 'vite' }), 'README.md': '`pnpm vite`', 'AGENTS.md': '`pnpm run vite`' })
      .commit({ 'package.json': scripts({}, { devDependencies: { vite: '1' } }) })
    expect((await scanned(repo)).findings).toMatchObject([{ path: 'AGENTS.md' }])
  })

  it('finds a name that went into an included file, whatever that is called', async () => {
    const files = (own: string, included: string) => ({
      Makefile: `include rules.inc\n${own}`,
      'rules.inc': included,
      justfile: `import 'justfile.ci'\n${own}`,
      'justfile.ci': included,
    })
    const repo = aRepo()
      .commit({ ...files('lint:\n\ta\nseed:\n\tb\n', ''), 'README.md': '`make lint`, `just lint`, `just seed`' })
      .commit(files('', 'lint:\n\ta\n'))
    expect(await faults(repo)).toEqual(['seed'])
  })

  it('is silent on a Makefile that is now generated', async () => {
    const repo = aRepo()
      .commit({ Makefile: 'install:\n\ta\n', 'README.md': '`cmake . && make install`' })
      .commit({ Makefile: null, 'CMakeLists.txt': '' })
    expect(await faults(repo)).toEqual([])
  })

  it('follows two renames, and adds the `run` that the new name needs', async () => {
    const repo = aRepo()
      .commit({ 'package.json': scripts({ start: 'vite' }), 'README.md': '`npm start`' })
      .commit({ 'package.json': scripts({ serve: 'vite' }) })
      .commit({ 'package.json': scripts({ dev: 'vite' }) })
    await edit(repo, { command: 'mend', paths: ['README.md'] })
    expect(repo.read('README.md')).toBe('`npm run dev`')
  })

  it('is silent on what still runs, on prose and on the past', async () => {
    const guide = [
      '`pnpm install`, `bun test`, `yarn prettier`, `make test-api`, `make docs` and `just l`. Then make sure.',
      '`npm run build -w web` or `cd web && npm run build`',
      '`npm run seed` was removed.',
      'Never run `npm run seed`.',
      'Use `make docs` instead of `npm run seed`.',
      `${fence('sh', 'npx create-till demo', 'cd demo')}\nThen:\n\n${fence('sh', 'npm run seed')}`,
    ]
    const repo = aRepo()
      .commit({
        'package.json': scripts({ install: 'a', test: 'b', prettier: 'c', build: 'd', seed: 'e' }),
        Makefile: 'test-api:\n\ta\ndocs:\n\tb\nsure:\n\tc\n',
        justfile: 'l:\n  a\n',
        'README.md': guide.join('\n\n'),
      })
      .commit({
        'package.json': scripts({}, { devDependencies: { prettier: '3' } }),
        'web/package.json': scripts({ build: 'd' }),
        Makefile: 'include make/docs.mk\ntest-%:\n\ta\n',
        'make/docs.mk': 'docs:\n\tb\n',
        justfile: 'alias l := lint\nlint:\n  a\n',
      })
    expect(await faults(repo)).toEqual([])
  })

  it('holds a guide to its nearest manifest, and a scoped dependency is no program', async () => {
    const repo = aRepo()
      .commit({
        'api/package.json': scripts({ test: 'a' }),
        'web/package.json': scripts({ test: 'b' }),
        'api/README.md': '`pnpm test`',
      })
      .commit({ 'api/package.json': scripts({}, { devDependencies: { '@playwright/test': '1' } }) })
    expect(await faults(repo)).toEqual(['test'])
  })

  it('names a manifest that it cannot parse, and takes nothing in it for removed', async () => {
    const repo = aRepo()
      .commit({ 'package.json': scripts({ lint: 'a' }), 'README.md': '`npm run lint`' })
      .commit({ 'package.json': '{ "scripts": ' })
    expect(await scanned(repo)).toMatchObject({ findings: [], skipped: [{ path: 'package.json' }] })
  })
})

describe('symbols in guides', () => {
  it('reads the newest versions when there are too many, and says so', async () => {
    const repo = aRepo().commit({
      'a.ts': 'const firstHelper = 1',
      'b.ts': 'const lastHelper = 1',
      'README.md': '`firstHelper`, `lastHelper` and `otherHelper`',
    })
    const blob = repo.git('rev-parse', 'HEAD:README.md')
    const entries = Array.from(
      { length: LIMITS.pastVersions },
      (_, n) => `100644 ${blob}\tz/${n % 140}/${n % 143}.ts\n`,
    )
    execFileSync('git', ['update-index', '--index-info'], {
      cwd: repo.root,
      env: cleanEnvironment(),
      input: entries.join(''),
    })
    repo.git('commit', '--quiet', '--amend', '--no-edit')
    repo.commit({ 'a.ts': null }).commit({ 'b.ts': null })
    // Git opens a loose object anew for each version.
    repo.git('repack', '--quiet', '-d')
    const { findings, signals } = await scanned(repo)
    expect(findings).toMatchObject([{ data: { ref: 'lastHelper' } }])
    expect(JSON.stringify(signals)).toContain('Only the newest 20000 versions of source files')
  })

  it('notes one that our own code defined when the line was written', async () => {
    const repo = aRepo()
      .commit({
        'a.ts':
          "import { useReducer } from 'react'\nfunction chargeCard() {}\nconst oldHelper = 1\nconst keptHelper = 2\nconst earlyHelper = 3",
        'AGENTS.md': 'Call `pay.chargeCard()`, `useReducer` and `keptHelper`.\n\nNever call `oldHelper`.\n',
      })
      .commit({ 'a.ts': 'const keptHelper = 2' })
    repo.commit({ 'README.md': 'We plan an `earlyHelper`.' })
    expect((await scanned(repo)).findings).toMatchObject([
      { rule: 'identifier-gone', severity: 'notice', queued: false, data: { ref: 'chargeCard' } },
    ])
    expect(await faults(repo, { guides: { identifiers: false } })).toEqual([])
  })
})
