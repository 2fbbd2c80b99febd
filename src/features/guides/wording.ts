import type { Block, MarkdownDocument } from '../../lib/markdown/document.js'

/** What the words around a block say of the paths, commands and symbols in it. */
export interface Wording {
  /** It lies in a log of finished work or a plan, which nobody follows. */
  isOtherTime: boolean
  /** It says that something was removed. */
  saysGone: boolean
  /** It speaks of an older way, of a sample, or of the reader's own project. */
  isNotOurs: boolean
}

const SAYS_GONE =
  /\b(removed|deleted|renamed|no\slonger|(was|were|been|has|have)\s(moved|replaced|merged)|moved\sfrom|replaced\sby|formerly|(does\snot|doesn't|do\snot|don't)\sexist|there\sis\sno)\b|已[删移废][除弃]|不再|削除され|廃止/i
const OLDER_WAY =
  /\b(legacy|historical(ly)?|the\s(old|former)|previously|deprecated|obsolete|superseded|retired|migrated\sfrom)\b|旧版/i
const SAMPLE =
  /\b((example|sample|expected)\s(output|response)|output\s(example|will\slook|looks)|(in|to|of|into|at|from|inside)\syour\s(own\s)?(project|repo|repository|app|application|codebase))\b|^\W*your\s(own\s)?project|输出示例|示例输出|出力例/i
const OTHER_TIME =
  /\b(change\s?log|(?<!(chat|conversation|command|message|git|commit|session|order|price)\s)history(?!\s(api|service|component|panel|view))|(?<!\b(is|are|been)\s)completed|migrating(?!\s(the\s|your\s)?(database|db|schema)\b)|migration\s(guide|from|notes)|upgrading\sfrom|roadmap|release\snotes|what's\snew|(recent|latest|breaking)\s(\w+\s)?(changes|updates|improvements|fixes|work))\b|^\W*\d+\.\d+\.\d+\]?\s*([-–(]|$)|\b20\d\d-\d\d-\d\d\b|更新日志|変更履歴/i
/** In a heading on getting ready, a version is that of a tool. */
const RELEASE = /^(?![^]*\b(set\s?up|install|prerequisite|requirement))[^]*\b(v|version\s)\d+\.\d/i
const TICKED = /^\[x\]\s/i

// A path or an address may hold one of the words, as `src/legacy/a.ts` does, and says nothing by that.
const NOT_PROSE = /`[^`]*`|\]\([^()\s]*\)|(?<![\w./-])[\w.-]*\/[\w-]*(\/|\.\w)[\w./-]*|(?<![\w./-])[\w.-]+\/(?!\w)/g

export function proseOf(text: string): string {
  return text.replace(NOT_PROSE, ' ')
}

export function saysGone(text: string): boolean {
  return SAYS_GONE.test(proseOf(text))
}

const TO_AVOID =
  /\b(not|never|no|instead of|rather than|(don't|do not|never) (use|create|add|recreate|commit|run))\s(an?\s|the\s)?[`*]*$/i
const STRUCK_OUT = /(?<![\w~`.])~~([^~\s][^~\n]*)?$/

/** Whether the text that leads up to a path or a command warns off it, or strikes it out. */
export function warnsOff(before: string): boolean {
  return TO_AVOID.test(before) || STRUCK_OUT.test(before)
}

interface Surroundings {
  /** Outermost first, without the title. */
  headings: Block[]
  /** The block itself, the start of its list item and the line that leads into it. */
  near: Block[]
}

function surroundingsOf(blocks: readonly Block[]): Surroundings[] {
  let headings: Block[] = []
  // By list depth.
  const items: Block[] = []
  const paragraphs: (Block | undefined)[] = []
  let beforeTable: Block | undefined
  const title = blocks.find(({ kind }) => kind === 'heading')
  return blocks.map((block, index) => {
    const { kind, level, listDepth } = block
    const previous = blocks[index - 1]
    if (kind === 'heading' && (block !== title || level > 1))
      headings = [...headings.filter((above) => above.level < level), block]
    if (block.opensItem) items[listDepth] = block
    if (previous?.kind !== 'row') beforeTable = previous
    paragraphs.length = listDepth
    const leadIns = [paragraphs.at(-1), kind === 'row' ? beforeTable : undefined].filter((leadIn) =>
      /[:：][*_]{0,3}$/.test(leadIn?.text.slice(-4) ?? ''),
    )
    paragraphs.push(kind === 'paragraph' ? block : undefined)
    const near = [kind === 'code' ? previous : block, items[listDepth], ...leadIns]
    return { headings, near: near.filter((found): found is Block => found !== undefined && found.kind !== 'code') }
  })
}

/** Tells the wording around a block, given its index. */
export function wordingOf({ blocks }: MarkdownDocument): (block: number | undefined) => Wording {
  const surroundings = surroundingsOf(blocks)
  const holds = (pattern: RegExp): ((block: Block) => boolean) => {
    const verdicts = new Map<Block, boolean>()
    return (block) => {
      if (!verdicts.has(block)) verdicts.set(block, pattern.test(proseOf(block.text)))
      return verdicts.get(block) === true
    }
  }
  const [isGone, isOlder, isSample, isOtherTime, isRelease] = [
    holds(SAYS_GONE),
    holds(OLDER_WAY),
    holds(SAMPLE),
    holds(OTHER_TIME),
    holds(RELEASE),
  ]
  return (block) => {
    const { headings = [], near = [] } = surroundings[block ?? -1] ?? {}
    const withHeading = [...near, ...headings.slice(-1)]
    return {
      isOtherTime: headings.some(isOtherTime) || headings.some(isRelease) || near.some(({ text }) => TICKED.test(text)),
      saysGone: withHeading.some(isGone),
      isNotOurs: near.some(isOlder) || withHeading.some(isSample),
    }
  }
}

export function speaksOfToday({ isOtherTime, saysGone, isNotOurs }: Wording): boolean {
  return !isOtherTime && !saysGone && !isNotOurs
}
