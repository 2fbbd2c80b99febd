import { uniq } from 'es-toolkit'
import type { Move } from '../../../citations/mend-links.js'
import { moveFile, type Edit } from '../../../core/edit.js'
import type { Workspace } from '../../../core/workspace.js'
import { dayOf } from '../../../lib/dates.js'
import { isInside } from '../../../lib/paths.js'
import type { Reading } from '../../../lib/reading.js'
import { listed, plural } from '../../../lib/words.js'
import type { Timeline } from '../activity.js'
import type { Change } from '../change.js'
import type { Sources } from '../config.js'
import { pointerPath, type ChangeFolder } from '../layouts.js'
import { readVerification, type Verification } from '../verification.js'
import { reviewDivergences } from './divergences.js'
import { editsWithLinksMended, textToEdit, withDrafts, type Drafts } from './drafts.js'
import { knowledgeUpdate } from './knowledge.js'
import { mergeSpecs } from './merge-specs.js'
import { abandonedText, autoDecisionsOf, evidenceOf, retrospectText, withOverride, type Audit } from './retrospect.js'
import { destinationOf, pointedAt } from './select.js'
import { retrospectLine } from './summary.js'

/** What the archiving of each change in one run rests on. */
export interface Circumstances {
  sources: Sources
  /** Every active change. */
  folders: readonly ChangeFolder[]
  /** By path, the names of the changes that share a requirement with one. */
  rivals: ReadonlyMap<string, readonly string[]>
  timeline: Reading<Timeline>
  uncommitted: readonly string[]
  domain?: string
}

/** One change on its way to the archive. */
export interface Archiving {
  change: Change
  destination: string
  drafts: Drafts
  summary: string[]
  /** What no tool could verify. */
  toCheck: string[]
  warnings: string[]
}

/** What a person should know, and what never blocks. */
function cautions(change: Change, verification: Verification | undefined, isProven: boolean): string[] {
  const { layout, tasks, gate, paused } = change
  return [
    verification !== undefined &&
      verification.doubts.length > 0 &&
      `verify.md does not confirm the change: ${listed(verification.doubts)}.`,
    !verification && !isProven && layout.name === 'spec' && 'The change was not verified: it has no verify.md.',
    tasks.length === 0 && !gate.declaresDone && 'It has no tasks, so nothing shows that its work is finished.',
    paused !== undefined && `It was set aside (${paused}).`,
  ].filter((caution) => caution !== false)
}

/** The retrospect, and `ABANDONED.md`. OpenSpec knows no retrospect, so there only an override leaves one. */
function recordDrafts(workspace: Workspace, audit: Audit, destination: string): Drafts {
  const { change, override } = audit
  const drafts: Drafts = new Map()
  const write = (name: string, fresh: string, extend: (text: string) => string): void => {
    const existing = textToEdit(workspace, `${change.path}/${name}`)
    if (existing === undefined) drafts.set(`${destination}/${name}`, fresh)
    else drafts.set(`${change.path}/${name}`, extend(existing))
  }
  if (change.layout.name === 'spec' || override)
    write('retrospect.md', retrospectText(audit), (text) => withOverride(`${change.path}/retrospect.md`, text, audit))
  if (override?.kind === 'abandoned') {
    const note = abandonedText(audit, override.reason)
    write('ABANDONED.md', note, (text) => `${text}\n${note}`)
  }
  return drafts
}

/** Moves all that is on disk, ignored files too. A dated batch inside `fixes/` is a change of its own, and stays. */
function folderEdits(
  workspace: Workspace,
  change: Change,
  nested: readonly ChangeFolder[],
  destination: string,
): Edit[] {
  return workspace
    .filesOnDisk(change.path)
    .filter((path) => !nested.some((other) => isInside(path, other.path)))
    .map((path) =>
      path === `${change.path}/.loop-state`
        ? { kind: 'delete', path }
        : moveFile(path, destination + path.slice(change.path.length)),
    )
}

function draftsOf(batch: readonly Archiving[]): Drafts {
  return new Map(batch.flatMap(({ drafts }) => [...drafts]))
}

/** Prepares one change, or throws a Refusal. It writes on in the knowledge files and specs as `earlier` left them. */
export async function prepareArchiving(
  { sources, rivals, timeline, uncommitted, domain }: Circumstances,
  earlier: readonly Archiving[],
  change: Change,
  { override, blockers = [] }: Partial<Pick<Audit, 'override' | 'blockers'>> = {},
): Promise<Archiving> {
  const { workspace, now } = sources
  const [today, isAbandoned] = [dayOf(now), override?.kind === 'abandoned']
  const isTaken = (path: string): boolean =>
    workspace.exists(path) || earlier.some(({ destination }) => destination === path)
  const destination = destinationOf(isTaken, change, today, isAbandoned)
  const verification = readVerification(workspace, change.path)
  const audit: Audit = {
    change,
    today,
    divergences: reviewDivergences(workspace, change, timeline, uncommitted),
    evidence: evidenceOf(workspace, change, verification),
    autoDecisions: autoDecisionsOf(workspace, change),
    override,
    blockers,
  }
  const records = recordDrafts(workspace, audit, destination)
  const tree = withDrafts(workspace, draftsOf(earlier))
  const lasting =
    change.layout.name === 'spec'
      ? knowledgeUpdate(tree, change, destination, today, domain)
      : isAbandoned
        ? { drafts: new Map<string, string>(), summary: 'Specs: not merged', warnings: [] }
        : await mergeSpecs(sources, tree, change, rivals.get(change.path))

  return {
    change,
    destination,
    drafts: new Map([...records, ...lasting.drafts]),
    summary: [
      records.has(`${change.path}/retrospect.md`)
        ? 'Retrospect: the existing one was kept'
        : records.size > 0 && retrospectLine(audit),
      override !== undefined && `Override: ${override.kind} (${override.reason})`,
      lasting.summary,
    ].filter((line) => line !== false),
    toCheck: verification?.liveChecks ?? audit.evidence.lines.filter((line) => /pending live check/i.test(line)),
    warnings: [
      ...blockers.map((blocker) => `Passed over: ${blocker}.`),
      ...cautions(change, verification, audit.evidence.isAttached),
      ...lasting.warnings,
    ],
  }
}

/** The edits of all, with each link mended once. Links in protected files are only listed. */
export async function batchEdits(
  { sources, folders }: Circumstances,
  batch: readonly Archiving[],
  isProtected: (path: string) => boolean,
): Promise<{ edits: Edit[]; summary: string[]; warnings: string[] }> {
  const { workspace } = sources
  const destinations = new Map(batch.map(({ change, destination }) => [change.path, destination]))
  const remaining = folders.filter(({ path }) => !destinations.has(path))
  const nestedIn = (change: Change, some: readonly ChangeFolder[]): ChangeFolder[] =>
    some.filter(({ path }) => isInside(path, change.path))
  const moves: Move[] = [
    ...batch.flatMap(({ change }) => nestedIn(change, remaining)).map(({ path }) => ({ from: path, to: path })),
    ...[...destinations].map(([from, to]) => ({ from, to })).sort((a, b) => b.from.length - a.from.length),
  ]
  const links = await editsWithLinksMended(sources, draftsOf(batch), moves, isProtected)
  const pointers = uniq(batch.map(({ change }) => change.home))
    .filter((home) => pointedAt(workspace, remaining, home).length === 0 && workspace.exists(pointerPath(home)))
    .map((home): Edit => ({ kind: 'delete', path: pointerPath(home) }))
  return {
    edits: [
      ...batch.flatMap(({ change, destination }) =>
        folderEdits(workspace, change, nestedIn(change, folders), destination),
      ),
      ...links.edits,
      ...pointers,
    ],
    summary: links.mended > 0 ? [`Links: ${plural(links.mended, 'link')} mended`] : [],
    warnings: links.left,
  }
}
