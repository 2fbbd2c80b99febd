import net from 'node:net'
import { createEmulator } from 'emulate'
import { runAction } from '../support/action.js'
import { overdue, QUEUES, TWO_OVERDUE } from '../support/bot.js'
import { aRepo } from '../support/repo.js'

// A GitHub that somebody else wrote, so that a mistake shared by our client and our fake shows.

let emulator: Awaited<ReturnType<typeof createEmulator>>
let url: string

async function freePort() {
  const server = net.createServer()
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const { port } = server.address() as net.AddressInfo
  await new Promise((resolve) => server.close(resolve))
  return port
}

async function api(method: string, path: string, body?: object, token = 'lead-token') {
  const response = await fetch(`${url}/repos/lead/shop${path}`, {
    method,
    headers: { authorization: `token ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  })
  expect(response.ok).toBe(true)
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  return (await response.json()) as any
}

const github = () => ({
  env: {
    GITHUB_TOKEN: 'lead-token',
    GITHUB_REPOSITORY: 'lead/shop',
    GITHUB_API_URL: url,
    GITHUB_SERVER_URL: 'http://gh.localhost',
  },
})

beforeEach(async () => {
  const port = await freePort()
  url = `http://127.0.0.1:${port}`
  emulator = await createEmulator({
    service: 'github',
    hostname: '127.0.0.1',
    port,
    baseUrl: url,
    seed: {
      tokens: {
        'lead-token': { login: 'lead', scopes: ['repo'] },
        'stranger-token': { login: 'stranger', scopes: ['repo'] },
      },
      github: {
        users: [{ login: 'lead' }, { login: 'stranger' }],
        repos: [{ owner: 'lead', name: 'shop', auto_init: true }],
      },
    },
  })
})

afterEach(() => emulator.close())

it('keeps one issue through a rerun, a tick and commands, without GraphQL', async () => {
  const repo = aRepo().commit(TWO_OVERDUE)
  const inputs = { report: 'none' }
  const { report } = await runAction(repo, github(), { inputs })
  const [first] = await api('GET', '/issues')
  expect(first.labels).toMatchObject([{ name: 'radar' }])
  expect(report.signals).toContainEqual(expect.objectContaining({ name: 'issue-similarity', state: 'unavailable' }))

  await runAction(repo, github(), { inputs })
  expect(await api('GET', '/issues')).toEqual([first])

  await api('PATCH', '/issues/1', { body: first.body.replace('[ ]', '[x]') })
  await api('POST', '/issues/1/comments', { body: `/radar restore ${report.findings[0].id}` }, 'stranger-token')
  await api('POST', '/issues/1/comments', { body: `/radar snooze ${report.findings[1].id} 7d` })
  await runAction(repo, github(), { inputs, event: 'issue_comment', payload: { issue: first } })
  expect(await api('GET', '/issues?state=all')).toMatchObject([
    { state: 'closed', body: expect.stringContaining('Answered (2)') },
  ])
  const replies = (await api('GET', '/issues/1/comments')).slice(2)
  expect(replies).toMatchObject([
    { body: expect.stringContaining('write permission') },
    { body: expect.stringContaining('Snoozed') },
  ])
})

it('commits the report once', async () => {
  const repo = aRepo().commit(TWO_OVERDUE)
  const inputs = { report: 'commit', only: 'decisions' }
  expect((await runAction(repo, github(), { inputs })).summary).toContain('The report is committed')
  expect((await runAction(repo, github(), { inputs })).summary).toContain('already says the same')
  const { content } = await api('GET', '/contents/docs/radar/RADAR-REPORT-2026-06-15.md')
  expect(Buffer.from(content, 'base64').toString()).toContain('Use queues')
})

it('keeps one comment on a pull request', async () => {
  const repo = aRepo().commit({ 'README.md': 'x' })
  const base = { sha: repo.head }
  const { object } = await api('GET', '/git/ref/heads/main')
  await api('POST', '/git/refs', { ref: 'refs/heads/topic', sha: object.sha })
  const { number } = await api('POST', '/pulls', { title: 'Queues', head: 'topic', base: 'main' })
  const check = () =>
    runAction(repo, github(), {
      event: 'pull_request',
      payload: { pull_request: { number, base, head: { sha: repo.head } } },
    })

  repo.branch('topic').commit({ [QUEUES]: overdue('Use queues') })
  await check()
  expect(await api('GET', `/issues/${number}/comments`)).toMatchObject([
    { body: expect.stringContaining('Adds ADR-0001') },
  ])
  repo.commit({ [QUEUES]: null })
  await check()
  expect(await api('GET', `/issues/${number}/comments`)).toMatchObject([{ body: expect.stringContaining('all clear') }])
})
