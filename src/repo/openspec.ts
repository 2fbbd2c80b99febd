import fs from 'node:fs'
import os from 'node:os'
import { delimiter, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { OpenSpecRun } from '../core/sources.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { run } from './process.js'

const TIME_LIMIT_SECONDS = 60
const QUIET = { OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1', CI: '1', NO_COLOR: '1' }
const ENTRY = '@fission-ai/openspec/bin/openspec.js'

/** Whether something is at this path, and neither it nor what it links to belongs to the checkout. */
function isOutside(root: string, path: string): boolean {
  if (!isAbsolute(path) || !fs.existsSync(path)) return false
  const inside = relative(root, fs.realpathSync.native(path))
  return isAbsolute(inside) || inside.split(sep)[0] === '..'
}

/** The program and its first arguments. On Windows npm installs a batch file, which only a shell could run. */
function findOpenSpec(root: string, folders: readonly string[]): [string, ...string[]] | undefined {
  const isWindows = process.platform === 'win32'
  const candidates = folders.flatMap((folder) => {
    if (!isWindows) return join(folder, 'openspec')
    if (!fs.existsSync(join(folder, 'openspec.cmd'))) return join(folder, 'openspec.exe')
    return [join(folder, 'node_modules', ENTRY), join(folder, '..', ENTRY)]
  })
  const found = candidates.find((path) => isOutside(root, path) && fs.statSync(path).isFile())
  if (found === undefined) return undefined
  return found.endsWith('.js') ? [process.execPath, found] : [found]
}

function textsUnder(folder: string, prefix = ''): [string, string][] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) return textsUnder(path, `${prefix}${entry.name}/`)
    return entry.isFile() ? [[prefix + entry.name, fs.readFileSync(path, 'utf8')]] : []
  })
}

/** Runs `openspec archive` on a disposable copy of `files`. The program comes from PATH, never from the checkout. */
export async function archiveWithOpenSpec(
  root: string,
  name: string,
  files: ReadonlyMap<string, string>,
): Promise<Reading<OpenSpecRun>> {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isOutside(root, folder))
  const [program, ...lead] = findOpenSpec(root, folders) ?? []
  if (program === undefined) {
    return unavailable('`openspec` is not on the PATH', 'Install it with `npm install --global @fission-ai/openspec`.')
  }
  const copy = fs.mkdtempSync(join(os.tmpdir(), 'decay-radar-'))
  const home = join(copy, 'openspec')
  try {
    fs.mkdirSync(join(home, 'specs'), { recursive: true })
    for (const [path, text] of files) {
      const file = join(home, path)
      if (!file.startsWith(home + sep)) return unavailable(`${path} is not a place in the OpenSpec folder`)
      fs.mkdirSync(dirname(file), { recursive: true })
      fs.writeFileSync(file, text)
    }
    const { status, stdout, stderr, timedOut } = await run(program, [...lead, 'archive', '--yes', '--', name], {
      cwd: copy,
      env: { ...QUIET, PATH: folders.join(delimiter) },
      timeoutMs: TIME_LIMIT_SECONDS * 1000,
    })
    if (timedOut) return unavailable(`\`openspec\` ran for over ${TIME_LIMIT_SECONDS} seconds and was stopped`)
    if (status === null) return unavailable(`\`openspec\` could not be started (${stderr})`, 'Install it again.')
    const output = stripVTControlCharacters(`${stdout}\n${stderr}`)
      .replaceAll(fs.realpathSync.native(copy) + sep, '')
      .replaceAll(copy + sep, '')
    // Some releases exit with 0 after they have given up.
    const archived = status === 0 && !fs.existsSync(join(home, 'changes', name))
    return available({ archived, output, files: new Map(textsUnder(home)) })
  } finally {
    fs.rmSync(copy, { recursive: true, force: true })
  }
}
