import type { Finding } from '../../../core/finding.js'
import type { FileTree } from '../../../core/workspace.js'
import { groupBy } from '../../../lib/collections.js'
import { valueOf } from '../../../lib/reading.js'
import type { Decision } from '../reading/record.js'
import { finding } from '../rules.js'

const INDEXES = ['README.md', 'readme.md', 'index.md', 'INDEX.md', '_index.md']
const SPEAKS_OF_SHARING =
  /\b(?:duplicated?|same|shared?s?|reused?|sharing) (?:the |a |this |an )?(?:adr )?(?:(?:numbers?|numbering|ids?|prefix)\b|\W?0\d\d)|\b(?:exists?|used|appears?|taken|assigned) (?:twice|three times)|number\w* (?:collision|clash)|\b(?:not|never)\W{1,4}(?:be )?renumber/i

/** Records with one id in one series. */
export function sameIds(records: readonly Decision[]): Decision[][] {
  const numbered = records.filter(({ serial, isCompanion }) => serial !== undefined && !isCompanion)
  const idOf = ({ series, prefix, titleId, serial = '' }: Decision): string =>
    `${series} ${prefix || (titleId?.prefix ?? '')} ${serial}`
  return [...groupBy(numbered, idOf).values()].filter((group) => group.length > 1)
}

export function duplicateId(record: Decision, holder: Decision, message: string): Finding {
  return finding({
    rule: 'duplicate-id',
    path: record.path,
    line: record.titleHeading?.line,
    about: record.sharesFile ? [record.id] : [],
    facts: [holder.path],
    message,
    evidence: [{ kind: 'file', path: holder.path, line: holder.titleHeading?.line, quote: holder.title }],
    data: { id: record.id, paths: [holder.path, record.path] },
  })
}

/** The index that says that this number is shared. Its keepers know, and have chosen to live with it. */
function indexThatKnows({ series, id }: Decision, tree: FileTree): string | undefined {
  const digits = /\d+$/.exec(id)?.[0]
  const number = new RegExp(String.raw`(?<![\d.])${digits ?? '$^'}(?!\d)`)
  const admits = (paragraph: string): boolean =>
    number.test(paragraph) && SPEAKS_OF_SHARING.test(paragraph.replace(/\s+/g, ' '))
  return INDEXES.map((name) => (series === '' ? name : `${series}/${name}`)).find(
    (path) =>
      tree.hasFile(path) &&
      valueOf(tree.read(path))
        ?.split(/\n(?=\s*(?:\n|[|*-]))/)
        .some(admits),
  )
}

export function duplicateIds(records: readonly Decision[], tree: FileTree): Finding[] {
  return sameIds(records).flatMap(([first, ...others]) => {
    if (!first) return []
    const index = indexThatKnows(first, tree)
    const advice = index ? `\`${index}\` says so already.` : 'Give the newer record a free number.'
    const message = `${first.id} is also the number of \`${first.path}\`, so a reader cannot tell which one is meant. ${advice}`
    return others.map((record) => ({
      ...duplicateId(record, first, message),
      ...(index && { severity: 'notice' as const }),
    }))
  })
}
