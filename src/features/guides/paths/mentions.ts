import { uniqBy } from 'es-toolkit'
import { citedPaths, mayCite } from '../../../citations/extract.js'
import { ownUrlsIn } from '../../../citations/inline.js'
import { extensionOf, pathTokens } from '../../../citations/path-tokens.js'
import { blank, isCode } from '../../../lib/markdown/code.js'
import type { Block } from '../../../lib/markdown/document.js'
import { isMarkdown, nameOf } from '../../../lib/paths.js'
import { isAgentFile } from '../files.js'
import { isComment, type Fence, type Page } from '../page.js'
import type { ShellCommand, Word } from '../shell.js'
import type { TreeEntry } from './trees.js'

/** One place where a guide names something that is shaped like a path. */
export interface Mention {
  /** As written; in a tree, with the names above it. */
  path: string
  line: number
  start: number
  end: number
  place: 'link' | 'code-span' | 'prose' | Fence['kind']
  block?: number
  /** A link that counts from the root wherever it stands. */
  isRooted?: boolean
  /** An agent's `@file`, which counts from the guide's folder. */
  isImport?: boolean
  /** The folders that the commands before it entered. */
  entered?: string[]
  /** The command makes or removes it, so it need not be there. */
  isMade?: boolean
  /** It is the program, which a shell finds only by a path with a slash. */
  isProgram?: boolean
  /** All entries of its tree. */
  tree?: readonly TreeEntry[]
}

/** The last parts of the paths that are gone. */
export interface GoneNames {
  has: (name: string) => boolean
  /** Text that it does not match names none of them. */
  hint: RegExp
}

/** An agent's `@file` import, and a path that starts at `/`. The ending tells both from packages and web routes. */
const MARKED_PATH = /(?:@(?<![^\s`(]@)(?!\/)|\/(?<=`\/)(?=[\w.-]+\/))(?=[\w./-]{1,300}(?:\.[A-Za-z]\w*|\/)(?![\w/-]))/g
const CURSOR_LINK = /mdc:(?<=\]\(mdc:)/g
/** Names that only a code span marks as files: `.nvmrc`, `Dockerfile`, `logo.png`. */
const FILE_NAME = /^(\.[A-Za-z][\w.-]*|[A-Z][a-z]+file(\.[\w-]+)?|[\w.-]+\.[a-z\d]{2,8})$/
const MAKES_ALL = /^(mkdir|touch|tee|rm|rmdir|New-Item)$/
const MAKES_LAST = /^(cp|mv|ln|copy|scp|rsync)$/
/** A code span whose paths mean something else than they would alone. */
const ENTERS_OR_MAKES = /^\(?(cd|mkdir|touch|rm|cp|mv|ln) | (>>?|-o|--out(put)?) /
const MAKES_NEXT = /^(\d?>>?|-[oO]|--out(put)?(-?(dir|file))?)$/i

function inlineMentions(
  { path: guide, document, spans, text }: Page,
  own: RegExp | undefined,
  hint: RegExp,
): Mention[] {
  const plain = text.replace(MARKED_PATH, blank).replace(CURSOR_LINK, blank)
  const isProse = (source: string, block?: Block): boolean =>
    !(block && isCode(document, block)) && mayCite(source) && hint.test(source)
  const cited = citedPaths({ ...document, text: plain }, isProse, own).flatMap(({ place, ...citation }): Mention[] => {
    if (place === 'fence' || place === 'front-matter' || isComment(document.blocks[citation.block ?? -1])) return []
    const isImport = text[citation.start - 1] === '@'
    const isRooted = text.startsWith('mdc:', citation.start - 4)
    // An agent loads a document that its instructions import from that one place, as a link leads to one.
    const importedAs = isAgentFile(guide) && isMarkdown(citation.path) ? 'link' : 'code-span'
    return [{ ...citation, place: place === 'prose' && isImport ? importedAs : place, isRooted, isImport }]
  })
  const names = spans
    .filter(({ text }) => FILE_NAME.test(text))
    .map(({ text: path, ...span }): Mention => ({ ...span, path, end: span.start + path.length, place: 'code-span' }))
  return [...cited, ...names]
}

function pathsIn({ text, start }: Word, isFolder: boolean): Pick<Mention, 'path' | 'start' | 'end'>[] {
  if (text.includes('://')) return []
  if (FILE_NAME.test(text) || (isFolder && /^\w[\w-]*$/.test(text)))
    return [{ path: text, start, end: start + text.length }]
  return pathTokens(text, false).map((token) => ({ ...token, start: start + token.start, end: start + token.end }))
}

function commandMentions(
  { words, line, entered, isInNewProject }: ShellCommand,
  { kind, block }: Pick<Fence, 'kind' | 'block'>,
  hint: RegExp,
): Mention[] {
  const program = words[0]?.text ?? ''
  if (isInNewProject) return []
  return words.flatMap((word, index) => {
    if (!hint.test(word.text)) return []
    const isMade =
      MAKES_ALL.test(program) ||
      (MAKES_LAST.test(program) && index === words.length - 1) ||
      MAKES_NEXT.test(words[index - 1]?.text ?? '')
    return pathsIn(word, index === 1 && (program === 'cd' || program === 'mkdir'))
      .filter(({ path }) => kind === 'shell' || program === 'cd' || path.includes('/') || extensionOf(path))
      .map((found) => ({ ...found, line, place: kind, block, entered, isMade, isProgram: index === 0 }))
  })
}

/** Such as the script that `curl` fetches. */
function addressMentions({ words, line }: ShellCommand, block: number, own: RegExp): Mention[] {
  return words.flatMap(({ text, start }) =>
    ownUrlsIn(text, own).map(({ path, ...at }): Mention => ({
      path,
      start: start + at.start,
      end: start + at.end,
      line,
      place: 'link',
      block,
    })),
  )
}

function fenceMentions(fence: Fence, own: RegExp | undefined, hint: RegExp): Mention[] {
  const { commands, entries: tree, block } = fence
  return [
    ...commands.flatMap((command) => commandMentions(command, fence, hint)),
    ...(own ? commands.flatMap((command) => addressMentions(command, block, own)) : []),
    ...tree.map(({ text, ...entry }): Mention => ({
      ...entry,
      end: entry.start + text.length,
      place: 'tree',
      block,
      tree,
    })),
  ]
}

/** Those that end in one of the names, in the order of the text. */
export function pathMentions(page: Page, own: RegExp | undefined, names: GoneNames): Mention[] {
  if (!names.hint.test(page.text)) return []
  const inCommands = page.spans
    .filter(({ text }) => ENTERS_OR_MAKES.test(text))
    .flatMap((span) =>
      page
        .commandsIn(span)
        .flatMap((command) => commandMentions(command, { kind: 'shell', block: span.block }, names.hint)),
    )
  const all = [
    ...inCommands,
    ...inlineMentions(page, own, names.hint),
    ...page.fencesWith(names.hint).flatMap((fence) => fenceMentions(fence, own, names.hint)),
  ]
  return uniqBy(all, ({ start }) => start)
    .filter(({ path }) => names.has(nameOf(path.replace(/\/$/, ''))))
    .sort((a, b) => a.start - b.start)
}

/** It has no slash inside it, so it could be the name of many things. */
export function isBare({ path, place }: Mention): boolean {
  const name = extensionOf(path) === undefined ? path.replace(/^(\.\.?\/)+/, '') : path
  return place !== 'link' && !/[^/]\/[^/]/.test(name)
}
