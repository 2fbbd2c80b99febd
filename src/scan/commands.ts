import { Command } from 'commander'
import { mendCommand } from '../citations/commands.js'
import type { EditCommand, ScanRequest } from '../core/edit-request.js'
import { FEATURES, type EditRequest } from '../features/index.js'
import { messageOf, UsageError } from '../lib/errors.js'

export const EDIT_COMMANDS: readonly EditCommand<EditRequest>[] = [
  ...FEATURES.flatMap(({ commands = [] }) => commands),
  mendCommand,
]

export function addEditCommands(
  program: Command,
  handle: (request: EditRequest | ScanRequest) => void | Promise<void>,
): void {
  for (const command of EDIT_COMMANDS) command.define(program.command(command.name), handle)
}

/** By name: how each is typed, and what a pull request with it would do. */
export function editUsage(): Record<string, [string, string]> {
  const program = new Command()
  addEditCommands(program, () => undefined)
  const help = program.createHelp()
  return Object.fromEntries(
    program.commands.map((command) => {
      const flags = command.options.map(({ flags: flag }) => `\`${flag}\``).join(', ')
      const words = help.subcommandTerm(command).replace(' [options]', '')
      return [command.name(), [words, `by a pull request, ${command.description()}${flags && ` (${flags})`}`]]
    }),
  )
}

/** Reads words such as `retire 7 --by 9`. Throws a UsageError that says what is wrong. */
export function parseEditCommand(words: readonly string[]): EditRequest {
  const silent = (): void => undefined
  const program = new Command()
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .configureOutput({ writeOut: silent, writeErr: silent })
  const requests: (EditRequest | ScanRequest)[] = []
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
  if (!request || request.command === 'scan') {
    throw new UsageError('Say what to do with the catalog: --fix, --consolidate, --replace or --archive.')
  }
  return request
}
