import type { EditCommand } from '../core/edit-request.js'

/** Makes the safe fixes. The one way that citations in a decision record are edited. */
export interface MendRequest {
  command: 'mend'
  /** Files or folders. None stands for the whole repository. */
  paths: string[]
  /** Only what was broken since HEAD parted from this ref. */
  base?: string
  /** The paths only narrow it: what tells of the past stays as it was written, even in a file that is named. */
  sparesPast?: boolean
  /** Set by an approval in the live issue: the ids of the findings that are answered there, which stay as they are. */
  answered?: string[]
}

export const mendCommand: EditCommand<MendRequest> = {
  name: 'mend',
  examples: ['mend --dry-run', 'mend docs/adr', 'mend --base origin/main'],
  define(command, handle) {
    command
      .description('make every safe fix, such as updating the paths of files that moved')
      .argument('[paths...]', 'the documents or folders to mend; by default, all')
      .option('--base <ref>', 'only what this branch broke since it left that ref')
      .action((paths: string[], { base }: Partial<MendRequest>) =>
        handle({ command: 'mend', paths, ...(base !== undefined && { base }) }),
      )
  },
  withRootPaths: (request, { fileOrFolder }) => ({ ...request, paths: request.paths.map(fileOrFolder) }),
}
