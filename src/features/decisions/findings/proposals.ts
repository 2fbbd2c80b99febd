import type { Finding } from '../../../core/finding.js'
import type { FileVersion, MainlineCommit } from '../../../core/history.js'
import { ranSignal, unavailableSignal, type Signal } from '../../../core/signal.js'
import { groupBy } from '../../../lib/collections.js'
import { dayOf, daysBetween, type Day } from '../../../lib/dates.js'
import { commandLine } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import { targetOf } from '../lookup.js'
import { isInRetiredFolder } from '../reading/names.js'
import { readLog, readRecord, type Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import { named, onRecord } from './records.js'

const SIGNAL = 'proposal-ages'
const STALLED_DAYS = 180
/** A folder that has gained no record for this long is not in use. */
const QUIET_FOLDER_DAYS = 730
/** Of one file. Where it has more, its age is counted from the oldest of these. */
const MOST_VERSIONS = 100

type Version = FileVersion & { day: Day }

/** The committed versions of each file, oldest first, through its renames. */
function versionsOf(commits: readonly MainlineCommit[], paths: readonly string[]): Map<string, Version[]> {
  const versions = new Map(paths.map((path): [string, Version[]] => [path, []]))
  const followed = new Map(versions)
  for (const { sha, time, changes } of commits.toReversed()) {
    const touched = changes.flatMap((change) =>
      change.kind !== 'deleted' && followed.has(change.path)
        ? { ...change, list: followed.get(change.path) ?? [] }
        : [],
    )
    for (const { kind, path, list } of touched) {
      list.unshift({ commit: sha, path, day: dayOf(time) })
      if (kind !== 'modified') followed.delete(path)
    }
    for (const { kind, from, list } of touched) if (kind === 'renamed' && from !== undefined) followed.set(from, list)
  }
  return versions
}

function wasProposed({ sharesFile, id }: Decision, path: string, text: string): boolean {
  return (
    (sharesFile ? readLog(path, text)?.find((entry) => entry.id === id) : readRecord(path, text))?.status === 'proposed'
  )
}

export function acceptProposal(record: Decision): NonNullable<Finding['proposal']> {
  return { action: `accepts ${record.id}`, request: { command: 'accept', targets: [targetOf(record)] } }
}

function stalled(record: Decision, since: Version, today: Day): Finding {
  const target = targetOf(record)
  const draft = onRecord(record)
  return finding({
    ...draft,
    rule: 'proposal-stalled',
    facts: [],
    group: record.series || '.',
    message: `${named(record)} has been proposed for ${daysBetween(since.day, today)} days, since ${since.day}. If it is settled, accept or reject it.`,
    evidence: [...draft.evidence, { kind: 'commit', sha: since.commit, date: since.day }],
    data: { id: record.id, since: since.day },
    proposal: acceptProposal(record),
    alternatives: [
      {
        action: `rejects ${record.id} as not pursued`,
        request: { command: 'reject', targets: [target], reason: 'not pursued' },
      },
    ],
    next: [
      { when: 'Agreed?', command: commandLine('decay-radar', 'accept', target) },
      { when: 'If not:', command: commandLine('decay-radar', 'reject', target, '--reason', '<why>') },
    ],
  })
}

/** Records that have said "proposed" for half a year, in a folder whose keepers do settle proposals. */
export async function stalledProposals(
  records: readonly Decision[],
  { history, now }: Sources,
): Promise<{ findings: Finding[]; signals: Signal[] }> {
  const today = dayOf(now)
  const isOpen = ({ status, path }: Decision): boolean => status === 'proposed' && !isInRetiredFolder(path)
  const folders = [...groupBy(records, ({ series }) => series).values()].filter((folder) => {
    const open = folder.filter(isOpen).length
    return open > 0 && folder.filter(({ status }) => status === 'accepted').length > open
  })
  if (folders.length === 0) return { findings: [], signals: [] }
  const mainline = await history.mainline()
  if (!mainline.available) return { findings: [], signals: [unavailableSignal(SIGNAL, mainline)] }

  const versions = versionsOf(
    mainline.value.commits,
    folders.flat().map(({ path }) => path),
  )
  const ageOf = ({ path, sharesFile }: Decision): number =>
    daysBetween(versions.get(path)?.at(sharesFile ? -1 : 0)?.day ?? today, today)
  const wanted = folders
    .filter((folder) => folder.some((record) => ageOf(record) <= QUIET_FOLDER_DAYS))
    .flatMap((folder) =>
      folder.filter((record) => isOpen(record) && (record.sharesFile || ageOf(record) >= STALLED_DAYS)),
    )
    .flatMap((record) =>
      (versions.get(record.path) ?? []).slice(-MOST_VERSIONS).map((version) => ({ record, version })),
    )
  const since = new Map<Decision, Version>()
  const read = await history.readVersions(
    wanted.map(({ version }) => version),
    (text, index) => {
      const { record, version } = wanted[index] ?? {}
      if (!record || !version) return
      if (!text.available || !wasProposed(record, version.path, text.value)) since.delete(record)
      else if (!since.has(record)) since.set(record, version)
    },
  )
  if (!read.available) return { findings: [], signals: [unavailableSignal(SIGNAL, read)] }
  const findings = [...since].flatMap(([record, version]) =>
    daysBetween(version.day, today) >= STALLED_DAYS ? stalled(record, version, today) : [],
  )
  return { findings, signals: [ranSignal(SIGNAL, findings.length)] }
}
