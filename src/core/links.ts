import { code, inlines, joined, link, type Inline } from '../lib/markdown/nodes.js'
import { nameOf } from '../lib/paths.js'
import { clipped } from '../lib/words.js'
import type { Evidence, Finding } from './finding.js'
import type { Report } from './report.js'

/** Where links lead. Without a repository, citations are plain code spans. */
export interface RepositoryLinks {
  repository?: Report['repository']
  /** A commit for what must never change; `HEAD` for what must not change with every commit. */
  ref: string
}

export function linksOf({ repository, head }: Report, ref = head ?? 'HEAD'): RepositoryLinks {
  return { repository, ref }
}

export function fileLink(
  { repository, ref }: RepositoryLinks,
  path: string,
  line?: number,
  label?: string | Inline,
): Inline {
  const name = label ?? code(line === undefined ? path : `${path}:${line}`)
  if (!repository) return typeof name === 'string' ? { type: 'text', value: name } : name
  const address = `${repository.url}/blob/${ref}/${path.split('/').map(encodeURIComponent).join('/')}`
  // Rendered documents have no line anchors.
  return link(line === undefined ? address : `${address}?plain=1#L${line}`, name)
}

/** A link by the file's name alone, for lists that are read at a glance. */
export function shortFileLink(links: RepositoryLinks, path: string, line?: number): Inline {
  const name = path
    .split('/')
    .slice(/^(index|readme|skill)\./i.test(nameOf(path)) ? -2 : -1)
    .join('/')
  return fileLink(links, path, line, links.repository && code(clipped(name, 44)))
}

export function commitLink({ repository }: RepositoryLinks, sha: string): Inline {
  const name = code(sha.slice(0, 7))
  return repository ? link(`${repository.url}/commit/${sha}`, name) : name
}

/** `elsewhere` is `owner/name`. The link leaves no backlink on the issue, where GitHub offers a way not to. */
export function issueLink({ repository }: RepositoryLinks, number: number, elsewhere?: string): Inline {
  const name = code(`${elsewhere ?? ''}#${number}`)
  if (!repository) return name
  const server = repository.url.slice(0, -repository.name.length).replace('//github.com/', '//redirect.github.com/')
  return link(`${server}${elsewhere ?? repository.name}/issues/${number}`, name)
}

export function citeEvidence(links: RepositoryLinks, evidence: Evidence): Inline[] {
  const withText = (where: Inline, text?: string): Inline[] => inlines([where, text && ` “${clipped(text)}”`])
  switch (evidence.kind) {
    case 'file':
      return withText(fileLink(links, evidence.path, evidence.line), evidence.quote)
    case 'commit':
      return withText(commitLink(links, evidence.sha), evidence.subject)
    case 'issue':
      return withText(issueLink(links, evidence.number, evidence.repository), evidence.title)
    case 'run':
      return [link(evidence.url, evidence.name)]
  }
}

/** Where, then what. */
export function citeFinding(links: RepositoryLinks, { path, line, message }: Finding): Inline[] {
  return joined([path !== undefined && fileLink(links, path, line), message], ' — ')
}
