import { upperFirst } from 'es-toolkit'
import { commitLink, type RepositoryLinks } from '../../../core/links.js'
import {
  codeBlock,
  folded,
  list,
  mermaidLabel,
  paragraph,
  section,
  table,
  type Contents,
} from '../../../lib/markdown/nodes.js'
import { plural } from '../../../lib/words.js'
import { BUCKETS, denominatorOf, shareOf, type Bucket, type Flow, type FlowEvidence } from '../section.js'
import { exactPercent, sentences } from './words.js'

const CHOSEN = BUCKETS.filter((bucket) => bucket !== 'harness')
const MOST_SUBJECTS = 2000
const FAMILIES: Record<FlowEvidence['malformed'][number]['family'], string> = {
  'component-as-type': 'start with an area of the code, where the mechanical read looks for a type',
  'missing-colon': 'lack the colon after their scope',
}

function chart(flow: Flow, read: string): Contents {
  const slices = CHOSEN.filter((bucket) => flow.buckets[bucket] > 0).map(
    (bucket) => `  ${mermaidLabel(upperFirst(bucket))} : ${flow.buckets[bucket]}`,
  )
  return slices.length > 0 && codeBlock([`pie showData title Commits, ${read} read`, ...slices].join('\n'), 'mermaid')
}

function flowTable(flow: Flow, { adjusted, prior }: FlowEvidence): Contents {
  const row = (bucket: Exclude<Bucket, 'harness'>): string[] => [
    upperFirst(bucket),
    String(flow.buckets[bucket]),
    exactPercent(shareOf(flow, bucket)),
    `${exactPercent(shareOf(adjusted, bucket))} (${adjusted.buckets[bucket]})`,
    ...(prior ? [prior.mechanical, prior.adjusted].map((before) => exactPercent(shareOf(before, bucket))) : []),
  ]
  const header = [
    'Bucket',
    'Commits',
    'Mechanical share',
    'Adjusted',
    ...(prior ? ['Prior window', 'Prior, adjusted'] : []),
  ]
  return table(header, CHOSEN.map(row))
}

/** The heading and the share column are those of older reports, so one reader serves both. */
export function flowReport(flow: Flow, mix: FlowEvidence, links: RepositoryLinks): Contents {
  const { bots, ownReports, rgtDocs, unclassified, malformed, usesPrefixes } = mix
  const sum = BUCKETS.map((bucket) => `${flow.buckets[bucket]} ${upperFirst(bucket)}`).join(' + ')
  const subjects = unclassified
    .slice(0, MOST_SUBJECTS)
    .map(({ sha, subject }) => [commitLink(links, sha), ` ${subject}`])
  return section(
    3,
    'Lens 1: where the effort went',
    flowTable(flow, mix),
    paragraph(
      sentences(
        `${sum} = ${plural(flow.commits, 'commit')}, merges aside; shares are of the ${denominatorOf(flow)} outside Harness.`,
        `Transform is only ever declared: ${exactPercent(shareOf(flow, 'transform'))} (rgt: adoption: ${plural(rgtDocs, 'doc')}).`,
        `The mechanical read goes by prefix; the adjusted one also by files and wording${bots > 0 ? `, and leaves out ${plural(bots, 'commit')} by bots` : ''}.`,
        ownReports > 0 && `Not counted: ${plural(ownReports, 'commit')} that only added a report.`,
      ),
    ),
    list(
      malformed.map(
        ({ family, count, example }) =>
          `${count} subjects ${FAMILIES[family]} (${family}), as in “${example}”. Only the adjusted read can place them.`,
      ),
    ),
    usesPrefixes ? chart(flow, 'mechanical') : chart(mix.adjusted, 'adjusted'),
    folded(
      plural(unclassified.length, 'unclassified subject'),
      list([...subjects, unclassified.length > MOST_SUBJECTS && 'The JSON has the rest.']),
    ),
  )
}
