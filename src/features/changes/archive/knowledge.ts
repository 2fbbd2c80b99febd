import { uniq } from 'es-toolkit'
import type { FileTree } from '../../../core/workspace.js'
import { append } from '../../../lib/collections.js'
import type { Day } from '../../../lib/dates.js'
import { Refusal } from '../../../lib/errors.js'
import { fieldOf, readFrontMatter } from '../../../lib/markdown/front-matter.js'
import { folderOf, nameOf, stemOf } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped, listed, plural } from '../../../lib/words.js'
import type { Change } from '../change.js'
import { fencedLines } from '../tasks.js'
import { textToEdit, type Drafts } from './drafts.js'
import { durableFacts, pathsIn, type Fact } from './facts.js'

// Knowledge files are a line format that other tools match, so their lines are joined and moved as they are.

const EVIDENCE = '| evidence:'
const DEFAULT_DOMAIN = 'general'
const MOST_LINES = { index: 40, domain: 60 }

export interface KnowledgeUpdate {
  drafts: Drafts
  summary: string
  warnings: string[]
}

function isFactLine(line: string): boolean {
  return line.startsWith('- ') && line.includes(EVIDENCE)
}

function withLines(text: string, lines: readonly string[]): string {
  const last = text.trimEnd().split('\n').at(-1) ?? ''
  const gap = text.endsWith('\n\n') || text === '' || /^(- |\s)/.test(last) ? '' : '\n'
  return `${text}${text === '' || text.endsWith('\n') ? '' : '\n'}${gap}${lines.join('\n')}\n`
}

/** Parts a flat index into its facts, each with the lines indented under it, and all else. */
function splitLegacy(index: string): { facts: string[]; rest: string } {
  const lines = index.split('\n')
  const fenced = fencedLines(lines)
  const [facts, rest]: [string[], string[]] = [[], []]
  let isInFact = false
  for (const [at, line] of lines.entries()) {
    isInFact = (isFactLine(line) && !fenced.has(at)) || (isInFact && /^\s+\S/.test(line))
    const side = isInFact ? facts : rest
    side.push(line)
  }
  return { facts, rest: rest.join('\n') }
}

/** The fact lines of each domain file. A document with a status is a long-form one, and takes no facts. */
function domainFacts(tree: FileTree, folder: string): Map<string, string[]> {
  const files = tree.files.filter((path) => folderOf(path) === folder && path.endsWith('.md'))
  return new Map(
    files.flatMap((path): [string, string[]][] => {
      const lines = valueOf(tree.read(path))?.split('\n') ?? []
      return fieldOf(readFrontMatter(lines), 'status') ? [] : [[path, lines.filter(isFactLine)]]
    }),
  )
}

/** The name of a domain file, from what a person typed. */
export function domainName(typed: string): string {
  const name = typed.replace(/\.md$/, '')
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,80}$/u.test(name)) return name
  throw new Refusal(
    `\`${clipped(typed, 80)}\` cannot name a knowledge file. Give --domain a plain name, such as \`billing\`.`,
  )
}

/** Sends each new fact to the named domain, else to the one that cites the same paths, else to `general`. */
function route(
  facts: readonly Fact[],
  known: Map<string, string[]>,
  fallback: string,
  named?: string,
): { routed: Map<string, Fact[]>; neighbours: string[] } {
  const texts = new Set([...known.values()].flat().map((line) => line.slice(2, line.indexOf(EVIDENCE)).trim()))
  const citing = new Map<string, string>()
  for (const [file, lines] of known) {
    // Every sedimented fact cites an archived change's file, which says nothing about its subject.
    for (const path of lines.flatMap(pathsIn))
      if (!citing.has(path) && !path.includes('spec/archive/')) citing.set(path, file)
  }
  const routed = new Map<string, Fact[]>()
  const neighbours: string[] = []
  for (const fact of facts.filter(({ text }) => !texts.has(text))) {
    const shared = pathsIn(fact.text).find((path) => citing.has(path))
    const home = citing.get(shared ?? '')
    append(routed, named ?? home ?? fallback, fact)
    if (home !== undefined)
      neighbours.push(
        `${home} already has a fact about \`${shared ?? ''}\`. Merge or correct it if the new one overlaps.`,
      )
  }
  return { routed, neighbours: uniq(neighbours) }
}

function indexLine(file: string, facts: readonly Fact[]): string {
  const paths = uniq(facts.flatMap(({ text }) => pathsIn(text)))
  const domain = stemOf(file)
  const topic = domain === DEFAULT_DOMAIN ? 'facts that have no domain of their own' : `before working on ${domain}`
  return `- [fact/${domain}] ${nameOf(file)} — ${topic}${paths.length > 0 ? `: ${listed(paths, 3)}` : ''}`
}

/** Adds a change's durable facts to the domain files, and turns a flat index into a real one on the way. */
export function knowledgeUpdate(
  tree: FileTree,
  change: Change,
  destination: string,
  today: Day,
  domain?: string,
): KnowledgeUpdate {
  const [indexPath, folder] = [`${change.home}/knowledge.md`, `${change.home}/knowledge`]
  const general = `${folder}/${DEFAULT_DOMAIN}.md`
  const legacy = splitLegacy(textToEdit(tree, indexPath) ?? '# Knowledge\n')
  const known = domainFacts(tree, folder)
  const migrated = legacy.facts.filter(isFactLine)
  known.set(general, [...(known.get(general) ?? []), ...migrated])
  const facts = durableFacts(tree, change.path)
  const { routed, neighbours } = route(facts, known, general, domain && `${folder}/${domain}.md`)

  const drafts: Drafts = new Map()
  const warnings = neighbours.slice(0, 10)
  let index = legacy.rest
  for (const file of uniq([...(migrated.length > 0 ? [general] : []), ...routed.keys()])) {
    const added = routed.get(file) ?? []
    const lines = added.map(
      ({ text, source }) => `- ${text} ${EVIDENCE} ${destination}/${source} | ${today} (${change.name})`,
    )
    const text = textToEdit(tree, file) ?? `# ${stemOf(file)}\n`
    drafts.set(file, withLines(text, [...(file === general ? legacy.facts : []), ...lines]))
    const isIndexed = index
      .split('\n')
      .some((line) => line.startsWith('- ') && line.split(/[\s/()[\]`]/).includes(nameOf(file)))
    if (!isIndexed) index = withLines(index, [indexLine(file, added)])
    drafts.set(indexPath, index)
  }
  for (const [file, text] of drafts) {
    const most = file === indexPath ? MOST_LINES.index : MOST_LINES.domain
    const lines = text?.trimEnd().split('\n').length ?? 0
    if (lines > most) warnings.push(`${file} has ${lines} lines, more than ${most}. Merge its duplicates, or split it.`)
  }

  const count = [...routed.values()].flat().length
  const outcome = [
    count > 0 && `${plural(count, 'fact')} sedimented (${listed([...routed.keys()])})`,
    facts.length > count && `${plural(facts.length - count, 'fact')} already recorded`,
    facts.length === 0 && 'nothing durable',
    migrated.length > 0 && `${plural(migrated.length, 'fact')} moved from the flat index to ${general}`,
  ]
  return { drafts, warnings, summary: `Knowledge: ${outcome.filter(Boolean).join(' · ')}` }
}
