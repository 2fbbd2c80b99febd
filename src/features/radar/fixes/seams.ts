import { sumBy, uniq, uniqBy } from 'es-toolkit'
import type { Hunk } from '../../../core/history.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { append, groupBy } from '../../../lib/collections.js'
import { daysBetween, daysToMs } from '../../../lib/dates.js'
import { isProductPath, pathKind } from '../../../lib/path-kind.js'
import { stemOf } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import { compareText, listed, plural } from '../../../lib/words.js'
import { commitType, isBot } from '../commit-kind.js'
import type { Candidate, WindowCommit } from '../context.js'
import { titleOf } from '../forge-titles.js'
import type { FixedFile, RadarSection } from '../section.js'
import { commitsBetween } from '../trunk-log.js'
import { functionOf, liesPastHeader, MOST_FIXES_READ, readPatches, type Patches } from './patches.js'
import {
  asEvidence,
  asFix,
  claimsToFix,
  daysOf,
  editedFiles,
  isQualifyingFix,
  spanOf,
  unitsOf,
  type FixSources,
} from './qualify.js'
import type { FollowPath } from './renames.js'

export const SEAMS = 'radar-seams'
/** A seam of two fixes rests on their sharing a function, which needs the files' contents. */
export const SEAM_FUNCTIONS = 'radar-seam-functions'

const FIXES_FOR_A_SEAM = 3
/** The share of fixes in common from which a file is folded in. It is higher at one remove, so that chains stay short. */
const OVERLAP = { withSeam: 0.5, withCompanion: 0.75 }
const CHRONIC = { days: 365, halfLifeDays: 90, weight: 4 }

interface FileFixes {
  path: string
  /** Oldest first. */
  fixes: WindowCommit[]
  units: string[]
  days: number
}

interface Seam extends FileFixes {
  /** Those that two or more of its fixes changed, the most often first. */
  functions: [name: string, units: number][]
  /** Files that mostly the same fixes changed. */
  companions: string[]
}

/** By each file's name today; ranked. */
function fixesByFile(commits: readonly WindowCommit[], { follow, isExcluded }: FixSources): FileFixes[] {
  const byPath = new Map<string, WindowCommit[]>()
  for (const fix of commits.filter(isQualifyingFix)) {
    for (const change of editedFiles(fix)) {
      const { path } = follow(change.path, fix.sha)
      if (path !== undefined && !isExcluded(path)) append(byPath, path, fix)
    }
  }
  return [...byPath]
    .map(([path, fixes]) => ({ path, fixes, units: unitsOf(fixes), days: daysOf(fixes).length }))
    .sort((a, b) => b.units.length - a.units.length || b.days - a.days || compareText(a.path, b.path))
}

function sharedFunctions(
  { path, fixes }: FileFixes,
  { bySha }: Patches,
  follow: FollowPath,
  counts: (hunk: Hunk) => boolean = () => true,
): Seam['functions'] {
  const unitsByName = new Map<string, string[]>()
  for (const { sha, unit } of fixes) {
    const hunks = bySha.get(sha)?.find((file) => follow(file.path, sha).path === path)?.hunks ?? []
    for (const name of hunks.filter(counts).flatMap((hunk) => functionOf(path, hunk) ?? []))
      append(unitsByName, name, unit)
  }
  return [...unitsByName]
    .map(([name, units]): [string, number] => [name, uniq(units).length])
    .filter(([, units]) => units > 1)
    .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))
}

/** Folds a file into a higher one when mostly the same fixes changed that, or a companion of that. */
function withCompanions(ranked: readonly Seam[]): Seam[] {
  type Placed = { rank: number; units: number; host: Seam; overlapNeeded: number }
  const placedByUnit = new Map<string, Placed[]>()
  return ranked.filter((seam, rank) => {
    const units = seam.units.length
    const shared = groupBy(
      seam.units.flatMap((unit) => placedByUnit.get(unit) ?? []),
      (placed) => placed,
    )
    const [{ host } = { host: seam }] = [...shared]
      .flatMap(([placed, { length }]) =>
        length / (placed.units + units - length) >= placed.overlapNeeded ? placed : [],
      )
      .sort((a, b) => a.rank - b.rank)
    if (host !== seam) host.companions.push(seam.path)
    const placed = { rank, units, host, overlapNeeded: host === seam ? OVERLAP.withSeam : OVERLAP.withCompanion }
    for (const unit of seam.units) append(placedByUnit, unit, placed)
    return host === seam
  })
}

/** Each file's fixes of the last year, one commit for each change. */
async function yearOfFixes(sources: FixSources): Promise<Map<string, WindowCommit[]>> {
  const { context, log } = sources
  const start = Date.parse(context.today) - daysToMs(CHRONIC.days)
  const older = commitsBetween(log.all, start, context.window.start).filter((commit) =>
    claimsToFix({ type: commitType(commit), isBot: isBot(commit), subject: titleOf(commit) }),
  )
  const changes = valueOf(await context.sources.history.changesOf(older.map(({ sha }) => sha)))
  const commits = [...older.map((commit) => log.describe(commit, changes?.get(commit.sha))), ...log.current]
  return new Map(fixesByFile(commits, sources).map(({ path, fixes }) => [path, uniqBy(fixes, ({ unit }) => unit)]))
}

function toCandidate(seam: Seam, year: readonly WindowCommit[], today: string): Candidate {
  const { path, fixes, units, days, functions, companions } = seam
  const weight = sumBy(year, ({ day }) => 0.5 ** (daysBetween(day, today) / CHRONIC.halfLifeDays))
  const [name, inFunction = 0] = functions[0] ?? []
  const share = inFunction < units.length ? `${inFunction} of them` : inFunction === 2 ? 'both' : 'all'
  const where = name === undefined ? '' : `, ${share} ${name.startsWith('#') ? 'under' : 'in'} \`${name}\``
  const before = year.length > units.length ? `, and ${year.length - units.length} more in the year before` : ''
  const along = companions.map((companion) => `\`${companion}\``)
  const headline = `${units.length} fixes over ${plural(spanOf(fixes), 'day')}`
  const [latest = { kind: 'file', path }, ...earlier] = fixes.map(asEvidence).reverse()
  return {
    kind: 'seam',
    name: stemOf(path),
    signal: units.length < FIXES_FOR_A_SEAM ? SEAM_FUNCTIONS : SEAMS,
    paths: [path, ...companions],
    fixes: fixes.map(asFix),
    members: [],
    functions: functions.map(([functionName]) => functionName),
    headline,
    reason: `\`${path}\` took ${headline}${where}${before}${along.length > 0 ? `; ${listed(along, 2)} mostly changed with it` : ''}.`,
    action: `Read ${units.length === 2 ? 'both' : `the ${units.length}`} fixes to \`${path}\` side by side${name === undefined ? '' : `, starting at \`${name}\``}, and mend what they have in common`,
    acceptance: 'a test or check would catch each of those faults',
    age: weight >= CHRONIC.weight ? 'chronic' : 'recent',
    score: units.length + days / (days + 1),
    evidence: [latest, ...earlier],
  }
}

function asFixedFile({ path, fixes, days }: FileFixes): FixedFile {
  return { path, fixes: fixes.length, days }
}

/** Files that separate changes fixed on separate days. Fixes on one day, or in one change, are a file being written. */
export async function findSeams(
  sources: FixSources,
): Promise<{ candidates: Candidate[]; signals: Signal[]; setAside: RadarSection['setAside'] }> {
  const { context, log, follow } = sources
  const files = fixesByFile(log.current, sources)
  const recurs = ({ units, days }: FileFixes): boolean => units.length > 1 && days > 1
  const product = files.filter(({ path }) => isProductPath(path))
  const recurring = product.filter(recurs)

  const paths = new Set(recurring.map(({ path }) => path))
  const wanted = log.current
    .filter(isQualifyingFix)
    .map((fix) => ({
      ...fix,
      files: editedFiles(fix).filter(({ path }) => paths.has(follow(path, fix.sha).path ?? '')),
    }))
    .filter((fix) => fix.files.length > 0)
  const patches = await readPatches(context.sources.history, wanted)
  // Fixes past the end of one nested function share the function around it, whose name git does not give.
  const seams = withCompanions(
    recurring
      .filter((file) => file.units.length >= FIXES_FOR_A_SEAM || sharedFunctions(file, patches, follow).length > 0)
      .map((file) => ({
        ...file,
        functions: sharedFunctions(file, patches, follow, (hunk) => !liesPastHeader(hunk)),
        companions: [],
      })),
  )
  const year = seams.length > 0 ? await yearOfFixes(sources) : undefined
  const cutOff = wanted.length > MOST_FIXES_READ ? `only the newest ${MOST_FIXES_READ} fixes were read` : undefined
  return {
    candidates: seams.map((seam) => toCandidate(seam, year?.get(seam.path) ?? [], context.today)),
    signals: [
      ranSignal(SEAMS, seams.length, plural(seams.length, 'seam')),
      patches.failure
        ? unavailableSignal(SEAM_FUNCTIONS, patches.failure)
        : ranSignal(SEAM_FUNCTIONS, seams.filter(({ functions }) => functions.length > 0).length, cutOff),
    ],
    setAside: {
      concentrated: product.filter((file) => file.fixes.length > 1 && !recurs(file)).map(asFixedFile),
      ci: files
        .filter((file) => pathKind(file.path) === 'ci' && recurs(file) && file.units.length >= FIXES_FOR_A_SEAM)
        .map(asFixedFile),
    },
  }
}
