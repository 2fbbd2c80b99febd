import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { cleanEnvironment } from '../repo.js'
import { checkSize } from './rest-issues.js'
import { HttpError, type FakeIssue, type GitHubState, type Routes } from './state.js'

/** Git data is kept in a real repository, so that a test can check out and merge what was pushed. */
function git(github: GitHubState, args: string[], input?: string | Buffer, failure = 404) {
  if (!github.remote) throw new HttpError(404, 'Not Found')
  const who = { NAME: 'Fake GitHub', EMAIL: 'fake@example.invalid', DATE: github.now }
  const env = cleanEnvironment({
    GIT_INDEX_FILE: path.join(github.remote.root, '.git', 'fake-index'),
    ...Object.fromEntries(
      Object.entries(who).flatMap(([key, value]) =>
        ['AUTHOR', 'COMMITTER'].map((role) => [`GIT_${role}_${key}`, value]),
      ),
    ),
  })
  const result = spawnSync('git', args, { cwd: github.remote.root, env, input, maxBuffer: Infinity })
  if (result.status !== 0) throw new HttpError(failure, failure === 404 ? 'Not Found' : String(result.stderr))
  return result.stdout
}

const text = (...args: Parameters<typeof git>) =>
  git(...args)
    .toString()
    .trim()
const blob = (github: GitHubState, bytes: Buffer) => text(github, ['hash-object', '-w', '--stdin'], bytes)

function pullData({ number, body, state, pull }: FakeIssue) {
  return { number, body, state, merged_at: pull!.mergedAt, head: { ref: pull!.headBranch, sha: pull!.headSha } }
}

export function filesOfPull(github: GitHubState, { pull }: FakeIssue) {
  if (pull!.files || !github.remote) return (pull!.files ?? []).map((filename) => ({ filename, status: 'modified' }))
  const diff = text(github, ['-c', 'core.quotePath=false', 'diff', '-M', `${pull!.baseBranch}...${pull!.headBranch}`])
  return diff
    .split(/^diff --git /m)
    .slice(1)
    .map((part) => {
      const [header, ...hunks] = part.split(/^(?=@@ )/m)
      const from = /^rename from (.*)/m.exec(header)?.[1]
      const status = from
        ? 'renamed'
        : /^new file/m.test(header)
          ? 'added'
          : /^deleted file/m.test(header)
            ? 'removed'
            : 'modified'
      const patch = hunks.join('').replace(/\n$/, '')
      const changes = patch.match(/^[-+]/gm)?.length ?? 0
      return {
        filename: / b\/(.*)/.exec(header)![1],
        status,
        changes,
        ...(from && { previous_filename: from }),
        ...(patch && { patch }),
      }
    })
}

export const GIT_ROUTES: Routes = {
  'GET /repos/{owner}/{repo}/git/ref/{ref}': (github, { params }) => ({
    object: { sha: text(github, ['rev-parse', '--verify', `refs/${params.ref}`]) },
  }),
  'POST /repos/{owner}/{repo}/git/refs': (github, { body }) => {
    github.demand('contents: write')
    github.demand('workflows')
    git(github, ['update-ref', body.ref, body.sha, ''], '', 422)
    return { ref: body.ref }
  },
  'PATCH /repos/{owner}/{repo}/git/refs/{ref}': (github, { params: { ref }, body }) => {
    github.demand('contents: write')
    if (github.protectedBranches.includes(ref.replace('heads/', ''))) {
      throw new HttpError(422, 'Changes must be made through a pull request.')
    }
    const behind = text(github, ['rev-list', '--count', `${body.sha}..refs/${ref}`], '', 422)
    if (!body.force && behind !== '0') throw new HttpError(422, 'Update is not a fast forward')
    const isCheckedOut = github.remote!.git('rev-parse', '--symbolic-full-name', 'HEAD') === `refs/${ref}`
    if (isCheckedOut) github.remote!.git('reset', '--hard', body.sha)
    else git(github, ['update-ref', `refs/${ref}`, body.sha])
    return { ref: `refs/${ref}` }
  },
  'GET /repos/{owner}/{repo}/git/commits/{commit_sha}': (github, { params: { commit_sha: sha } }) => {
    const [tree, ...message] = text(github, ['log', '-1', '--format=%T%n%B', sha]).split('\n')
    return { sha, tree: { sha: tree }, message: message.join('\n') }
  },
  'POST /repos/{owner}/{repo}/git/commits': (github, { body }) => {
    github.demand('contents: write')
    return { sha: text(github, ['commit-tree', body.tree, '-p', body.parents[0]], body.message, 422) }
  },
  'POST /repos/{owner}/{repo}/git/blobs': (github, { body }) => {
    github.demand('contents: write')
    return { sha: blob(github, Buffer.from(body.content, body.encoding)) }
  },
  'GET /repos/{owner}/{repo}/git/blobs/{file_sha}': (github, { params }) => ({
    content: git(github, ['cat-file', 'blob', params.file_sha]).toString('base64'),
    encoding: 'base64',
  }),
  'POST /repos/{owner}/{repo}/git/trees': (github, { body }) => {
    github.demand('contents: write')
    git(github, ['read-tree', body.base_tree], '', 422)
    const entries = (body.tree as { path: string; mode: string; sha?: string | null; content?: string }[]).map(
      ({ path, mode, sha, content }) =>
        sha === null
          ? `0 ${'0'.repeat(40)}\t${path}\0`
          : `${mode} ${sha ?? blob(github, Buffer.from(content!))}\t${path}\0`,
    )
    git(github, ['update-index', '-z', '--index-info'], entries.join(''), 422)
    return { sha: text(github, ['write-tree']) }
  },
  'GET /repos/{owner}/{repo}/contents/{path}': (github, { params, query }) => {
    const sha = text(github, ['rev-parse', '--verify', `${query.ref}:${params.path}`])
    const bytes = git(github, ['cat-file', 'blob', sha])
    const isInline = bytes.length <= 1_000_000
    return {
      type: 'file',
      sha,
      encoding: isInline ? 'base64' : 'none',
      content: isInline ? bytes.toString('base64') : '',
    }
  },
  'GET /repos/{owner}/{repo}/pulls': (github, { query: { head, state = 'open' }, page }) => {
    const pulls = github
      .listed(github.pulls)
      .filter(
        (issue) => (state === 'all' || issue.state === state) && (!head || head === `acme:${issue.pull!.headBranch}`),
      )
    return page(pulls.reverse()).map(pullData)
  },
  'POST /repos/{owner}/{repo}/pulls': (github, { body: { title, body, head, base } }) => {
    github.demand('pull-requests: write')
    if (!github.mayCreatePulls)
      throw new HttpError(403, 'GitHub Actions is not permitted to create or approve pull requests.')
    checkSize(body)
    if (github.pulls.some(({ state, pull }) => state === 'open' && pull!.headBranch === head)) {
      throw new HttpError(422, `A pull request already exists for acme:${head}.`)
    }
    const headSha = text(github, ['rev-parse', '--verify', `refs/heads/${head}`], '', 422)
    return pullData(
      github.addPull({
        title,
        body,
        headSha,
        headBranch: head,
        baseBranch: base,
        author: github.actor,
        createdAt: github.now,
      }),
    )
  },
  'GET /repos/{owner}/{repo}/pulls/{pull_number}': (github, { params }) =>
    pullData(github.find(Number(params.pull_number))),
  'PATCH /repos/{owner}/{repo}/pulls/{pull_number}': (github, { params, body }) => {
    github.demand('pull-requests: write')
    return pullData(Object.assign(github.find(Number(params.pull_number)), body))
  },
  'GET /repos/{owner}/{repo}/pulls/{pull_number}/files': (github, { params, page }) =>
    page(filesOfPull(github, github.find(Number(params.pull_number))).slice(0, 3000)),
}
