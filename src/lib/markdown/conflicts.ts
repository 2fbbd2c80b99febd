import { isMarkdown } from '../paths.js'
import { parseDocument } from './document.js'

/** A document about merging may show the markers in a code block. */
export function hasConflictMarkers(path: string, text: string): boolean {
  if (!/^<{7} /m.test(text) || !/^>{7} /m.test(text)) return false
  if (!isMarkdown(path)) return true
  const { lines, blocks } = parseDocument(path, text)
  const prose = [...lines]
  for (const { kind, line, endLine } of blocks) if (kind === 'code') prose.fill('', line - 1, endLine)
  return prose.some((line) => /^(<{7}|>{7}) /.test(line))
}
