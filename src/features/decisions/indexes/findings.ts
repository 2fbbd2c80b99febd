import type { Finding } from '../../../core/finding.js'
import type { FileTree } from '../../../core/workspace.js'
import { withoutMarkup } from '../../../lib/markdown/document.js'
import { clipped } from '../../../lib/words.js'
import { named, statusEvidence } from '../findings/records.js'
import { omissionAdvice, type Omission } from '../groups.js'
import type { Decision } from '../reading/record.js'
import { statusIn } from '../reading/status.js'
import { finding } from '../rules.js'
import type { DecisionStatus } from '../section.js'
import { statusCell } from './cells.js'
import { additionTo } from './mend.js'
import { omittedFrom, readIndexes, type Index } from './read.js'

/** A record that its folder's index should list, and does not. */
function omissions(index: Index): Finding[] {
  return omittedFrom(index).map((record) => {
    const cure = index.isGenerated ? 'tool' : additionTo(index, record) ? 'mend' : 'hand'
    const data: Omission = { id: record.id, index: index.path, cure }
    const { advice, ...acts } = omissionAdvice([data])
    return finding({
      rule: 'index-outdated',
      path: record.path,
      line: record.titleHeading?.line,
      about: [index.path],
      facts: [],
      group: index.path,
      message: `The index \`${index.path}\` does not list ${named(record)}. ${advice}`,
      evidence: [{ kind: 'file', path: index.path }],
      data: { ...data },
      ...acts,
    })
  })
}

/** An index that calls a superseded record deprecated misleads nobody. */
function standingOf(status: DecisionStatus): string {
  return status === 'superseded' ? 'deprecated' : status
}

function differingStatuses(index: Index): Finding[] {
  const seen = new Set<Decision>()
  return index.entries.flatMap((entry) => {
    const { record, line } = entry
    const text = statusCell(entry)?.text ?? ''
    const status = statusIn(text)
    if (!status || record.status === 'unknown' || standingOf(status) === standingOf(record.status) || seen.has(record))
      return []
    seen.add(record)
    return finding({
      rule: 'index-status-differs',
      path: index.path,
      line,
      about: [record.path],
      facts: [status, record.status],
      message: `It lists ${named(record)} as “${clipped(withoutMarkup(text), 40)}”, but the record says ${record.status}. ${index.isGenerated ? 'Run the tool that generates it.' : 'Correct the one that is wrong.'}`,
      evidence: [statusEvidence(record)],
      data: { record: record.path, listed: status, status: record.status },
    })
  })
}

export function indexFindings(records: readonly Decision[], tree: FileTree): Finding[] {
  return readIndexes(tree, records).flatMap((index) => [...omissions(index), ...differingStatuses(index)])
}
