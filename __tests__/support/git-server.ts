// Git's own HTTP server on loopback. It asks for a password, as GitHub does for a private repository.
import { spawn } from 'node:child_process'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { afterThisTest } from './jest/hooks.js'
import { cleanEnvironment, type TestRepo } from './repo.js'

export class GitServer {
  url = ''
  /** Each as `POST /acme/shop.git/git-upload-pack fetch`, with the command that it carried. */
  requests: string[] = []
  passwords = new Set<string>()
  /** By `owner/name`. One that is `silent` never answers. */
  repos: Record<string, TestRepo | 'silent'> = {}
  /** Called when a request for a silent one has come. */
  onSilence = () => {}
  private server = http.createServer((request, response) => void this.serve(request, response))

  constructor(private readonly password?: string) {}

  add(name: string, repo: TestRepo | 'silent') {
    this.repos[name] = repo
    return `${this.url}/${name}.git`
  }

  get fetches() {
    return this.requests.filter((request) => request.endsWith(' fetch'))
  }

  async start() {
    await new Promise<void>((resolve) => this.server.listen(0, '127.0.0.1', resolve))
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`
    afterThisTest(() => {
      this.server.closeAllConnections()
      return new Promise((resolve) => this.server.close(resolve))
    })
    return this
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const url = new URL(request.url!, this.url)
    const body = await buffer(request)
    this.requests.push(`${request.method} ${url.pathname} ${/command=([a-z-]+)/.exec(String(body))?.[1] ?? ''}`)
    const password = String(Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64')).split(':')[1]
    if (password) this.passwords.add(password)
    if (this.password && password !== this.password)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end()
    const [, name, rest] = /^\/(.+)\.git(\/.*)$/.exec(url.pathname) ?? []
    const repo = this.repos[name]
    if (repo === 'silent') return this.onSilence()
    if (!repo) return response.writeHead(404).end()
    const env = cleanEnvironment({
      GIT_PROJECT_ROOT: repo.root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: String(request.headers['git-protocol']),
      PATH_INFO: `/.git${rest}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    })
    const backend = spawn('git', ['http-backend'], { env })
    backend.stdin.on('error', () => undefined).end(body)
    const reply = await buffer(backend.stdout)
    const end = reply.indexOf('\r\n\r\n')
    const type = /^content-type: (.*)/im.exec(String(reply.subarray(0, end)))?.[1] ?? 'text/plain'
    response.writeHead(200, { 'content-type': type }).end(reply.subarray(end + 4))
  }
}

/** Stops by itself when the test ends. */
export function aGitServer(password?: string) {
  return new GitServer(password).start()
}
