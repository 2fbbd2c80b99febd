import { mark } from '../checklist/markers.js'
import type { Plan } from '../core/edit.js'
import type { Finding } from '../core/finding.js'
import { citeEvidence, citeFinding, issueLink, type RepositoryLinks } from '../core/links.js'
import type { EditRequest } from '../features/index.js'
import { shortDigest } from '../lib/digest.js'
import { item, list, paragraph, section } from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { folderOf, nameOf, stemOf } from '../lib/paths.js'
import { clipped } from '../lib/words.js'

const MOST_LINES = 40
const MOST_FINDINGS = 10
const INDEX = /^(readme|_?index|toc|summary)$/i
const ABOUT_CHECKS =
  'A pull request opened with the default `GITHUB_TOKEN` runs its checks only once a person approves them. Closing it without a merge is final: it is not opened again.'

/** The word for a request that takes in whatever there is, and so has no subject of its own. */
function sweepOf(request: EditRequest): string | undefined {
  const { paths, only, all, undated } = request as { paths?: string[]; only?: string[]; all?: true; undated?: true }
  if (undated) return 'undated'
  return (all && !only) || paths?.length === 0 ? 'all' : undefined
}

function subjectOf(request: EditRequest, { edits }: Plan): string[] {
  if (request.command === 'catalog' && request.action === 'fix') return [request.scope ?? 'fix']
  const moved = edits.filter(({ kind }) => kind === 'move')
  // An index changes along with a record, and is not what the edit is about.
  const named = edits.filter(({ path }) => request.command === 'mend' || !INDEX.test(stemOf(path)))
  const paths = ([moved, named].find((some) => some.length > 0) ?? edits)
    .map(({ path }) => path)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
  return request.command === 'archive' ? [folderOf(paths[0] ?? '')] : paths
}

/** One branch for one subject, however it was asked for. `name` stands for a subject whose files come and go. */
export function branchName(request: EditRequest, plan: Plan, name = sweepOf(request)): string {
  if (name !== undefined) return `${request.command}-${name}`
  const subject = subjectOf(request, plan)
  const words = (request.command === 'archive' ? nameOf : stemOf)(subject[0] ?? '').toLowerCase()
  return `${request.command}-${words.replace(/[^a-z0-9]+/g, '-').slice(0, 40)}-${shortDigest(...subject)}`
}

/** The same for the same edit on another day. */
export function substanceOf({ edits }: Plan): string {
  const parts = edits.map((edit) => [
    edit.kind,
    edit.path,
    'to' in edit && edit.to,
    'splices' in edit && edit.splices.map(({ text }) => text),
  ])
  return shortDigest(JSON.stringify(parts).replace(/\d{4}(-\d\d){2,5}/g, ''))
}

/** A title becomes a commit subject, where no code span can disarm a reference or a mention. */
export function inertTitle(title: string): string {
  return clipped(title.replace(/[#@[\]]|:\/\/|(?<=GH)-|\p{Cc}/giu, ' '), 120)
}

export function pullBody(
  { links, issueNumber }: { links: RepositoryLinks; issueNumber?: number },
  plan: Plan,
  findings: readonly Finding[],
): string {
  const lines = (all: readonly string[]): string[] => [
    ...all.slice(0, MOST_LINES).map((line) => clipped(line, 400)),
    ...(all.length > MOST_LINES ? [`${all.length - MOST_LINES} more`] : []),
  ]
  return toMarkdown(
    mark('fix', substanceOf(plan)),
    paragraph(
      issueNumber === undefined
        ? 'The configuration asks for this on schedule.'
        : ['This was approved in ', issueLink(links, issueNumber), '.'],
    ),
    list(lines(plan.summary)),
    section(
      3,
      'Evidence',
      list(
        findings.slice(0, MOST_FINDINGS).map((finding) => {
          const evidence = finding.evidence.slice(0, findings.length > 1 ? 2 : 10)
          return item(citeFinding(links, finding), list(evidence.map((entry) => citeEvidence(links, entry))))
        }),
      ),
    ),
    section(3, 'To check', list(lines(plan.warnings))),
    paragraph(ABOUT_CHECKS),
  )
}

/** Its marker no longer names the edit, so that our closing is not taken for a person's no. */
export function withdrawnBody(body: string): string {
  const note = toMarkdown(mark('fix', 'withdrawn'), paragraph('Closed, because what this would fix is gone.'))
  return `${note}\n${body.replace(/^<!-- decay-radar:fix .*?-->\s*/, '')}`
}
