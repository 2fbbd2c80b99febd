import { uniq, uniqBy } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import type { Mainline, PathChange } from '../core/history.js'
import type { Sources } from '../core/sources.js'
import type { FileTree } from '../core/workspace.js'
import { groupBy } from '../lib/collections.js'
import { parseDocument, type MarkdownDocument } from '../lib/markdown/document.js'
import { MARKDOWN_LIMITS } from '../lib/markdown/limits.js'
import { available, mapReading, valueOf, type Reading } from '../lib/reading.js'
import { followLink } from './addresses.js'
import { documentKnows, isOnlyFenced } from './awareness.js'
import { claimedPath, deadLinksIn, type DeadLink } from './dead-links.js'
import { isAnnounced } from './demotions.js'
import { citedPaths, possibleCitations, type Citation } from './extract.js'
import { dropForeseen } from './foreseen.js'
import { ownAddresses } from './inline.js'
import { extensionOf, isShortLived } from './path-tokens.js'
import { citationResolver, type Form, type Resolver } from './resolve.js'
import { traceMissingPaths, type MissingPaths, type Whereabouts } from './whereabouts.js'

export type Mention = Citation & { form: Form }

/** A path that a document presents as real, and that git shows was renamed or deleted. */
export interface Drift {
  /** From the root. */
  ref: string
  whereabouts: Whereabouts
  mentions: [Mention, ...Mention[]]
  /** Only the document's account of the past names it. */
  isHistory?: boolean
  /** It went before the document was written. */
  isOlderThanDocument?: boolean
}

export interface DocumentDrift {
  document: KnowledgeDocument
  drifts: Drift[]
  deadLinks: DeadLink[]
  /** It cites code, and all of that was deleted. */
  isAllGone: boolean
}

export interface DriftSurvey {
  /** Only those with something wrong. */
  documents: DocumentDrift[]
  /** Without it, only links were checked. */
  history: Reading<Pick<Mainline, 'exactRenamesOnly'>>
}

type Cited = Pick<Citation, 'path' | 'place' | 'isUrl'>
type Lookup = (
  citation: Cited,
  documentPath: string,
) => { ref: string; whereabouts: Whereabouts; form: Form } | undefined

interface Suspect extends Pick<DocumentDrift, 'document' | 'drifts'> {
  /** Citations that match nothing today. */
  missing: Citation[]
  /** Whether it cites code that is there, or that never was. */
  citesMore: boolean
}

const FEW = 50
const FRONT_MATTER = /^\s*(?:(---|\+\+\+|;;;)[^]*?(?:\n\1|$)|\{[^]*?\n\})/

/** Finds a citation among the paths that have gone. Short names match too much, so they must match exactly. */
function historyLookup(missingPaths: MissingPaths): Lookup {
  const resolve = citationResolver(missingPaths)
  return (citation, documentPath) => {
    const { path, place } = citation
    if (place !== 'link' && !path.includes('/') && extensionOf(path) === undefined) return undefined
    const { paths = [], form = 'root' } = resolve(citation, documentPath) ?? {}
    if (form === 'suffix' && !/[^./]\/[^/]/.test(path)) return undefined
    const matches = paths
      .flatMap((ref) => {
        const whereabouts = isShortLived(ref) ? undefined : missingPaths.of(ref)
        return whereabouts ? [{ ref, whereabouts, form }] : []
      })
      .sort((a, b) => b.whereabouts.steps[0].index - a.whereabouts.steps[0].index)
    const ends = new Set(matches.map(({ whereabouts }) => whereabouts.to ?? whereabouts.steps.at(-1)?.change.path))
    return ends.size === 1 ? matches[0] : undefined
  }
}

/** Tells the blocks that may hold one of a few citations. A link may be escaped, so any link counts for it. */
function holdsAny(wanted: readonly Cited[]): ((source: string) => boolean) | undefined {
  const marks = uniq(wanted.flatMap(({ path, place }) => (place === 'link' ? [']', '<', '://'] : path)))
  return marks.length > FEW ? undefined : (source) => marks.some((mark) => source.includes(mark))
}

/** A reader of a decision follows a link wherever it stands. */
function isHistory({ kind, isHistory, tellsOfPast }: KnowledgeDocument, mentions: readonly Mention[]): boolean {
  const isPast = ({ place, line }: Mention): boolean =>
    place === 'fence' || ((place !== 'link' || kind !== 'decision') && tellsOfPast?.(line) === true)
  return isHistory === true || mentions.every(isPast)
}

function driftsIn(
  document: KnowledgeDocument,
  parsed: MarkdownDocument,
  missing: readonly Citation[],
  lookUp: Lookup,
): Drift[] {
  const found = missing.flatMap((citation) => {
    const match = lookUp(citation, parsed.path)
    return match ? [{ ...match, mention: { ...citation, form: match.form } }] : []
  })
  return [...groupBy(found, ({ ref }) => ref).values()].flatMap(([first, ...rest]): Drift[] => {
    if (!first) return []
    const mentions: Drift['mentions'] = [first.mention, ...rest.map(({ mention }) => mention)]
    if (isOnlyFenced(mentions) || documentKnows(parsed, mentions)) return []
    return [{ ref: first.ref, whereabouts: first.whereabouts, mentions, isHistory: isHistory(document, mentions) }]
  })
}

/** Tells the citations that match nothing in the tree. */
function missingFrom(tree: FileTree, alive: Resolver): (citation: Cited, documentPath: string) => boolean {
  return (citation, documentPath) =>
    !alive(citation, documentPath) &&
    (citation.place !== 'link' || citation.isUrl === true || !followLink(tree, documentPath, citation.path))
}

/** The citations that these changes alone would break. `after` is the tree with them made. */
export function driftCausedBy(
  changes: PathChange[],
  after: FileTree,
  documents: readonly KnowledgeDocument[],
  own?: RegExp,
): DocumentDrift[] {
  const commit = { sha: '', time: 0, subject: '', changes }
  const lookUp = historyLookup(traceMissingPaths({ commits: [commit], exactRenamesOnly: false }, after))
  const isMissingIn = missingFrom(after, citationResolver(after))
  return documents.flatMap((document) => {
    const isMissing = (citation: Cited): boolean => isMissingIn(citation, document.path)
    if (!possibleCitations(document.text, own).some((cited) => lookUp(cited, document.path) && isMissing(cited)))
      return []
    const parsed = parseDocument(document.path, document.text)
    const drifts = driftsIn(document, parsed, citedPaths(parsed, undefined, own).filter(isMissing), lookUp)
    return drifts.length > 0 ? [{ document, drifts, deadLinks: [], isAllGone: false }] : []
  })
}

/** Whether it names code that is in the tree, or a full path that history does not know. A document is no code. */
function isOtherCode(
  citation: Citation,
  documentPath: string,
  alive: Resolver,
  lookUp: Lookup,
  documents: Set<string>,
): boolean {
  const paths = alive(citation, documentPath)?.paths
  if (paths) return !paths.every((path) => documents.has(path))
  const isFullPath = citation.path.includes('/') && extensionOf(citation.path) !== undefined
  const match = lookUp(citation, documentPath)
  return match ? match.whereabouts.to !== undefined : isFullPath && citation.place !== 'fence'
}

/**
 * Checks what `documents` cite against the tree, and what is missing there against history.
 * `siblings` are all documents of their kind, where only some are checked.
 */
export async function surveyDrift(
  { workspace, history, repository }: Pick<Sources, 'workspace' | 'history' | 'repository'>,
  documents: readonly KnowledgeDocument[],
  siblings = documents,
): Promise<DriftSurvey> {
  const alive = citationResolver(workspace)
  const isMissing = missingFrom(workspace, alive)
  const linksHome =
    repository && documents.some(({ text }) => text.toLowerCase().includes(`${repository.url}/`.toLowerCase()))
  const trunk = linksHome ? valueOf(await history.trunk()) : undefined
  const own = trunk && ownAddresses(repository, [trunk.name])
  const missingIn = <T extends Cited>({ path }: KnowledgeDocument, citations: readonly T[]): T[] =>
    citations.filter((citation) => isMissing(citation, path))
  const unsettled = uniqBy(documents, ({ path }) => path)
    .map((document) => ({ document, loose: missingIn(document, possibleCitations(document.text, own)) }))
    .filter(({ loose }) => loose.length > 0)
  const citesMissing = unsettled.some(
    ({ document }) =>
      missingIn(document, citedPaths(parseDocument(document.path, document.text), undefined, own)).length > 0,
  )
  if (!citesMissing && !history.isShallow) return { documents: [], history: available({ exactRenamesOnly: false }) }

  const reading = await history.mainline()
  const mainline = valueOf(reading)
  const inHistory = mainline && historyLookup(traceMissingPaths(mainline, workspace))
  const lookUp: Lookup = (citation, path) => inHistory?.(citation, path)
  const siblingPaths = new Set(siblings.map(({ path }) => path))

  const suspects = unsettled.flatMap(({ document, loose }): Suspect[] => {
    const { path, text } = document
    const frontMatter = FRONT_MATTER.exec(text)?.[0].slice(0, MARKDOWN_LIMITS.frontMatterChars) ?? ''
    const isOfInterest = (cited: Cited): boolean => {
      const place = cited.place !== 'link' && frontMatter.includes(cited.path) ? 'front-matter' : cited.place
      return (lookUp(cited, path) ?? claimedPath(workspace, document, { ...cited, place })) !== undefined
    }
    const wanted = loose.filter(isOfInterest)
    if (wanted.length === 0) return []
    const parsed = parseDocument(path, text)
    const missing = missingIn(document, citedPaths(parsed, holdsAny(wanted), own))
    // A file that git stopped tracking may well still be in use.
    const drifts = driftsIn(document, parsed, missing, lookUp).filter(
      ({ ref, whereabouts }) => whereabouts.isFolder || !workspace.exists(ref),
    )
    const citesMore =
      drifts.length === 0 ||
      drifts.some(({ whereabouts }) => whereabouts.to !== undefined) ||
      citedPaths(parsed).some((citation) => isOtherCode(citation, path, alive, lookUp, siblingPaths))
    return [{ document, drifts, missing, citesMore }]
  })
  if (mainline) await dropForeseen(history, mainline, suspects)

  const settled = suspects.map(({ document, drifts, missing, citesMore }): DocumentDrift => {
    for (const drift of drifts) drift.isHistory ||= isAnnounced(workspace, document, drift)
    const refs = new Set(drifts.map(({ ref }) => ref))
    // A dead link is dead whatever its author knew. A path in front matter is wrong only if it never existed.
    const claims = missing.filter(
      (citation) => citation.place === 'link' || (mainline !== undefined && !lookUp(citation, document.path)),
    )
    const deadLinks = deadLinksIn(workspace, document, claims, alive).filter(
      ({ ref }) => !refs.has(ref) && (ref.startsWith('../') || !workspace.exists(ref)),
    )
    return {
      document,
      drifts,
      deadLinks,
      isAllGone: drifts.length > 0 && !citesMore && mainline?.exactRenamesOnly === false,
    }
  })
  return {
    documents: settled.filter(({ drifts, deadLinks }) => drifts.length + deadLinks.length > 0),
    history: mapReading(reading, ({ exactRenamesOnly }) => ({ exactRenamesOnly })),
  }
}
