import { isatty } from 'node:tty'
import { UsageError } from '../lib/errors.js'
import { jsonText } from '../lib/json.js'
import { withoutCommands } from '../lib/markdown/inert.js'
import type { Contents } from '../lib/markdown/nodes.js'
import type { Screen } from '../render/screen.js'
import { colours, toTerminal, type Colours } from '../render/terminal.js'
import type { SharedOptions } from './options.js'
import { openScreen } from './screen.js'

const CLEAR_LINE = '\r\x1b[K'
let isProgressShown = false

function terminalColours(): Colours {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  return colours(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isatty(1) && TERM !== 'dumb'))
}

/** `root` is the checkout's, for links to its files. */
export function terminalScreen(root?: string): Promise<Screen> {
  return openScreen(terminalColours(), root)
}

/** One line on a terminal's standard error, which the next output replaces. */
export function showProgress(step: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return
  process.stderr.write(`${CLEAR_LINE}${withoutCommands(step).slice(0, process.stderr.columns - 2 || undefined)}…`)
  isProgressShown = true
}

function write(stream: NodeJS.WriteStream, text: string): void {
  if (isProgressShown) process.stderr.write(CLEAR_LINE)
  isProgressShown = false
  // When a disk fills up midway, only the next write fails.
  for (const piece of text.endsWith('\n') ? [text.slice(0, -1), '\n'] : [text]) stream.write(piece)
}

export function print(text: string): void {
  write(process.stdout, text)
}

export function printJson(value: unknown): void {
  print(jsonText(value))
}

export function printError(message: string): void {
  write(process.stderr, `${withoutCommands(message)}\n`)
}

/** For commands whose result is not findings, before they do any work. */
export function rejectSarif({ format }: SharedOptions): void {
  if (format === 'sarif')
    throw new UsageError('SARIF holds findings, so it is for scan and check. Use text, json or markdown.')
}

/** Prints a result as its data or as its tree. */
export async function printResult({ format }: SharedOptions, data: unknown, tree: Contents): Promise<void> {
  if (format === 'json') printJson(data)
  else
    print(
      format === 'text'
        ? toTerminal(tree, await terminalScreen())
        : (await import('../lib/markdown/write.js')).toMarkdown(tree),
    )
}
