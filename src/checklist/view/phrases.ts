import { commitLink, fileLink, issueLink, shortFileLink, type RepositoryLinks } from '../../core/links.js'
import { reportName } from '../../core/report-files.js'
import { code, issueNumber, joined, link, small, type Phrase } from '../../lib/markdown/nodes.js'
import { nameOf } from '../../lib/paths.js'
import type { Fix, Item, State } from '../state.js'

const LINKABLE = /(“[^”]*”|`[^`\n]+`|(?<![\w/.-])(?:[\w.-]+\/[\w.-]+)?#\d{1,9}\b|(?<![\w/.-])[0-9a-f]{7,40}\b)/
const NUMBERED = /^([\w.-]+\/[\w.-]+)?#(\d{1,9})$/
const MOST_FURTHER = 3

type Subject = Partial<Pick<Item, 'path' | 'line' | 'files' | 'commits' | 'cited'>>

function numberLink(links: RepositoryLinks, text: string): Phrase {
  const [, elsewhere, number] = NUMBERED.exec(text) ?? []
  return number !== undefined && issueLink(links, Number(number), elsewhere)
}

function linkFor(links: RepositoryLinks, token: string, subject: Subject): Phrase {
  const { path, line, files = [], commits = [], cited = [] } = subject
  const text = token.replace(/^`|\/?`$/g, '')
  const label = code(token.replaceAll('`', ''))
  if (path !== undefined && (text === path || text === nameOf(path))) return fileLink(links, path, line, label)
  if (files.includes(text)) return fileLink(links, text, undefined, label)
  if (text.startsWith('#') || cited.includes(text)) {
    const numbered = numberLink(links, text)
    if (numbered) return numbered
  }
  const sha = /^[0-9a-f]{7,}$/.test(text) && [...commits, ...cited].find((known) => known.startsWith(text))
  return sha ? commitLink(links, sha) : token
}

/** The text, with a link on each file, commit, issue and pull request that it names. A quotation stays as it is. */
export function linked(links: RepositoryLinks, text: string, subject: Subject = {}): Phrase {
  return text.split(LINKABLE).map((part, index) => (index % 2 === 0 ? part : linkFor(links, part, subject)))
}

/** Links to the evidence that the message does not name. */
function furtherEvidence(links: RepositoryLinks, { message, cited, commits = [], ciRuns = [] }: Item): Phrase[] {
  const namesChanges = /#\d|\b[0-9a-f]{7}\b/.test(message)
  const further = cited
    .filter((citation) => !message.includes(citation))
    .flatMap((citation): Phrase[] => {
      if (NUMBERED.test(citation)) return [numberLink(links, citation)]
      if (!/^[0-9a-f]{7}$/.test(citation)) return [shortFileLink(links, citation)]
      return namesChanges ? [] : [commitLink(links, commits.find((sha) => sha.startsWith(citation)) ?? citation)]
    })
  return [...ciRuns.map(({ name, url }) => link(url, name)), ...further.slice(-MOST_FURTHER)]
}

function unnamedPath({ path, message }: Item): string | undefined {
  return path && [path, nameOf(path)].some((name) => message.includes(`\`${name}\``)) ? undefined : path
}

/** What, then where and whose. */
export function plainPhrase(links: RepositoryLinks, item: Item): Phrase {
  const { message, line, owners = [] } = item
  const path = unnamedPath(item)
  // GitHub mentions nobody from a code span.
  const whose = joined(owners.slice(0, 3).map(code), ' ')
  return joined([linked(links, message, item), path && ['in ', shortFileLink(links, path, line)], whose], ' · ')
}

/** With the rest of the evidence, the id and `detail` in small print. */
export function itemPhrase(links: RepositoryLinks, item: Item, detail?: string): Phrase {
  return [plainPhrase(links, item), ' ', small(joined([...furtherEvidence(links, item), code(item.id), detail], ' · '))]
}

/** The members of a group say much the same, so each leads with its file. */
export function memberPhrase(links: RepositoryLinks, item: Item, { owners = [] }: Item): Phrase {
  const path = unnamedPath(item)
  const rest = { ...item, path: path ? undefined : item.path, owners: owners.length > 1 ? item.owners : undefined }
  return [path && [fileLink(links, path, item.line), ' — '], itemPhrase(links, rest)]
}

export function ageOf({ firstSeen, runs }: Item): string {
  return `first-seen: ${firstSeen} · runs: ${runs}`
}

/** What came of an approval, as the end of a sentence. */
export function fixPhrase({ status, number, url, note }: Omit<Fix, 'isApproved' | 'act'>): Phrase {
  const pull = number !== undefined && issueNumber(number)
  const phrases: Record<Fix['status'], Phrase> = {
    pending: 'It is approved, and the next run opens it.',
    opened: ['See ', pull, '.', note && ` ${note}`],
    merged: [pull, ' is merged.'],
    closed: [pull, ' was closed without a merge, and is not opened again. Reopen it if you want it after all.'],
    blocked: [url && ['The branch is ready: ', link(url, 'open the pull request'), '. '], note],
    refused: `Not done: ${note ?? ''}`,
  }
  return phrases[status]
}

export function reportLink({ report }: State): Phrase {
  return report?.url !== undefined && link(report.url, reportName(report.day, report.run))
}
