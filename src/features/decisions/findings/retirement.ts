import { uniqBy } from 'es-toolkit'
import type { Finding } from '../../../core/finding.js'
import { groupBy } from '../../../lib/collections.js'
import { NOT_CODE_ENDINGS, NOT_OUR_CODE } from '../../../lib/path-kind.js'
import { valueOf } from '../../../lib/reading.js'
import { commandLine } from '../../../lib/words.js'
import type { Sources } from '../config.js'
import type { Graph } from '../graph.js'
import { recordLookup } from '../lookup.js'
import { readLinks } from '../reading/other-claims.js'
import { isInRetiredFolder } from '../reading/names.js'
import { hasSteppedDown, isForge, type Decision } from '../reading/record.js'
import { CITED_ID, leadingReferences } from '../reading/references.js'
import { finding } from '../rules.js'
import { named, onRecord, statusEvidence } from './records.js'
import { oneSidedSupersessions, quoted, soundLinks } from './supersession.js'

function moveToRetired(record: Decision, successors: readonly Decision[]): Pick<Finding, 'proposal' | 'next'> {
  const by = successors.find(({ inForce }) => inForce)?.path
  const request = {
    command: 'retire' as const,
    targets: [record.path],
    ...(by === undefined ? { reason: `marked ${record.status}` } : { by }),
  }
  const cause = by === undefined ? ['--reason', `marked ${record.status}`] : ['--by', by]
  return {
    proposal: { action: `moves ${record.id} to retired/`, request },
    next: [{ command: commandLine('decay-radar', 'retire', record.path, ...cause) }],
  }
}

/** Where a project has no `retired/` folder, marking a record in place is all there is to do. */
function leftAmongTheLive(records: readonly Decision[], graph: Graph, { workspace, config }: Sources): Finding[] {
  const keepsFolder = (record: Decision): boolean => isForge(record) || workspace.hasFolder(`${record.series}/retired`)
  return records
    .filter(
      (record) =>
        !config.decisions.retireInPlace &&
        hasSteppedDown(record) &&
        !isInRetiredFolder(record.path) &&
        keepsFolder(record),
    )
    .map((record) =>
      finding({
        ...onRecord(record),
        rule: 'retirement-candidate',
        facts: [record.status],
        message: `${named(record)} is marked ${record.status}, but still stands among the live records. Move it to \`retired/\`.`,
        ...moveToRetired(record, graph.successorsOf(record)),
      }),
    )
}

function replacedButInForce(graph: Graph): Finding[] {
  return soundLinks(graph)
    .filter(({ old, successor, isAmbiguous }) => old.inForce && successor.inForce && !isAmbiguous)
    .map((link) => {
      const [oneSided] = oneSidedSupersessions([link])
      return finding({
        ...onRecord(link.old),
        rule: 'retirement-candidate',
        facts: [link.successor.path],
        message: `${named(link.old)} is fully superseded by ${link.successor.id}, and can be retired.`,
        evidence: [quoted(link.statements[0])],
        proposal: oneSided?.proposal,
        next: oneSided?.next,
        sameAs: oneSided?.id,
      })
    })
}

function contradicted(records: readonly Decision[]): Finding[] {
  const inForce = records.filter((record) => record.inForce)
  const lookup = recordLookup(inForce)
  return inForce.flatMap((by) =>
    readLinks(by.outline.frontMatter)
      .filter(({ relation }) => relation === 'contradicts')
      .flatMap(({ target, line }) =>
        leadingReferences(target)
          .references.flatMap((reference) => lookup(reference, by.path))
          .map((record) =>
            finding({
              ...onRecord(record),
              rule: 'retirement-candidate',
              facts: [by.path],
              message: `${named(record)} is contradicted by ${by.id}, and both are in force. Retire the one that no longer applies.`,
              evidence: [{ kind: 'file', path: by.path, line, quote: `contradicts: ${target}` }],
              next: [
                {
                  when: `Does ${by.id} stand?`,
                  command: commandLine('decay-radar', 'retire', record.path, '--by', by.path),
                },
              ],
            }),
          ),
      ),
  )
}

export function retirementCandidates(records: readonly Decision[], graph: Graph, sources: Sources): Finding[] {
  return uniqBy(
    [...leftAmongTheLive(records, graph, sources), ...replacedButInForce(graph), ...contradicted(records)],
    ({ id }) => id,
  )
}

/** Source files that give, as their reason, a decision that no longer holds. */
export async function retiredCitations(
  records: readonly Decision[],
  graph: Graph,
  { workspace }: Sources,
): Promise<Finding[]> {
  const isRetired = (record: Decision): boolean => hasSteppedDown(record) || isInRetiredFolder(record.path)
  if (!records.some((record) => isRetired(record) && record.serial !== undefined)) return []
  const lookup = recordLookup(records)
  const hits = await workspace.search(['([A-Za-z]+-)?ADR(-[A-Za-z]+)?[-_ ]?#?[0-9][-0-9a-z.]*'], {
    regex: true,
    within: NOT_CODE_ENDINGS.map((ending) => `:!*.${ending}`),
  })
  const citations = hits.flatMap(({ path, line, match }) => {
    const [reference] = NOT_OUR_CODE.test(path) ? [] : leadingReferences(CITED_ID.exec(match)?.[0] ?? '').references
    const [record, ...others] = reference ? lookup(reference, path) : []
    return record && others.length === 0 ? [{ path, line, record }] : []
  })
  return [...groupBy(citations, ({ path }) => path)].flatMap(([path, cited]) =>
    uniqBy(
      cited.filter(({ record }) => isRetired(record)),
      ({ record }) => record,
    ).flatMap(({ line, record }) => {
      const successors = graph.successorsOf(record)
      const text = valueOf(workspace.read(path))?.split('\n')[line - 1] ?? ''
      // A file that also names the successor, or says that the decision is gone, knows.
      if (
        cited.some((other) => successors.includes(other.record)) ||
        /super[sc]ed|deprecat|retired|formerly/i.test(text)
      )
        return []
      const advice = successors[0]
        ? `Check it against ${successors[0].id}, which supersedes it.`
        : 'Check whether the code still has a reason.'
      const message = `It cites ${named(record)}, which is no longer in force. ${advice}`
      return finding({
        rule: 'retired-decision-cited',
        path,
        line,
        about: [record.id],
        facts: [record.status],
        message,
        evidence: [statusEvidence(record)],
        data: { decision: record.path },
      })
    }),
  )
}
