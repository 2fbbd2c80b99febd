import { uniq } from 'es-toolkit'
import type { Workspace } from '../../../core/workspace.js'
import type { Day } from '../../../lib/dates.js'
import { Refusal } from '../../../lib/errors.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped, listed } from '../../../lib/words.js'
import { handles } from '../change.js'
import { changeFolders, pointerPath, type ChangeFolder } from '../layouts.js'

/** The changes that a typed name or path can mean. */
function matching(folders: readonly ChangeFolder[], typed: string): ChangeFolder[] {
  const wanted = typed
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.\/|\/$/g, '')
  const exact = folders.filter(({ name, path }) => wanted === name || wanted === path)
  return exact.length > 0 || wanted !== 'fixes' ? exact : folders.filter(({ name }) => name.startsWith('fixes/'))
}

/** The changes that `.current` names. The file is often ignored by git, so it is read from the disk. */
export function pointedAt(workspace: Workspace, folders: readonly ChangeFolder[], home: string): ChangeFolder[] {
  const [line = ''] = valueOf(workspace.read(pointerPath(home)))?.split('\n') ?? []
  return matching(
    folders.filter((folder) => folder.home === home),
    line,
  )
}

function refuseUnknown(workspace: Workspace, typed: string, choices: string): never {
  const shown = `\`${clipped(typed, 80)}\``
  if (/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(typed))
    throw new Refusal(`${shown} leads out of the folder of changes. ${choices}`)
  const archived = changeFolders(workspace, 'archived').findLast(({ name }) =>
    [typed, `${typed}-abandoned`].includes(name.replace(/^\d{4}-\d\d-\d\d-/, '')),
  )
  const state = archived ? `${shown} is already archived, in ${archived.path}.` : `No active change is named ${shown}.`
  throw new Refusal(`${state} ${choices}`)
}

/** The named change, else the current one, else the only one. */
export function selectChange(workspace: Workspace, folders: readonly ChangeFolder[], typed?: string): ChangeFolder {
  const archivable = folders.filter(({ layout }) => layout.archive !== undefined)
  const handleOf = handles(folders)
  const choose = (some: readonly ChangeFolder[]): string =>
    some.length === 0
      ? 'There is nothing to archive in `spec/changes` or `openspec/changes`.'
      : `Name one of: ${listed(some.map(handleOf), 50)}.`
  const current = (): ChangeFolder[] =>
    uniq(archivable.map(({ home }) => home)).flatMap((home) => pointedAt(workspace, folders, home))

  const named = typed === undefined ? current() : matching(folders, typed)
  const [change, ...others] = typed === undefined && named.length === 0 ? archivable : named
  if (!change) {
    if (typed !== undefined) refuseUnknown(workspace, typed, choose(archivable))
    throw new Refusal(choose([]))
  }
  if (others.length > 0) {
    const problem = typed === undefined ? 'Several changes are active.' : `\`${typed}\` names several changes.`
    throw new Refusal(`${problem} ${choose([change, ...others])}`)
  }
  if (change.layout.archive === undefined) {
    throw new Refusal(
      `${change.path} is a Spec Kit feature, and Spec Kit has no archive. Leave it there, and set the status in its \`spec.md\`.`,
    )
  }
  return change
}

/** A day can have several batches of fixes, so those are counted. Any other collision is refused. */
export function destinationOf(
  isTaken: (path: string) => boolean,
  change: ChangeFolder,
  today: Day,
  isAbandoned: boolean,
): string {
  const { home, layout, name } = change
  const isFixes = layout.name === 'spec' && /^fixes(\/|$)/.test(name)
  const isDated = layout.name === 'openspec' && /^\d{4}-\d\d-\d\d-/.test(name)
  const stem = `${home}/${layout.archive ?? ''}/${isDated ? '' : `${today}-`}${isFixes ? 'fixes' : name}`
  const numbered = (count: number): string => stem + (count > 1 ? `-${count}` : '') + (isAbandoned ? '-abandoned' : '')
  let count = 1
  while (isFixes && isTaken(numbered(count))) count++
  if (isTaken(numbered(count))) {
    throw new Refusal(
      `${numbered(count)} already exists, and nothing is overwritten. Rename one of the two, then try again.`,
    )
  }
  return numbered(count)
}
