import fs from 'node:fs'
import { ORG_WORKFLOW_PATH } from '../../src/setup/org-workflow.js'
import { OVERDUE } from '../fleet/support.js'
import { cli, PROJECT } from '../support/cli.js'
import { aGitServer } from '../support/git-server.js'
import { aGitHub } from '../support/github/index.js'
import { aRepo, scratchFolder } from '../support/repo.js'
import { runAct } from './act.js'

// Runs the workflow of `init --org`, unchanged, on a real runner. A folder stands for GitHub's store of artifacts.

const SOUND = ['billing', 'docs', 'gateway', 'mobile', 'search', 'shop']
const TOKEN = 'token-of-the-organisation'

const STAND_INS: Record<string, string> = {
  'actions/checkout': `
    if (input('repository') !== 'acme/decay-radar' || input('ref') !== 'v1') throw new Error('No such repository')
    if (fs.existsSync(store + '/outage') && process.env.GITHUB_JOB === 'scan') {
      try { fs.mkdirSync(store + '/outage/once'); process.exit(1) } catch {}
    }
    fs.cpSync(${JSON.stringify(`${PROJECT}dist`)}, input('path') + '/dist', { recursive: true })`,
  'actions/upload-artifact': `
    if (fs.existsSync(input('path')) && fs.readdirSync(input('path')).length > 0)
      fs.cpSync(input('path'), store + '/' + input('name'), { recursive: true })`,
  'actions/download-artifact': `
    for (const name of fs.readdirSync(store).filter((name) => name.startsWith(input('pattern').replace('*', ''))))
      fs.cpSync(store + '/' + name, input('path'), { recursive: true })`,
}

function standIn(script: string, store: string) {
  const folder = scratchFolder()
  fs.writeFileSync(`${folder}/action.yml`, 'name: Stand-in\nruns:\n  using: node20\n  main: main.cjs\n')
  const prelude = `const fs = require('node:fs'), store = ${JSON.stringify(store)}
    const input = (name) => process.env['INPUT_' + name.toUpperCase()]`
  fs.writeFileSync(`${folder}/main.cjs`, prelude + script)
  return folder
}

async function runWorkflow({ losesAShard = false } = {}) {
  const [github, server, store, repo] = [await aGitHub(), await aGitServer(TOKEN), scratchFolder(), aRepo()]
  const cloneUrl = (name: string) => server.add(`acme/${name}`, aRepo().commit(OVERDUE))
  github.organisation = [
    ...SOUND.map((name) => ({ name, cloneUrl: cloneUrl(name) })),
    { name: 'broken', cloneUrl: `${server.url}/acme/broken.git` },
    { name: 'attic', cloneUrl: cloneUrl('attic'), archived: true },
  ]
  if (losesAShard) fs.mkdirSync(`${store}/outage`)
  await cli(repo, ['init', '--org', 'acme', '--shards', '3', '--action', 'acme/decay-radar@v1'])
  const used = [
    ...repo
      .commit()
      .read(ORG_WORKFLOW_PATH)
      .matchAll(/uses: ((\S+)@\S+)/g),
  ]
  const run = await runAct({
    root: repo.root,
    event: 'schedule',
    env: { GITHUB_REPOSITORY: 'acme/reports', GITHUB_API_URL: github.url, GITHUB_SERVER_URL: server.url },
    secrets: { GITHUB_TOKEN: 'of-the-workflow', DECAY_RADAR_TOKEN: TOKEN },
    actions: Object.fromEntries(used.map(([, uses, name]) => [uses, standIn(STAND_INS[name], store)])),
  })
  if (!fs.existsSync(`${store}/rollup`)) throw new Error(run.log)
  return { ...run, github, store, rollup: JSON.parse(fs.readFileSync(`${store}/rollup/rollup.json`, 'utf8')) }
}

it('scans an organisation in three shards, and names the repository that is broken', async () => {
  const { jobs, log, rollup, github, store } = await runWorkflow()
  expect(jobs).toEqual(['scan success', 'scan success', 'scan success', 'rollup success'])
  expect(rollup).toMatchObject({
    repositories: SOUND.map((name) => ({ name: `acme/${name}`, queued: 1 })),
    failed: [{ name: 'acme/broken', reason: expect.stringContaining('not found') }],
  })
  expect(log).toContain('6 things to do in 6 of 6 repositories')
  expect(fs.readFileSync(`${store}/rollup/index.html`, 'utf8')).toContain('<h1>6 things to do in 6 of 6 repositories')
  expect(github.requests).toEqual(Array(3).fill('GET /orgs/acme/repos'))
})

it('rolls up when a shard has failed, and shows it as missing', async () => {
  const { jobs, log, rollup } = await runWorkflow({ losesAShard: true })
  expect(jobs).toContain('scan failure')
  expect(jobs.at(-1)).toBe('rollup success')
  expect(rollup.failed).toContainEqual({ name: expect.stringMatching(/^shard \d\/3$/), reason: expect.any(String) })
  expect(rollup.repositories.length).toBeGreaterThan(0)
  expect(log).toContain('it left nothing')
})
