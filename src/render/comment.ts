import { isQueued, type Finding } from '../core/finding.js'
import { LIMITS } from '../core/limits.js'
import { linksOf, shortFileLink } from '../core/links.js'
import type { QueueItem } from '../core/queue.js'
import { wasMissed, wasUnread } from '../core/signal.js'
import type { Report } from '../features/index.js'
import {
  codeBlock,
  folded,
  item,
  joined,
  list,
  paragraph,
  small,
  strong,
  type Content,
  type Contents,
  type Phrase,
} from '../lib/markdown/nodes.js'
import { toMarkdown } from '../lib/markdown/write.js'
import { clipped, plural } from '../lib/words.js'
import { checkOutline, nextSteps, type CheckOutline } from './check-outline.js'
import { notChecked } from './coverage.js'

const SHOWN = 10
const POINTERS_SHOWN = 5
const MOST_ITEMS = 200
const LONGEST_PATCH = 30_000

const ALL_CLEAR = 'Decay Radar: all clear. This pull request no longer touches or breaks anything that we track.'
const NOTHING_TO_SAY = 'Decay Radar has nothing to say about this change.'

function withLink(report: Report, { message, path, line, data }: Finding): Phrase {
  const links = linksOf(report, data?.onBase === true ? (report.check?.base ?? undefined) : undefined)
  return [clipped(message, 1000), path !== undefined && [' ', shortFileLink(links, path, line)]]
}

function itemList(report: Report, items: readonly QueueItem[], most: number, advice?: string): Contents {
  const entry = (one: QueueItem): ReturnType<typeof item> => {
    const { severity, message, members } = one
    const steps = nextSteps(one, report, advice)
    const each = members.length > 1 ? members.slice(0, most).map((member) => withLink(report, member)) : []
    return item(
      [
        severity === 'error' && [strong('Error:'), ' '],
        members.length > 1 ? clipped(message, 1000) : withLink(report, members[0]),
        steps.length > 0 && [' · ', joined(steps, ' · ')],
      ],
      folded(each.length < members.length ? `The first ${each.length}` : 'Each one', list(each)),
    )
  }
  return list(items.map(entry))
}

function foldedPatch({ check }: Report): Contents {
  const { patch, mend } = check ?? {}
  if (!patch || patch.text.length > LONGEST_PATCH) return undefined
  const share = `${patch.findings.length} of the ${mend?.findings.length ?? 0} fixes`
  const what = patch.findings.length === mend?.findings.length ? plural(patch.findings.length, 'fix', 'fixes') : share
  return folded(`${what} as a patch, for git apply`, codeBlock(patch.text.replace(/\n$/, ''), 'diff'))
}

function unchecked({ signals, skipped }: Report): Contents {
  const files = skipped
    .filter(wasUnread)
    .slice(0, SHOWN)
    .map(({ path, reason }) => `\`${clipped(path, 200)}\` was not read: ${reason}.`)
  const missed = signals.filter(wasMissed)
  return missed.length + files.length > 0 && [paragraph(strong('Not checked')), notChecked(missed), list(files)]
}

/** With at most `most` items, and as many members of each. */
function commentTree(report: Report, outline: CheckOutline, most: number, isBackgroundFolded: boolean): Contents {
  const { verdict, advice, problems, pointers } = outline
  const queued = [...problems, ...pointers].slice(0, most)
  const background = outline.background.slice(0, most - queued.length)
  const shown = Math.min(problems.length + POINTERS_SHOWN, SHOWN)
  const left = problems.length + pointers.length + outline.background.length - queued.length - background.length
  const items = (some: readonly QueueItem[]): Contents => itemList(report, some, most, advice)
  const also = `Also written about these files (${background.length})`
  return [
    paragraph(strong(verdict), advice && ` ${advice}`),
    foldedPatch(report),
    items(queued.slice(0, shown)),
    folded(`${queued.length - shown} more`, items(queued.slice(shown))),
    isBackgroundFolded
      ? folded(also, items(background))
      : background.length > 0 && [paragraph(also), items(background)],
    left > 0 && paragraph(`${plural(left, 'more item')} did not fit here. \`decay-radar check\` lists them all.`),
    unchecked(report),
    paragraph(small('Decay Radar')),
  ]
}

/** Under the size limit, by dropping whole items from the end. */
function fitted(report: Report, opening: Content | undefined, isBackgroundFolded: boolean): string {
  const outline = checkOutline(report, 'pull request')
  for (let most = MOST_ITEMS; ; most = Math.floor(most * 0.8)) {
    const text = toMarkdown(opening, commentTree(report, outline, most, isBackgroundFolded))
    if (text.length <= LIMITS.bodyChars || most === 0) return text
  }
}

function isBlank(report: Report): boolean {
  return report.findings.length === 0 && !unchecked(report)
}

/** What an earlier comment becomes when nothing is queued. It is "all clear" only if all could be checked. */
export function clearedComment(report: Report, opening: Content): string {
  return isBlank(report) ? toMarkdown(opening, paragraph(ALL_CLEAR)) : fitted(report, opening, true)
}

/** The comment, and the job summary. There, pointers that open no comment stand unfolded when they are all it has. */
export function checkComment(report: Report, opening?: Content): string {
  if (isBlank(report)) return toMarkdown(opening, paragraph(NOTHING_TO_SAY))
  return fitted(report, opening, report.findings.some(isQueued))
}
