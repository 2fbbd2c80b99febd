import { Option } from 'commander'
import type { EditCommand } from '../../core/edit-request.js'

export interface RetireRequest {
  command: 'retire'
  /** Ids or paths. */
  targets: string[]
  by?: string
  reason?: string
  inPlace?: boolean
}

export const retireCommand: EditCommand<RetireRequest> = {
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
  withRootPaths: (request, { file }) => ({
    ...request,
    targets: request.targets.map(file),
    by: request.by && file(request.by),
  }),
}
