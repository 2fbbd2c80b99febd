import { uniq } from 'es-toolkit'
import type { Finding } from '../../../core/finding.js'
import { groupBy } from '../../../lib/collections.js'
import { folderOf } from '../../../lib/paths.js'
import { compareText } from '../../../lib/words.js'
import { recordStem } from '../reading/names.js'

/** Packages share a record or two from a template, and are no copies of each other. */
const FEWEST_COPIED = 3

/** For each record in a folder that mostly repeats another, as a site's pages do, the record that it repeats. */
function originalsOfCopies(paths: readonly string[]): Map<string, string> {
  // The fullest folder is the original; among equals, the one nearest to the root.
  const folders = [...groupBy(uniq(paths), folderOf)].sort(
    ([a, inA], [b, inB]) => inB.length - inA.length || a.length - b.length || compareText(a, b),
  )
  const byStem = new Map<string, string>()
  return new Map(
    folders.flatMap(([, files]) => {
      const pairs = files.flatMap((path): [string, string][] => {
        const original = byStem.get(recordStem(path))
        return original === undefined ? [] : [[path, original]]
      })
      for (const path of files) if (!byStem.has(recordStem(path))) byStem.set(recordStem(path), path)
      return pairs.length >= FEWEST_COPIED && 2 * pairs.length > files.length ? pairs : []
    }),
  )
}

/** What is said of a record is a notice on its copy, for as long as it is said of the original too. */
export function withoutEchoes(findings: readonly Finding[], recordPaths: readonly string[]): Finding[] {
  const originals = originalsOfCopies(recordPaths)
  const keyOf = ({ rule, severity, message }: Finding, path = ''): string => [path, rule, severity, message].join('\0')
  const said = new Map(findings.map((finding) => [keyOf(finding, finding.path), finding.id]))
  return findings.map((finding) => {
    const original = originals.get(finding.path ?? '')
    const sameAs = original === undefined ? undefined : said.get(keyOf(finding, original))
    return sameAs === undefined ? finding : { ...finding, severity: 'notice', sameAs }
  })
}
