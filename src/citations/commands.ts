import type { EditCommand } from '../core/edit-request.js'

/** Rewrites the safe renames in the named documents. The one way that citations in a decision record are edited. */
export interface MendRequest {
  command: 'mend'
  paths: string[]
}

export const mendCommand: EditCommand<MendRequest> = {
  name: 'mend',
  examples: ['mend docs/adr/0007-queues.md --dry-run'],
  define(command, handle) {
    command
      .description('rewrite the citations of safely renamed files in these decisions or lessons')
      .argument('<path...>', 'the documents to mend')
      .action((paths: string[]) => handle({ command: 'mend', paths }))
  },
  withRootPaths: (request, { file }) => ({ ...request, paths: request.paths.map(file) }),
}
