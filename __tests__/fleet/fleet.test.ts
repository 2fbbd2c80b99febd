import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, it } from '@jest/globals'
import { overdue, QUEUES, TWO_OVERDUE } from '../support/bot.js'
import { cli, cliJson, PROJECT } from '../support/cli.js'
import { aGitServer } from '../support/git-server.js'
import { aRepo, cleanEnvironment } from '../support/repo.js'
import { Workplace, OVERDUE } from './support.js'

const onPosix = process.platform === 'win32' ? it.skip : it

it('starts with the largest repository', async () => {
  const workplace = new Workplace()
  workplace.repo('src/small', OVERDUE)
  workplace.repo('src/vast', { ...OVERDUE, 'a.ts': '', 'b.ts': '' })
  const { stderr } = await workplace.fleet(['src', '--jobs', '1'])
  expect(stderr.match(/(?<=\] )\w+/g)).toEqual(['vast', 'small'])
})

it('scans folders, URLs and a list of them, and a failure stops no other', async () => {
  const workplace = new Workplace()
  const server = await aGitServer()
  const shop = workplace.repo('src/shop', TWO_OVERDUE)
  workplace.repo('src/typo', { '.github/decay-radar.yml': 'radar: [' })
  workplace.git('clone', '--quiet', '--bare', shop.root, 'mirror.git')
  const headless = aRepo().commit(OVERDUE)
  headless.git('symbolic-ref', 'HEAD', 'refs/heads/gone')
  const urls = [
    server.add('acme/billing', aRepo().commit(OVERDUE)),
    server.add('acme/empty', aRepo()),
    server.add('acme/headless', headless),
    `${server.url}/acme/absent.git`,
  ]
  workplace.write({
    'list.txt': Buffer.from(`\ufeff# ours\r\n${urls.join('\r\n\r\n')}\r\nsrc/shop/ # again\r\n`, 'utf16le'),
  })

  const args = ['src', 'mirror.git', 'src/shop/docs', 'nowhere', '--from', 'list.txt']
  const { status, stdout, stderr } = await workplace.fleet(args, { GITHUB_REPOSITORY: 'acme/workflows' }, [])
  expect(status).toBe(0)
  expect(stdout).toContain('9 repositories: 4 scanned, 0 unchanged, 5 failed.')
  expect(stderr).toMatch(/^\[\d\/9\] shop: 2 things to do$/m)
  expect(await workplace.outcomes()).toEqual({
    shop: 2,
    mirror: 2,
    'acme/billing': 1,
    'acme/empty': 0,
    'acme/headless': 'its default branch does not exist',
    'acme/absent': expect.stringContaining('not found'),
    typo: expect.stringContaining('is not valid YAML'),
    docs: 'it is no git repository, only a folder of shop',
    nowhere: 'there is no such folder',
  })
  const [, text] = Object.entries(workplace.written).find(([name]) => name.startsWith('shop-'))!
  expect(JSON.parse(text)).toEqual({ ...(await cliJson(shop, ['scan'])), fleet: expect.anything() })
  expect(workplace.leftovers).toEqual([])
  expect(shop.status()).toBe('')
})

it('keeps a report without cloning until its commit, its day or the configuration changes', async () => {
  const workplace = new Workplace().write({ 'shared.yml': 'rules:\n  trigger-fired: notice\n' })
  const server = await aGitServer()
  const billing = aRepo().commit(OVERDUE)
  const args = [workplace.repo('shop').root, server.add('acme/billing', billing)]
  await workplace.fleet(args)
  const first = workplace.written

  expect((await workplace.fleet([...args, '--now', '2026-06-15T18:00Z'])).stdout).toContain('0 scanned, 2 unchanged')
  expect(workplace.written).toEqual(first)
  expect(server.fetches).toHaveLength(1)

  billing.commit(TWO_OVERDUE)
  expect((await workplace.fleet(args)).stdout).toContain('1 scanned, 1 unchanged')
  expect(await workplace.outcomes()).toEqual({ shop: 1, 'acme/billing': 2 })
  args.push('--now', '2026-06-16')
  expect((await workplace.fleet(args)).stdout).toContain('2 scanned')

  delete server.repos['acme/billing']
  await workplace.fleet([...args, '--config', 'shared.yml'])
  expect(await workplace.outcomes()).toEqual({ shop: 0, 'acme/billing': expect.stringContaining('not found') })
})

it('scans a checkout again after an edit that is not committed, but not for its own reports', async () => {
  const workplace = new Workplace()
  const shop = workplace.repo('shop')
  const rerun = async () => (await workplace.fleet(['shop', '--out', 'shop/reports'])).stdout
  await rerun()
  expect(await rerun()).toContain('1 unchanged')
  shop.write({ [QUEUES]: overdue('Use queues', '2027-01-01') })
  expect(await rerun()).toContain('1 scanned')
  expect(await workplace.outcomes('shop/reports')).toEqual({ shop: 0 })
  expect(await rerun()).toContain('1 unchanged')
  shop.git('checkout', '--', '.')
  await rerun()
  expect(await workplace.outcomes('shop/reports')).toEqual({ shop: 1 })
})

it('reads a list with quotes and `~`, and takes a `.git` folder for its checkout', async () => {
  const workplace = new Workplace().write({ 'lists/all.txt': '"app #2" # quoted\n~/a/api\n  \'b/api\'\nb/api/.git\n' })
  const [, api] = ['app #2', 'a/api', 'b/api'].map((name) => workplace.repo(name))
  const args = ['fleet', pathToFileURL(api.root).href, '--from=lists/all.txt', '--out=out', '--dry-run']
  const { repositories } = await cliJson(workplace, args, { HOME: workplace.root, USERPROFILE: workplace.root })
  expect(repositories.map(({ name }: { name: string }) => name)).toEqual(['a/api', 'a/api', 'b/api', 'app #2'])
})

it('stops a repository at its time limit, and goes on to the next', async () => {
  const workplace = new Workplace()
  const server = await aGitServer()
  await workplace.fleet([
    server.add('acme/slow', 'silent'),
    server.add('acme/slower', 'silent'),
    '--timeout=1',
    '--jobs=1',
  ])
  const reason = expect.stringContaining('time limit of 1 s')
  expect(await workplace.outcomes()).toEqual({ 'acme/slow': reason, 'acme/slower': reason })
  expect(workplace.leftovers).toEqual([])
})

onPosix.each(['SIGINT', 'SIGTERM'] as const)('on %s removes its clones, and leaves none out unseen', async (signal) => {
  const workplace = new Workplace()
  const server = await aGitServer()
  const targets = [
    workplace.repo('first').root,
    server.add('acme/slow', 'silent'),
    pathToFileURL(workplace.repo('last').root).href,
  ]
  const child = spawn(process.execPath, [`${PROJECT}dist/cli.js`, 'fleet', ...targets, '--jobs=1', '--out=out'], {
    cwd: workplace.root,
    env: cleanEnvironment({ TMPDIR: workplace.temporary }),
  })
  let clones: string[] = []
  server.onSilence = () => {
    clones = workplace.leftovers.flatMap((folder) => fs.readdirSync(`${workplace.temporary}/${folder}`))
    child.kill(signal)
  }
  expect(await once(child, 'close')).toEqual([null, signal])
  expect(clones).toHaveLength(1)
  expect(workplace.leftovers).toEqual([])
  const unscanned = 'the run ended before it was scanned'
  expect(await workplace.outcomes()).toEqual({ first: 1, 'acme/slow': unscanned, last: unscanned })
})

onPosix('gives namesakes and hostile names a file each, inside the folder', async () => {
  const workplace = new Workplace()
  const odd = ['x/API', 'x/\x1b[2J\n::error::<b>', `x/${'é'.repeat(120)}`, 'x/--help']
  const folders = ['a/api', 'b/api', ...odd].map((name) => workplace.repo(name).root)
  const { stdout, stderr } = await workplace.fleet([
    '--jobs=2',
    ...folders,
    pathToFileURL(workplace.repo('c/api').root).href,
  ])
  expect(stdout + stderr).not.toMatch(/^::|\p{Cc}\[2J/mu)
  const files = Object.keys(workplace.written).map((name) => name.toLowerCase())
  expect(new Set(files).size).toBe(7)
  for (const file of files) expect(file).toMatch(/^[a-z\d][a-z\d-]{0,90}\.json$/)
  expect(await workplace.outcomes()).toMatchObject({ 'a/api': 1, 'b/api': 1, 'c/api': 1, API: 1, '--help': 1 })
})

it('puts each repository in one shard, whatever else is listed, and makes the folder of an empty one', async () => {
  const workplace = new Workplace()
  const urls = Array.from({ length: 30 }, (_, index) => `http://127.0.0.1/acme/service-${index}.git`)
  const shard = async (index: number, some: string[]) => {
    const { repositories } = await cliJson(workplace, [
      'fleet',
      ...some,
      '--shard',
      `${index}/3`,
      '--out=out',
      '--dry-run',
    ])
    return repositories.map(({ source }: { source: string }) => source) as string[]
  }
  const shards = [await shard(1, urls), await shard(2, urls), await shard(3, urls)]
  expect(shards.flat().sort()).toEqual(urls.toSorted())
  expect(shards).not.toContainEqual([])
  expect(await shard(2, shards[1].slice(1))).toEqual(shards[1].slice(1))
  expect(workplace.has('out')).toBe(false)

  expect(await workplace.fleet([...shards[0], '--shard', '2/3'])).toMatchObject({ status: 0 })
  expect(Object.keys(await workplace.outcomes('out', '--shards', '3'))).toEqual(['shard 1/3', 'shard 3/3'])
})

it.each([
  [[], /Name some folders/],
  [['.', '--shard', '0/3'], /counts from 1/],
  [['.', '--shard', '4/3'], /counts from 1/],
  [['--from', 'absent.txt'], /absent.txt: there is no such file/],
  [['--org', 'acme'], /needs a token/],
  [['--org', 'a;b'], /as in its address/],
  [['--org', 'acme', '--offline'], /cannot go with --offline/],
  [['.', '--config', 'absent.yml'], /absent.yml/],
  [['.', '--out', 'file'], /--out cannot use file/],
])('exits with 2 for %j, and writes nothing', async (args, message) => {
  const workplace = new Workplace().write({ file: 'mine' })
  expect(await cli(workplace, ['fleet', '--out=out', ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  })
  expect(fs.readdirSync(workplace.root)).toEqual(['file'])
})
