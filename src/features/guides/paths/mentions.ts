import { escapeRegExp, uniqBy } from 'es-toolkit'
import { citedPaths } from '../../../citations/extract.js'
import { extensionOf, pathTokens } from '../../../citations/path-tokens.js'
import { offsetOf } from '../../../lib/markdown/document.js'
import { blank, isComment, type Fence, type Page } from '../page.js'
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
  /** The folders that the commands before it entered. */
  entered?: string[]
  /** The command makes or removes it, so it need not be there. */
  isMade?: boolean
  /** All entries of its tree. */
  tree?: readonly TreeEntry[]
}

/** An agent's `@file` import, and a path that starts at `/`. The ending tells both from packages and web routes. */
const MARKED_PATH = /(?<=^|[\s`(])(?:@(?!\/)|(?<=`)\/(?=[\w.-]+\/))(?=[\w./-]{1,300}(?:\.[A-Za-z]\w*|\/)(?![\w/-]))/gm
/** Names that only a code span marks as files: `.nvmrc`, `Dockerfile`, `logo.png`. */
const FILE_NAME = /^(\.[A-Za-z][\w.-]*|[A-Z][a-z]+file(\.[\w-]+)?|[\w.-]+\.[a-z\d]{2,8})$/
const MAKES_ALL = /^(mkdir|touch|tee|rm|rmdir|New-Item)$/
const MAKES_LAST = /^(cp|mv|ln|copy|scp|rsync)$/
const MAKES_NEXT = /^(\d?>>?|-[oO]|--out(put)?(-?(dir|file))?)$/i

function rootedLinks({ document }: Page, repository: string | undefined): Mention[] {
  const own = repository ? `|github\\.com/${escapeRegExp(repository)}/(?:blob|tree|raw)/(?:main|master|HEAD)/` : ''
  const link = new RegExp(String.raw`(\]\(mdc:/?${own})([\w./@+-]*[\w/])(?![\w%])`, 'gi')
  return document.blocks.flatMap(({ kind, line: first, endLine, text }, block) => {
    if (kind === 'code' || !/mdc:|github\.com/.test(text) || isComment({ text })) return []
    return document.lines.slice(first - 1, endLine).flatMap((source, row) =>
      Array.from(source.matchAll(link), ({ 1: lead = '', 2: path = '', index }): Mention => {
        const start = offsetOf(document, first + row) + index + lead.length
        return { path, line: first + row, start, end: start + path.length, place: 'link', block, isRooted: true }
      }),
    )
  })
}

function inlineMentions({ document, spans, text }: Page): Mention[] {
  const cited = citedPaths({ ...document, text: text.replace(MARKED_PATH, blank) }).flatMap(
    ({ place, ...citation }): Mention[] => {
      if (place === 'fence' || place === 'front-matter' || isComment(document.blocks[citation.block ?? -1])) return []
      return [{ ...citation, place: place === 'prose' && text[citation.start - 1] === '@' ? 'code-span' : place }]
    },
  )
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

function commandMentions({ words, line, entered, isInNewProject }: ShellCommand, { kind, block }: Fence): Mention[] {
  const program = words[0]?.text ?? ''
  if (isInNewProject) return []
  return words.flatMap((word, index) => {
    const isMade =
      MAKES_ALL.test(program) ||
      (MAKES_LAST.test(program) && index === words.length - 1) ||
      MAKES_NEXT.test(words[index - 1]?.text ?? '')
    return pathsIn(word, index === 1 && (program === 'cd' || program === 'mkdir'))
      .filter(({ path }) => kind === 'shell' || program === 'cd' || path.includes('/') || extensionOf(path))
      .map((found) => ({ ...found, line, place: kind, block, entered, isMade }))
  })
}

function fenceMentions(fence: Fence): Mention[] {
  const { commands, entries: tree, block } = fence
  return [
    ...commands.flatMap((command) => commandMentions(command, fence)),
    ...tree.map(({ text, ...entry }): Mention => ({
      ...entry,
      end: entry.start + text.length,
      place: 'tree',
      block,
      tree,
    })),
  ]
}

/** In the order of the text. `repository` is `owner/name`, by which links into this one are known. */
export function pathMentions(page: Page, repository: string | undefined): Mention[] {
  const all = [...rootedLinks(page, repository), ...inlineMentions(page), ...page.fences.flatMap(fenceMentions)]
  return uniqBy(all, ({ start }) => start).sort((a, b) => a.start - b.start)
}

/** It has no slash inside it, so it could be the name of many things. */
export function isBare({ path, place }: Mention): boolean {
  const name = extensionOf(path) === undefined ? path.replace(/^(\.\.?\/)+/, '') : path
  return place !== 'link' && !/[^/]\/[^/]/.test(name)
}
