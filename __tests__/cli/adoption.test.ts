import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { load } from 'js-yaml'
import { configJsonSchema } from '../../src/setup/config-schema.js'
import { cli, PROJECT } from '../support/cli.js'
import { aRepo, cleanEnvironment, scratchFolder } from '../support/repo.js'
import { aShop } from '../support/shop.js'
import { aShowcase } from '../support/showcase.js'

const WORKFLOW = '.github/workflows/decay-radar.yml'
type Job = { permissions: object; steps: { with: Record<string, string> }[] }
const doc = (name: string) => fs.readFileSync(PROJECT + name, 'utf8')

describe('init', () => {
  it("says what it found, and writes the README's workflow", async () => {
    const repo = aShop()
    expect((await cli(repo, ['init'])).stdout).toMatch(
      /3 decision records[^]*1 lesson[^]*1 active change[^]*first run will open one issue, with \d things to do:\n\n- .*Queue the exports/,
    )
    expect(doc('README.md')).toContain(repo.read(WORKFLOW))
    expect(repo.status()).toBe(`?? ${WORKFLOW}`)
  })

  it('installs the tested OpenSpec before the checkout, where the repository uses it', async () => {
    const repo = aRepo().commit({ 'openspec/config.yaml': 'schema: spec-driven\n' })
    expect((await cli(repo, ['init'])).stdout).toMatch(/nothing to list[^]*a step that installs OpenSpec/)
    const { version } = JSON.parse(doc('package-lock.json')).packages['node_modules/@fission-ai/openspec']
    expect(repo.read(WORKFLOW)).toContain(`@fission-ai/openspec@${version}\n      - uses: actions/checkout@`)
  })

  it('checks out from LFS where a record is kept there', async () => {
    const repo = aRepo().commit({ 'docs/adr/0001-big.md': 'version https://git-lfs.github.com/spec/v1\nsize 9\n' })
    await cli(repo, ['init'])
    expect(repo.read(WORKFLOW)).toContain('fetch-depth: 0\n          lfs: true\n')
  })

  it('reruns the guards in a job that can write nothing, and hands its results to the scan', async () => {
    const repo = aRepo().commit({
      '.github/decay-radar.yml': 'radar:\n  guards:\n    - { name: lint, run: make lint }\n',
    })
    await cli(repo, ['init', '--action', 'acme/radar@v2'])
    const { guards, scan } = (load(repo.read(WORKFLOW)) as { jobs: Record<string, Job> }).jobs
    expect(new Set(Object.values(guards.permissions))).toEqual(new Set(['read']))
    expect(guards.steps[1].with).toMatchObject({ repository: 'acme/radar', ref: 'v2' })
    // A tick skips the guards, and must still be served.
    expect(scan).toMatchObject({ needs: 'guards', if: expect.stringMatching(/^!cancelled\(\) && /) })
    expect(scan.steps.at(-1)!.with['guards-results']).toContain(`/guards/${guards.steps.at(-1)!.with.path}`)
  })

  it('fills in the Action and the label', async () => {
    const repo = aRepo().commit({ '.github/decay-radar.yml': "issue:\n  label: team's\n" })
    await cli(repo, ['init', '--action', 'acme/radar@v1'])
    expect(repo.read(WORKFLOW)).toMatch(/'team''s'[^]*uses: acme\/radar@v1/)
    expect(repo.read(WORKFLOW)).not.toContain('YOUR-ORG')
  })

  it.each([
    [{ [WORKFLOW]: 'mine' }, [], 1],
    [{ '.github/workflows/upkeep.yml': '- uses: acme/decay-radar@v1' }, [], 1],
    [{}, ['--action', 'a/b@v1\n- run: x'], 2],
    [{}, ['--dry-run'], 0],
  ])('writes nothing with %j %j', async (files, flags, status) => {
    const repo = aRepo().commit(files)
    expect([(await cli(repo, ['init', ...flags])).status, repo.status()]).toEqual([status, ''])
  })
})

describe('installed outside the checkout', () => {
  const home = scratchFolder()
  const env = cleanEnvironment({
    HOME: home,
    APPDATA: home,
    ComSpec: process.env.ComSpec,
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
  })
  const sh = (command: string, cwd: string) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim()

  it.each([
    ['npm pack', () => path.join(home, sh(`npm pack --silent --pack-destination "${home}"`, PROJECT))],
    [
      'a git URL',
      () => {
        const copy = aRepo()
        for (const name of ['package.json', 'package-lock.json', 'dist', 'schemas'])
          fs.cpSync(PROJECT + name, path.join(copy.root, name), { recursive: true })
        return `git+${pathToFileURL(copy.commit().root).href}`
      },
    ],
  ])('from %s, it scans, with no dependency to fetch', (_, source) => {
    const place = scratchFolder()
    sh(`npm install --no-audit --prefix . "${source()}"`, place)
    const report = JSON.parse(
      sh(`${path.join('node_modules', '.bin', 'decay-radar')} scan --format json -C "${aShop().root}"`, place),
    )
    expect(report.decisions.records).toHaveLength(3)
    expect(fs.existsSync(path.join(place, 'node_modules/decay-radar/schemas/report.schema.json'))).toBe(true)
  })
})

describe('the manual', () => {
  it('has every setting and input', async () => {
    type Schema = { properties?: Record<string, Schema> }
    const keys = ({ properties = {} }: Schema): string[] =>
      Object.entries(properties).flatMap(([key, schema]) =>
        schema.properties ? keys(schema).map((inner) => `${key}.${inner}`) : key,
      )
    const missingFrom = (page: string, names: string[]) => names.filter((name) => !doc(page).includes(`\`${name}\``))
    expect(missingFrom('docs/settings.md', keys((await configJsonSchema()) as Schema))).toEqual([])
    expect(missingFrom('docs/action.md', doc('action.yml').match(/(?<=^ {2})[a-z-]+(?=:$)/gm)!)).toEqual([])
  })

  const pages = ['README.md', ...fs.readdirSync(`${PROJECT}docs`).map((name) => `docs/${name}`)].filter((name) =>
    name.endsWith('.md'),
  )

  it('shows real output in the README', async () => {
    const { stdout } = await cli(aShowcase(), ['scan'], { COLUMNS: '90' })
    expect(/\$ decay-radar scan\n([^]*?)```/.exec(doc('README.md'))![1]).toBe(stdout)
  })

  it('lists every page in the README', () => {
    expect(pages.slice(1).filter((page) => !doc('README.md').includes(`](${page})`))).toEqual([])
  })

  it.each(pages)('links from %s only to pages and headings that exist', (page) => {
    const anchors = (file: string) =>
      doc(file)
        .match(/(?<=^#+ ).*/gm)!
        .map((title) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        )
    const dead = [...doc(page).matchAll(/\]\(([^:#)]*)(?:#([^)]+))?\)/g)].filter(([, target, anchor]) => {
      const file = target ? path.join(path.dirname(page), target) : page
      return !fs.existsSync(PROJECT + file) || (anchor && !anchors(file).includes(anchor))
    })
    expect(dead.map(([link]) => link)).toEqual([])
  })
})
