import { Option } from 'commander'
import type { EditCommand } from '../../core/edit-request.js'
import { UsageError } from '../../lib/errors.js'

export interface ArchiveRequest {
  command: 'archive'
  name?: string
  /** Every change that is ready. */
  all?: boolean
  /** With `all`, the paths of the changes that a person approved. */
  only?: string[]
  force?: string
  abandoned?: string
  allowUncommitted?: boolean
  /** The knowledge file that takes the change's lessons. */
  domain?: string
}

export const archiveCommand: EditCommand<ArchiveRequest> = {
  name: 'archive',
  examples: ['archive csv-export --dry-run', 'archive --all', 'archive csv-export --abandoned "replaced by the API"'],
  define(command, handle) {
    command
      .description('archive a finished change, with its retrospect')
      .argument('[name]', 'the change; by default the current or only one')
      .addOption(new Option('--all', 'archive every change that is ready').conflicts(['force', 'abandoned']))
      .addOption(new Option('--force <reason>', 'archive it although the gate blocks').conflicts('abandoned'))
      .option('--abandoned <reason>', 'archive it as abandoned')
      .option('--allow-uncommitted', 'go on although the working tree has uncommitted work')
      .option('--domain <name>', 'the knowledge file that takes its lessons')
      .action((name: string | undefined, flags: Partial<ArchiveRequest>) => {
        const { all, force, abandoned, allowUncommitted, domain } = flags
        if (all && name !== undefined) throw new UsageError('Name one change, or pass --all, but not both.')
        return handle({ command: 'archive', name, ...(all && { all }), force, abandoned, allowUncommitted, domain })
      })
  },
}
