import { stripVTControlCharacters } from 'node:util'
import { uniq } from 'es-toolkit'
import { clipped } from '../../../lib/words.js'

const MOST_LINE_CHARS = 500
const RUNNER_PREFIX = /^(?:\d{4}-\d\d-\d\dT[\d:.]+Z )?(?:##\[\w+\])?/

/** The groups of a match name the failure. Line numbers stay out, because they move while the failure stays. */
const DIALECTS: Record<string, RegExp> = {
  pytest: /^(?:FAILED|ERROR) (\S+\.py(?:::\S+)?)/,
  unittest: /^(?:FAIL|ERROR): (\w+ \([\w.]+\))/,
  'jest, vitest': /^FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?: |$)/,
  go: /^--- FAIL: (\S+)/,
  cargo: /^test (\S+) \.\.\. FAILED/,
  rspec: /^rspec (\S+?)(?::\d+)? # (.+)/,
  tap: /^not ok \d+ (?:- )?([^#]+)$/,
  'any test': /^FAILED:? (\S+\/\S+)/,
  tsc: /^([^\s(]+)\(\d+,\d+\): error (TS\d+)/,
  'lint code': /^([^\s:]+):\d+:\d+:? ([A-Z]{1,5}\d{2,5})\b/,
  compiler: /^([^\s:]+):\d+(?::\d+)?: (error\b.*)/,
}

/** The lines of a log without colours or the runner's time stamps. */
export function logLines(log: string): string[] {
  return log
    .split(/[\r\n]+/)
    .map((line) => stripVTControlCharacters(line.slice(0, MOST_LINE_CHARS)).replace(RUNNER_PREFIX, '').trim())
    .filter((line) => line !== '')
}

/** The failing test or lint finding that a line reports. */
export function failureOn(line: string): string | undefined {
  for (const pattern of Object.values(DIALECTS)) {
    const match = pattern.exec(line)
    if (match) return clipped(match.slice(1).join(' ').replaceAll('`', "'"))
  }
  return undefined
}

export function failuresIn(log: string): string[] {
  return uniq(logLines(log).flatMap((line) => failureOn(line) ?? []))
}
