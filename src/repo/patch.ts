import fs from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import type { FilePatch, PatchOptions } from '../core/history.js'
import { LIMITS } from '../core/limits.js'
import { messageOf } from '../lib/errors.js'
import { mapReading, unavailable, type Reading } from '../lib/reading.js'
import { git } from './git.js'

/** Without these, git's hunk headers name the class and not the method. */
const DIFF_DRIVERS = {
  rust: ['rs'],
  python: ['py'],
  golang: ['go'],
  bash: ['sh', 'bash'],
  cpp: ['c', 'h', 'cc', 'cpp', 'hpp'],
  java: ['java'],
  csharp: ['cs'],
  ruby: ['rb'],
  php: ['php'],
  markdown: ['md'],
  script: ['js', 'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'mts', 'cts', 'vue'],
}

const NAME = '[A-Za-z_$#][A-Za-z0-9_$]*'
const SCRIPT_FUNCTIONS = [
  '!^[ \t]*(if|for|while|switch|catch|return|else|await)[ \t(]',
  // With their indentation, which shows when a hunk lies past a nested function's end.
  '^([ \t]*(export +)?(default +)?(abstract +)?(async +)?(function|class)[ *].*)$',
  `^((export +)?(const|let|var|type|interface|enum) +${NAME}.*)$`,
  `^([ \t]+((public|private|protected|static|override|async|get|set) +)*${NAME}(<.*>)?\\([^'"\`]*\\)(: .*)? *\\{)[ \t\r]*$`,
  // A method whose parameters take several lines. Only a modifier tells it from a call.
  `^([ \t]+((public|private|protected|static|override|async) +)+${NAME}(<.*>)?\\(.*)$`,
].join('\n')

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' }

/** The path in a `--- a/…` or `+++ b/…` line; undefined for `/dev/null`. */
function pathIn(line: string): string | undefined {
  const name = line.slice(4).replace(/\t$/, '')
  if (name === '/dev/null') return undefined
  if (!name.startsWith('"')) return name.slice(2)
  return name
    .slice(3, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    )
}

/** Reads `-U0` patches. A line that starts with NUL names the commit of those that follow. */
function parsePatches(output: string): Map<string, FilePatch[]> {
  let files: FilePatch[] = []
  const commits = new Map([['', files]])
  let inHeader = false
  let oldPath: string | undefined
  for (const line of output.split('\n')) {
    if (line.startsWith('\0')) commits.set(line.slice(1), (files = []))
    else if (line.startsWith('diff --git ')) inHeader = true
    else if (inHeader && line.startsWith('--- ')) oldPath = pathIn(line)
    else if (inHeader && line.startsWith('+++ ')) {
      const path = pathIn(line) ?? oldPath ?? ''
      files.push({ path, oldPath: oldPath ?? path, hunks: [] })
      inHeader = false
    } else if (line.startsWith('@@ ')) {
      const [, oldStart, newStart, context = ''] = /^@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/.exec(line) ?? []
      files
        .at(-1)
        ?.hunks.push({ oldStart: Number(oldStart), newStart: Number(newStart), context, removed: [], added: [] })
    } else if (!inHeader && /^[-+]/.test(line)) {
      files.at(-1)?.hunks.at(-1)?.[line.startsWith('-') ? 'removed' : 'added'].push(line.slice(1).replace(/\r$/, ''))
    }
  }
  return commits
}

function patchArgs(
  command: readonly string[],
  { paths = [], endings = [], ignoreWhitespace = false }: PatchOptions,
): string[] {
  const [name = '', ...selection] = command
  const format = ['-p', '-U0', '-M', '--no-ext-diff', '--no-textconv', '--src-prefix=a/', '--dst-prefix=b/']
  return [
    name,
    ...format,
    ...(ignoreWhitespace ? ['-w'] : []),
    ...selection,
    '--',
    ...paths.map((path) => `:(literal)${path}`),
    ...endings.map((ending) => `*${ending.replace(/[*?[\\]/g, '\\$&')}`),
  ]
}

/** Gives `read` the settings under which hunk headers name functions. They need a file. */
async function withFunctionNames<T>(read: (settings: string[]) => Promise<Reading<T>>): Promise<Reading<T>> {
  const attributes = Object.entries(DIFF_DRIVERS).flatMap(([driver, endings]) =>
    endings.map((ending) => `*.${ending} diff=${driver}\n`),
  )
  let folder: string | undefined
  try {
    folder = fs.mkdtempSync(join(os.tmpdir(), 'decay-radar-'))
    fs.writeFileSync(join(folder, 'attributes'), attributes.join(''))
    return await read([
      `core.attributesFile=${join(folder, 'attributes')}`,
      `diff.script.xfuncname=${SCRIPT_FUNCTIONS}`,
    ])
  } catch (error) {
    return unavailable(
      `git could not be given its settings (${messageOf(error)})`,
      'Set `TMPDIR` to a folder that can be written.',
    )
  } finally {
    if (folder !== undefined) fs.rmSync(folder, { recursive: true, force: true })
  }
}

/** Each commit's patch follows a line that starts with NUL and names it. */
function patchLog(
  root: string,
  shas: readonly string[],
  options: PatchOptions,
  naming: string[] = [],
): Promise<Reading<string>> {
  // Git gives no lines for a file over this size.
  const settings = [`core.bigFileThreshold=${LIMITS.fileBytes}`, ...naming]
  const log = ['log', '--no-walk=unsorted', '--stdin', '--diff-merges=first-parent', '--format=%x00%H']
  return git(root, patchArgs(log, options), { settings, input: `${shas.join('\n')}\n`, spooled: true })
}

export async function readPatchesOf(
  root: string,
  shas: readonly string[],
  options: PatchOptions,
): Promise<Reading<Map<string, FilePatch[]>>> {
  const read = (naming?: string[]): Promise<Reading<string>> => patchLog(root, shas, options, naming)
  return mapReading(await (options.linesOnly ? read() : withFunctionNames(read)), (text) => {
    const patches = parsePatches(text)
    return new Map(shas.map((sha) => [sha, patches.get(sha) ?? []]))
  })
}

export async function readPatchTextsOf(
  root: string,
  shas: readonly string[],
  options: PatchOptions,
): Promise<Reading<Map<string, string>>> {
  return mapReading(
    await patchLog(root, shas, options),
    (text) => new Map(`\n${text}`.split('\n\0').map((patch) => [/^\w*/.exec(patch)?.[0] ?? '', patch])),
  )
}

export async function readPatchBetween(
  root: string,
  sides: readonly string[],
  options: PatchOptions,
  env?: NodeJS.ProcessEnv,
): Promise<Reading<FilePatch[]>> {
  return mapReading(
    await git(root, patchArgs(['diff', ...sides], options), { env }),
    (text) => parsePatches(text).get('') ?? [],
  )
}
