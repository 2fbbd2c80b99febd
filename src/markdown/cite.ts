import type { Evidence, Finding } from '../model/finding.js'
import { nameOf } from '../model/paths.js'
import type { Report } from '../model/report.js'
import { clipped } from '../model/words.js'
import { code, inlines, joined, link, type Inline } from './nodes.js'

/** Where links lead. Without a repository, citations are plain code spans. */
export interface Site {
  repository?: Report['repository']
  /** A commit for what must never change; `HEAD` for what must not change with every commit. */
  ref: string
}

export function siteOf({ repository, head }: Report, ref = head ?? 'HEAD'): Site {
  return { repository, ref }
}

export function fileLink({ repository, ref }: Site, path: string, line?: number, label?: string | Inline): Inline {
  const name = label ?? code(line === undefined ? path : `${path}:${line}`)
  if (!repository) return typeof name === 'string' ? { type: 'text', value: name } : name
  const address = `${repository.url}/blob/${ref}/${path.split('/').map(encodeURIComponent).join('/')}`
  // Rendered documents have no line anchors.
  return link(line === undefined ? address : `${address}?plain=1#L${line}`, name)
}

/** A link by the file's name alone, for lists that are read at a glance. */
export function shortFileLink(site: Site, path: string, line?: number): Inline {
  const name = path
    .split('/')
    .slice(/^(index|readme|skill)\./i.test(nameOf(path)) ? -2 : -1)
    .join('/')
  return fileLink(site, path, line, site.repository && code(clipped(name, 44)))
}

export function commitLink({ repository }: Site, sha: string): Inline {
  const name = code(sha.slice(0, 7))
  return repository ? link(`${repository.url}/commit/${sha}`, name) : name
}

/** `elsewhere` is `owner/name`. The link leaves no backlink on the issue, where GitHub offers a way not to. */
export function issueLink({ repository }: Site, number: number, elsewhere?: string): Inline {
  const name = code(`${elsewhere ?? ''}#${number}`)
  if (!repository) return name
  const server = repository.url.slice(0, -repository.name.length).replace('//github.com/', '//redirect.github.com/')
  return link(`${server}${elsewhere ?? repository.name}/issues/${number}`, name)
}

export function citeEvidence(site: Site, evidence: Evidence): Inline[] {
  const withText = (where: Inline, text?: string): Inline[] => inlines([where, text && ` “${clipped(text)}”`])
  switch (evidence.kind) {
    case 'file':
      return withText(fileLink(site, evidence.path, evidence.line), evidence.quote)
    case 'commit':
      return withText(commitLink(site, evidence.sha), evidence.subject)
    case 'issue':
      return withText(issueLink(site, evidence.number, evidence.repository), evidence.title)
    case 'run':
      return [link(evidence.url, evidence.name)]
  }
}

/** Where, then what. */
export function citeFinding(site: Site, { path, line, message }: Finding): Inline[] {
  return joined([path !== undefined && fileLink(site, path, line), message], ' — ')
}
