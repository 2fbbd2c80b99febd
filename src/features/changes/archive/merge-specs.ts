import type { FileTree } from '../../../core/workspace.js'
import { Refusal } from '../../../lib/errors.js'
import { folderOf, isInside } from '../../../lib/paths.js'
import { valueOf } from '../../../lib/reading.js'
import { clipped, listed } from '../../../lib/words.js'
import type { Change } from '../change.js'
import type { Sources } from '../config.js'
import { textToEdit, type Drafts } from './drafts.js'

/** What OpenSpec needs to archive one change, by path from its own folder. */
function inputOf(workspace: FileTree, { home, path: folder }: Change): Map<string, string> {
  const needed = [folder, `${home}/specs`, `${home}/schemas`]
  const files = workspace.files.filter((path) => folderOf(path) === home || needed.some((one) => isInside(path, one)))
  return new Map(
    files.flatMap((path): [string, string][] => {
      // A delta that was left out would be archived without being merged. An image makes no difference.
      const isDelta = isInside(path, `${folder}/specs`) && path.endsWith('.md')
      const text = isDelta ? textToEdit(workspace, path) : valueOf(workspace.read(path))
      return text === undefined ? [] : [[path.slice(home.length + 1), text]]
    }),
  )
}

/** Has OpenSpec merge the change's deltas in a copy, and takes the living specs that come of it. */
export async function mergeSpecs(
  { tools }: Sources,
  tree: FileTree,
  change: Change,
  rivals: readonly string[] | undefined,
): Promise<{ drafts: Drafts; summary: string; warnings: string[] }> {
  const { name, home } = change
  const before = inputOf(tree, change)
  const result = await tools.archiveWithOpenSpec(name, before)
  if (!result.available) {
    throw new Refusal(
      `Only OpenSpec merges a change into the living specs, and ${result.reason}. ${result.cure ?? 'Try again.'} Or run \`openspec archive ${name}\` yourself.`,
    )
  }
  const { archived, output, files: after } = result.value
  const lines = output.split('\n').flatMap((line) => clipped(line, 400) || [])
  if (!archived) {
    throw new Refusal(
      [`OpenSpec did not archive \`${name}\`. Mend what it names, then try again:`, ...lines.slice(-15)].join('\n  '),
    )
  }
  const changed = [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => isInside(path, 'specs') && before.get(path) !== after.get(path))
    .sort()
  const drafts: Drafts = new Map(changed.map((path) => [`${home}/${path}`, after.get(path) ?? null]))
  const action = (path: string): string => (!after.has(path) ? 'deleted' : before.has(path) ? 'updated' : 'created')
  const warnings = lines
    .flatMap((line) => /^⚠\S* Warning: (.+)/.exec(line)?.[1] ?? [])
    .map((line) => `OpenSpec: ${line}`)
  if (rivals) {
    warnings.push(
      `It shares a requirement with ${listed(rivals)}. Bring those deltas up to date before you archive them.`,
    )
  }
  const specs = changed.map((path) => `${home}/${path} ${action(path)}`)
  return { drafts, warnings, summary: `Specs: ${specs.length > 0 ? listed(specs, 20) : 'nothing to merge'}` }
}
