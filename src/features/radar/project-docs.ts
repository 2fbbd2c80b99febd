import { uniq } from 'es-toolkit'
import { LIMITS } from '../../core/limits.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { append } from '../../lib/collections.js'
import { isDay, type Day } from '../../lib/dates.js'
import { fieldOf, readFrontMatter, textOf, type Field } from '../../lib/markdown/front-matter.js'
import { nameOf } from '../../lib/paths.js'
import { claimsKinship, numbersIn } from './issues/references.js'

const RGT = ['run', 'grow', 'transform'] as const

/** One entry of `related:`. */
export interface RelatedEntry {
  text: string
  line: number
  /** The issues of this repository that it names, directly or through a sibling document. */
  issues: number[]
  /** Those of them that it calls the same defect. The rest are background. */
  kin: number[]
  /** Whether it names a file, a web address or another repository's issue. */
  leadsElsewhere: boolean
}

export interface ProjectDoc {
  path: string
  title: string
  /** From `gh_issue`, else from a name like `GH-12-….md`. */
  issues: number[]
  rgt?: (typeof RGT)[number]
  /** In lower case. */
  docType?: string
  created?: Day
  /** Higher is costlier. */
  effort?: number
  reportedFrom: string[]
  /** Placeholders are left out. */
  related: RelatedEntry[]
  /** Where it says that its issue was closed without a change to the code. */
  docOnlyClose?: { line: number; quote: string }
}

export interface ProjectDocs {
  /** Radar reports are left out. */
  docs: ProjectDoc[]
  /** Documents in each folder directly under `PROJECT/`. */
  corpus: Record<string, number>
  skipped: Skipped[]
}

const PROJECT_DOC = /^PROJECT\/.*\.md$/i
const PLACEHOLDER = /^(todo\b|tbd\b|none\b|n\/a\b|null$|[~-]?$|<)/i
const PULL_REQUEST = /\b(?:PRs?|(?:fixed|closed|landed) (?:by|in)) #\d+/gi
const DOC_NAME = /(?<![\w.-])[\w.-]{1,200}\.md\b/gi
const OTHER_REFERENCE = /\w#\d|https?:\/\/|\w\/\w|\w\.[a-z]{1,5}\b/i
const DOC_ONLY =
  /\b(?:(?:docs?|documentation)[- ]only|no[- ]code[- ]changes?|without (?:a |any )?code changes?)\b(?![- ](?:commits?|changes?|prs?|push|diffs?|paths?|edits?)\b)/i
const RESOLVED = /\b(?:closed|resolved)\b|^\W{0,8}(?:resolution|status|outcome)\W{0,4}:/i
const DENIED = /\b(?:not|never|none|nor|if|unless|whether|must|should)\b|n't\b/i

/** Read from the source, because YAML takes an unquoted `#12` for a comment. */
function entriesOf(field: Field | undefined): { text: string; line: number }[] {
  if (!field) return []
  const entries: { text: string; line: number }[] = []
  field.raw.split('\n').forEach((source, offset) => {
    const last = entries.at(-1)
    const isItem = /^\s*-(\s|$)/.test(source)
    const text = source.replace(/^\s*(-(\s|$)|[>|][+-]?\s*$)/, '').trim()
    if (last && !isItem) last.text = `${last.text} ${text}`.trim()
    else entries.push({ text, line: field.line + offset })
  })
  const unquoted = (text: string): string => text.trim().replace(/^["']|["']$/g, '')
  return entries
    .flatMap(({ text, line }) => {
      const flow = /^\[([^]*)\]$/.exec(unquoted(text))?.[1]
      const parts = flow === undefined ? [text] : (flow.match(/(?:"[^"]*"|\([^()]*\)|[^,])+/g) ?? [])
      return parts.map((part) => ({ text: unquoted(part), line }))
    })
    .filter(({ text }) => !PLACEHOLDER.test(text))
}

function numberInName(path: string): number[] {
  const number = /^GH-(\d{1,9})\b/i.exec(nameOf(path))?.[1]
  return number === undefined ? [] : [Number(number)]
}

function ownIssues(field: Field | undefined, path: string): number[] {
  const numbers = entriesOf(field)
    .flatMap(({ text }) => text.replace(/\s#\s.*|\(.*/, '').split(/[,\s]+/))
    .flatMap((word) => /^(?:#|GH-|https?:\S*\/issues\/)?([1-9]\d{0,8})$/i.exec(word)?.[1] ?? [])
  return numbers.length > 0 ? uniq(numbers.map(Number)) : numberInName(path)
}

function docOnlyClose(lines: readonly string[]): ProjectDoc['docOnlyClose'] {
  const says = (sentence: string): boolean =>
    DOC_ONLY.test(sentence) && RESOLVED.test(sentence) && !DENIED.test(sentence)
  // A line that cites another issue tells that issue's story, and an open box tells a plan.
  const isOwn = (line: string): boolean => !/#\d|GH-\d|\[ \]/i.test(line)
  const index = lines.findIndex((line) => DOC_ONLY.test(line) && isOwn(line) && line.split(/[.;] /).some(says))
  return index < 0 ? undefined : { line: index + 1, quote: lines[index]?.trim() ?? '' }
}

function readDoc(path: string, text: string): ProjectDoc {
  const lines = text.split('\n')
  const frontMatter = readFrontMatter(lines)
  const word = (key: string): string | undefined => textOf(fieldOf(frontMatter, key))?.toLowerCase()
  const created = word('created')?.slice(0, 10) ?? ''
  const effort = Number.parseFloat(word('effort') ?? '')
  return {
    path,
    title: textOf(fieldOf(frontMatter, 'title')) ?? nameOf(path),
    issues: ownIssues(fieldOf(frontMatter, 'gh_issue', 'gh_issues'), path),
    rgt: RGT.find((kind) => kind === word('rgt')),
    docType: word('doc_type'),
    created: isDay(created) ? created : undefined,
    effort: effort > 0 && Number.isFinite(effort) ? effort : undefined,
    reportedFrom: entriesOf(fieldOf(frontMatter, 'reported_from'))
      .flatMap(({ text }) => text.replace(/\s[#(—].*/, '').split(','))
      .map((name) => name.trim())
      .filter((name) => name !== ''),
    related: entriesOf(fieldOf(frontMatter, 'related')).map((entry) => ({
      ...entry,
      issues: [],
      kin: [],
      leadsElsewhere: false,
    })),
    docOnlyClose: docOnlyClose(lines),
  }
}

function resolveEntry(entry: RelatedEntry, issuesByName: Map<string, number[]>, repository?: string): RelatedEntry {
  const issuesIn = (text: string): number[] => [
    ...numbersIn(text.replace(DOC_NAME, ''), repository),
    ...(text.match(DOC_NAME) ?? []).flatMap((name) => issuesByName.get(name) ?? numberInName(name)),
    ...(/^([1-9]\d{0,8})(?:$| [(—–-])/.exec(text)?.slice(1).map(Number) ?? []),
  ]
  // A clause that names no issue speaks of the last ones named.
  let subject: number[] = []
  const kin = entry.text.split(/[;.] /).flatMap((clause) => {
    const named = issuesIn(clause.replace(PULL_REQUEST, ''))
    if (named.length > 0) subject = named
    return claimsKinship(clause.replace(DOC_NAME, '')) ? subject : []
  })
  const leadsElsewhere = OTHER_REFERENCE.test(entry.text)
  return { ...entry, issues: uniq(issuesIn(entry.text)), kin: uniq(kin), leadsElsewhere }
}

/** `repository` is `owner/name`; without it, an issue's web address is taken to lead elsewhere. */
export function readProjectDocs(tree: FileTree, repository?: string): ProjectDocs {
  const paths = tree.files.filter((path) => PROJECT_DOC.test(path) && !/^RADAR-REPORT-/i.test(nameOf(path)))
  const corpus = new Map<string, number>()
  const docs: ProjectDoc[] = []
  const skipped: Skipped[] = []
  for (const path of paths) {
    const [, folder = '', below] = path.split('/')
    const bucket = below === undefined ? 'PROJECT' : folder
    corpus.set(bucket, (corpus.get(bucket) ?? 0) + 1)
  }
  for (const [path, text] of tree.readAll(paths.slice(0, LIMITS.documentsPerFeature))) {
    if (text.available) docs.push(readDoc(path, text.value))
    else skipped.push({ path, reason: text.reason })
  }
  if (paths.length > LIMITS.documentsPerFeature)
    skipped.push({ path: 'PROJECT', reason: `only its first ${LIMITS.documentsPerFeature} documents are read` })

  const issuesByName = new Map<string, number[]>()
  for (const { path, issues } of docs) for (const issue of issues) append(issuesByName, nameOf(path), issue)
  for (const doc of docs) doc.related = doc.related.map((entry) => resolveEntry(entry, issuesByName, repository))
  return { docs, corpus: Object.fromEntries(corpus), skipped }
}
