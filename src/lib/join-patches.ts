import {
  applyPatch,
  createTwoFilesPatch,
  diffWordsWithSpace,
  FILE_HEADERS_ONLY,
  parsePatch,
  type StructuredPatch,
} from 'diff'
import { append } from './collections.js'
import { applySplices, type Splice } from './splice.js'

/** A patch's parts, one for each file. */
export function patchedFiles(patch: string): { path: string; patch: StructuredPatch }[] {
  return parsePatch(patch).map((part) => ({ path: part.newFileName?.replace(/^b\//, '') ?? '', patch: part }))
}

function splicesBetween(line: string, edited: string): Splice[] {
  const splices: Splice[] = []
  let start = 0
  for (const { added, removed, value } of diffWordsWithSpace(line, edited)) {
    const end = added ? start : start + value.length
    if (added || removed) splices.push({ start, end, text: added ? value : '' })
    start = end
  }
  return splices
}

/**
 * Patches that each reword lines of the same text, as one. Laid end to end they would not apply, since each changes
 * the context of the next. Undefined when one does not fit, or two reword the same words.
 */
export function joinPatches(path: string, text: string, patches: readonly StructuredPatch[]): string | undefined {
  const lines = text.split('\n')
  const edits = new Map<number, string[]>()
  for (const patch of patches) {
    const patched = applyPatch(text, patch)
    const after = patched === false ? [] : patched.split('\n')
    if (after.length !== lines.length) return undefined
    for (const [index, line] of after.entries()) if (line !== lines[index]) append(edits, index, line)
  }
  if (edits.size === 0) return undefined
  try {
    const joined = lines.map((line, index) => {
      const versions = edits.get(index) ?? []
      if (versions.length < 2) return versions[0] ?? line
      return applySplices(
        line,
        versions.flatMap((edited) => splicesBetween(line, edited)),
      )
    })
    const options = { context: 1, headerOptions: FILE_HEADERS_ONLY }
    return createTwoFilesPatch(`a/${path}`, `b/${path}`, text, joined.join('\n'), undefined, undefined, options)
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}
