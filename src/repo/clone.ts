import fs from 'node:fs'
import { join } from 'node:path'
import { available, mapReading, unavailable, valueOf, type Reading } from '../lib/reading.js'
import { git, type GitOptions } from './git.js'

export interface Remote {
  /** A URL with no credentials in it, or the folder of a bare repository. */
  source: string
  login?: { username: string; password: string }
}

const NO_HOOKS = 'core.hooksPath=/dev/null'
const ANSWER_FROM_ENVIRONMENT = String.raw`!f() { test "$1" != get || printf 'username=%s\npassword=%s\n' "$DECAY_RADAR_USER" "$DECAY_RADAR_PASSWORD"; }; f`

/** The login goes only to the source's own host, and the user's helpers, which would store it, are left out. */
function reaching({ source, login }: Remote): GitOptions {
  const helper = login && `credential.${new URL(source).origin}.helper=`
  return {
    settings: [NO_HOOKS, ...(helper ? [helper, helper + ANSWER_FROM_ENVIRONMENT] : [])],
    env: {
      GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
      SSH_AUTH_SOCK: process.env.SSH_AUTH_SOCK,
      DECAY_RADAR_USER: login?.username,
      DECAY_RADAR_PASSWORD: login?.password,
    },
  }
}

/** A name alone before the `@` is a token, or else the user whose password their own credential helper has. */
async function gitAt(remote: Remote, cwd: string, args: readonly string[]): Promise<Reading<string>> {
  const first = await git(cwd, args, reaching(remote))
  if (first.available || remote.login?.password !== '') return first
  const second = await git(cwd, args, reaching({ source: remote.source }))
  return second.available ? second : first
}

/** The commit of the default branch, without a clone. Null when there is none. */
export async function remoteHead(remote: Remote, cwd: string): Promise<Reading<string | null>> {
  const listing = await gitAt(remote, cwd, ['ls-remote', '--', remote.source, 'HEAD'])
  return mapReading(listing, (text) => /^(\w+)\tHEAD$/m.exec(text)?.[1] ?? null)
}

/** Fills an empty folder with the whole history and the default branch. No hook, filter or submodule runs. */
export async function cloneInto(folder: string, remote: Remote): Promise<Reading<unknown>> {
  const flags = ['--quiet', '--no-checkout', '--template=', '--origin=origin']
  const borrowing = fs.existsSync(remote.source) ? ['--shared'] : []
  const cloned = await gitAt(remote, folder, ['clone', ...flags, ...borrowing, '--', remote.source, '.'])
  if (!cloned.available) return cloned
  if (!(await git(folder, ['rev-parse', '--verify', '--quiet', 'HEAD'])).available) {
    const isEmpty = valueOf(await git(folder, ['for-each-ref', '--count=1'])) === ''
    return isEmpty ? available(undefined) : unavailable('its default branch does not exist')
  }
  // The repository's own attributes could start any filter that this machine defines, such as Git LFS.
  fs.mkdirSync(join(folder, '.git/info'), { recursive: true })
  fs.writeFileSync(join(folder, '.git/info/attributes'), '* -filter\n')
  return git(folder, ['reset', '--quiet', '--hard'], { settings: [NO_HOOKS] })
}

export function isCheckout(folder: string): boolean {
  return fs.existsSync(join(folder, '.git'))
}

export function isBare(folder: string): boolean {
  return !isCheckout(folder) && ['HEAD', 'objects', 'refs'].every((name) => fs.existsSync(join(folder, name)))
}

/** It grows with the number of files, and costs no process to learn. */
export function indexBytes(folder: string): number {
  const index = join(folder, '.git', 'index')
  return fs.existsSync(index) ? fs.statSync(index).size : 0
}
