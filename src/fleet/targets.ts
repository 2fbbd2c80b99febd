import { unescape } from 'node:querystring'
import { uniqBy } from 'es-toolkit'
import { groupBy } from '../lib/collections.js'
import { shortDigest } from '../lib/digest.js'

export interface Login {
  username: string
  password: string
}

/** One repository to scan. */
export interface Target {
  /** A folder's real path, or a clone URL with no credentials in it. */
  source: string
  isUrl: boolean
  /** The parts of its path, the host first. They tell it from any other. */
  parts: string[]
  name: string
  /** What was typed into its URL. */
  login?: Login
  repository?: { name: string; url: string }
  /** A rough size, to compare with others. */
  weight?: number
  /** Why it cannot be tried at all. */
  refusal?: string
}

const WITH_SCHEME = /^[a-z][\w+.-]*:(\/\/|:)/i
const SCP_STYLE = /^(?:\w[\w.-]*@)?(\w[\w.-]+):(.+)$/
const PROTOCOLS = ['https:', 'http:', 'ssh:', 'git:', 'file:']

export function isUrl(typed: string): boolean {
  return WITH_SCHEME.test(typed) || SCP_STYLE.test(typed)
}

function partsOf(path: string): string[] {
  return path
    .replace(/\.git[\\/]*$/, '')
    .split(/[\\/]/)
    .filter(Boolean)
}

export function folderTarget(path: string): Target {
  const parts = partsOf(path)
  return { source: path, isUrl: false, parts, name: parts.at(-1) ?? path }
}

function remoteTarget(source: string, host: string, path: string): Target {
  const parts = partsOf(path)
  const name = parts.slice(host === '' ? -1 : -2).join('/') || host || source
  return { source, isUrl: true, parts: [host.toLowerCase(), ...parts].filter(Boolean), name }
}

/** Takes the credentials and the query out of the address, so that nothing later can show them. */
export function urlTarget(typed: string): Target {
  const [, host, path] = (WITH_SCHEME.test(typed) ? null : SCP_STYLE.exec(typed)) ?? []
  if (host !== undefined && path !== undefined && !path.includes('@')) return remoteTarget(typed, host, path)
  const url = URL.canParse(typed) ? new URL(typed) : undefined
  if (!url || !PROTOCOLS.includes(url.protocol)) {
    const name = typed.replace(/^.*@|[?#].*$/gs, '') || 'an address'
    return { source: name, isUrl: true, parts: [name], name, refusal: 'it is no https, http, ssh, git or file address' }
  }
  const isHttp = url.protocol.startsWith('http')
  const login = { username: unescape(url.username), password: unescape(url.password) }
  Object.assign(url, { password: '', search: '', hash: '' }, isHttp && { username: '' })
  const hasLogin = isHttp && login.username + login.password !== ''
  return { ...remoteTarget(url.href, url.host, unescape(url.pathname)), ...(hasLogin && { login }) }
}

function identityOf({ parts, isUrl: isRemote, source }: Target): string {
  return isRemote ? parts.join('/') : source
}

/** Each repository once. Namesakes get as much of their paths as tells them apart. */
export function distinctTargets(targets: readonly Target[]): Target[] {
  return [...groupBy(uniqBy(targets, identityOf), ({ name }) => name).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes
    const ending = ({ parts }: Target, length: number): string => parts.slice(-length).join('/')
    // A folder and its `file:` address have one path.
    const paths = uniqBy(namesakes, ({ parts }) => parts.join('/')).length
    let length = 2
    while (uniqBy(namesakes, (one) => ending(one, length)).length < paths) length++
    return namesakes.map((one) => ({ ...one, name: ending(one, length) }))
  })
}

/** Safe on any file system whatever the name holds, and the same from run to run. */
export function reportFileOf(target: Target): string {
  const words = target.parts.slice(target.isUrl ? -2 : -1).join('-')
  const slug = words.replace(/[^a-z\d]+/gi, '-').slice(0, 80)
  return `${slug}-${shortDigest(identityOf(target))}.json`.replace(/^-+/, '')
}
