import type { Page } from '../page.js'
import { proseOf, speaksOfToday } from '../wording.js'
import { isBare, type Mention } from './mentions.js'

const NEAR = 120
const BY_WAY_OF_EXAMPLE = /\b(e\.g\b|like|such as|example|for instance|typically|named)\b|例如/i
const TO_BE_MADE =
  /\b(creates?|generates?|produces?|(writ(es?|ten)|outputs?|saved?|saves|generated|created)\s(to|in|as|at))\s((an?|the|new|file|folder|directory|called|named)\s)*[`*]*$/i
const TO_AVOID =
  /\b(not|never|no|instead of|rather than|(don't|do not|never) (use|create|add|recreate))\s(an?\s|the\s)?[`*]*$/i
const MAY_BE_ABSENT = /^[`*]*\s\(?(if\s(it\s)?(exists|present|any|available)|optional\)|when\spresent)/i
/** The text of a link is about the place that the link leads to. */
const LABELS_OUTSIDE_LINK = /^[^[\]\n]*\]\((https?:[^)\s]*)/

/** Whether the guide presents this path as one that its own repository has today. */
export function isClaim({ text, wording }: Page, mention: Mention, ownLinks: ReadonlySet<number>): boolean {
  const { place, start, end, block, line } = mention
  const around = wording(block)
  // A link that leads nowhere is dead whatever it is said to show.
  if (place === 'link') return !around.isOtherTime && !around.saysGone
  if (!speaksOfToday(around)) return false
  if (place === 'tree') return true
  const before = text.slice(Math.max(start - NEAR, 0), start).replace(/^[^]*\n\s*(\n|[-*+|] |\d+\. )/, '')
  const after = text.slice(end, end + NEAR)
  if (TO_BE_MADE.test(before) || TO_AVOID.test(before) || MAY_BE_ABSENT.test(after)) return false
  if (LABELS_OUTSIDE_LINK.test(after) && !ownLinks.has(line)) return false
  return !isBare(mention) || (place !== 'prose' && !BY_WAY_OF_EXAMPLE.test(proseOf(before)))
}

const DATA_FILE = /\.(json|jsonc|jsonl|ya?ml|toml|txt|csv|ini|db|sqlite3?|log)$/i

/** How source code would name it, where it may be a file that the program reads or writes at run time. */
export function runTimeSpellings(mention: Mention, ref: string, isFolder: boolean): string[] {
  if (mention.place === 'link') return []
  const path = mention.place === 'tree' ? ref : mention.path.replace(/^\.\/|\/$/g, '')
  if (DATA_FILE.test(path)) return [path]
  if (mention.place === 'tree' || !isBare(mention)) return []
  return isFolder ? [`${path}/`, `"${path}"`, `'${path}'`] : [path]
}
