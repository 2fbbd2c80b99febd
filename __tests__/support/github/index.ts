// A GitHub on loopback. Its REST requests and replies are checked against GitHub's OpenAPI description, and its
// GraphQL runs on GitHub's schema; a breach of either fails the test.
//
//   const github = await aGitHub()            // or aGitHub(repo), for git data
//   github.addIssue({ title: 'Crash', closedAt: '2026-06-01T00:00:00Z' })   // addPull, addComment, addRun: see state.ts
//   github.failWhen(/graphql/, '5xx')
//   await analyze(await github.sources(repo))  // or cli(repo, ['scan'], github.env)
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { expect } from '@jest/globals'
import type { Sources } from '../../../src/features/index.js'
import { createTracker } from '../../../src/github/tracker.js'
import { available } from '../../../src/lib/reading.js'
import { afterThisTest } from '../jest/hooks.js'
import type { TestRepo } from '../repo.js'
import { answerQuery } from './graphql.js'
import { GIT_ROUTES } from './rest-git.js'
import { ISSUE_ROUTES } from './rest-issues.js'
import { ORG_ROUTES } from './rest-orgs.js'
import { RUN_ROUTES } from './rest-runs.js'
import { checkedReply, checkRequest } from './rest-schema.js'
import { GitHubState, HttpError } from './state.js'

/**
 * `lost-reply`: the request takes effect, and the connection drops. `partial`: GraphQL data with an error beside it.
 * `cut`, `empty` and `hollow`: it takes effect, and the 200 has half of its body, none, or `{}`. An error is the reply itself.
 */
export type Fault = '5xx' | 'rate-limit' | 'lost-reply' | 'partial' | 'cut' | 'empty' | 'hollow' | HttpError

const ROUTES = Object.entries({ ...ISSUE_ROUTES, ...RUN_ROUTES, ...GIT_ROUTES, ...ORG_ROUTES }).map(
  ([route, handle]) => ({
    route,
    handle,
    pattern: new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  }),
)

const JWT = `e30.${Buffer.from('{"scp":"Actions.Results:1:1"}').toString('base64url')}.x`

type Reply = { status: number; body: unknown; headers?: Record<string, string> }

export class FakeGitHub extends GitHubState {
  url = ''
  /** Each as `GET /repos/…`. */
  requests: string[] = []
  /** The zipped bytes, by name. */
  artifacts: Record<string, Buffer> = {}
  /** Runs before each request is served, and may name a fault for it. */
  intercept: (request: string, body: string) => Fault | undefined | void = () => undefined
  sendsLinks = true
  breaches: string[] = []
  private server = http.createServer((request, response) => void this.serve(request, response))

  get writes() {
    return this.requests.filter((request) => !/^GET |graphql|^\w+ \/(twirp|upload)/.test(request))
  }

  get connection() {
    return { token: 'test-token', apiUrl: this.url, repository: { owner: 'acme', name: 'shop' } }
  }

  get env() {
    return {
      GITHUB_TOKEN: 'test-token',
      GITHUB_REPOSITORY: this.name,
      GITHUB_API_URL: this.url,
      GITHUB_SERVER_URL: this.serverUrl,
    }
  }

  get artifactEnv() {
    return { ACTIONS_RESULTS_URL: this.url, ACTIONS_RUNTIME_TOKEN: JWT }
  }

  /** The repository's real sources, with a tracker that reads from here. */
  async sources(repo: TestRepo, options?: Parameters<TestRepo['sources']>[0]) {
    return this.joined(await repo.sources(options))
  }

  joined(local: Sources) {
    const repository = { name: this.name, url: `${this.serverUrl}/${this.name}` }
    return { ...local, repository, tracker: available(createTracker(this.connection)) }
  }

  /** `pattern` is tested on the request line and its body. */
  failWhen(pattern: RegExp, fault: Fault, times = Infinity) {
    const earlier = this.intercept
    this.intercept = (request, body) =>
      pattern.test(`${request} ${body}`) && times-- > 0 ? fault : earlier(request, body)
  }

  async start() {
    await new Promise<void>((resolve) => this.server.listen(0, '127.0.0.1', resolve))
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`
  }

  async stop() {
    this.server.closeAllConnections()
    await new Promise((resolve) => this.server.close(resolve))
  }

  private artifactReply(url: URL, bytes: Buffer): Reply {
    if (url.pathname.endsWith('/CreateArtifact')) {
      return {
        status: 200,
        body: { ok: true, signed_upload_url: `${this.url}/upload/container/${JSON.parse(String(bytes)).name}` },
      }
    }
    if (url.pathname.endsWith('/FinalizeArtifact')) return { status: 200, body: { ok: true, artifact_id: '77' } }
    if (url.searchParams.get('comp') === 'block') this.artifacts[url.pathname.split('/').at(-1)!] = bytes
    return { status: 201, body: '' }
  }

  private async reply(line: string, url: URL, bytes: Buffer): Promise<Reply> {
    if (/^\/(twirp|upload)\//.test(url.pathname)) return this.artifactReply(url, bytes)
    const body = bytes.length > 0 ? JSON.parse(String(bytes)) : undefined
    if (line === 'POST /graphql') return { status: 200, body: await answerQuery(this, body) }
    const match = ROUTES.find(({ pattern }) => pattern.test(line))
    if (!match) throw new Error(`${line} is no endpoint that we use`)
    const query = Object.fromEntries(url.searchParams)
    checkRequest(match.route, query, body)
    const params = Object.entries(match.pattern.exec(line)!.groups!).map(([key, value]) => [
      key,
      decodeURIComponent(value),
    ])
    const headers: Record<string, string> = {}
    const page = <T>(items: T[]) => {
      const [size, number] = [Math.min(Number(query.per_page ?? 30), 100), Number(query.page ?? 1)]
      if (this.sendsLinks && items.length > size * number)
        headers.link = `<${this.url}${url.pathname}?${new URLSearchParams({ ...query, page: String(number + 1) }).toString()}>; rel="next"`
      return items.slice(size * (number - 1), size * number)
    }
    const value = match.handle(this, { params: Object.fromEntries(params), query, body, page })
    return typeof value === 'string' ? { status: 200, body: value } : { ...checkedReply(match.route, value), headers }
  }

  private async faultyReply(fault: Fault | undefined | void, line: string, url: URL, bytes: Buffer): Promise<Reply> {
    if (fault instanceof HttpError) throw fault
    if (fault === '5xx') throw new HttpError(502, 'Bad Gateway')
    if (fault === 'rate-limit') {
      const headers = {
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 3600),
      }
      if (line !== 'POST /graphql') throw new HttpError(403, 'API rate limit exceeded for installation', headers)
      return { status: 200, headers, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } }
    }
    const reply = await this.reply(line, url, bytes)
    if (fault === 'partial')
      Object.assign(reply.body as object, {
        errors: [{ type: 'RESOURCE_LIMITS_EXCEEDED', message: 'Resource limits exceeded.' }],
      })
    return reply
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const url = new URL(request.url!, this.url)
    const line = `${request.method} ${url.pathname}`
    const bytes = await buffer(request)
    this.requests.push(line)
    const fault = this.intercept(line, String(bytes))
    const { status, body, headers } = await this.faultyReply(fault, line, url, bytes).catch((error): Reply => {
      if (!(error instanceof HttpError)) this.breaches.push(error.stack)
      return { status: error.status ?? 400, body: { message: error.message }, headers: error.headers }
    })
    if (fault === 'lost-reply') return void response.destroy()
    const isText = typeof body === 'string'
    response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers })
    const text = isText ? body : JSON.stringify(body)
    const damaged: Record<string, string> = { cut: text.slice(0, text.length / 2), empty: '', hollow: '{}' }
    response.end((status < 300 && typeof fault === 'string' ? damaged[fault] : undefined) ?? text)
  }
}

/** Stops by itself when the test ends. */
export async function aGitHub(remote?: TestRepo) {
  const github = new FakeGitHub(remote)
  await github.start()
  afterThisTest(async () => {
    await github.stop()
    expect(github.breaches).toEqual([])
  })
  return github
}
