import type { KnowledgeDocument } from '../core/document.js'
import type { Finding } from '../core/finding.js'
import { LIMITS } from '../core/limits.js'
import type { ProposedChange } from '../core/proposed-change.js'
import type { FileTree } from '../core/workspace.js'
import { valueOf } from '../lib/reading.js'
import { applySplices } from '../lib/splice.js'
import { commandLine } from '../lib/words.js'
import { driftCausedBy, type DocumentDrift, type Drift } from './drift.js'
import { mendGroupOf } from './groups.js'
import { ownAddresses } from './inline.js'
import { doubtAbout, mendingOf } from './mend.js'
import { finding } from './rules.js'

/** What mending this one path changes, as a patch that `git apply` takes. Each costs a pass over the document. */
async function patchFor(found: DocumentDrift, drift: Drift): Promise<string | undefined> {
  if (found.drifts.length * found.document.text.length > LIMITS.patchedChars) return undefined
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff')
  const { path, text } = found.document
  const mended = applySplices(text, mendingOf({ ...found, drifts: [drift] }).splices)
  const options = { context: 1, headerOptions: FILE_HEADERS_ONLY }
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, text, mended, undefined, undefined, options)
}

async function brokenCitation(found: DocumentDrift, drift: Drift, change: ProposedChange): Promise<Finding> {
  const { path, kind } = found.document
  const { ref, whereabouts, mentions } = drift
  const { line } = mentions.find(({ place }) => place !== 'fence') ?? mentions[0]
  const draft = {
    path,
    line,
    about: [ref],
    facts: [ref, whereabouts.to ?? null],
    signal: 'pull-request',
    group: 'pull-request',
    ...(drift.isHistory && { severity: 'notice' as const }),
  }
  const evidence = { kind: 'file', path, line } as const
  if (whereabouts.to === undefined) {
    const message = `This deletes \`${ref}\`, which the ${kind} cites. Check that it still holds, then cite what replaces it or say that it is gone.`
    return finding({ ...draft, rule: 'reference-deleted', message, evidence: [evidence], data: { ref } })
  }
  const doubt = doubtAbout(drift)
  const command = commandLine('decay-radar', 'mend', path)
  const advice = doubt ? `Update it by hand: ${doubt}.` : 'Update the path.'
  const base = change.baseName ?? change.baseSha
  const forAll = base === null || drift.isHistory ? command : commandLine('decay-radar', 'mend', '--base', base)
  return finding({
    ...draft,
    rule: 'reference-moved',
    message: `This moves \`${ref}\` to \`${whereabouts.to}\`, and the ${kind} still cites the old path. ${advice}`,
    evidence: [evidence, { kind: 'file', path: whereabouts.to }],
    data: { ref, to: whereabouts.to, safe: !doubt, ...(!doubt && { command, patch: await patchFor(found, drift) }) },
    ...(!doubt && { group: mendGroupOf(found.document, drift) }),
    // `mend` follows only the renames that are committed.
    ...(!doubt && !change.isStaged && { next: [{ command: forAll }] }),
  })
}

/** A line that the pull request writes knows what it removes. Only the citations that were there before count. */
function overlooked({ document, drifts }: DocumentDrift, earlierText: string): Drift[] {
  const lines = document.text.split('\n')
  const earlierLines = new Set(earlierText.split('\n'))
  return drifts.filter(({ mentions }) => mentions.some(({ line }) => earlierLines.has(lines[line - 1] ?? '')))
}

/** The citations that were true before these changes, and are not in `after`. */
export function overlookedDrift(
  { changes, base }: ProposedChange,
  after: FileTree,
  documents: readonly KnowledgeDocument[],
  repository?: { url: string },
): DocumentDrift[] {
  if (!changes.some(({ kind }) => kind === 'deleted' || kind === 'renamed')) return []
  const formerPaths = new Map(changes.map(({ path, from = path }) => [path, from]))
  const drifted = driftCausedBy(changes, after, documents, ownAddresses(repository))
  const earlierTexts = base.readAll(drifted.flatMap(({ document }) => formerPaths.get(document.path) ?? []))
  return drifted.map((found) => {
    const earlier = earlierTexts.get(formerPaths.get(found.document.path) ?? '')
    return earlier ? { ...found, drifts: overlooked(found, valueOf(earlier) ?? '') } : found
  })
}

/** Citations of the files that the pull request renames or deletes. */
export async function brokenCitations(
  change: ProposedChange,
  after: FileTree,
  documents: readonly KnowledgeDocument[],
  repository?: { url: string },
): Promise<Finding[]> {
  return Promise.all(
    overlookedDrift(change, after, documents, repository).flatMap((found) =>
      found.drifts.map((drift) => brokenCitation(found, drift, change)),
    ),
  )
}
