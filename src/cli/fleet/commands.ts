import { InvalidArgumentError, type Command } from 'commander'
import type { Shard } from '../../fleet/shards.js'
import type { FleetFlags } from '../commands/fleet.js'
import type { RollupFlags } from '../commands/rollup.js'
import type { SharedOptions } from '../options.js'

/** The most jobs that GitHub allows in a matrix. */
const MOST_SHARDS = 256
const DAY_SECONDS = 86_400

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`)
  }
}

export const parseShards = upTo(MOST_SHARDS)

function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.map(Number) ?? []
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count }
  throw new InvalidArgumentError(`Give i/n, such as 1/4: i counts from 1 to n, and n is at most ${MOST_SHARDS}.`)
}

export function parseOrganisation(text: string): string {
  if (/^[a-z\d][\w-]{0,99}$/i.test(text)) return text
  throw new InvalidArgumentError("Give the organisation's name as in its address, such as acme.")
}

export function addFleetCommands(program: Command, finish: (status: number) => void): void {
  const shared = (): SharedOptions => program.opts()

  program
    .command('fleet')
    .description('scan many repositories, and write one JSON report for each')
    .argument('[folder-or-url...]', 'a repository, a folder of them, or a clone URL')
    .requiredOption('--out <dir>', 'where the reports go')
    .option('--org <name>', "all of an organisation's repositories", parseOrganisation)
    .option('--archived', 'with --org: archived repositories too')
    .option('--forks', 'with --org: forks too')
    .option('--from <file>', 'a folder or clone URL on each line')
    .option('--shard <i/n>', 'only the i-th of n parts', parseShard)
    .option('--timeout <seconds>', 'the time limit of one repository, with its clone', upTo(DAY_SECONDS), 600)
    .option('--jobs <n>', 'how many at once (default: one for each core)', upTo(256))
    .option('--with-api', "read each repository's issues and CI too")
    .action(async (typed: string[], flags: FleetFlags) => {
      await (await import('../commands/fleet.js')).runFleet(shared(), typed, flags)
    })

  program.command('fleet-worker', { hidden: true }).action(async () => {
    ;(await import('./worker.js')).serveFleet()
  })

  program
    .command('rollup')
    .description('show the reports of many repositories as one')
    .argument('<report-or-folder...>')
    .option('--since <rollup.json>', 'say what is new and what was cleared since that roll-up')
    .option('--shards <n>', 'name each of n shards that left nothing', parseShards)
    .action(async (paths: string[], flags: RollupFlags) => {
      finish(await (await import('../commands/rollup.js')).runRollup(shared(), paths, flags))
    })
}
