import type { Commit } from '../../core/history.js'

/** What forges put around a pull request's title. Without a group, the title is the first line of the body. */
const WRAPPERS = [
  // Azure DevOps
  /^Merged PR \d+: +(.+)/,
  // Bitbucket Cloud
  /^Merged in \S+ \(pull request #\d+\)$/,
  // Bitbucket Data Center
  /^Pull request #\d+: +(.+)/,
  // Gitea and Forgejo
  /^Merge pull request '(.+)' \(#\d+\) from \S+ into \S+$/,
  // GitHub and GitLab, where a merge was squashed under its own message
  /^Merge pull request #\d+ (?:from|in) /,
  /^Merge branch '[^']+' into '[^']+'$/,
  // bors
  /^(?:Auto|Rollup) merge of #\d+ - /,
]

/** A commit's subject as its author wrote it. */
export function titleOf({ subject, body }: Pick<Commit, 'subject' | 'body'>): string {
  const text = subject.trim()
  for (const wrapper of WRAPPERS) {
    const match = wrapper.exec(text.slice(0, 1000))
    if (match) return match[1] ?? /\S.*/.exec(body)?.[0].trim() ?? text
  }
  return text
}
