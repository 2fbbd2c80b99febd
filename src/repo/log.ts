import type { Commit, Mainline, MainlineCommit, PathChange } from '../core/history.js'
import { available, mapReading, type Reading } from '../lib/reading.js'
import { gitFields } from './git.js'

// Git never prints a NUL inside a message or a path, so no commit can break these readers.

const KINDS: Record<string, PathChange['kind']> = { A: 'added', D: 'deleted', R: 'renamed' }
const COMMIT_FIELDS = ['%H', '%P', '%ct', '%an', '%ae', '%s', '%b']
const EXACT_RENAMES = '-M100%'

export async function readCommits(root: string, tip: string): Promise<Reading<Commit[]>> {
  const commits: Commit[] = []
  let fields: string[] = []
  const result = await gitFields(root, ['log', '-z', `--format=${COMMIT_FIELDS.join('%x00')}`, tip, '--'], (field) => {
    if (fields.push(field) < COMMIT_FIELDS.length) return
    const [sha = '', parents = '', seconds, authorName = '', authorEmail = '', subject = '', body = ''] = fields
    const time = Number(seconds) * 1000
    commits.push({
      sha,
      parents: parents === '' ? [] : parents.split(' '),
      time,
      authorName,
      authorEmail,
      subject,
      body,
    })
    fields = []
  })
  return mapReading(result, () => commits)
}

/** Reads `--name-status -z` output. A field that is neither a status nor its path is a commit's header. */
function nameStatusReader(
  onHeader: (header: string) => void,
  onChange: (change: PathChange) => void,
): (field: string) => void {
  let status = ''
  let from: string | undefined
  // One string for each path, however many commits name it.
  const paths = new Map<string, string>()
  return (field) => {
    if (status === '') {
      const start = field.trimStart()
      if (start.startsWith('>')) onHeader(start.slice(1))
      else status = start
      return
    }
    let path = paths.get(field)
    if (path === undefined) paths.set(field, (path = field))
    const kind = KINDS[status.charAt(0)] ?? 'modified'
    if (kind === 'renamed' && from === undefined) {
      from = path
      return
    }
    onChange(from === undefined ? { kind, path } : { kind, path, from, similarity: Number(status.slice(1)) })
    status = ''
    from = undefined
  }
}

/** Finding a changed file's new name needs its content; finding an unchanged one's does not. */
async function withRenames<T>(read: (renames: string) => Promise<Reading<T>>): Promise<Reading<T>> {
  const similar = await read('-M')
  return similar.available ? similar : read(EXACT_RENAMES)
}

function logChanges(root: string, selection: readonly string[], input?: string): Promise<Reading<Mainline>> {
  return withRenames(async (renames) => {
    const commits: MainlineCommit[] = []
    const onHeader = (header: string): void => {
      const shaEnd = header.indexOf(' ')
      const timeEnd = header.indexOf(' ', shaEnd + 1)
      const time = Number(header.slice(shaEnd + 1, timeEnd)) * 1000
      commits.push({ sha: header.slice(0, shaEnd), time, subject: header.slice(timeEnd + 1), changes: [] })
    }
    const format = ['-z', '--format=>%H %ct %s', '--name-status', '--diff-merges=first-parent', renames, '-l5000']
    const reader = nameStatusReader(onHeader, (change) => commits.at(-1)?.changes.push(change))
    const result = await gitFields(root, ['log', ...format, ...selection, '--'], reader, { input })
    return mapReading(result, () => ({ commits, exactRenamesOnly: renames === EXACT_RENAMES }))
  })
}

export async function readMainline(root: string, tip: string): Promise<Reading<Mainline>> {
  const log = await logChanges(root, ['--first-parent', tip])
  return mapReading(log, (mainline) => ({ ...mainline, commits: mainline.commits.reverse() }))
}

/** What `known` holds is not read again. */
export async function readChangesOf(
  root: string,
  shas: readonly string[],
  known?: Mainline,
): Promise<Reading<Map<string, PathChange[]>>> {
  const bySha = new Map(shas.map((sha): [string, PathChange[]] => [sha, []]))
  const unread = new Set(shas)
  const take = (commits: readonly MainlineCommit[]): Map<string, PathChange[]> => {
    for (const { sha, changes } of commits) if (unread.delete(sha)) bySha.set(sha, changes)
    return bySha
  }
  if (known?.exactRenamesOnly === false) take(known.commits)
  if (unread.size === 0) return available(bySha)
  const log = await logChanges(root, ['--no-walk=unsorted', '--stdin'], `${[...unread].join('\n')}\n`)
  return mapReading(log, ({ commits }) => take(commits))
}

/** `sides` are two commits, or `--cached`. */
export function readChangesBetween(
  root: string,
  sides: readonly string[],
  env?: NodeJS.ProcessEnv,
): Promise<Reading<PathChange[]>> {
  return withRenames(async (renames) => {
    const changes: PathChange[] = []
    const reader = nameStatusReader(
      () => undefined,
      (change) => changes.push(change),
    )
    return mapReading(
      await gitFields(root, ['diff', '-z', '--name-status', renames, '-l5000', ...sides, '--'], reader, { env }),
      () => changes,
    )
  })
}
