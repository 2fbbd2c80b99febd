import { uniqBy } from 'es-toolkit'
import { pathTokens } from '../../../citations/path-tokens.js'
import type { FileTree } from '../../../core/workspace.js'
import { parseDocument, withoutMarkup } from '../../../lib/markdown/document.js'
import { valueOf } from '../../../lib/reading.js'
import { sectionOf } from '../gate.js'

/** Something that a change found out, and that the next one will need. */
export interface Fact {
  text: string
  /** The change's file that it comes from, and its id there. */
  source: string
}

const LESSON = /^(?:#{3,6}|[-*+]) +\**(L-\d+)\**[:：.]? *(.+)/
const INDEX_ROW = /^[-*+] +\**([AE]-\d+)\**[:：]\** *(.+)/

export function pathsIn(text: string): string[] {
  return pathTokens(text.replaceAll('`', ' '), true).map(({ path }) => path)
}

function rows(tree: FileTree, path: string, titles: readonly string[], row: RegExp): { id: string; text: string }[] {
  const document = parseDocument(path, valueOf(tree.read(path)) ?? '')
  return titles
    .flatMap((title) => sectionOf(document, title)?.text.split('\n') ?? [])
    .flatMap((line) => {
      const [, id, text = ''] = row.exec(line) ?? []
      // Links are flattened, because a relative one would not hold from the knowledge file.
      return id === undefined ? [] : { id, text: withoutMarkup(text) }
    })
}

/** A loop's lessons, and the assets and exemplars that were not rejected. Requirements stay with the change. */
export function durableFacts(tree: FileTree, folder: string): Fact[] {
  const lessons = rows(tree, `${folder}/loop.md`, ['Lessons'], LESSON).map(({ id, text }) => {
    const [origin = '', round] = /\(source[:：] ?([^()]{1,100})\)$/i.exec(text) ?? []
    return {
      text: text.slice(0, text.length - origin.length).trim(),
      source: `loop.md ${id}${round ? `, ${round}` : ''}`,
    }
  })
  const designations = rows(tree, `${folder}/index.md`, ['Assets', 'Exemplars'], INDEX_ROW)
    .filter(({ text }) => !/\buse[:：] ?`?rejected/i.test(text))
    .map(({ id, text }) => ({ text: text.replaceAll(' | ', '; '), source: `index.md ${id}` }))
  return uniqBy(
    [...lessons, ...designations].filter(({ text }) => text !== ''),
    ({ text }) => text,
  )
}
