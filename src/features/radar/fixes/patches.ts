import { chunk, uniq } from 'es-toolkit'
import type { FilePatch, History, Hunk, PatchOptions, PathChange } from '../../../core/history.js'
import { unavailable, type Unavailable } from '../../../lib/reading.js'
import { clipped } from '../../../lib/words.js'
import { WHOLE_CLONE } from '../trunk-log.js'

/** Lines are read for this many fixes at most, the newest. */
export const MOST_FIXES_READ = 400
/** Keeps a command line within what Windows allows. */
const FIXES_PER_PROCESS = 40

export interface Patches {
  bySha: Map<string, FilePatch[]>
  /** Why some are missing. */
  failure?: Unavailable
}

/** `wanted` is oldest first. */
export async function readPatches(
  history: History,
  wanted: readonly { sha: string; files: readonly PathChange[] }[],
  { linesOnly }: Pick<PatchOptions, 'linesOnly'> = {},
): Promise<Patches> {
  const patches: Patches = { bySha: new Map() }
  const newest = wanted.filter(({ files }) => files.length > 0).slice(-MOST_FIXES_READ)
  for (const batch of chunk(newest, FIXES_PER_PROCESS)) {
    const paths = uniq(batch.flatMap(({ files }) => files.flatMap(({ path, from = path }) => [path, from])))
    const read = await history.patchesOf(
      batch.map(({ sha }) => sha),
      { paths, ignoreWhitespace: true, linesOnly },
    )
    if (read.available) for (const [sha, files] of read.value) patches.bySha.set(sha, files)
    else patches.failure = unavailable(read.reason, WHOLE_CLONE)
  }
  return patches
}

export function isMarkdown(path: string): boolean {
  return /\.mdx?$/i.test(path)
}

const NO_FUNCTION = /^(import|from|use|class|impl|struct|enum|trait|type|interface|if|for|while|switch)\b|^[#/*@]/
const MODIFIERS = /^((export|default|abstract|public|private|pub(\([^)]*\))?) +)+/
const DEFINITION = /^(async +)?(fn|def|func|function|class|impl|mod)\b/
const ANNOTATION = /^(#\[|@|\/\/|\/\*|\*|$)/
const TEST_FUNCTION = /^(test_|Test[A-Z_])/
const FUNCTION_NAMES = [
  /\b(?:fn|def|func|function)\b(?!-)[ *]*(?:\([^)]*\) *)?(?:self\.)?([\w$]+(?:(?:-|::)[\w$]+)*[?!]?)/,
  /^(?:const|let|var) +([\w$]+)[^=]*= *(?:async\b|function\b|[(<]|[\w$]+ *=>)/,
  /^(?:[^=(]*[^\w$=(:-])?([\w$]+(?:(?:-|::~?)[\w$]+)*) *(?:<[^(]*>)?\(/,
]

function firstLineOf({ removed, added }: Hunk): string {
  return [...removed, ...added].find((line) => line.trim() !== '') ?? ''
}

/** Git names the function above a hunk, even when the hunk starts with another. */
function opensDefinition({ removed, added }: Hunk): boolean {
  const first = [...removed, ...added].map((line) => line.trim()).find((line) => !ANNOTATION.test(line))
  return DEFINITION.test(clipped(first ?? '', 200).replace(MODIFIERS, ''))
}

/** Whether a hunk is indented less than the nested function that its header names, and so lies in the one around it. */
export function liesPastHeader(hunk: Hunk): boolean {
  return firstLineOf(hunk).search(/\S|$/) < hunk.context.search(/\S|$/)
}

/** The function that a hunk's header names, as `load()`; in Markdown, the heading, as `## Usage`. */
export function functionOf(path: string, hunk: Hunk): string | undefined {
  const header = clipped(hunk.context.trim(), 200)
  // A single `#` is the title, or a comment in a shell example.
  if (isMarkdown(path)) return /^#{2,6} /.test(header) ? header.replaceAll('`', '') : undefined
  // Git names the function above a hunk, even when the hunk lies past its end.
  if (/^[^\s#})]/.test(firstLineOf(hunk)) || opensDefinition(hunk)) return undefined
  const code = header.replace(MODIFIERS, '')
  if (!code.includes('(') || NO_FUNCTION.test(code)) return undefined
  const name = FUNCTION_NAMES.map((pattern) => pattern.exec(code)?.[1]).find(Boolean)
  return name === undefined || TEST_FUNCTION.test(name) ? undefined : `${name}()`
}
