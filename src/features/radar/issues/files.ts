import { pathKind } from '../../../lib/path-kind.js'

export function isDocsOnly(paths: readonly string[]): boolean {
  return paths.length > 0 && paths.every((path) => ['docs', 'changelog'].includes(pathKind(path)))
}

/** A file that can fail when a defect returns. Issue templates and the like share a folder with CI, and cannot. */
export function isGuard(path: string): boolean {
  const kind = pathKind(path)
  return kind === 'test' || (kind === 'ci' && !/^\.github\/(ISSUE_TEMPLATE\/|CODEOWNERS|dependabot\.)/i.test(path))
}
