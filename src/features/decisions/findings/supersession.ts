import { uniqBy } from 'es-toolkit'
import type { Evidence, Finding, Proposal } from '../../../core/finding.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { folderOf, resolvePath } from '../../../lib/paths.js'
import { clipped, commandLine, compareText } from '../../../lib/words.js'
import { cyclesIn, type Graph, type Statement, type Supersession } from '../graph.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'
import { acceptProposal } from './proposals.js'
import { named, onRecord, statusEvidence } from './records.js'

export function quoted({ by, line, quote }: Statement): Evidence {
  return { kind: 'file', path: by.path, line, quote }
}

export function isUnaccepted({ status }: Decision): boolean {
  return status === 'proposed' || status === 'rejected'
}

function markInPlace({ old, successor, isAmbiguous }: Supersession): Proposal | undefined {
  if (isAmbiguous || !successor.inForce || old.sharesFile) return undefined
  const request = { command: 'retire' as const, targets: [old.path], by: successor.path, inPlace: true }
  return { action: `marks ${old.id} as superseded by ${successor.id}`, request }
}

/** A record that another one replaces, but which still reads as in force. */
export function oneSidedSupersessions(links: readonly Supersession[]): Finding[] {
  return links
    .filter(({ old, successor }) => old.inForce && !isUnaccepted(successor))
    .map((link) => {
      const { old, successor, statements, isAmbiguous } = link
      const reads = old.statusLabel
        ? `its status is still “${clipped(old.statusLabel.value.replace(/[*_]/g, ''), 40)}”`
        : 'it still reads as in force'
      const proposal = markInPlace(link)
      const advice = isAmbiguous
        ? 'The link does not show which of the two is the newer: mark the one that no longer applies.'
        : 'Mark it as superseded.'
      return finding({
        ...onRecord(old),
        rule: 'supersede-one-sided',
        about: [old.id, successor.path],
        facts: [old.status, successor.status],
        message: `${named(old)} is superseded by ${successor.id}, but ${reads}. ${advice}`,
        evidence: [quoted(statements[0]), statusEvidence(old)],
        data: { successor: successor.path, ...(isAmbiguous && { isAmbiguous }) },
        proposal,
        next: proposal && [
          { command: commandLine('decay-radar', 'retire', old.path, '--by', successor.path, '--in-place') },
        ],
      })
    })
}

/** A proposal retires nothing. It is a problem once the old record has stepped down for it. */
function unacceptedSuccessors({ links, successorsOf }: Graph): Finding[] {
  return links
    .filter(({ old, successor }) => isUnaccepted(successor) && successorsOf(old).every(isUnaccepted))
    .filter(({ old, successor }) => old.status === 'superseded' || (old.inForce && successor.status === 'proposed'))
    .map(({ old, successor, statements }) =>
      finding({
        ...onRecord(old),
        rule: 'supersede-unaccepted',
        severity: old.inForce ? 'notice' : undefined,
        about: [old.id, successor.path],
        facts: [old.status, successor.status],
        message: old.inForce
          ? `${successor.id} would supersede ${named(old)}, but is only proposed. ${old.id} stays in force until it is accepted.`
          : `${named(old)} is marked superseded by ${successor.id}, which is ${successor.status === 'proposed' ? 'only proposed' : 'rejected'}, so neither is in force. Accept one of them.`,
        evidence: [quoted(statements[0]), statusEvidence(successor)],
        data: { successor: successor.path },
        proposal: successor.status === 'proposed' ? acceptProposal(successor) : undefined,
        next:
          successor.status === 'proposed'
            ? [{ when: `Is ${successor.id} agreed?`, command: commandLine('decay-radar', 'accept', successor.path) }]
            : undefined,
      }),
    )
}

/** A pull request, a note or a specification may supersede a record too. Only what is named like a record must be one. */
function namesRecord({ reference: { file, prefix = '', serial }, by, direction }: Statement, tree: FileTree): boolean {
  if (file === undefined)
    return serial === undefined ? direction === 'superseded-by' : prefix === '' || prefix.includes('adr')
  const exists = (folder: string): boolean => tree.hasFile(resolvePath(folder, file.replace(/#.*/, '')) ?? '')
  return !/^(https?:|#)/.test(file) && !exists(folderOf(by.path)) && !exists('')
}

function danglingLinks({ dangling, successorsOf }: Graph, tree: FileTree): Finding[] {
  const broken = dangling.filter((statement) => namesRecord(statement, tree))
  return uniqBy(broken, ({ by, reference }) => `${by.path} ${by.id} ${reference.serial ?? reference.written}`).map(
    (statement) => {
      const { by, line, direction, reference } = statement
      const target = clipped(reference.file ?? reference.written, 80)
      const isDeadEnd =
        direction === 'superseded-by' &&
        successorsOf(by).length === 0 &&
        (reference.serial ?? reference.file) !== undefined
      return finding({
        rule: 'supersede-dangling',
        severity: isDeadEnd ? undefined : 'notice',
        path: by.path,
        line,
        about: [by.id, target],
        facts: [],
        message: `${named(by)} ${direction === 'superseded-by' ? 'is superseded by' : 'supersedes'} \`${target}\`, but there is no such record. Correct the link, or restore that record.`,
        evidence: [quoted(statement)],
        data: { ref: target },
      })
    },
  )
}

/** One word and maybe a date. Any more words may name a pull request or give the reason. */
const BARE_STATUS = /^\P{L}*\p{L}+\P{L}*$/u

function withoutSuccessor(records: readonly Decision[], { successorsOf }: Graph): Finding[] {
  return records
    .filter(
      (record) => record.status === 'superseded' && record.claims.length === 0 && successorsOf(record).length === 0,
    )
    .filter(({ statusLabel }) => BARE_STATUS.test(statusLabel?.value ?? ''))
    .map((record) =>
      finding({
        ...onRecord(record),
        rule: 'supersede-dangling',
        severity: 'notice',
        facts: [],
        message: `${named(record)} is superseded, but nothing says by what. Name its successor.`,
      }),
    )
}

function cycleFinding(cycle: readonly Decision[], linksFrom: ReadonlyMap<Decision, Supersession[]>): Finding[] {
  const [first] = cycle.toSorted((a, b) => compareText(a.path, b.path))
  if (!first) return []
  const members = new Set(cycle)
  const ids = [...cycle.slice(cycle.indexOf(first)), ...cycle.slice(0, cycle.indexOf(first) + 1)].map(({ id }) => id)
  const statements = cycle
    .flatMap((old) => linksFrom.get(old) ?? [])
    .filter(({ successor }) => members.has(successor))
    .map(({ statements }) => quoted(statements[0]))
  const message = `Each of these records is said to be replaced by the next, in a circle: ${clipped(ids.join(' → '))}. Remove the statement that is wrong.`
  return [
    finding({
      ...onRecord(first),
      rule: 'supersede-cycle',
      about: ids,
      facts: [],
      message,
      evidence: [statusEvidence(first), ...statements],
      data: { paths: cycle.map(({ path }) => path) },
    }),
  ]
}

/** The links that lie on no circle. Those on one cannot say which record is the newer. */
export function soundLinks(graph: Graph): Supersession[] {
  const circling = new Set(cyclesIn(graph).flat())
  return graph.links.filter(({ old, successor }) => !circling.has(old) || !circling.has(successor))
}

export function supersessionFindings(records: readonly Decision[], graph: Graph, tree: FileTree): Finding[] {
  const linksFrom = groupBy(graph.links, ({ old }) => old)
  return [
    ...oneSidedSupersessions(soundLinks(graph)),
    ...cyclesIn(graph).flatMap((cycle) => cycleFinding(cycle, linksFrom)),
    ...unacceptedSuccessors(graph),
    ...danglingLinks(graph, tree),
    ...withoutSuccessor(records, graph),
  ]
}
