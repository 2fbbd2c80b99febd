import type { Page } from '../page.js'
import type { ShellCommand, Word } from '../shell.js'
import type { Family } from './manifest-files.js'

interface Runner {
  /** The manifests that it takes names from. */
  families: Family[]
  /** What it calls the thing that it runs. */
  noun: 'script' | 'target' | 'recipe' | 'task'
  /** The words that may stand before a name, such as `run`. */
  verbs?: string[]
  /** Whether a name works without a verb. By default, all do. */
  takesBare?: (name: string) => boolean
  /** Options whose value is the next word. */
  valued: string[]
  /** Options that send it to another package or file. */
  elsewhere: string[]
  /** Each further word is another name, not an argument. */
  takesMany?: true
}

const words = (list: string): string[] => list.split(/\s+/)
const allBut = (builtIns: string): ((name: string) => boolean) => {
  const names = new Set(words(builtIns))
  return (name) => !names.has(name)
}

const PACKAGE_COMMANDS = `add audit bin cache config create dedupe dlx exec help i import info init install link list login
  logout ls outdated pack patch prune publish rebuild remove rm uninstall unlink up update upgrade version why`
const SCRIPTS = { families: ['package'], noun: 'script', verbs: ['run', 'run-script'] } satisfies Partial<Runner>

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    npm: {
      ...SCRIPTS,
      takesBare: (name) => name === 'start' || name === 'test',
      valued: words('-w --workspace --prefix -C'),
      elsewhere: words('-w --workspace --prefix -C -ws --workspaces'),
    },
    pnpm: {
      ...SCRIPTS,
      takesBare: allBut(`${PACKAGE_COMMANDS} ci deploy doctor env fetch licenses root server setup store`),
      valued: words('--filter -F -C --dir'),
      elsewhere: words('--filter -F -C --dir -r --recursive -w --workspace-root'),
    },
    yarn: {
      ...SCRIPTS,
      takesBare: allBut(`${PACKAGE_COMMANDS} check global licenses node npm plugin set workspaces`),
      valued: words('workspace --cwd'),
      elsewhere: words('workspace --cwd'),
    },
    bun: {
      ...SCRIPTS,
      takesBare: allBut(`${PACKAGE_COMMANDS} build ci pm repl test x`),
      valued: words('--filter -F --cwd'),
      elsewhere: words('--filter -F --cwd --workspaces'),
    },
    turbo: {
      ...SCRIPTS,
      verbs: ['run', 'watch'],
      takesBare: allBut('bin boundaries daemon gen generate info link login logout ls prune query scan unlink'),
      valued: words('--filter -F --concurrency'),
      elsewhere: ['turbo'],
      takesMany: true,
    },
    deno: {
      families: ['deno', 'package'],
      noun: 'task',
      verbs: ['task'],
      takesBare: () => false,
      valued: words('--cwd -c --config -f --filter'),
      elsewhere: words('--cwd -c --config -f --filter -r --recursive'),
    },
    make: {
      families: ['make'],
      noun: 'target',
      valued: words('-C --directory -f --file -I -o -W'),
      elsewhere: words('-C --directory -f --file'),
      takesMany: true,
    },
    just: {
      families: ['just'],
      noun: 'recipe',
      valued: words('-f --justfile -d --working-directory --set'),
      elsewhere: words('-f --justfile'),
    },
    task: {
      families: ['task'],
      noun: 'task',
      valued: words('-d --dir -t --taskfile'),
      elsewhere: words('-d --dir -t --taskfile'),
      takesMany: true,
    },
    mise: {
      families: ['mise'],
      noun: 'task',
      verbs: ['run', 'r'],
      takesBare:
        allBut(`${PACKAGE_COMMANDS} activate completion doctor env fmt generate latest lock search self-update set
        settings shell sync tasks tool trust use watch where which x`),
      valued: words('-C --cd -j --jobs -E --env'),
      // A folder inherits the tasks of those above it.
      elsewhere: ['mise'],
    },
  } satisfies Record<string, Runner>),
)

/** One place where a guide has a runner run something by name. */
export interface Invocation extends Pick<ShellCommand, 'line' | 'entered'> {
  program: string
  runner: Runner
  name: Word
  /** The word before the name, such as `run`. */
  verb?: string
  /** It is aimed at some other package or file than the nearest. */
  isElsewhere: boolean
  /** The last names in the values of the options that aim it there: `web` for `--filter @shop/web`. */
  aims: string[]
  /** Its one aim is spelled out, with no pattern or negation. */
  isAimExact: boolean
  /** The word after the name, which is the recipe in `just docs build`. */
  next?: Word
  /** What leads from the nearest manifest to the included file that has the name, such as `docs:`. */
  space?: string
  block: number
}

/** Whether it would not call a dependency's program in the place of a script. */
export function needsScript({ program, verb }: Invocation): boolean {
  return program === 'npm' || (program === 'pnpm' && verb !== undefined)
}

const NAMES_A_RUNNER = new RegExp(String.raw`\b(${[...RUNNERS.keys()].join('|')})\s`)
const NAME = /^\w[\w:./-]*$/
const ONE_PLACE = /^["']?(@|\.\/)?\w[\w-]*(\/\w[\w-]*)*\/?["']?$/

function invocationsOf({ words, line, entered, isInNewProject }: ShellCommand, block: number): Invocation[] {
  const isLaunched = /^(npx|bunx|pnpm|yarn|bun)$/.test(words[0]?.text ?? '') && words[1]?.text === 'turbo'
  const [{ text: program } = { text: '' }, ...rest] = words.slice(isLaunched ? 1 : 0)
  const runner = RUNNERS.get(program)
  if (!runner || isInNewProject || rest.some(({ text }) => text === '--if-present')) return []
  const options = [program, ...rest.map(({ text }) => text.replace(/=.*/, ''))]
  const isElsewhere = options.some((option) => runner.elsewhere.includes(option))
  const values = rest.flatMap(({ text }, index) => {
    const [option = '', value = rest[index + 1]?.text ?? ''] = text.split('=')
    return runner.valued.includes(option) ? { option, value } : []
  })
  const aims = values.flatMap(({ value }) => value.match(/[\w-]+(?=\W*$)/) ?? [])
  const places = values.filter(({ option }) => runner.elsewhere.includes(option))
  const isAimExact = places.length === 1 && places.every(({ value }) => ONE_PLACE.test(value))
  const end = rest.findIndex(({ text }) => text === '--')
  const operands = rest
    .slice(0, end < 0 ? undefined : end)
    .filter(
      ({ text }, index) =>
        !/^-|=|^\d+$/.test(text) && ![text, rest[index - 1]?.text].some((word) => runner.valued.includes(word ?? '')),
    )
  const verb = runner.verbs?.find((word) => word === operands[0]?.text)
  const names = operands.slice(verb ? 1 : 0).slice(0, runner.takesMany ? undefined : 1)
  if (!verb && runner.takesBare?.(names[0]?.text ?? '') === false) return []
  return names
    .filter(({ text }) => NAME.test(text))
    .map((name) => ({
      program,
      runner,
      name,
      verb,
      isElsewhere,
      aims,
      isAimExact,
      next: operands[operands.indexOf(name) + 1],
      line,
      entered,
      block,
    }))
}

/** From code spans and fences, never from prose, where "make sure" is no command. */
export function invocationsIn({ spans, commandsIn, fencesWith }: Page): Invocation[] {
  const inSpans = spans
    .filter(({ text }) => NAMES_A_RUNNER.test(text))
    .map((span) => ({ block: span.block, commands: commandsIn(span) }))
  return [...inSpans, ...fencesWith(NAMES_A_RUNNER)]
    .flatMap(({ commands, block }) => commands.flatMap((command) => invocationsOf(command, block)))
    .sort((a, b) => a.name.start - b.name.start)
}
