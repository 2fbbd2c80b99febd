import fs from 'node:fs'
import os from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { readText } from '../../fleet/collect.js'
import { isInShard, type Shard } from '../../fleet/shards.js'
import { distinctTargets, folderTarget, isUrl, urlTarget, type Target } from '../../fleet/targets.js'
import { UsageError } from '../../lib/errors.js'
import { plural } from '../../lib/words.js'
import { indexBytes, isBare, isCheckout } from '../../repo/clone.js'
import { apiAddress, serverAddress } from '../../setup/connection.js'
import type { SharedOptions } from '../options.js'
import { printError } from '../output.js'
import { namedFile } from '../sources.js'

export interface ListFlags {
  org?: string
  from?: string
  shard?: Shard
  archived?: boolean
  forks?: boolean
}

function isRepository(folder: string): boolean {
  return isCheckout(folder) || isBare(folder)
}

function whyNoRepository(folder: string): string {
  for (let inner = folder; inner !== dirname(inner); inner = dirname(inner)) {
    if (isCheckout(dirname(inner))) return `it is no git repository, only a folder of ${basename(dirname(inner))}`
  }
  return 'it is no git repository, and holds none'
}

/** A repository, or those that lie directly in this folder. */
function folderTargets(path: string): Target[] {
  const refused = (refusal: string): Target[] => [{ ...folderTarget(path), refusal }]
  try {
    if (basename(path) === '.git' && isCheckout(dirname(path))) return folderTargets(dirname(path))
    if (isRepository(path)) return [{ ...folderTarget(fs.realpathSync.native(path)), weight: indexBytes(path) }]
    const inside = fs.readdirSync(path).sort()
    const held = inside.map((name) => join(path, name)).filter(isRepository)
    return held.length > 0 ? held.flatMap(folderTargets) : refused(whyNoRepository(path))
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException
    return refused(['ENOENT', 'ENOTDIR'].includes(code) ? 'there is no such folder' : `it cannot be read (${code})`)
  }
}

/** A relative folder is looked for in each of `bases`. */
function typedTargets(typed: string, bases: readonly string[]): Target[] {
  const path = bases.map((base) => resolve(base, typed)).find((one) => fs.existsSync(one))
  return path === undefined && isUrl(typed) ? [urlTarget(typed)] : folderTargets(path ?? resolve(typed))
}

/** As a shell would read it: without its comment and its quotes, and with `~` as the home folder. */
function entryOf(line: string): string {
  const [, , quoted] = /^\s*(["'])(.*?)\1/.exec(line) ?? []
  return (quoted ?? line.replace(/(^|\s)#.*/, '').trim()).replace(/^~(?=[\\/])/, () => os.homedir())
}

function fileTargets(file: string, bases: readonly string[]): Target[] {
  const text = readText(file)
  if (!text.available) throw new UsageError(`--from cannot use ${file}: ${text.reason}.`)
  return text.value
    .split('\n')
    .map(entryOf)
    .filter((line) => line !== '')
    .flatMap((line) => typedTargets(line, [dirname(file), ...bases]))
}

async function organisationTargets(org: string, flags: ListFlags, token: string | undefined): Promise<Target[]> {
  if (!token) throw new UsageError('--org needs a token in GITHUB_TOKEN or GH_TOKEN that can read its repositories.')
  const apiUrl = apiAddress(serverAddress())
  if (!URL.canParse(apiUrl)) throw new UsageError(`${apiUrl} is no address. Correct GITHUB_API_URL.`)
  const listed = await (await import('../../github/organisation.js')).listOrganisation({ token, apiUrl }, org)
  if (!listed.available)
    throw new UsageError(
      `The repositories of ${org} could not be listed: ${listed.reason}. ${listed.cure ?? ''}`.trim(),
    )
  if (listed.value.length === 0) throw new UsageError(`This token sees no repository of ${org}.`)
  const wanted = listed.value.filter(
    ({ isArchived, isFork }) => (flags.archived || !isArchived) && (flags.forks || !isFork),
  )
  const others = listed.value.length - wanted.length
  const leftOut = others > 0 ? `; ${others} left out as archived or forks` : ''
  printError(`${org} has ${plural(listed.value.length, 'repository', 'repositories')} that this token sees${leftOut}.`)
  return wanted.map(({ name, url, cloneUrl, kilobytes }) => ({
    ...urlTarget(cloneUrl),
    name,
    weight: kilobytes,
    repository: { name, url },
  }))
}

export async function listTargets(
  options: SharedOptions,
  typed: readonly string[],
  flags: ListFlags,
  token: string | undefined,
): Promise<Target[]> {
  const { org, from, shard } = flags
  if (typed.length === 0 && org === undefined && from === undefined)
    throw new UsageError('Name some folders or clone URLs, or give --from <file> or --org <name>.')
  const bases = [options.directory ?? '.', '.']
  const named = [
    ...typed.flatMap((one) => typedTargets(one, bases)),
    ...(from === undefined ? [] : fileTargets(namedFile(options, from), bases)),
  ]
  const all = [...(org === undefined ? [] : await organisationTargets(org, flags, token)), ...named]
  // Namesakes share a shard, so each is told apart as it would be without shards.
  return distinctTargets(all.filter(({ name }) => !shard || isInShard(name, shard)))
}
