import type { Block, MarkdownDocument } from '../lib/markdown/document.js'
import type { Citation } from './extract.js'

const SAYS_GONE =
  /\b(remov(ed|es|ing|al)|delet(ed|es|ing|ion)|renamed|moved\s(to|from|into)|no\slonger|formerly|previously|used\sto|replaced\s(by|with)|superseded|retired|archived|deprecated|consolidat(ed|ion)|dead\scode|earlier\sversions?)\b/i
const BANNER_LINES = 15

// A path or a link's destination may hold one of the words, as `docs/archived/a.md` does, and says nothing by that.
const NOT_PROSE = /`[^`]*`|\]\([^()\s]*\)|(?<![\w./-])[\w.-]*\/[\w./-]*\.\w+/g

const verdicts = new WeakMap<Block, boolean>()

function saysGone(block: Block | undefined): boolean {
  if (!block || block.kind === 'code') return false
  const verdict = verdicts.get(block) ?? SAYS_GONE.test(block.text.replace(NOT_PROSE, ' '))
  verdicts.set(block, verdict)
  return verdict
}

/** For each block, whether it, its list item, the line that leads into its list or its heading says so. */
function awareBlocks(blocks: readonly Block[]): boolean[] {
  let heading: Block | undefined
  // By list depth: the block that opened the current item, and the last paragraph.
  const items: Block[] = []
  const paragraphs: (Block | undefined)[] = []
  return blocks.map((block) => {
    if (block.kind === 'heading') heading = block
    if (block.opensItem) items[block.listDepth] = block
    paragraphs.length = block.listDepth
    const leadIn = paragraphs.at(-1)
    paragraphs.push(block.kind === 'paragraph' ? block : undefined)
    if (block.kind === 'code') return saysGone(heading)
    const leadsIn = leadIn !== undefined && /:[*_]{0,3}$/.test(leadIn.text)
    return [block, heading, items[block.listDepth], leadsIn ? leadIn : undefined].some(saysGone)
  })
}

const awareness = new WeakMap<MarkdownDocument, boolean[]>()

/** Whether the words around any mention of one path, or a note at the top, already say that something is gone. */
export function documentKnows(document: MarkdownDocument, mentions: readonly Pick<Citation, 'block'>[]): boolean {
  const { blocks, frontMatter } = document
  let aware = awareness.get(document)
  if (!aware) awareness.set(document, (aware = awareBlocks(blocks)))
  const banner = blocks
    .slice(0, BANNER_LINES)
    .filter(({ quoted, line }) => quoted && line < frontMatter.bodyLine + BANNER_LINES)
  return banner.some(saysGone) || mentions.some(({ block }) => block !== undefined && aware[block] === true)
}

/** Code blocks hold transcripts and before-and-after samples, which claim nothing about today's tree. */
export function isOnlyFenced(mentions: readonly Citation[]): boolean {
  return mentions.every(({ place }) => place === 'fence')
}
