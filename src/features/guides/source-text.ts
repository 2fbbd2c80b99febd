import { escapeRegExp, partition } from 'es-toolkit'
import type { Workspace } from '../../core/workspace.js'
import { NOT_OUR_CODE, ofKind } from '../../lib/path-kind.js'
import { valueOf } from '../../lib/reading.js'
import { hasGuideName } from './files.js'

const NOT_SOURCE =
  /\.(md|mdx|mdc|markdown|rst|adoc|txt|log|csv|jsonl|snap|patch|diff|po|webp|mp[34]|wav|zip|gz|jar|wasm|[ot]tf|bin|db|sqlite3?|icns|eot|avif|mov|webm|ogg|xlsx?|docx?|pptx?|pyc|so|dll|exe|class|npy|pkl|parquet|DS_Store)$|(^|\/)\.\w+ignore$/i

const isBookkeeping = ofKind('lock', 'changelog', 'generated')

/** Code, tests and settings: all that is neither a document nor made by a tool. */
export function isSource(path: string): boolean {
  return !(NOT_SOURCE.test(path) || NOT_OUR_CODE.test(path) || hasGuideName(path) || isBookkeeping(path))
}

/** Past this many, one expression for all the words is slower than a look at each word of the text. */
export const MOST_ALTERNATIVES = 2000

/** Matches each of the words where it is not a part of a longer one. Given very many, it matches others too. */
export function anyWhole(words: Iterable<string>): RegExp {
  const [symbols, names] = partition([...words], (word) => /^\w+$/.test(word))
  // `with-undo.js` does not spell out `undo.js`.
  const forms = names
    .sort((a, b) => b.length - a.length)
    .map((name) => `(?<!-)${escapeRegExp(name)}${/\w$/.test(name) ? '\\b' : ''}`)
  if (symbols.length > 0) forms.push(symbols.length > MOST_ALTERNATIVES ? '\\w+' : `(?:${symbols.join('|')})\\b`)
  // Before a letter the two are the same, and `\b` is a quarter quicker.
  const start = names.every((name) => /^\w/.test(name)) ? '\\b' : '(?<!\\w)'
  return new RegExp(`${start}(?:${forms.join('|')})`, 'g')
}

/** Those of the words that no source file spells out. One pass, as `git grep` would make one for each word. */
export function absentFromSource(workspace: Workspace, words: Iterable<string>): Set<string> {
  const absent = new Set(words)
  let [pattern, sought] = [anyWhole(absent), absent.size]
  const isAscii = /^[ -~]*$/.test([...absent].join(''))
  for (const path of workspace.files) {
    if (absent.size === 0) break
    if (!isSource(path)) continue
    const text = isAscii ? workspace.skim(path) : (valueOf(workspace.read(path)) ?? '')
    for (let match; (match = pattern.exec(text)); pattern.lastIndex = match.index + 1) {
      absent.delete(match[0])
      absent.delete(match[0].replace(/\W.*/, ''))
    }
    if (absent.size <= sought / 2) [pattern, sought] = [anyWhole(absent), absent.size]
  }
  return absent
}
