import { memoize } from 'es-toolkit'
import { placeOf, type Finding } from '../core/finding.js'
import type { FileTree } from '../core/workspace.js'
import type { Report } from '../features/index.js'
import { available, type Reading } from '../lib/reading.js'
import type { Codeowners } from './codeowners.js'

/** In the order in which GitHub looks. */
export const CODEOWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS']

export async function readCodeowners(
  tree: FileTree,
): Promise<{ path: string; rules: Reading<Codeowners> } | undefined> {
  const path = CODEOWNERS_PATHS.find((candidate) => tree.hasFile(candidate))
  if (path === undefined) return undefined
  const text = tree.read(path)
  return {
    path,
    rules: text.available ? available((await import('./codeowners.js')).parseCodeowners(text.value)) : text,
  }
}

/** Gives each finding the owners of its file. For a pull request, `tree` is its base. */
export async function withOwners(report: Report, tree: FileTree): Promise<Report> {
  const file = report.findings.length > 0 ? await readCodeowners(tree) : undefined
  if (!file) return report
  const { path, rules } = file
  if (!rules.available) return { ...report, skipped: [...report.skipped, { path, reason: rules.reason }] }
  const ownersAt = memoize((place: string) => rules.value.ownersOf(tree.hasFolder(place) ? `${place}/` : place))
  const owned = (finding: Finding): Finding => {
    const place = placeOf(finding)?.path
    const owners = place ? ownersAt(place) : []
    return owners.length > 0 ? { ...finding, owners } : finding
  }
  return { ...report, findings: report.findings.map(owned) }
}
