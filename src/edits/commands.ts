import { Command, Option } from 'commander'
import type { ArchiveRequest, CatalogRequest, EditRequest, RetireRequest } from '../model/edit-request.js'
import { messageOf, UsageError } from '../model/errors.js'

// The grammar of the commands that edit, shared by the CLI and by comments on the live issue.

/** `catalog` with nothing to do but look. */
export interface CatalogAudit {
  command: 'audit'
  scope?: string
}

interface CatalogFlags {
  fix?: boolean
  consolidate?: string[]
  into?: string
  replace?: string
  with?: string
  archive?: string
}

function catalogRequest(scope: string | undefined, flags: CatalogFlags): CatalogRequest | CatalogAudit {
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
  return flags.fix ? { command, action: 'fix', scope } : { command: 'audit', scope }
}

type Handler = (request: EditRequest | CatalogAudit, command: Command) => void | Promise<void>

function addRetire(program: Command, handle: Handler): Command {
  return program
    .command('retire')
    .description('mark decisions as no longer in force, and move them to retired/')
    .argument('<id-or-path...>', 'the records to retire')
    .addOption(new Option('--by <id>', 'the accepted record that supersedes them').conflicts('reason'))
    .option('--reason <text>', 'why they no longer apply, when nothing supersedes them')
    .option('--in-place', 'only mark the status; do not move the file')
    .action((targets: string[], { by, reason, inPlace }: Partial<RetireRequest>, command: Command) =>
      handle({ command: 'retire', targets, by, reason, inPlace }, command),
    )
}

function addCatalog(program: Command, handle: Handler): Command {
  const act = (flags: string, description: string): Option => {
    const option = new Option(flags, description)
    return option.conflicts(['fix', 'consolidate', 'replace', 'archive'].filter((name) => name !== option.name()))
  }
  return program
    .command('catalog')
    .description('audit or tend the solutions catalog')
    .argument('[scope]', 'a path, category, tag or keyword')
    .addOption(act('--fix', 'rewrite the safe renames, and mark unclear entries stale'))
    .addOption(act('--consolidate <paths...>', 'draft one entry from these, and archive them'))
    .option('--into <path>', 'where --consolidate writes its draft')
    .addOption(act('--replace <path>', 'archive this entry in favour of the one named by --with'))
    .option('--with <path>', 'the entry that replaces it')
    .addOption(act('--archive <path>', 'archive an entry that has no successor'))
    .action((scope: string | undefined, flags: CatalogFlags, command: Command) =>
      handle(catalogRequest(scope, flags), command),
    )
}

function addArchive(program: Command, handle: Handler): Command {
  return program
    .command('archive')
    .description('archive a finished change, with its retrospect')
    .argument('[name]', 'the change; by default the current or only one')
    .addOption(new Option('--force <reason>', 'archive it although the gate blocks').conflicts('abandoned'))
    .option('--abandoned <reason>', 'archive it as abandoned')
    .option('--allow-uncommitted', 'go on although the working tree has uncommitted work')
    .option('--domain <name>', 'the knowledge file that takes its lessons')
    .action((name: string | undefined, flags: Partial<ArchiveRequest>, command: Command) => {
      const { force, abandoned, allowUncommitted, domain } = flags
      return handle({ command: 'archive', name, force, abandoned, allowUncommitted, domain }, command)
    })
}

function addMend(program: Command, handle: Handler): Command {
  return program
    .command('mend')
    .description('rewrite the citations of safely renamed files in these decisions or lessons')
    .argument('<path...>', 'the documents to mend')
    .action((paths: string[], _: unknown, command: Command) => handle({ command: 'mend', paths }, command))
}

export function addEditCommands(program: Command, handle: Handler): Command[] {
  return [addRetire, addCatalog, addArchive, addMend].map((add) => add(program, handle))
}

/** Reads words such as `retire 7 --by 9`. Throws a UsageError that says what is wrong. */
export function parseEditCommand(words: readonly string[]): EditRequest {
  const silent = (): void => undefined
  const program = new Command()
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .configureOutput({ writeOut: silent, writeErr: silent })
  const requests: (EditRequest | CatalogAudit)[] = []
  addEditCommands(program, (request) => void requests.push(request))
  try {
    program.parse(words, { from: 'user' })
  } catch (error) {
    throw new UsageError(
      messageOf(error)
        .replace(/^error: /, '')
        .replaceAll('\n', ' '),
    )
  }
  const [request] = requests
  if (!request || request.command === 'audit') {
    throw new UsageError('Say what to do with the catalog: --fix, --consolidate, --replace or --archive.')
  }
  return request
}
