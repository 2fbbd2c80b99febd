import { Option } from 'commander'
import type { EditCommand, ScanRequest } from '../../core/edit-request.js'
import { UsageError } from '../../lib/errors.js'

export type CatalogRequest =
  | { command: 'catalog'; action: 'fix'; scope?: string }
  | { command: 'catalog'; action: 'consolidate'; paths: string[]; into?: string }
  | { command: 'catalog'; action: 'replace'; path: string; successor: string }
  | { command: 'catalog'; action: 'archive'; path: string }

interface CatalogFlags {
  fix?: boolean
  consolidate?: string[]
  into?: string
  replace?: string
  with?: string
  archive?: string
}

function catalogRequest(scope: string | undefined, flags: CatalogFlags): CatalogRequest | ScanRequest {
  const command = 'catalog'
  if ((flags.replace === undefined) !== (flags.with === undefined)) {
    throw new UsageError('--replace and --with go together: catalog --replace <path> --with <path>.')
  }
  if (flags.into !== undefined && !flags.consolidate) throw new UsageError('--into goes with --consolidate.')
  if (scope !== undefined && (flags.consolidate ?? flags.replace ?? flags.archive) !== undefined) {
    throw new UsageError(
      `\`${scope}\` would be a scope, which goes only with --fix. --archive and --replace take one entry.`,
    )
  }
  if (flags.consolidate) return { command, action: 'consolidate', paths: flags.consolidate, into: flags.into }
  if (flags.replace !== undefined)
    return { command, action: 'replace', path: flags.replace, successor: flags.with ?? '' }
  if (flags.archive !== undefined) return { command, action: 'archive', path: flags.archive }
  return flags.fix ? { command, action: 'fix', scope } : { command: 'scan', only: command, scope }
}

export const catalogCommand: EditCommand<CatalogRequest> = {
  name: 'catalog',
  examples: [
    'catalog database',
    'catalog --fix --dry-run',
    'catalog --replace docs/solutions/a.md --with docs/solutions/b.md',
  ],
  define(command, handle) {
    const act = (flags: string, description: string): Option => {
      const option = new Option(flags, description)
      return option.conflicts(['fix', 'consolidate', 'replace', 'archive'].filter((name) => name !== option.name()))
    }
    command
      .description('audit or tend the solutions catalog')
      .argument('[scope]', 'a path, category, tag or keyword')
      .addOption(act('--fix', 'rewrite the safe renames, and mark unclear entries stale'))
      .addOption(act('--consolidate <paths...>', 'draft one entry from these, and archive them'))
      .option('--into <path>', 'where --consolidate writes its draft')
      .addOption(act('--replace <path>', 'archive this entry in favour of the one named by --with'))
      .option('--with <path>', 'the entry that replaces it')
      .addOption(act('--archive <path>', 'archive an entry that has no successor'))
      .action((scope: string | undefined, flags: CatalogFlags) => handle(catalogRequest(scope, flags)))
  },
  withRootPaths(request, { file, newFile, scope }) {
    switch (request.action) {
      case 'fix':
        return { ...request, scope: scope(request.scope) }
      case 'consolidate':
        return { ...request, paths: request.paths.map(file), into: request.into && newFile(request.into) }
      case 'replace':
        return { ...request, path: file(request.path), successor: file(request.successor) }
      case 'archive':
        return { ...request, path: file(request.path) }
    }
  },
}
