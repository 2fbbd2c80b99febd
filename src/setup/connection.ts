import { OFFLINE } from '../core/signal.js'
import type { Sources } from '../features/index.js'
import type { Connection } from '../github/client.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { originUrl } from '../repo/locate.js'

const PUBLIC_SERVER = 'https://github.com'
const PUBLIC_API = 'https://api.github.com'
const REMOTE = /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?([^/:]+)(?::\d+)?[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i

export function serverAddress(): string {
  return (process.env.GITHUB_SERVER_URL || PUBLIC_SERVER).replace(/\/+$/, '')
}

export function apiAddress(server: string): string {
  return process.env.GITHUB_API_URL || (server === PUBLIC_SERVER ? PUBLIC_API : `${server}/api/v3`)
}

/** The repository that the environment names, else the one at `origin` if that is on the same server. */
export async function findRepository(root: string): Promise<Sources['repository']> {
  const server = serverAddress()
  let name = /^[\w.-]+\/[\w.-]+$/.exec(process.env.GITHUB_REPOSITORY ?? '')?.[0]
  if (name === undefined) {
    const [, host = '', path] = REMOTE.exec((await originUrl(root)) ?? '') ?? []
    if (URL.canParse(server) && host.toLowerCase() === new URL(server).hostname) name = path
  }
  return name === undefined ? undefined : { name, url: `${server}/${name}` }
}

/** The address comes from the environment alone, so that no checkout can send the token elsewhere. */
export function connectionTo(repository: Sources['repository'], token: string | undefined): Reading<Connection> {
  if (!token) return OFFLINE
  if (!repository) return unavailable('the GitHub repository is not known', 'Set `GITHUB_REPOSITORY` to `owner/name`.')
  const [owner = '', name = ''] = repository.name.split('/')
  const server = repository.url.slice(0, -repository.name.length - 1)
  const apiUrl = apiAddress(server)
  if (!URL.canParse(apiUrl)) return unavailable(`${apiUrl} is no address`, 'Correct `GITHUB_API_URL`.')
  return available({ token, apiUrl, repository: { owner, name } })
}
