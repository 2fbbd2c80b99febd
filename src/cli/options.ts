import { InvalidArgumentError, Option } from 'commander'
import type { FailOn } from '../core/report.js'

const FORMATS = ['text', 'json', 'markdown', 'sarif', 'html'] as const

/** The flags that every command takes, before or after its name. */
export interface SharedOptions {
  directory?: string
  now?: string
  offline?: boolean
  format: (typeof FORMATS)[number]
  failOn: FailOn
  config?: string
  dryRun?: boolean
}

export function sharedOptions(): Option[] {
  return [
    new Option('-C, --directory <dir>', 'act on the repository that holds this folder'),
    new Option('--now <time>', 'the ISO date or time to take as now'),
    new Option('--offline', 'ask GitHub nothing (implied without GITHUB_TOKEN or GH_TOKEN)'),
    new Option('--format <format>', 'what to print; html is for scan and rollup').choices(FORMATS).default('text'),
    new Option('--fail-on <severity>', 'exit 1 on findings this severe')
      .choices(['error', 'warning', 'none'])
      .default('none'),
    new Option('--config <file>', 'the configuration (default: .github/decay-radar.yml, if it exists)'),
    new Option('--dry-run', 'print the diff of an edit, and change nothing'),
  ]
}

export function parseDays(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number of days, such as 21.')
  return Number(text)
}

export function parseAction(text: string): string {
  if (/^[\w.-]+\/[\w./-]+@[\w./-]+$/.test(text)) return text
  throw new InvalidArgumentError('--action must be owner/repo@ref, as in acme/decay-radar@v1.')
}
