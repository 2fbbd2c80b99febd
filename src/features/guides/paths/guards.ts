import type { Whereabouts } from '../../../citations/whereabouts.js'
import type { Page } from '../page.js'
import { proseOf, speaksOfToday, warnsOff } from '../wording.js'
import { isBare, type Mention } from './mentions.js'

const NEAR = 120
const BY_WAY_OF_EXAMPLE = /\b(e\.g\b|like|such as|example|for instance|typically|named)\b|例如/i
const TO_BE_MADE =
  /\b(creates?|generates?|produces?|(writ(es?|ten)|outputs?|saved?|saves|generated|created)\s(to|in|as|at))\s((an?|the|new|file|folder|directory|called|named)\s)*[`*]*$/i
const COPIED_TO = /\b(copy|rename)\s\S+\s(to|as)\s[`*]*$/i
const IN_ANOTHER_REPOSITORY =
  /\b(in|from)\s(the\s)?\[([^\]]*\brepo(sitory)?\]\(https?:[^)]*\)|[^\]]*\]\(https?:[^)]*\)\srepo(sitory)?\b)[^.]*$/i
const MAY_BE_ABSENT = /^[`*]*\s\(?(if\s(it\s|one\s)?(exists|appears|present|any|available)|optional\)|when\spresent)/i
const TOLD_AS_PAST = /^[`*]*\s(was|were|used\sto)\s/
/** Whether the guide presents this path as one that its own repository has today. */
export function isClaim({ text, wording }: Page, mention: Mention): boolean {
  const { place, start, end, block } = mention
  const around = wording(block)
  // A link that leads nowhere is dead whatever it is said to show.
  if (place === 'link') return !around.isOtherTime && !around.saysGone
  if (!speaksOfToday(around)) return false
  if (place === 'tree') return true
  const before = text.slice(Math.max(start - NEAR, 0), start).replace(/^[^]*\n\s*(\n|[-*+|] |\d+\. )/, '')
  const after = text.slice(end, end + NEAR)
  if ([TO_BE_MADE, COPIED_TO, IN_ANOTHER_REPOSITORY].some((lead) => lead.test(before)) || warnsOff(before)) return false
  if (MAY_BE_ABSENT.test(after) || TOLD_AS_PAST.test(after)) return false
  return !isBare(mention) || (place !== 'prose' && !BY_WAY_OF_EXAMPLE.test(proseOf(before)))
}

/** The text of a link only describes the place that the link leads to. */
export function isLinkText({ text }: Page, { place, start, end }: Mention): boolean {
  const [before, after] = [text.slice(Math.max(start - NEAR, 0), start), text.slice(end, end + NEAR)]
  return place !== 'link' && /\[[^[\]\n]*$/.test(before) && /^[^[\]\n]*\][([]/.test(after)
}

const DATA_FILE = /\.(json|jsonc|jsonl|ya?ml|toml|txt|csv|ini|db|sqlite3?|log)$/i

/** How source code would name it, where it may be a file that the program reads or writes at run time. */
export function runTimeSpellings(mention: Mention, ref: string, { isFolder, to }: Whereabouts): string[] {
  // A tree shows where a file lies, and one that moved is still in git.
  if (mention.place === 'link' || (mention.place === 'tree' && to !== undefined)) return []
  const path = mention.place === 'tree' ? ref : mention.path.replace(/^\.\/|\/$/g, '')
  if (DATA_FILE.test(path)) return [path]
  if (mention.place === 'tree' || !isBare(mention)) return []
  return isFolder ? [`${path}/`, `"${path}"`, `'${path}'`] : [path]
}
