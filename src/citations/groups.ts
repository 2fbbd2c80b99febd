import { uniq } from 'es-toolkit'
import type { KnowledgeDocument } from '../core/document.js'
import type { Finding } from '../core/finding.js'
import type { Rule } from '../core/rule.js'
import { groupBy } from '../lib/collections.js'
import { listed, listedPaths, plural } from '../lib/words.js'
import type { Drift } from './drift.js'

type Item = ReturnType<NonNullable<Rule['grouped']>>

export const BY_MEND = 'mend'

/** One `mend` ends every safe rename, but edits an account of the past only in a document that it names. */
export function mendGroupOf({ path }: KnowledgeDocument, { isHistory }: Drift): string {
  return isHistory ? `${BY_MEND}:${path}` : BY_MEND
}

export function tellsOfPast({ group }: Finding): boolean {
  return group?.startsWith(`${BY_MEND}:`) === true
}

/** Tells the group of each case: its cause where that strikes several documents, else its own document. */
export function groupFinder(
  cases: readonly { cause: string; path: string }[],
): (cause: string, path: string) => string {
  const struck = groupBy(cases, ({ cause }) => cause)
  const shared = new Set(
    [...struck].filter(([, all]) => all.some(({ path }) => path !== all[0]?.path)).map(([cause]) => cause),
  )
  return (cause, path) => (shared.has(cause) ? `cause:${cause}` : `in:${path}`)
}

function documentsOf(members: readonly Finding[]): string[] {
  return uniq(members.flatMap(({ path }) => path ?? []))
}

function counted(members: readonly Finding[], noun: string): string {
  const documents = documentsOf(members)
  const where = documents.length === 1 ? listedPaths(documents) : plural(documents.length, 'document')
  return `${plural(members.length, noun)} in ${where}`
}

function valuesOf(members: readonly Finding[], key: string): string[] {
  return uniq(members.flatMap(({ data }) => (typeof data?.[key] === 'string' ? data[key] : [])))
}

/** Ends a sentence. Whole paths are long, and each member names its own. */
function sampleOf(paths: readonly string[]): string {
  return paths.length > 2 ? `, such as ${listedPaths(paths.slice(0, 1))}` : `: ${listedPaths(paths)}`
}

/** As in ` in 1a2b3c4`, where one commit did it all. */
function inCommit(members: readonly Finding[]): string {
  const commits = valuesOf(members, 'commit')
  return commits.length === 1 ? ` in ${listed(commits).slice(0, 7)}` : ''
}

export function movedTogether(members: readonly Finding[]): Item {
  const what = `${counted(members, 'citation')} point at files that moved`
  const [first] = members
  if (first?.data?.safe !== true)
    return {
      message: `${what}${inCommit(members)}${sampleOf(valuesOf(members, 'ref'))}. Check each new place, and update it by hand.`,
    }
  if (!first.proposal) return { message: `${what}.`, next: first.next }
  const paths = documentsOf(members)
  return {
    message: `${what}.`,
    proposal: { action: 'updates these paths', request: { command: 'mend', paths } },
    next: paths.length === 1 ? first.next : [{ command: 'decay-radar mend' }],
  }
}

export function deletedTogether(members: readonly Finding[]): Item {
  const gone = valuesOf(members, 'ref')
  const target =
    gone.length === 1
      ? `${listedPaths(gone)}, which was deleted${inCommit(members)}`
      : `files that were deleted${inCommit(members)}${sampleOf(gone)}`
  const what = `${counted(members, 'citation')} point at ${target}.`
  // A document of which no code is left comes with the one act that ends all its findings.
  const { proposal, next } = (documentsOf(members).length === 1 && members.find((member) => member.proposal)) || {}
  return proposal
    ? { message: `${what} None of its code is left, so it may be ready for the archive.`, proposal, next }
    : {
        message: `${what} Cite what replaced ${gone.length === 1 ? 'it, or say that it is' : 'them, or say that they are'} gone.`,
      }
}

export function brokenTogether(members: readonly Finding[]): Item {
  const missing = valuesOf(members, 'ref')
  return {
    message: `${counted(members, 'link')} point at ${missing.length === 1 ? 'a file that does' : 'files that do'} not exist${sampleOf(missing)}. Correct or remove them.`,
  }
}
