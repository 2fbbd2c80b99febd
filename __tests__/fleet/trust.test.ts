import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, it } from '@jest/globals'
import { cli, cliJson } from '../support/cli.js'
import { aGitServer } from '../support/git-server.js'
import { aGitHub } from '../support/github/index.js'
import { aRepo } from '../support/repo.js'
import { Workplace, OVERDUE } from './support.js'

const onPosix = process.platform === 'win32' ? it.skip : it

onPosix('runs nothing from a checkout, whatever its configuration and attributes say', async () => {
  const workplace = new Workplace()
  const repo = workplace.repo('shop', {
    ...OVERDUE,
    '.github/decay-radar.yml': 'runIssueScripts: true\n',
    'scripts/check-issue-7.sh': `touch ${workplace.root}/ran\necho state=OPEN\n`,
    '.gitattributes': '*.md filter=site\n',
    'hooks/post-checkout': `#!/bin/sh\ntouch ${workplace.root}/ran\n`,
  })
  fs.chmodSync(`${repo.root}/hooks/post-checkout`, 0o755)
  repo.commit()
  workplace.write({
    '.gitconfig': `[core]\nhooksPath = hooks\n[filter "site"]\nsmudge = "touch ${workplace.root}/ran; cat"\n`,
  })

  const { stdout } = await workplace.fleet([repo.root, pathToFileURL(repo.root).href + '/.git'], {
    HOME: workplace.root,
  })
  expect(stdout).toContain('2 scanned')
  expect(workplace.has('ran')).toBe(false)
  await cli(repo, ['scan'])
  expect(workplace.has('ran')).toBe(true)
})

it('gives the token to its own server alone, and leaves no password in a file, a command line or a log', async () => {
  const workplace = new Workplace()
  const [home, other, typed] = await Promise.all([
    aGitServer('home-secret'),
    aGitServer('unknown'),
    aGitServer('ty/ped'),
  ])
  const repo = aRepo().commit(OVERDUE)
  const withPassword = (url: string) => url.replace('//', '//me:ty%2Fped@')
  const urls = [
    home.add('acme/shop', repo),
    other.add('else/where', repo),
    withPassword(typed.add('team/app', repo)),
    withPassword(`${typed.url}/team/absent.git`),
    'http://me:ty/ped@127.0.0.1/team/slip.git',
  ]
  workplace.write({ '.gitconfig': '[credential]\nhelper = store\n' })
  const env = {
    HOME: workplace.root,
    GIT_TRACE: `${workplace.root}/trace`,
    GITHUB_SERVER_URL: home.url,
    GITHUB_TOKEN: 'home-secret',
  }
  const { stdout, stderr } = await workplace.fleet(urls, env)

  expect(stdout).toContain('2 scanned, 0 unchanged, 3 failed')
  expect(await workplace.outcomes()).toMatchObject({ 'acme/shop': 1, 'team/app': 1 })
  expect([home, other, typed].map(({ passwords }) => [...passwords])).toEqual([['home-secret'], [], ['ty/ped']])
  expect(workplace.read('trace')).toContain('clone')
  expect([stdout, stderr, workplace.read('trace'), ...Object.values(workplace.written)].join()).not.toMatch(
    /home-secret|ty(\/|%2F)ped/,
  )
  expect(workplace.has('.git-credentials')).toBe(false)
})

onPosix("asks the user's credential helper when an address names only the user", async () => {
  const [workplace, server] = [new Workplace(), await aGitServer('stored')]
  const url = server.add('team/app', aRepo().commit(OVERDUE)).replace('//', '//me@')
  workplace.write({
    '.gitconfig': '[credential]\nhelper = store\n',
    '.git-credentials': `${server.url.replace('//', '//me:stored@')}\n`,
  })
  expect((await workplace.fleet([url], { HOME: workplace.root })).stdout).toContain('1 scanned')
})

it('pages through an organisation, without archived repositories and forks unless asked', async () => {
  const [workplace, github] = [new Workplace(), await aGitHub()]
  github.organisation = Array.from({ length: 205 }, (_, index) => ({
    name: `service-${index}`,
    cloneUrl: `${github.serverUrl}/acme/service-${index}.git`,
    archived: index === 3,
    fork: index > 202,
  }))
  const listed = async (...flags: string[]) =>
    (await cliJson(workplace, ['fleet', '--org=acme', '--out=out', '--dry-run', ...flags], github.env)).repositories
  expect(await listed()).toHaveLength(202)
  expect(await listed('--archived')).toHaveLength(203)
  expect(await listed('--forks')).toHaveLength(204)
})

it('asks the API only for the list, unless told to read issues too', async () => {
  const [workplace, github, server] = [new Workplace(), await aGitHub(), await aGitServer()]
  github.organisation = [{ name: 'shop', cloneUrl: server.add('acme/shop', aRepo().commit(OVERDUE)) }]
  await workplace.fleet(['--org=acme'], github.env)
  expect(github.requests).toEqual(['GET /orgs/acme/repos'])
  const shop = { name: 'acme/shop', url: 'http://gh.localhost/acme/shop', queued: 1 }
  expect((await workplace.rollup()).repositories).toMatchObject([{ ...shop, isOffline: true, notChecked: [] }])

  await workplace.fleet(['--org=acme', '--with-api'], github.env)
  expect((await workplace.rollup()).repositories).toMatchObject([{ ...shop, isOffline: false }])
  expect(github.writes).toEqual([])
})

it.each(['5xx', 'cut', 'rate-limit'] as const)('takes no part of a list for the whole (%s)', async (fault) => {
  const [workplace, github] = [new Workplace(), await aGitHub()]
  github.organisation = Array.from({ length: 101 }, (_, index) => ({ name: `r${index}`, cloneUrl: github.url }))
  github.intercept = () => (github.requests.length > 1 ? fault : undefined)
  const stderr = expect.stringContaining('The repositories of acme could not be listed')
  expect(await workplace.fleet(['--org=acme', '--shard=1/2'], github.env)).toMatchObject({ status: 2, stderr })
  expect(workplace.has('out')).toBe(false)
})
