import { uniq, uniqBy } from 'es-toolkit'
import { append, groupBy } from '../../../lib/collections.js'
import type { Candidate } from '../context.js'
import { caseEvidence, type Case, type IssueIndex } from './issue-index.js'

const MOST_EVIDENCE = 10

/** The candidate, with these cases among its members and evidence. */
export function withMembers(candidate: Candidate, cases: readonly Case[]): Candidate {
  const added = uniqBy(cases, ({ number }) => number).filter(({ number }) => !candidate.members.includes(number))
  return {
    ...candidate,
    members: [...candidate.members, ...added.map(({ number }) => number)].sort((a, b) => a - b),
    evidence: [...candidate.evidence, ...added.slice(-MOST_EVIDENCE).map(caseEvidence)],
  }
}

/** Gives each candidate the issues that its fixes name or closed, and a seam the window's bugs that name its file. */
export function withTheirIssues(issueIndex: IssueIndex, found: readonly Candidate[]): Candidate[] {
  const byCommit = new Map<string, Case[]>()
  const byFile = new Map<string, Case[]>()
  const hasSeams = found.some(({ kind }) => kind === 'seam')
  for (const member of issueIndex.cases.values()) {
    const { issue, fixes, isActive, nature } = member
    for (const { sha } of fixes) append(byCommit, sha, member)
    if (!hasSeams || !issue || !isActive || nature !== 'bug' || issue.notPlanned) continue
    // A stack trace passes through many files, and accuses none of them.
    const files = issueIndex.cluesOf(issue).files.filter(issueIndex.isProduct)
    if (files.length <= 3) for (const file of files) append(byFile, file, member)
  }
  return found.map((candidate) => {
    const fixed = candidate.fixes.flatMap(({ sha }) => byCommit.get(sha) ?? [])
    const naming = candidate.kind === 'seam' ? (byFile.get(candidate.paths[0] ?? '') ?? []) : []
    return withMembers(candidate, uniq([...fixed, ...naming]))
  })
}

/** A class whose issues all belong to one seam is that seam, and must not be shown twice. */
export function withClasses(found: readonly Candidate[], classes: readonly Candidate[]): Candidate[] {
  const seams = found.filter(({ kind }) => kind === 'seam')
  const folded = groupBy(classes, ({ members, paths }) =>
    seams.find((seam) => seam.paths[0] === paths[0] && members.every((member) => seam.members.includes(member))),
  )
  const enriched = found.map((candidate) =>
    (folded.get(candidate) ?? []).reduce(
      (seam, { reason, evidence }): Candidate => ({
        ...seam,
        reason: `${seam.reason} ${reason}`,
        evidence: [...seam.evidence, ...evidence.filter(({ kind }) => kind === 'file')],
      }),
      candidate,
    ),
  )
  return [...enriched, ...(folded.get(undefined) ?? []).sort((a, b) => b.score - a.score)]
}
