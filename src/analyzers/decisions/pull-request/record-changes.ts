import { finding, type Finding } from '../../../model/finding.js'
import { clipped, listed } from '../../../model/words.js'
import { duplicateId, named, onRecord, sameIds } from '../findings/records.js'
import { examine } from '../examine.js'
import { isInRetiredFolder } from '../reading/names.js'
import type { Decision } from '../reading/record.js'
import { rewrittenRecord } from './rewrites.js'
import type { Versions } from './versions.js'

function statusWords(record: Decision): string {
  return record.status === 'unknown' ? 'no status' : record.status
}

/** Whether the old record had asked for this, by a trigger that fired before the pull request. */
async function supersedes(
  old: Decision,
  successor: Decision,
  { before, earlierOf, sources }: Versions,
): Promise<string> {
  const verb = successor.status === 'proposed' ? 'would supersede' : 'supersedes'
  const { triggers } = (await examine(earlierOf(old) ?? old, before.graph, before.tester, sources)).summary
  const fired = triggers.find(({ state }) => state === 'fired')
  if (fired) return `It ${verb} ${old.id}, whose trigger had fired (“${clipped(fired.text, 100)}”).`
  return `It ${verb} ${old.id}, ${triggers.length > 0 ? 'whose triggers had not fired' : 'which had no revisit trigger'}.`
}

async function changedRecord(record: Decision, versions: Versions): Promise<Finding[]> {
  const { before, after, earlierOf, laterOf } = versions
  const old = earlierOf(record)
  const isNewLink = (from: Decision, to: Decision): boolean => {
    const earlier = earlierOf(from)
    return !earlier || !before.graph.successorsOf(earlier).some((successor) => laterOf(successor) === to)
  }
  const sentences = [
    !old && `Adds ${named(record)} (${statusWords(record)}).`,
    old && old.status !== record.status && `${named(record)} goes from ${statusWords(old)} to ${statusWords(record)}.`,
    old?.status === record.status &&
      !isInRetiredFolder(old.path) &&
      isInRetiredFolder(record.path) &&
      `${named(record)} is retired.`,
  ].filter((sentence) => typeof sentence === 'string')
  const links: string[] = []
  for (const link of after.graph.links.filter(({ successor }) => successor === record).slice(0, 10)) {
    if (sentences.length > 0 || isNewLink(link.old, record)) links.push(await supersedes(link.old, record, versions))
  }
  const successors = after.graph
    .successorsOf(record)
    .filter((successor) => sentences.length > 0 || isNewLink(record, successor))
  if (successors.length > 0)
    links.push(
      `It is superseded by ${listed(
        successors.map(({ id }) => id),
        5,
      )}.`,
    )
  if (sentences.length + links.length === 0) return []
  const message = [...(sentences.length > 0 ? sentences : [`${named(record)} gets a new link.`]), ...links].join(' ')
  const data = { id: record.id, status: record.status, was: old?.status ?? null }
  return [finding({ ...onRecord(record), rule: 'record-changed', facts: [message], message, data })]
}

function lostIdentity(old: Decision, { before, after, laterOf }: Versions): Finding[] {
  const now = laterOf(old)
  // A draft has no number that anybody cites yet.
  if (old.status === 'proposed' || after.skipped.some(({ path }) => path === old.path)) return []
  if (!now) {
    const heir = after.records.find(
      ({ series, serial, prefix }) =>
        serial !== undefined && serial === old.serial && series === old.series && prefix === old.prefix,
    )
    const reuse = heir && !before.records.includes(heir) ? `, and gives its id to \`${heir.path}\`` : ''
    const message = `This deletes ${named(old)}${reuse}. Citations of it lose their meaning: keep the file, and retire it with \`decay-radar retire ${old.id}\`.`
    return heir && reuse === '' && heir.title === old.title
      ? []
      : [finding({ ...onRecord(old), rule: 'record-deleted', facts: [], message, data: { id: old.id, onBase: true } })]
  }
  const wasDuplicate = sameIds(before.records).some((group) => group.includes(old))
  if (old.serial === undefined || old.serial === now.serial || wasDuplicate) return []
  const message = `This renumbers ${named(old)} to ${now.id}. Every citation of ${old.id} then names nothing, or another record. Keep its id.`
  return [
    finding({
      ...onRecord(now),
      rule: 'record-renumbered',
      facts: [now.id],
      message,
      data: { from: old.id, to: now.id },
    }),
  ]
}

function takenIds({ after, change, earlierOf }: Versions): Finding[] {
  const isNew = (record: Decision): boolean =>
    earlierOf(record)?.serial !== record.serial || earlierOf(record)?.series !== record.series
  return sameIds(after.records).flatMap((group) => {
    const holder = group.find((record) => !isNew(record)) ?? group[0]
    const highest = after.records.reduce(
      (most, { series, number }) => (series === holder?.series ? Math.max(most, number ?? 0) : most),
      0,
    )
    return group.flatMap((record) => {
      if (!holder || record === holder || !isNew(record)) return []
      const isLater = !isNew(holder) && !change.original.hasFile(holder.path) && holder.inForce
      const how = isLater
        ? 'has since been taken on the base by'
        : holder.inForce || holder.status === 'proposed'
          ? 'is already the id of'
          : 'is a retired id, and ids are never reused. It belongs to'
      return duplicateId(
        record,
        holder,
        `${record.id} ${how} \`${holder.path}\`. Give this record a free one${record.number === null ? '' : `, such as ${highest + 1}`}.`,
      )
    })
  })
}

/** What a pull request does to the records themselves. */
export async function recordChanges(versions: Versions): Promise<Finding[]> {
  const { before, after, changed, earlierOf, change } = versions
  const touched = after.records.filter(({ path }) => changed.has(path))
  const findings = [
    ...before.records.filter(({ path }) => changed.has(path)).flatMap((old) => lostIdentity(old, versions)),
    ...takenIds(versions),
  ]
  for (const record of touched) {
    const old = earlierOf(record)
    // Where the base has changed the record too, the difference is not all this pull request's.
    const original = old && change.original.read(old.path)
    const isComparable = original?.available === true && original.value === old?.text
    findings.push(...(await changedRecord(record, versions)), ...(isComparable ? rewrittenRecord(old, record) : []))
  }
  return findings
}
