// Each page is a list of Markdown blocks, with its title first.
import { upperFirst } from 'es-toolkit'

const code = (text) => `\`${text}\``
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (header, rows) => rows.length > 0 && [header, header.map(() => '---'), ...rows].map(row).join('\n')

/** Nothing for a default that is absent or empty. */
function defaultOf(value = '') {
  const text = typeof value === 'object' ? Object.values(value).join(', ') : String(value)
  return text && code(text)
}

export function rulesPage(rules) {
  return [
    '# Rules',
    'Errors and warnings are in the queue, and so in the [live issue](live-issue.md); notices stay in the report unless marked. Any rule can be [turned off or given another severity](configuration.md#exceptions). A [pull request](pull-requests.md) hears the rules of the last section, and the others for what it touches or causes. `decay-radar explain <rule>` prints the same text.',
    rules,
  ]
}

export function cliPage(program, examples) {
  const help = program.createHelp()
  const commands = help.visibleCommands(program).filter((command) => command.name() !== 'help')
  const flags = (command) =>
    table(
      ['Takes', 'Meaning'],
      [
        ...command.registeredArguments
          .filter(({ description }) => description)
          .map((argument) => [code(argument.name()), argument.description]),
        ...command.options.map((option) => [
          code(option.flags),
          help.optionDescription(option) + (option.mandatory ? ' (required)' : ''),
        ]),
      ],
    )
  return [
    '# Commands',
    '`decay-radar help <command>` prints the same text. Exit statuses and variables are in [Configuration](configuration.md#the-command-line).',
    table(
      ['Command', 'Does'],
      commands.map((command) => [`[${code(command.name())}](#${command.name()})`, command.description()]),
    ),
    '## Flags of every command',
    flags(program),
    commands.map((command) => [
      `## ${code(command.name())}`,
      code(`decay-radar ${help.subcommandTerm(command)}`),
      `${upperFirst(command.description())}.`,
      flags(command),
      ['```sh', ...examples[command.name()].map((example) => `decay-radar ${example}`), '```'].join('\n'),
    ]),
  ]
}

function settingRows(key, schema) {
  const inner = Object.entries(schema.properties ?? schema.items?.properties ?? {}).flatMap(([name, setting]) =>
    settingRows(`${key}${schema.items ? '[]' : ''}.${name}`, setting),
  )
  if (schema.properties) return inner
  const choices = schema.enum ? ` One of ${schema.enum.map(code).join(', ')}.` : ''
  return [[code(key), defaultOf(schema.default), schema.description + choices], ...inner]
}

export function settingsPage({ properties }) {
  const settings = (entries) =>
    table(
      ['Key', 'Default', 'Meaning'],
      entries.flatMap((entry) => settingRows(...entry)),
    )
  const entries = Object.entries(properties)
  return [
    '# Settings',
    'The keys of `.github/decay-radar.yml`. All are optional; [Configuration](configuration.md) has an example.',
    settings(entries.filter(([, schema]) => !schema.properties)),
    entries.filter(([, schema]) => schema.properties).map((entry) => [`## ${code(entry[0])}`, settings([entry])]),
  ]
}

export function actionPage({ inputs, outputs }) {
  return [
    '# The Action',
    'All inputs are optional. See the [workflow](../README.md#on-github), its [events](configuration.md#events) and its [permissions](security.md#permissions).',
    '## Inputs',
    table(
      ['Input', 'Default', 'Meaning'],
      Object.entries(inputs).map(([name, input]) => [code(name), defaultOf(input.default), input.description]),
    ),
    '## Outputs',
    table(
      ['Output', 'Meaning'],
      Object.entries(outputs).map(([name, { description }]) => [code(name), description]),
    ),
  ]
}
