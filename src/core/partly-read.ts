import { parseDocument, type MarkdownDocument } from '../lib/markdown/document.js'
import { isPastLimit, readFrontMatter } from '../lib/markdown/front-matter.js'
import { MARKDOWN_LIMITS } from '../lib/markdown/limits.js'
import { excessOf } from '../lib/markdown/yaml-fields.js'
import type { Skipped } from './signal.js'

/** Each level of nesting takes a column or more, but for the few levels inside a table. */
const DEEP_COLUMNS = MARKDOWN_LIMITS.nesting - 8
const LONG_MARGIN = new RegExp(String.raw`(?:^|\n)[ \t>*+\d.)-]{${DEEP_COLUMNS / 4},${DEEP_COLUMNS}}`, 'g')

function mayBeTooDeep(text: string): boolean {
  return (text.match(LONG_MARGIN) ?? []).some((margin) => margin.replaceAll('\t', '    ').length >= DEEP_COLUMNS)
}

/** Names a document of which a part lies past a limit. Few documents need a parse to tell. */
export function partlyRead({
  path,
  text,
  document,
}: {
  path: string
  text: string
  document?: MarkdownDocument
}): Skipped[] {
  const frontMatter = excessOf(text) === undefined ? undefined : readFrontMatter(text.split('\n'))
  if (frontMatter && isPastLimit(frontMatter))
    return [{ path, reason: `its front matter was read only in part, as ${frontMatter.problem ?? ''}` }]
  return (document?.isTooDeep ?? (mayBeTooDeep(text) && parseDocument(path, text).isTooDeep))
    ? [{ path, reason: `a part of it is nested past the limit of ${MARKDOWN_LIMITS.nesting} levels, and was not read` }]
    : []
}
