import fs from 'node:fs'
import os from 'node:os'
import { join, resolve } from 'node:path'
import type { Branch } from '../core/history.js'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { git, gitFailure, runGit, type GitOptions } from './git.js'
import { run } from './process.js'

/** A throw-away copy of trunk, perhaps with a pull request merged in. */
export interface MergeClone {
  /** Runs a command on fresh files. Unavailable when it gave no verdict. */
  run(command: string, seconds: number): Promise<Reading<{ passed: boolean; output: string }>>
}

const MOST_OUTPUT_CHARS = 200_000
const CANNOT_RUN: Record<number, string> = { 126: 'its command is not executable', 127: 'its command was not found' }
const IDENTITY = { NAME: 'decay-radar', EMAIL: 'decay-radar@example.invalid' }
const CLONE_GIT: GitOptions = {
  settings: [
    'core.hooksPath=/dev/null',
    'commit.gpgSign=false',
    'merge.verifySignatures=false',
    'gc.auto=0',
    'maintenance.auto=false',
  ],
  env: {
    GIT_LFS_SKIP_SMUDGE: '1',
    GIT_AUTHOR_NAME: IDENTITY.NAME,
    GIT_AUTHOR_EMAIL: IDENTITY.EMAIL,
    GIT_COMMITTER_NAME: IDENTITY.NAME,
    GIT_COMMITTER_EMAIL: IDENTITY.EMAIL,
  },
}

async function inTurn(folder: string, steps: readonly string[][]): Promise<Reading<string>> {
  let result = available('')
  for (const step of steps) if (result.available) result = await git(folder, step, CLONE_GIT)
  return result
}

/** Borrows the checkout's objects, but has no remote, and none of its settings, hooks or credentials. */
async function checkOut(root: string, folder: string, { name, sha }: Branch): Promise<Reading<string>> {
  const objects = await git(root, ['rev-parse', '--git-path', 'objects'])
  if (!objects.available) return objects
  const made = await inTurn(folder, [
    ['init', '--quiet', '--template=', `--object-format=${sha.length > 40 ? 'sha256' : 'sha1'}`],
  ])
  if (!made.available) return made
  const alternate = resolve(root, objects.value.trim()).replaceAll('\\', '/')
  fs.writeFileSync(join(folder, '.git', 'objects', 'info', 'alternates'), `${alternate}\n`)
  // Ratchets compare with trunk by name.
  const refs = name === 'HEAD' ? [] : [`refs/heads/${name}`, `refs/remotes/origin/${name}`]
  return inTurn(folder, [['checkout', '--quiet', '--detach', sha], ...refs.map((ref) => ['update-ref', ref, sha])])
}

function cloneAt(folder: string, commit: string): MergeClone {
  return {
    run: async (command, seconds) => {
      const fresh = await inTurn(folder, [
        ['checkout', '--quiet', '--force', '--detach', commit],
        ['clean', '-ffdxq'],
      ])
      if (!fresh.available) return fresh
      let output = ''
      const { status, timedOut } = await run('bash', ['-eo', 'pipefail', '-c', `exec 2>&1\n${command}`], {
        cwd: folder,
        env: { CI: 'true', NO_COLOR: '1', GITHUB_WORKSPACE: folder },
        timeoutMs: seconds * 1000,
        onOutput: (chunk) => (output = (output + chunk).slice(-MOST_OUTPUT_CHARS)),
      })
      if (timedOut) return unavailable(`it was stopped at the limit of ${seconds} s`)
      if (status === null) return unavailable('bash could not be started, or was killed')
      const problem = CANNOT_RUN[status]
      // The folder's name differs from run to run.
      return problem
        ? unavailable(problem)
        : available({ passed: status === 0, output: output.replaceAll(`${folder}/`, '') })
    },
  }
}

async function prepare(
  root: string,
  folder: string,
  trunk: Branch,
  head?: string,
): Promise<Reading<MergeClone | 'conflict'>> {
  const ready = await checkOut(root, folder, trunk)
  if (!ready.available) return ready
  if (head !== undefined) {
    const args = ['merge', '--quiet', '--no-ff', '--message', 'Merge for guards', head]
    const { status, stderr } = await runGit(folder, args, CLONE_GIT)
    if (status !== 0) return status === 1 ? available('conflict') : gitFailure(args, stderr)
  }
  const commit = await git(folder, ['rev-parse', 'HEAD'])
  return commit.available ? available(cloneAt(folder, commit.value.trim())) : commit
}

/** Gives `work` trunk merged with `head`, or trunk alone, and removes the clone afterwards. */
export async function withMergeClone<T>(
  root: string,
  { trunk, head }: { trunk: Branch; head?: string },
  work: (clone: Reading<MergeClone | 'conflict'>) => Promise<T>,
): Promise<T> {
  const folder = fs.realpathSync.native(fs.mkdtempSync(join(os.tmpdir(), 'decay-radar-guards-')))
  try {
    return await work(await prepare(root, folder, trunk, head))
  } finally {
    // A guard may leave files that cannot be removed, which must not cost its result.
    await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)
  }
}
