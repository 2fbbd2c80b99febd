import { isUtf8 } from 'node:buffer'
import type { Client } from './client.js'
import { unlessMissing } from './failures.js'

export interface StoredCommit {
  sha: string
  tree: string
  message: string
}

export interface TreeChange {
  path: string
  /** Absent to delete the file. */
  bytes?: Buffer
  isExecutable?: boolean
}

export async function branchHead({ octokit, repo }: Client, branch: string): Promise<string | undefined> {
  return (await unlessMissing(octokit.rest.git.getRef({ ...repo, ref: `heads/${branch}` })))?.object.sha
}

export async function getCommit({ octokit, repo }: Client, sha: string): Promise<StoredCommit> {
  const { data } = await octokit.rest.git.getCommit({ ...repo, commit_sha: sha })
  return { sha, tree: data.tree.sha, message: data.message }
}

/** Gives the new tree's id. Objects are harmless until a branch names them, so these requests may be repeated. */
export async function createTree(
  { octokit, repo }: Client,
  base: string,
  changes: readonly TreeChange[],
): Promise<string> {
  const tree = []
  for (const { path, bytes, isExecutable } of changes) {
    const entry = { path, mode: isExecutable ? '100755' : '100644', type: 'blob' } as const
    if (!bytes) tree.push({ ...entry, sha: null })
    else if (isUtf8(bytes) && bytes.length > 0 && !bytes.includes(0)) tree.push({ ...entry, content: bytes.toString() })
    else {
      const { data } = await octokit.rest.git.createBlob({
        ...repo,
        content: bytes.toString('base64'),
        encoding: 'base64',
      })
      tree.push({ ...entry, sha: data.sha })
    }
  }
  return (await octokit.rest.git.createTree({ ...repo, base_tree: base, tree })).data.sha
}

export async function createCommit(
  { octokit, repo }: Client,
  message: string,
  tree: string,
  parent: string,
): Promise<string> {
  return (await octokit.rest.git.createCommit({ ...repo, message, tree, parents: [parent] })).data.sha
}

export async function createBranch({ octokit, repo }: Client, branch: string, sha: string): Promise<void> {
  await octokit.rest.git.createRef({ ...repo, ref: `refs/heads/${branch}`, sha })
}

export async function moveBranch(
  { octokit, repo }: Client,
  branch: string,
  sha: string,
  { force = false } = {},
): Promise<void> {
  await octokit.rest.git.updateRef({ ...repo, ref: `heads/${branch}`, sha, force })
}

/** Undefined when the commit has no such file. */
export async function fileAt({ octokit, repo }: Client, ref: string, path: string): Promise<Buffer | undefined> {
  const data = await unlessMissing(octokit.rest.repos.getContent({ ...repo, path, ref }))
  if (!data || Array.isArray(data) || data.type !== 'file') return undefined
  // Over a megabyte, the content comes only as a blob.
  const isInline = data.encoding === 'base64'
  const { content } = isInline ? data : (await octokit.rest.git.getBlob({ ...repo, file_sha: data.sha })).data
  return Buffer.from(content, 'base64')
}
