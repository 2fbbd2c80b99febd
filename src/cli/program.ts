import { Command, CommanderError, Option } from 'commander'
import { VERSION } from '../core/version.js'
import { FEATURE_NAMES } from '../features/index.js'
import { messageOf, Refusal, UsageError } from '../lib/errors.js'
import { addEditCommands, EDIT_COMMANDS } from '../scan/commands.js'
import type { CheckFlags } from './commands/check.js'
import type { GuardsFlags } from './commands/guards.js'
import type { InitOrgFlags } from './commands/init-org.js'
import type { ScanFlags } from './commands/scan.js'
import { addFleetCommands, parseOrganisation, parseShards } from './fleet/commands.js'
import { parseAction, parseDays, sharedOptions, type SharedOptions } from './options.js'

export const EXAMPLES: Record<string, readonly string[]> = {
  'decay-radar': ['init', 'scan', 'check --base origin/main', 'help retire'],
  explain: ['explain gcrbrx3', 'explain trigger-fired'],
  scan: [
    'scan',
    'scan --full',
    'scan docs/adr --owner @acme/data',
    'scan --since last.json',
    'scan --only decisions --quiet',
    'scan --window 42 --format markdown > report.md',
    'scan --format html > report.html',
  ],
  check: [
    'check --base origin/main',
    'check --staged --quiet',
    'check --base origin/main --fail-on error --format sarif',
  ],
  why: ['why src/billing/invoice.ts', 'why src/billing docs --format json'],
  arc: ['arc --format markdown'],
  guards: ['guards --format json > guards.json'],
  fleet: ['fleet --org acme --out reports', 'fleet ~/src --from more.txt --shard 1/4 --out reports'],
  rollup: [
    'rollup reports',
    'rollup reports --format html > index.html',
    'rollup reports --since last-week.json --format markdown',
  ],
  init: ['init --action acme/decay-radar@v1', 'init --org acme --shards 8'],
  ...Object.fromEntries(EDIT_COMMANDS.map(({ name, examples }) => [name, examples])),
}

function withExamples(command: Command): void {
  const lines = (EXAMPLES[command.name()] ?? []).map((example) => `  decay-radar ${example}`)
  command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`)
}

function refusePage(program: Command, command: Command): void {
  if (program.opts<SharedOptions>().format === 'html' && !['scan', 'rollup'].includes(command.name()))
    throw new UsageError(`The HTML page is for scan and rollup. For ${command.name()}, use text, json or markdown.`)
}

/** Each command's code is loaded only when it runs. */
export function buildProgram(finish: (status: number) => void): Command {
  const program = new Command('decay-radar')
    .description("Finds where a repository's memory has rotted. It proposes; a person decides.")
    .version(VERSION)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run it with --help to see what is allowed.')
    .exitOverride()
    .hook('preAction', refusePage)
  for (const option of sharedOptions()) program.addOption(option)
  const shared = (): SharedOptions => program.opts()

  program
    .command('scan')
    .description('list what there is to do about decisions, lessons, guides, changes and recurring fixes')
    .argument('[paths...]', 'only findings in or about these files or folders')
    .option('--full', 'print everything, and not only the queue')
    .option(
      '--owner <@name>',
      'only findings that CODEOWNERS gives to this owner',
      (name: string, all: string[] | undefined) => [...(all ?? []), name],
    )
    .option('--since <report.json>', 'only what is new since that report')
    .option('--only <features>', `some of ${FEATURE_NAMES.join(',')}`)
    .option('--window <days>', "the radar's window (default: 21)", parseDays)
    .option('--guards-results <file>', 'what `decay-radar guards --format json` printed')
    .addOption(new Option('--quiet', 'print the queue alone, and nothing when it is empty').conflicts('full'))
    .action(async (paths: string[], flags: ScanFlags) => {
      finish(await (await import('./commands/scan.js')).runScan(shared(), { ...flags, paths }))
    })

  program
    .command('explain')
    .description('show a finding with its evidence and the ways to answer it, or a rule')
    .argument('<id-or-rule>')
    .action(async (name: string) => {
      await (await import('./commands/explain.js')).runExplain(shared(), name)
    })

  program
    .command('check')
    .description('say what a pull request from HEAD would be told')
    .option('--base <ref>', 'the branch that it would go into (default: the default branch)')
    .addOption(new Option('--staged', 'check what is staged, against HEAD').conflicts('base'))
    .option('--quiet', 'print nothing unless it would open a comment')
    .action(async (flags: CheckFlags) => {
      finish(await (await import('./commands/check.js')).runCheck(shared(), flags))
    })

  program
    .command('why')
    .description('list the decisions, lessons, guides and recurring fixes about files or folders')
    .argument('<path...>')
    .action(async (paths: string[]) => {
      await (await import('./commands/why.js')).runWhy(shared(), paths)
    })

  program
    .command('init')
    .description('say what is here, and write the workflow file')
    .option('--action <owner/repo@ref>', 'where the Action is published', parseAction)
    .option('--org <name>', 'write the workflow that scans this whole organisation instead', parseOrganisation)
    .option('--shards <n>', 'with --org: how many jobs share the work (default: 4)', parseShards)
    .action(async ({ org, ...flags }: Partial<InitOrgFlags>) => {
      if (org !== undefined) await (await import('./commands/init-org.js')).runInitOrg(shared(), { org, ...flags })
      else if (flags.shards !== undefined) throw new UsageError('--shards goes with --org.')
      else await (await import('./commands/init.js')).runInit(shared(), flags.action)
    })

  program
    .command('guards')
    .description('run new guards against open pull requests, each merged with trunk')
    .option('--window <days>', 'how far back a guard counts as new (default: 21)', parseDays)
    .action(async (flags: GuardsFlags) => {
      finish(await (await import('./commands/guards.js')).runGuards(shared(), flags))
    })

  program
    .command('arc')
    .description('look back over the earlier runs: the mix of work, and what became of the targets')
    .action(async () => {
      await (await import('./commands/arc.js')).runArc(shared())
    })

  addFleetCommands(program, finish)

  addEditCommands(program, async (request) => {
    if (request.command === 'scan') {
      finish(await (await import('./commands/scan.js')).runScan(shared(), { ...request, isAudit: true }))
    } else await (await import('./commands/edit.js')).runEdit(shared(), request)
  })

  for (const command of [program, ...program.commands]) withExamples(command)
  return program
}

/** Gives the exit status: 0 done; 1 findings at `--fail-on`, or a refused edit; 2 anything else. */
export async function runCli(args: readonly string[]): Promise<number> {
  let status = 0
  try {
    await buildProgram((result) => (status = result)).parseAsync(args, { from: 'user' })
    return status
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    const { printError } = await import('./output.js')
    printError(process.env.DECAY_RADAR_DEBUG && error instanceof Error ? (error.stack ?? '') : messageOf(error))
    return error instanceof Refusal ? 1 : 2
  }
}
