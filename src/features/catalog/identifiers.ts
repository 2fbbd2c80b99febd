import { SEARCH_IS_BLIND } from '../../core/file-index.js'
import { uniq, uniqBy } from 'es-toolkit'
import { documentKnows } from '../../citations/awareness.js'
import { HAS_JOINT, identifierGone } from '../../citations/identifiers.js'
import type { Finding } from '../../core/finding.js'
import type { Results } from '../../core/report.js'
import { ranSignal, unavailableSignal } from '../../core/signal.js'
import { groupBy } from '../../lib/collections.js'
import { parseDocument } from '../../lib/markdown/document.js'
import { valueOf } from '../../lib/reading.js'
import type { Sources } from './config.js'
import type { Entry } from './entries.js'
import { finding } from './rules.js'

interface Quote {
  path: string
  line: number
  /** The whole line. */
  text: string
  name: string
}

const SIGNAL = 'catalog-identifiers'
const QUOTED_WORD = /`([A-Za-z_]\w{5,79})(?:\(\))?`/g
const CODE = ['md', 'mdx', 'markdown', 'rst', 'adoc', 'txt'].map((ending) => `:!*.${ending}`)
/** Each entry costs one blame, and each commit one search. */
const MOST = { entries: 200, commits: 100 }

function quotesIn({ path, text }: Entry): Quote[] {
  const document = parseDocument(path, text)
  const quotes = document.blocks.flatMap(({ kind, line: first, endLine }, block) =>
    (kind === 'code' ? [] : document.lines.slice(first - 1, endLine)).flatMap((source, index) =>
      Array.from(source.matchAll(QUOTED_WORD), ([, name = '']) => ({
        path,
        line: first + index,
        text: source,
        name,
        block,
      })),
    ),
  )
  return [...groupBy(quotes, ({ name }) => name)]
    .filter(([name, mentions]) => HAS_JOINT.test(name) && !documentKnows(document, mentions))
    .flatMap(([, mentions]) => mentions.slice(0, 1))
}

function goneIdentifier({ path, line, name }: Quote, sha: string): Finding {
  return finding({
    ...identifierGone(path, line, name),
    message: `\`${name}\` was in the code when this line was written, and no longer is. Check that the lesson still holds.`,
    evidence: [
      { kind: 'file', path, line },
      { kind: 'commit', sha },
    ],
    data: { identifier: name },
  })
}

/** Quoted camelCase and snake_case words that were in the code when their line was written, and are not today. */
export async function goneIdentifiers(
  { workspace, history }: Sources,
  entries: readonly Entry[],
): Promise<Omit<Results, 'skipped'>> {
  const mainline = await history.mainline()
  if (!mainline.available) return { findings: [], signals: [unavailableSignal(SIGNAL, mainline)] }
  const quotes = entries.flatMap(quotesIn)
  if (workspace.unfetched.length > 0 && quotes.length > 0)
    return { findings: [], signals: [unavailableSignal(SIGNAL, SEARCH_IS_BLIND)] }
  const hits = await workspace.search(uniq(quotes.map(({ name }) => name)), { wholeWord: true, within: CODE })
  const present = new Set(hits.map(({ match }) => match))
  const byEntry = [
    ...groupBy(
      quotes.filter(({ name }) => !present.has(name)),
      ({ path }) => path,
    ),
  ]

  const dated: { quote: Quote; sha: string }[] = []
  for (const [path, absent] of byEntry.slice(0, MOST.entries)) {
    const blame = await history.blame(path, { commit: 'HEAD', firstParent: true, followMoves: true })
    // By text, since lines may have shifted since the last commit.
    const authors = new Map(uniqBy(valueOf(blame) ?? [], ({ text }) => text).map(({ text, sha }) => [text.trim(), sha]))
    for (const quote of absent) {
      const sha = authors.get(quote.text.trim())
      if (sha !== undefined) dated.push({ quote, sha })
    }
  }

  const byCommit = [...groupBy(dated, ({ sha }) => sha)]
  const findings: Finding[] = []
  for (const [sha, written] of byCommit.slice(0, MOST.commits)) {
    const then = await history.wordsAt(sha, uniq(written.map(({ quote }) => quote.name)), CODE)
    if (!then.available) return { findings, signals: [unavailableSignal(SIGNAL, then)] }
    findings.push(
      ...written.filter(({ quote }) => then.value.has(quote.name)).map(({ quote }) => goneIdentifier(quote, sha)),
    )
  }
  const isCut = byEntry.length > MOST.entries || byCommit.length > MOST.commits
  const caveat = `Stopped at ${MOST.entries} entries or ${MOST.commits} commits. Give \`catalog\` a scope to check the rest.`
  return { findings, signals: [ranSignal(SIGNAL, quotes.length, isCut ? caveat : undefined)] }
}
