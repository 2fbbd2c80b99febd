import { escapeRegExp } from 'es-toolkit'
import { EXACT_ONLY } from '../../citations/drift-findings.js'
import { ownAddresses } from '../../citations/inline.js'
import { ranSignal, type Signal, type Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { available, mapReading, valueOf, type Reading } from '../../lib/reading.js'
import { goneCommands, lostNames, type GoneCommand } from './commands/gone.js'
import { missingNames } from './commands/missing.js'
import type { Sources } from './config.js'
import type { Guide } from './files.js'
import type { Page } from './page.js'
import { pastOf, type Past } from './past.js'
import { gonePaths, needsDate, spellingsOf, type GonePath } from './paths/gone.js'
import { suspectPaths } from './paths/suspects.js'
import { SIGNALS } from './rules.js'
import { absentFromSource } from './source-text.js'
import { goneSymbols, isPresented, quotedSymbols, type GoneSymbol } from './symbols.js'

/** All that is wrong in some guides. */
export interface Survey {
  past: Past
  paths: GonePath[]
  commands: GoneCommand[]
  symbols: GoneSymbol[]
  signals: Signal[]
  skipped: Skipped[]
}

const textOf = ({ document }: Page, line: number): string => document.lines[line - 1] ?? ''

/** An address on `main` is not ours to follow where the default branch is `develop`. `master` redirects to `main`. */
async function addressesOf({ history, repository }: Sources, pages: readonly Page[]): Promise<RegExp | undefined> {
  const home = repository && new RegExp(`/${escapeRegExp(repository.name)}/(?!actions|issues|pull|releases)`, 'i')
  if (!home || !pages.some(({ text }) => home.test(text))) return undefined
  const name = valueOf(await history.trunk())?.name ?? 'HEAD'
  return ownAddresses(repository, name === 'main' || name === 'HEAD' ? undefined : [name])
}

/** Each check first names its suspects, so that the source is read once and history dates all their lines at once. */
export async function surveyGuides(
  sources: Sources,
  pages: readonly Page[],
  {
    tree,
    withSymbols = false,
    ...given
  }: { tree: FileTree; past: Past | Promise<Reading<Past>>; withSymbols?: boolean },
): Promise<Reading<Survey>> {
  const { workspace } = sources
  // What needs no history is done while git reads it, and the rest while git reads what that calls for.
  const addresses = addressesOf(sources, pages)
  const quoted = withSymbols ? pages.flatMap((page) => quotedSymbols(page, tree)) : []
  const names = missingNames(pages, tree)
  const [own, reading] = await Promise.all([addresses, 'mainline' in given.past ? available(given.past) : given.past])
  if (!reading.available) return reading
  const past = reading.value

  if (quoted.length > 0) past.prefetchDates?.()
  const readingManifests = lostNames(names, past)
  const suspects = suspectPaths(pages, own, tree, past)
  if (suspects.some(needsDate)) past.prefetchDates?.()
  const absent = absentFromSource(workspace, [...quoted.map(({ name }) => name), ...suspects.flatMap(spellingsOf)])
  const symbols = withSymbols
    ? { absent: quoted.filter((symbol) => absent.has(symbol.name) && isPresented(symbol)), quoted: quoted.length }
    : undefined
  const { lost, signal } = await readingManifests
  const dates = await past.whenWritten([
    ...suspects.filter(needsDate).map(({ page, mention }) => textOf(page, mention.line)),
    ...lost.filter((name) => name.needsDate).map(({ page, invocation }) => textOf(page, invocation.line)),
    ...(symbols?.absent ?? []).map(({ page, line }) => textOf(page, line)),
  ])
  if (!dates.available) return dates
  const writtenAt = (page: Page, line: number): number => dates.value(textOf(page, line), page.path)
  // A line that the change itself writes knows what the change removes.
  const isOverlooked = (page: Page, line: number): boolean => !past.isOneChange || writtenAt(page, line) === 0
  const [paths, dead] = await Promise.all([
    gonePaths(
      suspects
        .filter(({ page, mention }) => isOverlooked(page, mention.line))
        .filter((suspect) => spellingsOf(suspect).every((spelling) => absent.has(spelling))),
      writtenAt,
      past,
      workspace,
    ),
    symbols && goneSymbols(symbols, writtenAt, past),
  ])
  return available({
    past,
    paths,
    commands: goneCommands(
      lost.filter(({ page, invocation }) => isOverlooked(page, invocation.line)),
      writtenAt,
    ),
    symbols: dead?.gone ?? [],
    signals: [
      ranSignal(SIGNALS.paths, pages.length, past.mainline.exactRenamesOnly ? EXACT_ONLY : undefined),
      signal,
      ...(dead ? [dead.signal] : []),
    ],
    skipped: names.skipped,
  })
}

/** The checkout against its whole history. `others` are all the guides, where only some are checked. */
export function surveyHistory(
  sources: Sources,
  pages: readonly Page[],
  { withSymbols, others = pages }: { withSymbols?: boolean; others?: readonly Guide[] },
): Promise<Reading<Survey>> {
  const { history, workspace } = sources
  const paths = others.map(({ path }) => path)
  const past = history.mainline().then((read) => mapReading(read, (mainline) => pastOf(history, mainline, paths)))
  return surveyGuides(sources, pages, { tree: workspace, past, withSymbols })
}
