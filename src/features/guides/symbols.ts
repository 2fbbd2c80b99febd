import { uniqBy } from 'es-toolkit'
import { HAS_JOINT } from '../../citations/identifiers.js'
import { LIMITS } from '../../core/limits.js'
import { ranSignal, unavailableSignal, type Signal } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { append } from '../../lib/collections.js'
import { valueOf } from '../../lib/reading.js'
import type { Page } from './page.js'
import { stepsOn, type Past, type Version } from './past.js'
import { SIGNALS } from './rules.js'
import { anyWhole, isSource } from './source-text.js'
import { proseOf, speaksOfToday } from './wording.js'

export interface QuotedSymbol {
  page: Page
  line: number
  block: number
  name: string
}

export interface GoneSymbol extends QuotedSymbol {
  /** The file that defined it when the line was written. */
  definedIn: Version
}

/** One symbol, a call or a dotted chain. */
const SYMBOLS = /^([A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*)(?:\(.*\))?$/
const NAMED_TO_AVOID = /\b(never|not|don't|avoid|instead\sof|rather\sthan)\b/i
const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|rb|java|kts?|swift|cs|c|cc|cpp|h|hpp|php|exs?|scala|dart|lua|zig|sh|sql)$/

const DECLARES =
  /(\b(function\*?|class|interface|type|enum|struct|trait|const|let|var|val|def|defp|fn|fun|func|static|module|define|table|view)|\bfunc \([^)]*\))\s+$/i
const OPENS_LINE = /^\s*((export|pub|public|private|protected|static|async|readonly|override)\s+)*$/
const ASSIGNS_OR_OPENS_BODY = /^(\s*(:[^=]+)?=[^=>{]|\([^()]*\)(:[^{]+)?\s*\{$)/
const FROM_A_LIBRARY = /^\s*=\s*(require|await import)\(/

function isDefinition(text: string, start: number, name: string): boolean {
  const before = /[^\n]*$/.exec(text.slice(Math.max(start - 100, 0), start))?.[0] ?? ''
  const after = /^[^\n]*/.exec(text.slice(start + name.length, start + name.length + 200))?.[0] ?? ''
  if (FROM_A_LIBRARY.test(after) || (/^\s*(import\b|\/\/|\*|# |type $)/.test(before) && !after.includes('=')))
    return false
  return DECLARES.test(before) || (OPENS_LINE.test(before) && ASSIGNS_OR_OPENS_BODY.test(after) && !after.endsWith(','))
}

export function quotedSymbols(page: Page, tree: FileTree): QuotedSymbol[] {
  return page.spans.flatMap(({ text, line, block }) => {
    const names =
      !HAS_JOINT.test(text) || CODE.test(text) || tree.hasFile(text)
        ? []
        : (SYMBOLS.exec(text)?.[1]?.split(/\.|::/) ?? [])
    return names.filter((name) => name.length >= 6 && HAS_JOINT.test(name)).map((name) => ({ page, line, name, block }))
  })
}

/** Whether the guide presents it as a part of today's code. */
export function isPresented({ page, block }: QuotedSymbol): boolean {
  return speaksOfToday(page.wording(block)) && !NAMED_TO_AVOID.test(proseOf(page.document.blocks[block]?.text ?? ''))
}

/** A symbol that is gone can only have been in a version that is gone too. Each is read once, whatever it dates. */
function replacedVersions({ mainline }: Past, moments: readonly number[]): (Version & { until: number })[] {
  const born = new Map<string, number>()
  return stepsOn(mainline, (path) => CODE.test(path) && isSource(path)).flatMap(({ index: until, change }) => {
    const { kind, path, from = path } = change
    const index = born.get(from)
    born.delete(from)
    if (kind !== 'deleted') born.set(path, until)
    const wasCurrent = index !== undefined && moments.some((moment) => index <= moment && moment < until)
    return wasCurrent ? { index, until, path: from } : []
  })
}

/** Those that the repository's own code defined when their line was written, which a library's names never were. */
export async function goneSymbols(
  { absent, quoted }: { absent: readonly QuotedSymbol[]; quoted: number },
  writtenAt: (page: Page, line: number) => number,
  past: Past,
): Promise<{ gone: GoneSymbol[]; signal: Signal }> {
  const dated = absent.map((symbol) => ({ ...symbol, written: writtenAt(symbol.page, symbol.line) }))
  const all = dated.length === 0 ? [] : replacedVersions(past, [...new Set(dated.map(({ written }) => written))])
  const versions = all.slice(-LIMITS.pastVersions)
  const names = new Set(dated.map(({ name }) => name))
  const pattern = anyWhole(names)
  const definitions = new Map<string, typeof versions>()
  const read = await past.readVersions(versions, (reading, position) => {
    const [text, version] = [valueOf(reading) ?? '', versions[position]]
    for (const { 0: name, index } of text.matchAll(pattern))
      if (version && names.has(name) && isDefinition(text, index, name)) append(definitions, name, version)
  })
  if (!read.available) return { gone: [], signal: unavailableSignal(SIGNALS.symbols, read) }
  const gone = dated.flatMap(({ written, ...symbol }) => {
    const definedIn = definitions.get(symbol.name)?.find(({ index, until }) => index <= written && written < until)
    return definedIn ? { ...symbol, definedIn } : []
  })
  const caveat =
    versions.length < all.length
      ? `Only the newest ${LIMITS.pastVersions} versions of source files were read.`
      : undefined
  return {
    gone: uniqBy(gone, ({ page, name }) => `${page.path}\0${name}`),
    signal: ranSignal(SIGNALS.symbols, quoted, caveat),
  }
}
