import type { Finding } from '../core/finding.js'
import { linksOf } from '../core/links.js'
import type { QueueItem } from '../core/queue.js'
import type { Report } from '../features/index.js'
import { item, lineBreak, list, paragraph, section, strong, type Phrase } from '../lib/markdown/nodes.js'
import { plural } from '../lib/words.js'
import { checkOutline, nextSteps } from './check-outline.js'
import { coverage } from './coverage.js'
import type { Screen } from './screen.js'
import { toTerminal } from './terminal.js'

function placeOf({ path, line }: Finding): string | undefined {
  return path && `\`${line === undefined ? path : `${path}:${line}`}\``
}

function onOwnLines(phrases: readonly (string | undefined)[]): Phrase {
  return phrases.map((phrase) => phrase && [lineBreak, phrase])
}

/** What a pull request would be told. The patch comes last and unindented, so that `git apply` takes the whole output. */
export function checkText(report: Report, screen: Screen, { isBrief = false } = {}): string {
  const { verdict, advice, problems, pointers, background } = checkOutline(report, 'branch')
  const entry = (one: QueueItem): ReturnType<typeof item> => {
    const { severity, message, members } = one
    const places = members.map((member) =>
      members.length > 1 && severity !== 'notice' ? `${placeOf(member) ?? ''}  ${member.message}` : placeOf(member),
    )
    const label = severity === 'notice' ? undefined : [strong(severity), ' ']
    return item([label, message, onOwnLines([...places, ...nextSteps(one, report, advice)])])
  }
  const unshown = [background.length > 0 && 'Leave out `--quiet` to list them.']
  const text = toTerminal(
    [
      paragraph(strong(verdict), onOwnLines([advice])),
      list([...problems, ...pointers].map(entry)),
      section(
        3,
        `Also written about these files (${background.length})`,
        list(isBrief ? unshown : background.map(entry)),
      ),
      coverage(report, linksOf(report)),
      paragraph(`Checked ${plural(report.check?.changedFiles ?? 0, 'changed file')}.`),
    ],
    screen,
  )
  return report.check?.patch ? `${text}\n${report.check.patch.text}` : text
}
