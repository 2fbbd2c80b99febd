import type { Finding } from '../core/finding.js'
import { LIMITS } from '../core/limits.js'
import { linksOf, shortFileLink, type RepositoryLinks } from '../core/links.js'
import { ruleOf, type Report } from '../features/index.js'
import { groupBy } from '../lib/collections.js'
import {
  codeBlock,
  folded,
  heading,
  item,
  list,
  paragraph,
  strong,
  type Content,
  type Contents,
} from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { clipped, plural } from '../lib/words.js'
import { notChecked } from './coverage.js'
import { byHeading } from './findings.js'

const SHOWN = 10
const MOST_ITEMS = 200
const LONGEST_PATCH = 2000

const ALL_CLEAR = 'Decay Radar: all clear. This pull request no longer touches or breaks anything that we track.'
const NOTHING_TO_SAY = 'Decay Radar has nothing to say about this change.'
const NOTHING_FOUND = 'Decay Radar found nothing in this change, but could not check all of it:'

function findingItem(
  { check }: Report,
  links: RepositoryLinks,
  { severity, message, path, line, data }: Finding,
): ReturnType<typeof item> {
  const where = data?.onBase === true ? { ...links, ref: check?.base ?? links.ref } : links
  const patch = typeof data?.patch === 'string' && data.patch.length <= LONGEST_PATCH ? data.patch : undefined
  const label = { error: 'Error:', warning: 'Warning:', notice: undefined }[severity]
  return item(
    [
      label && [strong(label), ' '],
      clipped(message, 1000),
      path !== undefined && [' ', shortFileLink(where, path, line)],
    ],
    patch !== undefined && codeBlock(patch.trimEnd(), 'diff'),
  )
}

function groups(report: Report, findings: readonly Finding[]): Contents {
  return byHeading(findings).map(([title, group]) => [
    paragraph(strong(title)),
    list(group.map((finding) => findingItem(report, linksOf(report), finding))),
  ])
}

function unfolded(findings: readonly Finding[]): Finding[] {
  const spare = new Set(
    [...groupBy(findings, ruleOf)].flatMap(([{ mostUnfolded = Infinity }, group]) => group.slice(mostUnfolded)),
  )
  return findings.filter((finding) => !spare.has(finding)).slice(0, SHOWN)
}

function commentTree(report: Report, count: number): Contents {
  const { findings, signals, skipped } = report
  const kept = findings.slice(0, count)
  const shown = unfolded(kept)
  const rest = kept.filter((finding) => !shown.includes(finding))
  return [
    heading(3, 'Decay Radar'),
    groups(report, shown),
    folded(`${rest.length} more`, groups(report, rest)),
    findings.length > count &&
      paragraph(
        `${plural(findings.length - count, 'more item')} did not fit here. \`decay-radar check\` lists them all.`,
      ),
    notChecked(signals) && [paragraph(strong('Not checked')), notChecked(signals)],
    list(skipped.slice(0, SHOWN).map(({ path, reason }) => `\`${clipped(path, 200)}\` was not read: ${reason}.`)),
  ]
}

/** Whether a pull request needs to hear anything. A record that it makes unreadable is worth a word. */
export function hasSomethingToSay({ findings, skipped, check }: Report): boolean {
  return findings.length > 0 || skipped.length > 0 || check?.cutOff !== undefined
}

/** What an earlier comment becomes. It never says "all clear" of something that could not be checked. */
export function clearedComment({ signals }: Report, opening: Content): string {
  const unchecked = notChecked(signals)
  return toMarkdown(opening, unchecked ? [paragraph(NOTHING_FOUND), unchecked] : paragraph(ALL_CLEAR))
}

/** Under the size limit, by dropping whole items from the end. */
export function checkComment(report: Report, opening?: Content): string {
  if (!hasSomethingToSay(report)) {
    const unchecked = notChecked(report.signals)
    return toMarkdown(opening, paragraph(unchecked ? NOTHING_FOUND : NOTHING_TO_SAY), unchecked)
  }
  for (let count = Math.min(report.findings.length, MOST_ITEMS); ; count = Math.floor(count * 0.8)) {
    const text = toMarkdown(opening, commentTree(report, count))
    if (text.length <= LIMITS.bodyChars || count === 0) return text
  }
}
