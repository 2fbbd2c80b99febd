import { groupBy } from '../../../lib/collections.js'
import { loadYaml } from '../../../lib/markdown/yaml.js'
import { toml } from '../../../lib/on-demand.js'
import type { Family } from './manifest-files.js'

/** What one version of a manifest lets a runner run. */
export interface Definitions {
  /** Each name, with what it runs. A renamed task is known by that. `space:` stands for a whole space. */
  tasks: Map<string, string>
  /** Names that work without being tasks here: a dependency's program, or a match of a pattern such as `test-%`. */
  alsoRuns: (name: string) => boolean
  /** The other files or folders that it takes tasks from, as it names them. */
  includes: string[]
  /** The included files whose tasks are run as `space:task`, each with the paths at which it may lie. */
  spaces?: Map<string, string[]>
}

type Table = Record<string, unknown>

const tableOf = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {})
const namesIn = (value: unknown): string[] => [value].flat().filter((name) => typeof name === 'string')
const never = (): boolean => false

function matchesAny(patterns: readonly string[], mark: string): (name: string) => boolean {
  const ends = patterns.filter((pattern) => pattern.includes(mark)).map((pattern) => pattern.split(mark))
  return (name) => ends.some((parts) => name.startsWith(parts[0] ?? '') && name.endsWith(parts.at(-1) ?? ''))
}

/** Tasks by name and by alias. */
function tasksIn(table: unknown): Map<string, string> {
  return new Map(
    Object.entries(tableOf(table)).flatMap(([name, task]): [string, string][] => {
      const { alias, aliases, run, cmds, cmd, command } = tableOf(task)
      const others = namesIn(alias ?? aliases).map((other): [string, string] => [other, `alias of ${name}`])
      return [[name, JSON.stringify(run ?? cmds ?? cmd ?? command ?? task)], ...others]
    }),
  )
}

function packageScripts(text: string): Definitions {
  const { scripts, dependencies, devDependencies, bin } = tableOf(JSON.parse(text))
  const alsoRuns = (name: string): boolean =>
    [dependencies, devDependencies, bin].some((table) => Object.hasOwn(tableOf(table), name))
  return { tasks: tasksIn(scripts), alsoRuns, includes: [] }
}

function denoTasks(text: string): Definitions {
  const json = text.replace(/("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, '$1')
  // YAML takes the trailing commas that JSON does not.
  return {
    tasks: tasksIn(tableOf(loadYaml(json.replaceAll('\t', ' '))).tasks),
    alsoRuns: never,
    includes: [],
  }
}

/** Each match of `head` with the indented lines under it. Its groups are the names and what they depend on. */
function recipesIn(text: string, head: RegExp): Map<string, string> {
  const recipes = new Map<string, string>()
  let open: string[] = []
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    const [, names, needs = ''] = head.exec(line.slice(0, 2000)) ?? []
    if (names !== undefined) open = names.trim().split(/\s+/)
    else if (/^[^\s#]/.test(line)) open = []
    const step = (names === undefined ? line : needs).replace(/(^|\s)#.*/, '').trim()
    for (const name of open) recipes.set(name, `${recipes.get(name) ?? ''}${step && `${step}\n`}`)
  }
  return recipes
}

const OWN_NAME = /\$[@*]/

function makeTargets(text: string): Definitions {
  const tasks = recipesIn(text, /^ *([^\s:=#][^:=#]*)::?(?![:=])(.*)/)
  const assignments = text.replaceAll('\\\n', ' ').matchAll(/^(\w+)[ \t]*[:+?]*=(.*)/gm)
  const variables = groupBy(assignments, ([, name]) => name)
  const valueOf = (variable: string): string[] =>
    (variables.get(variable) ?? []).flatMap(([, , value = '']) => value.split(/\s+/))
  const targets = [...tasks.keys()].flatMap((name) => {
    const variable = /^\$[({](\w+)[)}]$/.exec(name)?.[1]
    return variable === undefined ? name.replace(/\$[({].*[)}]/, '%') : valueOf(variable)
  })
  // `%:` hands every name on, as Sphinx has it, or only swallows spare arguments.
  const handsOn = OWN_NAME.test(tasks.get('%')?.replace(/^.*\becho\b.*/gm, '') ?? '')
  const matches = matchesAny(
    targets.filter((target) => target !== '%' || handsOn),
    '%',
  )
  return {
    // A recipe that uses its own name does something else under another.
    tasks: new Map([...tasks].map(([name, body]) => [name, body.replaceAll('$@', () => name)])),
    alsoRuns: (name) => targets.includes(name) || matches(name),
    // A file of variables brings no targets.
    includes: text.match(/(?<=^ {0,8}[-s]?include\s)(?!\S*\.env(\.\w+)?[ \t]*$).+/gm) ?? [],
  }
}

function justRecipes(text: string): Definitions {
  const tasks = recipesIn(text, /^@?([A-Za-z_][\w-]*)(?:[ \t](?:[^:"']|"[^"]*"|'[^']*')*)?:(?!=)(.*)/)
  for (const [, alias = '', name = ''] of text.matchAll(/^alias\s+([\w-]+)\s*:=\s*(\S+)/gm))
    tasks.set(alias, `alias of ${name}`)
  const spaces = new Map<string, string[]>()
  for (const [, name = '', path] of text.matchAll(/^mod\??[ \t]+([\w-]+)(?:[ \t]+['"]([^'"\n]+))?/gm)) {
    const folder = path ?? name
    spaces.set(name, [
      path ?? `${name}.just`,
      ...['mod.just', 'justfile', 'Justfile', '.justfile'].map((file) => `${folder}/${file}`),
    ])
    tasks.set(name, '').set(`${name}:`, '')
  }
  return {
    tasks,
    spaces,
    alsoRuns: (name) => spaces.has(name.split('::')[0] ?? ''),
    includes: text.match(/^(import\??|set fallback)\b.*/gm) ?? [],
  }
}

function taskfileTasks(text: string): Definitions {
  const file = tableOf(loadYaml(text))
  const tasks = tasksIn(file.tasks)
  const spaces = [...tasksIn(file.includes).keys()]
  const matches = matchesAny([...tasks.keys(), ...spaces.map((space) => `${space}:*`)], '*')
  const places = Object.entries(tableOf(file.includes)).flatMap(([space, include]) => {
    const { taskfile = include, aliases } = tableOf(include)
    const paths = namesIn(taskfile).flatMap((path) => [path, `${path}/Taskfile.yml`, `${path}/Taskfile.yaml`])
    return [space, ...namesIn(aliases)].map((name): [string, string[]] => [name, paths])
  })
  for (const space of spaces) tasks.set(`${space}:`, '')
  return {
    tasks,
    alsoRuns: (name) => spaces.includes(name) || matches(name),
    includes: spaces,
    spaces: new Map(places),
  }
}

function miseTasks(text: string, path: string): Definitions {
  const file = toml().parse(text)
  const settings = file.task_config
  // An included file holds tasks alone, with no table around them.
  return {
    tasks: tasksIn(/mise[^/]*$|mise\/conf/.test(path) ? file.tasks : file),
    alsoRuns: never,
    includes: namesIn(tableOf(settings).includes),
  }
}

/** `mise-tasks/test/unit.sh` is `test:unit`, and `mise-tasks/test/_default` is `test`. */
function miseTaskFile(text: string, path: string): Definitions {
  const name = path
    .replace(/^.*?mise[-/]tasks\//, '')
    .replace(/(\/_default)?(\.\w+)?$/, '')
    .replaceAll('/', ':')
  const aliases = /^(?:#|\/\/) ?\[?MISE\]? alias(?:es)?\s*=(.*)/im.exec(text)?.[1]?.match(/[\w:-]+/g) ?? []
  return { tasks: tasksIn({ [name]: { run: text, aliases } }), alsoRuns: never, includes: [] }
}

const READERS: Record<Family, (text: string, path: string) => Definitions> = {
  package: packageScripts,
  deno: denoTasks,
  make: makeTargets,
  just: justRecipes,
  task: taskfileTasks,
  mise: (text, path) => (path.endsWith('.toml') ? miseTasks : miseTaskFile)(text, path),
}

/** Undefined when the file is malformed: nothing is then known of it, which is not the same as no tasks. */
export function definitionsIn(family: Family, path: string, text: string): Definitions | undefined {
  try {
    return READERS[family](text, path)
  } catch {
    return undefined
  }
}
