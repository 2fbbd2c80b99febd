import { Option } from 'commander'
import type { EditCommand, TypedPaths } from '../../core/edit-request.js'

export interface RetireRequest {
  command: 'retire'
  /** Ids or paths. */
  targets: string[]
  by?: string
  reason?: string
  inPlace?: boolean
}

export interface RenewRequest {
  command: 'renew'
  targets: string[]
  for?: string
  until?: string
  note?: string
  undated?: boolean
}

export interface SettleRequest {
  command: 'accept' | 'reject'
  targets: string[]
  reason?: string
}

export type DecisionRequest = RetireRequest | RenewRequest | SettleRequest

function withRootTargets<Request extends DecisionRequest>(request: Request, { file }: TypedPaths): Request {
  return { ...request, targets: request.targets.map(file) }
}

const retireCommand: EditCommand<RetireRequest> = {
  name: 'retire',
  examples: ['retire 7 --by 12 --dry-run', 'retire docs/adr/0007-queues.md --reason "the queue is gone" --in-place'],
  define(command, handle) {
    command
      .description('mark decisions as no longer in force, and move them to retired/')
      .argument('<id-or-path...>', 'the records to retire')
      .addOption(new Option('--by <id>', 'the accepted record that supersedes them').conflicts('reason'))
      .option('--reason <text>', 'why they no longer apply, when nothing supersedes them')
      .option('--in-place', 'only mark the status; do not move the file')
      .action((targets: string[], { by, reason, inPlace }: Partial<RetireRequest>) =>
        handle({ command: 'retire', targets, by, reason, inPlace }),
      )
  },
  withRootPaths: (request, paths) => ({ ...withRootTargets(request, paths), by: request.by && paths.file(request.by) }),
}

const renewCommand: EditCommand<RenewRequest> = {
  name: 'renew',
  examples: ['renew 7 --for 6m --note "the load has not grown"', 'renew --undated --dry-run'],
  define(command, handle) {
    command
      .description('record that decisions still hold, and set their next review')
      .argument('[id-or-path...]', 'the records that still hold')
      .addOption(
        new Option(
          '--for <6m>',
          "days, weeks, months or years until then; by default the record's interval, else 1y",
        ).conflicts('until'),
      )
      .option('--until <date>', 'the day of the next review, as YYYY-MM-DD')
      .option('--note <text>', 'what the review found')
      .addOption(
        new Option(
          '--undated',
          'give a review date to every record in force that has none, spread over that time',
        ).conflicts('note'),
      )
      .action((targets: string[], { for: span, until, note, undated }: Partial<RenewRequest>) =>
        handle({ command: 'renew', targets, for: span, until, note, undated }),
      )
  },
  withRootPaths: withRootTargets,
}

const acceptCommand: EditCommand<SettleRequest> = {
  name: 'accept',
  examples: ['accept 12 --dry-run'],
  define(command, handle) {
    command
      .description('mark proposed decisions as accepted, and those that they replace as superseded')
      .argument('<id-or-path...>', 'the records to accept')
      .action((targets: string[]) => handle({ command: 'accept', targets }))
  },
  withRootPaths: withRootTargets,
}

const rejectCommand: EditCommand<SettleRequest> = {
  name: 'reject',
  examples: ['reject 12 --reason "too costly to run"'],
  define(command, handle) {
    command
      .description('mark proposed decisions as rejected')
      .argument('<id-or-path...>', 'the records to reject')
      .requiredOption('--reason <text>', 'why, which is recorded')
      .action((targets: string[], { reason }: Partial<SettleRequest>) => handle({ command: 'reject', targets, reason }))
  },
  withRootPaths: withRootTargets,
}

export const DECISION_COMMANDS: EditCommand<DecisionRequest>[] = [
  renewCommand,
  acceptCommand,
  rejectCommand,
  retireCommand,
]
