import { HttpError, type FakeComment, type FakeIssue, type GitHubState, type Routes } from './state.js'

const user = (login: string) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' })

function issueData(github: GitHubState, issue: FakeIssue) {
  return {
    number: issue.number,
    title: issue.title,
    body: issue.body || null,
    state: issue.state,
    state_reason: issue.state === 'closed' ? (issue.notPlanned ? 'not_planned' : 'completed') : null,
    user: user(issue.author),
    labels: issue.labels.map((name) => ({ name })),
    closed_at: issue.closedAt,
    html_url: `${github.serverUrl}/${github.name}/issues/${issue.number}`,
    ...(issue.pull && { pull_request: { merged_at: issue.pull.mergedAt } }),
  }
}

function commentData(github: GitHubState, { id, issue, body, author, createdAt }: FakeComment) {
  const html_url = `${github.serverUrl}/${github.name}/issues/${issue}#issuecomment-${id}`
  return { id, body, user: user(author), created_at: createdAt, html_url }
}

export function checkSize(body = '') {
  if (body.length > 65_536)
    throw new HttpError(422, 'Validation Failed: body is too long (maximum is 65536 characters)')
}

function demandComments(github: GitHubState, { pull, isLocked }: FakeIssue) {
  github.demand(pull ? 'pull-requests: write' : 'issues: write')
  if (isLocked) throw new HttpError(403, 'Unable to create comment because issue is locked.')
}

export const ISSUE_ROUTES: Routes = {
  'GET /repos/{owner}/{repo}': (github) => ({ default_branch: 'main', has_issues: github.hasIssues }),
  'GET /repos/{owner}/{repo}/issues': (github, { query: { labels, state = 'open' }, page }) => {
    github.demand('issues: read')
    const listed = github
      .listed(github.all)
      .filter((issue) => state === 'all' || issue.state === state)
      .filter((issue) => !labels || issue.labels.some((name) => name.toLowerCase() === labels.toLowerCase()))
      .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt) || b.number - a.number)
    return page(listed).map((issue) => issueData(github, issue))
  },
  'POST /repos/{owner}/{repo}/issues': (github, { body }) => {
    if (!github.hasIssues) throw new HttpError(410, 'Issues are disabled for this repo')
    github.demand('issues: write')
    checkSize(body.body)
    return issueData(github, github.addIssue({ ...body, author: github.actor, createdAt: github.now }))
  },
  'GET /repos/{owner}/{repo}/issues/{issue_number}': (github, { params: { owner, repo, issue_number } }) => {
    if (`${owner}/${repo}` === github.name) return issueData(github, github.find(Number(issue_number)))
    const seed = github.elsewhere[`${owner}/${repo}#${issue_number}`]
    if (!seed) throw new HttpError(404, 'Not Found')
    return issueData(github, github.complete({ ...seed, number: Number(issue_number) }))
  },
  'PATCH /repos/{owner}/{repo}/issues/{issue_number}': (github, { params, body: { body, ...rest } }) => {
    github.demand('issues: write')
    const issue = github.find(Number(params.issue_number))
    // GitHub has been seen to answer 200 to an oversized body, and keep the old one.
    if (body !== undefined && body.length <= 65_536) github.editBody(issue.number, body)
    if (rest.state) issue.closedAt = rest.state === 'closed' ? github.now : null
    return issueData(github, Object.assign(issue, rest))
  },
  'GET /repos/{owner}/{repo}/issues/{issue_number}/comments': (github, { params, page }) =>
    page(github.listed(github.commentsOn(github.find(Number(params.issue_number)).number))).map((one) =>
      commentData(github, one),
    ),
  'POST /repos/{owner}/{repo}/issues/{issue_number}/comments': (github, { params, body }) => {
    const issue = github.find(Number(params.issue_number))
    demandComments(github, issue)
    checkSize(body.body)
    return commentData(github, github.addComment(issue.number, body.body, github.actor))
  },
  'PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}': (github, { params, body }) => {
    const comment = github.comments.find(({ id }) => id === Number(params.comment_id))
    if (!comment) throw new HttpError(404, 'Not Found')
    demandComments(github, github.find(comment.issue))
    checkSize(body.body)
    return commentData(github, Object.assign(comment, body))
  },
  'GET /repos/{owner}/{repo}/labels/{name}': (github, { params: { name } }) => {
    if (!github.labels.includes(name)) throw new HttpError(404, 'Not Found')
    return { name }
  },
  'POST /repos/{owner}/{repo}/labels': (github, { body: { name } }) => {
    github.demand('issues: write')
    if (github.labels.includes(name)) throw new HttpError(422, 'Validation Failed: already_exists')
    github.labels.push(name)
    return { name }
  },
  'GET /repos/{owner}/{repo}/collaborators/{username}/permission': (github, { params }) => ({
    permission: github.writers.includes(params.username) ? 'write' : 'read',
  }),
}
