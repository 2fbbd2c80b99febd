import { driftCausedBy, type DocumentDrift, type Drift } from '../../evidence/drift.js'
import { doubtAbout, mendingOf } from '../../evidence/mend.js'
import { applySplices } from '../../model/edit.js'
import { finding, type Finding } from '../../model/finding.js'
import type { KnowledgeDocument } from '../../model/knowledge.js'
import type { ProposedChange } from '../../model/proposed-change.js'
import type { FileTree } from '../../model/workspace.js'

function shellWord(path: string): string {
  return /^[\w./][\w./@+-]*$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`
}

/** The lines that mending this one path changes. A path holds no line break, so lines keep their numbers. */
function patchFor(found: DocumentDrift, drift: Drift): string {
  const { path, text } = found.document
  const mended = applySplices(text, mendingOf({ ...found, drifts: [drift] }).splices).split('\n')
  const hunks = text
    .split('\n')
    .flatMap((line, index) =>
      line === mended[index] ? [] : [`@@ -${index + 1} +${index + 1} @@`, `-${line}`, `+${mended[index] ?? ''}`],
    )
  return [`--- a/${path}`, `+++ b/${path}`, ...hunks, ''].join('\n')
}

function brokenCitation(found: DocumentDrift, drift: Drift): Finding {
  const { path, kind } = found.document
  const { ref, fate, mentions } = drift
  const { line } = mentions.find(({ place }) => place !== 'fence') ?? mentions[0]
  const draft = { path, line, about: [ref], facts: [ref, fate.to ?? null], signal: 'pull-request' }
  const evidence = { kind: 'file', path, line } as const
  if (fate.to === undefined) {
    const message = `This deletes \`${ref}\`, which the ${kind} cites. Check that it still holds, then cite what replaces it or say that it is gone.`
    return finding({ ...draft, rule: 'reference-deleted', message, evidence: [evidence], data: { ref } })
  }
  const doubt = doubtAbout(drift)
  const command = `decay-radar mend ${shellWord(path)}`
  return finding({
    ...draft,
    rule: 'reference-moved',
    message: `This moves \`${ref}\` to \`${fate.to}\`, and the ${kind} still cites the old path. ${doubt ? `Update it by hand: ${doubt}.` : `\`${command}\` updates it.`}`,
    evidence: [evidence, { kind: 'file', path: fate.to }],
    data: { ref, to: fate.to, safe: !doubt, ...(!doubt && { command, patch: patchFor(found, drift) }) },
  })
}

/** A document that the pull request adds, or a line that it writes, knows what it removes. */
export function brokenCitations(
  change: ProposedChange,
  after: FileTree,
  documents: readonly KnowledgeDocument[],
): Finding[] {
  if (!change.changes.some(({ kind }) => kind === 'deleted' || kind === 'renamed')) return []
  const formerly = new Map(change.changes.map(({ path, from }) => [path, from ?? path]))
  return driftCausedBy(change.changes, after, documents).flatMap((found) => {
    const { path, text } = found.document
    const old = formerly.has(path) ? change.base.read(formerly.get(path) ?? path) : undefined
    const [oldLines, lines] = [new Set(old?.available ? old.value.split('\n') : []), text.split('\n')]
    const isUnaware = ({ mentions }: Drift): boolean =>
      !old || mentions.some(({ line }) => oldLines.has(lines[line - 1] ?? ''))
    return found.drifts.filter(isUnaware).map((drift) => brokenCitation(found, drift))
  })
}
