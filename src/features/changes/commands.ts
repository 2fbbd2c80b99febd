import { Option } from 'commander'
import type { EditCommand } from '../../core/edit-request.js'

export interface ArchiveRequest {
  command: 'archive'
  name?: string
  force?: string
  abandoned?: string
  allowUncommitted?: boolean
  /** The knowledge file that takes the change's lessons. */
  domain?: string
}

export const archiveCommand: EditCommand<ArchiveRequest> = {
  name: 'archive',
  examples: ['archive csv-export --dry-run', 'archive csv-export --abandoned "replaced by the API"'],
  define(command, handle) {
    command
      .description('archive a finished change, with its retrospect')
      .argument('[name]', 'the change; by default the current or only one')
      .addOption(new Option('--force <reason>', 'archive it although the gate blocks').conflicts('abandoned'))
      .option('--abandoned <reason>', 'archive it as abandoned')
      .option('--allow-uncommitted', 'go on although the working tree has uncommitted work')
      .option('--domain <name>', 'the knowledge file that takes its lessons')
      .action((name: string | undefined, flags: Partial<ArchiveRequest>) => {
        const { force, abandoned, allowUncommitted, domain } = flags
        return handle({ command: 'archive', name, force, abandoned, allowUncommitted, domain })
      })
  },
}
