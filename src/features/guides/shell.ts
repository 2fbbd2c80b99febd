import { nameOf } from '../../lib/paths.js'
import { saysGone } from './wording.js'

// Commands are only ever split into words here. Nothing in a guide is run.

export interface Word {
  text: string
  /** Where it stands in the guide. */
  start: number
}

export interface SourceLine extends Word {
  line: number
}

export interface ShellCommand {
  /** From the program on. */
  words: Word[]
  line: number
  /** The folders that the commands before it entered, as typed. */
  entered: string[]
  /** It runs in a project that the commands before it made or cloned, which is not this one. */
  isInNewProject: boolean
}

const WORD_OR_SEPARATOR = /&&|\|\||[;|]|(?<!\S)#.*|"[^"]*"|'[^']*'|[^\s;|&"']+/g
const SUBSHELL = /^(\s*(?:[$%❯]\s+)?)\((.*)\)(?=\s*(#|$))/
const PROMPT = /^\s*[$%❯]\s/
const BEFORE_PROGRAM = /^([$%❯>(]|sudo|env|time|[A-Z_][A-Z\d_]*=.*)$/
const MAKES_PROJECT = /^(\S+ (-\S+ )*(\S*create\S*|init|new|degit)|mkdir|cookiecutter) /
const CLONES = /^(git|gh repo) clone /
const CLONED_NAME = /(?:[\w-]\.\w+[:/]|^gh repo clone )(?:[\w.-]+\/)+([\w.-]+?)(?:\.git)?\/?(?=\s|$)/
const STANDS_FOR_ANY_NAME = /^(your|my|the)?(own)?(repo|repository|project|fork)(name)?$/
const LONGEST_LINE = 1000

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '')

/** Only the name counts, as a fork has another owner. In doubt, the clone is of this repository. */
function clonesAnother(command: string, home: string | undefined): boolean {
  const name = CLONED_NAME.exec(command)?.[1]
  if (home === undefined || name === undefined) return false
  return lettersOf(name) !== lettersOf(nameOf(home)) && !STANDS_FOR_ANY_NAME.test(lettersOf(name))
}

function commandsOn({ text, start }: Word): Word[][] {
  const commands: Word[][] = [[]]
  for (const { 0: word, index } of text.matchAll(WORD_OR_SEPARATOR)) {
    const words = commands.at(-1) ?? []
    if (word.startsWith('#')) return saysGone(word) ? [] : commands
    if (/^[&|;]/.test(word)) commands.push([])
    else if (words.length > 0 || !(BEFORE_PROGRAM.test(word) || (/["']/.test(word) && text[index - 1] === '=')))
      words.push({ text: word, start: start + index })
  }
  return commands
}

/** The commands of one code span or fence. Where lines have a prompt, the others are output. `home` is `owner/name`. */
export function shellCommands(lines: readonly SourceLine[], home: string | undefined): ShellCommand[] {
  const hasPrompts = lines.some(({ text }) => PROMPT.test(text))
  const commands: ShellCommand[] = []
  let entered: string[] = []
  let [isInNewProject, isUnderRemark, previous] = [false, false, '']
  for (const source of lines) {
    if (/^\s*(#|$)/.test(source.text)) isUnderRemark = saysGone(source.text)
    if (isUnderRemark || (hasPrompts && !PROMPT.test(source.text))) continue
    const [text, outside] = [source.text.slice(0, LONGEST_LINE).replace(SUBSHELL, '$1 $2 '), entered]
    for (const words of commandsOn({ ...source, text }).filter(({ length }) => length > 0)) {
      const [program, folder = ''] = words.map(({ text }) => text.replace(/^["'(]|["')]$/g, ''))
      const isCd = program === 'cd' || program === 'pushd'
      const isIntoClone = isCd && CLONES.test(previous)
      if (isIntoClone) isInNewProject = clonesAnother(previous, home) && previous.includes(folder.replace(/\/.*/, ''))
      else isInNewProject ||= isCd && MAKES_PROJECT.test(previous) && previous.includes(folder)
      if (!isIntoClone || isInNewProject) commands.push({ words, line: source.line, entered, isInNewProject })
      // The name of the clone stands for the root, which `/` marks.
      if (isCd) entered = [...entered.slice(-8), isIntoClone ? folder.replace(/^[^/]*\/?/, '/') : folder]
      previous = words.map(({ text }) => text).join(' ')
    }
    // A `cd` in brackets ends with them.
    if (!source.text.startsWith(text)) entered = outside
  }
  return commands
}
