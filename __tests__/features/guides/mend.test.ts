import fs from 'node:fs'
import { describe, expect, it } from '@jest/globals'
import { queueItems } from '../../../src/core/queue.js'
import { guidesAbout } from '../../../src/features/guides/why.js'
import { RULES } from '../../../src/features/index.js'
import { scan } from '../../../src/scan/scan.js'
import { lesson, POOL } from '../../support/catalog.js'
import { branched, told } from '../../support/check.js'
import { cliHere } from '../../support/cli.js'
import { aRepo, scratchFolder } from '../../support/repo.js'
import { code, edit, faults, fence, scanned, scripts } from './support.js'

describe('mending guides', () => {
  it('mends every copy, whichever is named, and each mention in its own form', async () => {
    const guide = (name: string) =>
      `@src/${name}\r\n\r\n[\`${name}\`](mdc:src/${name}) and \`./src/${name}\`\r\n\r\n\`\`\`sh\r\ncd src && node ./${name}\r\n\`\`\`\r\n`
    const repo = aRepo().write({
      'src/pay.ts': code('pay'),
      'AGENTS.md': guide('pay.ts'),
      'GEMINI.md': guide('pay.ts'),
    })
    fs.symlinkSync('AGENTS.md', `${repo.root}/CLAUDE.md`)
    repo.commit().move('src/pay.ts', 'src/charge.ts')
    expect((await scanned(repo)).findings).toMatchObject([{ path: 'AGENTS.md', data: { copies: ['GEMINI.md'] } }])
    await edit(repo, { command: 'mend', paths: ['CLAUDE.md'] })
    expect(['AGENTS.md', 'GEMINI.md'].map((path) => repo.read(path))).toEqual([guide('charge.ts'), guide('charge.ts')])
    expect(await faults(repo)).toEqual([])
  })

  it("keeps a route's brackets, and brings in none", async () => {
    const repo = aRepo()
      .commit({ 'app/[id]/a.tsx': code('a'), 'app/c.tsx': code('c'), 'README.md': '`app/[id]/a.tsx`, `app/c.tsx`' })
      .move('app/[id]/a.tsx', 'app/[id]/b.tsx')
      .move('app/c.tsx', 'app/[id]/c.tsx')
    await edit(repo, { command: 'mend', paths: [] })
    expect(repo.read('README.md')).toBe('`app/[id]/b.tsx`, `app/c.tsx`')
  })

  it("keeps a tree's alignment, and leaves a file that changed branches", async () => {
    const tree = (...rows: string[]) => fence('', 'src/', ...rows, '└── db.ts        # storage')
    const repo = aRepo()
      .commit({
        ...Object.fromEntries(['pay', 'shoppingx', 'db'].map((name) => [`src/${name}.ts`, code(name)])),
        'README.md': tree('├── pay.ts       # cards', '├── shoppingx.ts # carts'),
      })
      .move('src/pay.ts', 'src/charge.ts')
      .move('src/shoppingx.ts', 'src/cart.ts')
      .move('src/db.ts', 'lib/db.ts')
      .commit({ 'src/index.ts': '' })
    const { warnings } = await edit(repo, { command: 'mend', paths: [] })
    expect(repo.read('README.md')).toBe(tree('├── charge.ts    # cards', '├── cart.ts      # carts'))
    expect(warnings).toEqual([expect.stringMatching(/README.md:5 still names `src\/db.ts`: it left the folder/)])
  })

  it('leaves a command whose `cd` has broken too, and keeps an import relative', async () => {
    const script = fence('sh', 'cd web', 'node tools/seed.js')
    const repo = aRepo()
      .commit({
        'web/tools/seed.js': code('seed'),
        'README.md': script,
        'api/style.md': code('style'),
        'api/CLAUDE.md': '@style.md',
      })
      .move('web', 'site')
      .move('api/style.md', 'docs/rules.md')
    await edit(repo, { command: 'mend', paths: [] })
    expect([repo.read('README.md'), repo.read('api/CLAUDE.md')]).toEqual([script, '@../docs/rules.md'])
  })

  it('keeps a command working from the folder in which it runs', async () => {
    const guides = (seed: string, setup: string, fill: string) => ({
      'api/README.md': fence('sh', `node ${seed}`),
      'README.md': `${fence('sh', setup)}\n\`cd web && node ${fill}\`\n`,
    })
    const repo = aRepo()
      .commit({
        'api/jobs/seed.js': code('seed'),
        'bin/setup.sh': code('setup'),
        'web/jobs/fill.js': code('fill'),
        ...guides('jobs/seed.js', 'bin/setup.sh', 'jobs/fill.js'),
      })
      .move('api/jobs/seed.js', 'tools/seed.js')
      .move('bin/setup.sh', 'setup.sh')
      .move('web/jobs/fill.js', 'web/tools/db/fill.js')
    await edit(repo, { command: 'mend', paths: [] })
    for (const [path, text] of Object.entries(guides('../tools/seed.js', './setup.sh', 'tools/db/fill.js')))
      expect(repo.read(path)).toBe(text)
  })

  it('leaves in a translation what its original tells as past', async () => {
    const german = (name: string) => `\`src/a.ts\` und \`npm run seed\` wurden umbenannt.\n\nSiehe \`${name}/b.ts\`.\n`
    const repo = aRepo()
      .commit({
        'src/a.ts': code('a'),
        'src/b.ts': code('b'),
        'package.json': scripts({ seed: 'a' }),
        'README.md': '`src/a.ts` and `npm run seed` were renamed.\n\nSee `lib/b.ts`.\n',
        'README.de.md': german('src'),
        'docs/de-AT/README.md': `${german('src')}Servus.`,
      })
      .move('src', 'lib')
      .commit({ 'package.json': scripts({ fill: 'a' }) })
    expect(await faults(repo)).toEqual(['src/b.ts -> lib/b.ts', 'src/b.ts -> lib/b.ts'])
    await edit(repo, { command: 'mend', paths: ['README.de.md'] })
    expect(repo.read('README.de.md')).toBe(german('lib'))
  })

  it('makes one item and one fix of a move that a guide and a lesson share', async () => {
    const repo = aRepo()
      .commit({
        'src/a.ts': code('a'),
        'README.md': 'See `src/a.ts`.',
        [POOL]: lesson({ title: 'Pool' }, 'See `src/a.ts`.'),
      })
      .move('src/a.ts', 'lib/b.ts')
    const { findings } = await scan(await repo.sources({ config: { guides: { paths: 'docs' } } }), {
      only: ['catalog', 'guides'],
    })
    const items = queueItems(
      findings.filter(({ queued }) => queued),
      RULES,
    )
    expect(items).toMatchObject([{ message: expect.stringContaining('2 citations in 2 documents') }])
    await edit(repo, items[0]!.proposal!.request as never)
    for (const path of ['README.md', POOL]) expect(repo.read(path)).toContain('`lib/b.ts`')
  })
})

describe('a pull request', () => {
  const guide = 'See `src/a.ts`.\n\nSee `src/b.ts`.\n\nRun `npm run lint`.\n\nRun `npm run seed`.\n'
  const files = {
    'src/a.ts': code('a'),
    'src/b.ts': code('b'),
    'package.json': scripts({ lint: 'eslint', seed: 'node seed.js' }),
    'AGENTS.md': guide,
    'CLAUDE.md': guide,
  }

  it('hears what it breaks, with patches that git applies to every copy', async () => {
    const repo = branched(files)
      .move('src/a.ts', 'lib/a.ts')
      .commit({ 'src/b.ts': null, 'package.json': scripts({ check: 'eslint' }) })
    const findings = await told(repo)
    expect(findings.map(({ rule, data, queued }) => `${rule} ${data?.ref} ${queued}`).sort()).toEqual([
      'command-gone lint true',
      'command-gone seed true',
      'reference-deleted src/b.ts true',
      'reference-moved src/a.ts true',
    ])
    for (const { data } of findings.filter(({ data }) => data?.safe)) {
      const patch = `${scratchFolder()}/patch`
      fs.writeFileSync(patch, data!.patch as string)
      repo.git('apply', patch)
    }
    const mended = guide.replace('src/a', 'lib/a').replace('lint', 'check')
    expect([repo.read('AGENTS.md'), repo.read('CLAUDE.md')]).toEqual([mended, mended])
  })

  it('hears of the path that it forgot on a line that it updated', async () => {
    const repo = branched({
      ...files,
      'README.md': 'See `lib/` or `src/a.ts` and `src/b.ts`.',
      'AGENTS.md': '',
      'CLAUDE.md': '',
    })
      .move('src', 'lib')
      .commit({ 'README.md': 'See `lib/` or `lib/a.ts` and `src/b.ts`.' })
    expect(await told(repo)).toMatchObject([{ data: { ref: 'src/b.ts', safe: true } }])
  })

  it('costs no further git process when it moves and removes nothing', async () => {
    const starts = async (extra: object) => {
      const repo = branched({ 'src/a.ts': code('a'), ...extra }).commit({ 'src/a.ts': code('c'), 'src/d.ts': '' })
      const trace = `${scratchFolder()}/trace`
      await cliHere(repo, ['check', '--base', 'main', '--offline'], { GIT_TRACE: trace })
      return fs
        .readFileSync(trace, 'utf8')
        .match(/built-in: git \S+/g)!
        .sort()
    }
    expect(await starts(files)).toEqual(await starts({}))
  })

  it('hears nothing of older faults or of lines that it wrote, and `--base` mends only its own', async () => {
    const repo = aRepo().commit(files).move('src/a.ts', 'lib/a.ts').branch('topic')
    repo.commit({ 'package.json': scripts({ lint: 'eslint .', seed: 'node seed.js' }) })
    expect(await told(repo)).toEqual([])
    repo.move('src/b.ts', 'lib/b.ts').commit({ 'README.md': 'Links to `src/b.ts` redirect.' })
    expect(await told(repo)).toMatchObject([{ path: 'AGENTS.md', data: { ref: 'src/b.ts' } }])
    await edit(repo, { command: 'mend', paths: ['AGENTS.md'], base: 'main' })
    expect(repo.read('CLAUDE.md')).toBe(guide.replace('src/b', 'lib/b'))
  })
})

it('says which guides are about a file', async () => {
  const repo = aRepo().commit({
    'api/db.ts': '',
    'api/AGENTS.md': '# API\n\nKeep handlers thin.',
    'README.md': '# Till\n\nQueries live in `api/db.ts`.',
    'AGENTS.md': 'Be brief.',
  })
  expect(guidesAbout(await repo.sources(), [{ path: 'api/db.ts', files: ['api/db.ts'] }]).found).toMatchObject([
    [
      { path: 'README.md', line: 3, sentence: 'Queries live in `api/db.ts`.' },
      { path: 'api/AGENTS.md', reason: 'holds for `api/`', sentence: 'Keep handlers thin.' },
    ],
  ])
})

it("counts an agent's override among the instructions of its folder", async () => {
  const repo = aRepo().commit({ 'api/a.ts': '', 'api/AGENTS.override.md': 'Be brief.' })
  const { stdout } = await cliHere(repo, ['why', 'api/a.ts', '--offline', '--format', 'json'])
  expect(JSON.parse(stdout).paths[0].guides).toMatchObject([{ path: 'api/AGENTS.override.md' }])
})
