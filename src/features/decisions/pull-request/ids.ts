import type { Finding } from '../../../core/finding.js'
import { groupBy } from '../../../lib/collections.js'
import { duplicateId, sameIds } from '../findings/duplicates.js'
import { named, onRecord } from '../findings/records.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import type { Versions } from './versions.js'

function idKey({ series, prefix, serial }: Decision): string {
  return `${series} ${prefix} ${serial ?? ''}`
}

/** `heir` is a record that has its id afterwards. */
function deleted(old: Decision, heir: Decision | undefined, { earlierOf }: Versions): Finding[] {
  const isReused = heir !== undefined && earlierOf(heir) === undefined
  const isStrayCopy = !isReused && heir?.title === old.title
  if (isStrayCopy) return []
  const reuse = isReused ? `, and gives its id to \`${heir.path}\`` : ''
  const advice = old.inForce ? `keep the file, and retire it with \`decay-radar retire ${old.id}\`` : 'keep the file'
  const message = `This deletes ${named(old)}${reuse}. Citations of it lose their meaning: ${advice}.`
  return [finding({ ...onRecord(old), rule: 'record-deleted', facts: [], message, data: { id: old.id, onBase: true } })]
}

function renumbered(old: Decision, now: Decision): Finding {
  return finding({
    ...onRecord(now),
    rule: 'record-renumbered',
    facts: [now.id],
    message: `This renumbers ${named(old)} to ${now.id}. Every citation of ${old.id} then names nothing, or another record. Keep its id.`,
    data: { from: old.id, to: now.id },
  })
}

/** Records that are deleted or renumbered. Nobody cites a draft yet, and a duplicate must be renumbered. */
export function lostIds(versions: Versions): Finding[] {
  const { before, after, changed, laterOf } = versions
  const unread = new Set(after.skipped.map(({ path }) => path))
  const duplicates = new Set(sameIds(before.records).flat())
  const holders = groupBy(after.records, idKey)
  return before.records
    .filter(({ path, status }) => changed.has(path) && status !== 'proposed' && !unread.has(path))
    .flatMap((old) => {
      const now = laterOf(old)
      if (!now) return deleted(old, old.serial === undefined ? undefined : holders.get(idKey(old))?.[0], versions)
      return old.serial === undefined || old.serial === now.serial || duplicates.has(old) ? [] : renumbered(old, now)
    })
}

function howTaken(holder: Decision, { change }: Versions): string {
  if (!holder.inForce && holder.status !== 'proposed') return 'is a retired id, and ids are never reused. It belongs to'
  const cameLater = change.base.hasFile(holder.path) && !change.original.hasFile(holder.path)
  return cameLater ? 'has since been taken on the base by' : 'is already the id of'
}

/** Records to which the pull request gives an id that another one has. */
export function takenIds(versions: Versions): Finding[] {
  const { after, earlierOf } = versions
  const hadItBefore = (record: Decision): boolean => {
    const old = earlierOf(record)
    return old !== undefined && idKey(old) === idKey(record)
  }
  const highest = new Map<string, number>()
  for (const { series, number } of after.records) highest.set(series, Math.max(highest.get(series) ?? 0, number ?? 0))
  const nextFree = ({ series }: Decision): number => {
    const number = (highest.get(series) ?? 0) + 1
    highest.set(series, number)
    return number
  }
  return sameIds(after.records).flatMap((group) => {
    const holder = group.find(hadItBefore) ?? group[0]
    if (!holder) return []
    return group
      .filter((record) => record !== holder && !hadItBefore(record))
      .map((record) => {
        const advice = `Give this record a free one${record.number === null ? '' : `, such as ${nextFree(record)}`}.`
        return duplicateId(record, holder, `${record.id} ${howTaken(holder, versions)} \`${holder.path}\`. ${advice}`)
      })
  })
}
