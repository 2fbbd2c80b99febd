import { uniq } from 'es-toolkit'
import { BY_MEND } from '../../citations/groups.js'
import type { Finding } from '../../core/finding.js'
import type { ProposedChange } from '../../core/proposed-change.js'
import type { Results } from '../../core/report.js'
import { hasRun, unavailableSignal } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { foldersOf, nameOf } from '../../lib/paths.js'
import { valueOf } from '../../lib/reading.js'
import { applySplices } from '../../lib/splice.js'
import { readRemovals } from './commands/removals.js'
import type { Sources } from './config.js'
import { faultsIn, type Fault } from './faults.js'
import { readGuides } from './files.js'
import { faultFindings } from './findings.js'
import { pagesOf } from './page.js'
import { pastOfChange } from './past.js'
import { SIGNALS } from './rules.js'
import { anyWhole, MOST_ALTERNATIVES } from './source-text.js'
import { surveyGuides } from './survey.js'

/** The names of the files, folders and scripts that the change takes away. A guide without one cannot break. */
async function namesTakenAway(change: ProposedChange, after: FileTree): Promise<string[]> {
  const files = change.changes.flatMap(({ kind, path, from }) => (kind === 'deleted' ? path : (from ?? [])))
  const folders = [...foldersOf(files)].filter((folder) => !after.hasFolder(folder))
  const changed = new Set(change.changes.map(({ path, from = path }) => from))
  const read = await readRemovals(pastOfChange(change, after, []), (path) => changed.has(path))
  const paths = [...files, ...folders].map(nameOf)
  return uniq([...paths, ...paths.map(encodeURI), ...(valueOf(read)?.removals.keys() ?? [])])
}

/** What mending this one fault changes in every copy, as a patch that `git apply` takes. */
async function patchFor(fault: Fault): Promise<string> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff')
  const options = { context: 1, headerOptions: FILE_HEADERS_ONLY }
  return [fault, ...fault.copies]
    .filter(({ fix }) => fix.splices)
    .map(({ page: { path, text }, fix }) =>
      createTwoFilesPatch(
        `a/${path}`,
        `b/${path}`,
        text,
        applySplices(text, fix.splices ?? []),
        undefined,
        undefined,
        options,
      ),
    )
    .join('')
}

async function toPullRequest(found: Finding, fault: Fault | undefined, baseSha: string | null): Promise<Finding> {
  const told = { ...found, signal: 'pull-request', proposal: undefined }
  if (found.group !== BY_MEND || !fault) return { ...told, group: 'pull-request' }
  return {
    ...told,
    data: { ...found.data, command: found.next?.[0]?.command, patch: await patchFor(fault) },
    next: baseSha === null ? found.next : [{ command: `decay-radar mend --base ${baseSha.slice(0, 12)}` }],
  }
}

/** The paths and commands in guides that were true before the change, and are not in `after`. */
export async function brokenGuides(
  sources: Sources,
  change: ProposedChange,
  after: FileTree,
): Promise<Partial<Results>> {
  const names = await namesTakenAway(change, after)
  if (names.length === 0) return {}
  const isNamed = names.length > MOST_ALTERNATIVES ? /^/ : anyWhole(names)
  const guides = readGuides(sources, after).guides.filter(({ text }) => text.search(isNamed) >= 0)
  if (guides.length === 0) return {}
  const pages = pagesOf(sources, guides)
  const past = pastOfChange(
    change,
    after,
    guides.map(({ path }) => path),
  )
  const survey = await surveyGuides(sources, pages, { tree: after, past })
  if (!survey.available) return { signals: [unavailableSignal(SIGNALS.paths, survey)] }
  const faults = faultsIn(survey.value, pages)
  return {
    findings: await Promise.all(
      faultFindings(faults, past).map((found, index) => toPullRequest(found, faults[index], change.baseSha)),
    ),
    signals: survey.value.signals.filter((signal) => !hasRun(signal)),
  }
}
