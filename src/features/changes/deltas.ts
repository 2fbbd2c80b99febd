import { uniq, uniqBy } from 'es-toolkit'
import type { Finding } from '../../core/finding.js'
import type { Skipped } from '../../core/signal.js'
import type { FileTree } from '../../core/workspace.js'
import { append, groupBy } from '../../lib/collections.js'
import { clipped, listed, plural } from '../../lib/words.js'
import { homeOf, type ChangeFolder } from './layouts.js'
import { finding } from './rules.js'
import { fencedLines } from './tasks.js'

/** One change's claim on one requirement. */
interface Alteration {
  change: ChangeFolder
  capability: string
  requirement: string
  path: string
  line: number
}

/** Changes that alter the same requirements. */
export interface Overlap {
  changes: ChangeFolder[]
  alterations: [Alteration, ...Alteration[]]
}

const DELTA_HEADING = /^##\s+(ADDED|MODIFIED|REMOVED|RENAMED)\s+Requirements\b/i
// A block's heading, or a bullet that names one, as renames and removals do.
const REQUIREMENT = /^(?:\s*[-*+]\s*)?(?:(?:FROM|TO):\s*)?`?###\s*Requirement:(.*)/i

function unfencedLines(tree: FileTree, path: string, skipped: Skipped[]): [line: number, text: string][] {
  const text = tree.read(path)
  if (!text.available) skipped.push({ path, reason: text.reason })
  const lines = text.available ? text.value.split('\n') : []
  const fenced = fencedLines(lines)
  return lines.flatMap((line, index): [number, string][] =>
    line.includes('##') && !fenced.has(index) ? [[index + 1, line]] : [],
  )
}

function alterationsOf(tree: FileTree, change: ChangeFolder, skipped: Skipped[]): Alteration[] {
  return change.files.flatMap((file) => {
    const capability = /^specs\/(.+)\/spec\.md$/.exec(file)?.[1]
    if (capability === undefined) return []
    const path = `${change.path}/${file}`
    let isInDelta = false
    return unfencedLines(tree, path, skipped).flatMap(([line, text]) => {
      if (/^##\s/.test(text)) isInDelta = DELTA_HEADING.test(text)
      const requirement = clipped((isInDelta && REQUIREMENT.exec(text)?.[1]?.replaceAll('`', '')) || '', 200)
      return requirement === '' ? [] : [{ change, capability, requirement, path, line }]
    })
  })
}

/** One overlap for each set of changes, however many requirements they share. */
export function findOverlaps(tree: FileTree, changes: readonly ChangeFolder[], skipped: Skipped[] = []): Overlap[] {
  const all = changes
    .filter(({ layout }) => layout.name === 'openspec')
    .flatMap((change) => alterationsOf(tree, change, skipped))
  const byRequirement = groupBy(all, ({ change, capability, requirement }) =>
    [change.home, capability, requirement.toLowerCase()].join('\0'),
  )
  const bySet = new Map<string, Alteration[][]>()
  for (const group of byRequirement.values()) {
    const shared = uniqBy(group, ({ change }) => change)
    if (shared.length > 1) append(bySet, shared.map(({ change }) => change.path).join('\0'), shared)
  }
  return [...bySet.values()].flatMap((groups) => {
    const [first, ...others] = groups.flat()
    const changes = uniq(groups.flat().map(({ change }) => change))
    return first ? [{ changes, alterations: [first, ...others] }] : []
  })
}

/** By a change's path, the names of a few others that share a requirement with it. */
export function rivalsByPath(overlaps: readonly Overlap[]): Map<string, string[]> {
  const rivals = new Map<string, string[]>()
  for (const { changes } of overlaps) {
    for (const change of changes) {
      const others = changes.slice(0, 6).filter((other) => other !== change)
      rivals.set(change.path, uniq([...(rivals.get(change.path) ?? []), ...others.map(({ name }) => name)]))
    }
  }
  return rivals
}

export function sharedRequirements(overlaps: readonly Overlap[]): Finding[] {
  return overlaps.map(({ changes, alterations: [first, ...others] }) => {
    const names = changes.map(({ name }) => `\`${name}\``)
    const requirements = uniqBy([first, ...others], (one) => `${one.capability}\0${one.requirement.toLowerCase()}`).map(
      ({ requirement, capability }) => `“${requirement}” (${capability})`,
    )
    const cite = ({ path, line, requirement }: Alteration) =>
      ({ kind: 'file', path, line, quote: requirement }) as const
    return finding({
      rule: 'change-overlap',
      path: first.path,
      line: first.line,
      about: changes.map(({ path }) => path),
      facts: requirements,
      message: `${listed(names, 5)} alter the same ${requirements.length > 1 ? 'requirements' : 'requirement'}: ${listed(requirements, 3)}. Archive one, then bring the next one's delta up to date before you archive it.`,
      evidence: [cite(first), ...others.slice(0, 9).map(cite)],
      data: { changes: changes.map(({ path }) => path), requirements },
    })
  })
}

/** A delta that was copied into a living spec instead of merged. */
export function deltasLeftInSpecs(tree: FileTree, files: readonly string[], skipped: Skipped[]): Finding[] {
  return files
    .filter((path) => path.endsWith('/spec.md') && homeOf(path, 'openspec')?.rest.startsWith('specs/'))
    .flatMap((path) => {
      const headings = unfencedLines(tree, path, skipped).filter(([, text]) => DELTA_HEADING.test(text))
      const [line, quote = ''] = headings[0] ?? []
      if (line === undefined) return []
      return finding({
        rule: 'spec-delta-left',
        group: 'living specs',
        path,
        line,
        facts: headings.map(([, text]) => text.trim()),
        message: `This living spec holds ${plural(headings.length, 'delta heading')}, so OpenSpec cannot merge later changes into it. Fold what is under \`${clipped(quote, 60)}\` into \`## Requirements\`.`,
        evidence: [{ kind: 'file', path, line, quote: clipped(quote) }],
      })
    })
}
