import { folderOf, resolvePath } from '../../../lib/paths.js'
import type { Current } from './current.js'
import type { Invocation } from './runners.js'

/** Follows `task docs:build`, `just docs::build` or `just docs build` to `build` in the file that is included as `docs`. */
export function intoSpace(
  invocation: Invocation,
  { path, definitions }: Current,
  manifests: readonly Current[],
): { invocation: Invocation; file: Current } | undefined {
  const { name, next, program, space = '' } = invocation
  const [prefix = '', first = ''] = /^([^:]+)(?:::?|$)/.exec(name.text) ?? []
  const places = definitions?.spaces?.get(first)?.map((place) => resolvePath(folderOf(path), place)) ?? []
  const file = manifests.find((other) => places.includes(other.path))
  const isApart = first === name.text
  const rest = isApart ? next : { text: name.text.slice(prefix.length), start: name.start + prefix.length }
  if (!file || !rest || !/^\w[\w:-]*$/.test(rest.text)) return undefined
  if (isApart ? program !== 'just' : definitions?.tasks.has(name.text)) return undefined
  const inner = {
    ...invocation,
    name: rest,
    next: isApart ? undefined : next,
    space: space + (isApart ? `${first}::` : prefix),
  }
  return intoSpace(inner, file, manifests) ?? { invocation: inner, file }
}
