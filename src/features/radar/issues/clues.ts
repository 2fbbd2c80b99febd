import { uniq } from 'es-toolkit'
import { pathTokens } from '../../../citations/path-tokens.js'
import { citationResolver } from '../../../citations/resolve.js'
import type { Issue } from '../../../core/tracker.js'
import type { FileTree } from '../../../core/workspace.js'
import { clipped } from '../../../lib/words.js'
import { numbersIn } from './references.js'

/** What an issue's text points at. */
export interface Clues {
  /** Title and body, without the hidden comments of a template. */
  text: string
  /** As written, and as they resolve in the checkout. */
  paths: string[]
  /** Those of `paths` that are files today. */
  files: string[]
  /** Those of `files` that it names in its own words, not in a stack trace or a permalink. */
  accused: string[]
  errors: string[]
  links: number[]
}

const FAILURE =
  /\b(?:bugs?|errors?|fail(?:s|ed|ing|ures?)?|crash(?:es|ed|ing)?|broken?|breaks?|regress(?:ion|ed|es)|exceptions?|panics?|hangs?|freezes?|leaks?|wrong(?:ly)?|incorrect(?:ly)?|invalid|cannot|unable|refus(?:es|ed)|denied|stale|flaky|corrupt(?:s|ed)?|time[sd]? ?outs?|deadlocks?|silently|slower|unexpected(?:ly)?|no longer|not (?:found|work(?:ing)?)|does not|stopped working|throws?|lost|loses|drops|ignores)\b|(?:does|can|won)['’]t\b/i
const ERROR_LINE =
  /\b(?:[A-Z]\w{0,40}(?:Error|Exception)|[Ee]rror|ERROR|[Ff]atal|FATAL|panic|E[A-Z]{4,12}): [^\n`]{8,200}/g
const QUOTED = /`([^`\n]{12,200})`|"([^"\n]{12,200})"/g
const SAYS_NOTHING = /exit(?:ed with)? (?:code|status)|command failed|something went wrong|unknown error/i
const ERROR_CHARS = 20_000
const ADDRESS = /\bhttps?:\/\/\S+/g
const PERMALINK = /\bhttps?:\/\/\S{1,300}?\/(?:blob|blame|tree|raw)\/\S+/g
const VERSION_OR_HASH = /\bv?\d+(?:\.\d+)+[\w.+-]*|\bv\d+\b|\b(?=[a-f]*\d)[\da-f]{7,64}\b/gi
/** Lines that many unrelated reports share, and whose `#1` names no issue. */
const PASTED_LINES = [
  // JavaScript, Java, C# and Rust
  /^at \S.*(?::\d+|\))|^thread '.*' panicked at /,
  // Python
  /^File ".*", line \d+/,
  // gdb, sanitizers, PHP and Dart
  /^#\d+ +(?:0x|\{main\}|\S+ ?\()/,
  // Go, Ruby and Vitest
  /^\S+:\d+(?: \+0x[\da-f]+)?$|^(?:from )?\S+:\d+:in |^❯ .*:\d+/,
  // `uname -a`
  /#\d+\S* SMP\b/,
]

export function withoutVersions(text: string): string {
  return text.replace(VERSION_OR_HASH, ' ')
}

function ownWords(text: string): string {
  const isPasted = (line: string): boolean => {
    const start = line
      .slice(0, 500)
      .replace(/^[\s>]+/, '')
      .trimEnd()
    return PASTED_LINES.some((pattern) => pattern.test(start))
  }
  const lines = text.split('\n').filter((line, index) => index === 0 || !isPasted(line))
  return lines.join('\n').replace(PERMALINK, ' ')
}

/** More than a label with a version, a hash or an address. */
function hasWords(error: string): boolean {
  return (withoutVersions(error.replace(ADDRESS, ' ')).match(/\p{L}{2,}/gu) ?? []).length > 1
}

function errorsIn(text: string): string[] {
  const quoted = Array.from(text.matchAll(QUOTED), ([, span, phrase]) => span ?? phrase ?? '')
  const messages = quoted.filter((words) => words.split(' ').length > 2 && FAILURE.test(words))
  return uniq([...(text.match(ERROR_LINE) ?? []), ...messages].map((error) => error.trim().replace(/[."']$/, '')))
    .filter((error) => hasWords(error) && !SAYS_NOTHING.test(error))
    .slice(0, 20)
}

/** Two reports of one error differ in ports, counts and addresses. */
export function errorKey(error: string): string {
  return clipped(error.toLowerCase().replace(/0x[\da-f]+|\d+/g, '0'), 100)
}

export function withoutComments(body: string): string {
  const [first = '', ...rest] = body.replaceAll('\r', '').split('<!--')
  return first + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('')
}

/** Reads each issue once, and only when asked: most are never looked at. */
export function clueReader(tree: FileTree, repository: string | undefined): (issue: Issue) => Clues {
  const resolve = citationResolver(tree)
  const known = new Map<number, Clues>()
  // A stack trace or a link names a file behind a prefix that the repository does not have.
  const fileOf = (written: string): string[] => {
    const segments = written.split('/')
    for (let skip = 0; skip === 0 || skip < segments.length - 1; skip++) {
      const paths = resolve({ path: segments.slice(skip).join('/'), place: 'code-span' }, '')?.paths ?? []
      if (paths.length === 1) return paths.filter((path) => tree.hasFile(path))
    }
    return []
  }
  const pathsIn = (text: string): string[] => {
    const bare = text.replace(/\bhttps?:\/\/|(?<![\w.])\/(?=\w)/g, ' ')
    return uniq(pathTokens(bare, true).map(({ path }) => path)).filter(
      (path) => !/(^|\/)(node_modules|site-packages)\//.test(path),
    )
  }
  const read = ({ number, title, body }: Issue): Clues => {
    const text = `${title}\n${withoutComments(body)}`
    const [written, own] = [pathsIn(text), ownWords(text)]
    const files = uniq(written.flatMap(fileOf))
    return {
      text,
      paths: uniq([...written, ...files]),
      files,
      accused: own === text ? files : uniq(pathsIn(own).flatMap(fileOf)),
      errors: errorsIn(own.slice(0, ERROR_CHARS)),
      links: numbersIn(own, repository).filter((link) => link !== number),
    }
  }
  return (issue) => {
    const clues = known.get(issue.number) ?? read(issue)
    known.set(issue.number, clues)
    return clues
  }
}

const DISMISSING_LABEL = /(?:^|[:/] ?|^\W+)(?:duplicate|invalid|won['’]?t[- ]?fix)\W*$/i

/** A maintainer has said that it is no defect of its own. */
export function isDismissed({ labels }: Issue): boolean {
  return labels.some((label) => DISMISSING_LABEL.test(label))
}

const BUG_LABEL = /\b(?:bugs?|defect|regression|crash|incident)\b/i
const OTHER_LABEL = /\b(?:feat(?:ure)?|enhancement|question|discussion|proposal|idea|epic|docs?|documentation|chore)\b/i
const BUG_TITLE = /^\W{0,4}(?:bug|fix|hotfix|regression)\b/i
const OTHER_TITLE =
  /^\W{0,4}(?:(?:feat(?:ure)?(?: request)?|docs?|chore|refactor|rfc|proposal|question|idea|epic|task|release)[\]:(]|(?:add|support|allow|implement|introduce|document|improve|how (?:to|do|can)) )/i
const BUG_FORM = /steps to reproduce|(?:actual|expected) behaviou?r/i

/** Whether it reports a defect. Its type decides, then its labels, the title's opening, and its words. */
export function natureOf({
  title,
  labels,
  body,
  type,
}: Pick<Issue, 'title' | 'labels' | 'body' | 'type'>): 'bug' | 'other' | 'unknown' {
  if (type !== undefined && BUG_LABEL.test(type)) return 'bug'
  if (type !== undefined && (OTHER_LABEL.test(type) || /^task$/i.test(type))) return 'other'
  if (labels.some((label) => BUG_LABEL.test(label))) return 'bug'
  if (labels.some((label) => OTHER_LABEL.test(label)) || OTHER_TITLE.test(title)) return 'other'
  const opening = body.slice(0, 2000)
  const isFailure = BUG_TITLE.test(title) || FAILURE.test(title) || BUG_FORM.test(opening)
  return isFailure || `${title}\n${opening}`.search(ERROR_LINE) >= 0 ? 'bug' : 'unknown'
}
