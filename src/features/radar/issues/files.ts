import { pathKind } from '../../../lib/path-kind.js'

const PROSE_NAME = /(^|\/)(docs?\/|(readme|license|copying|authors|thanks|notes|install|usage|faq|help)[^/]*$)/i

/** A `.txt` file is as often a list that a program reads, such as `deps.txt`. */
function isDocument(path: string): boolean {
  const kind = pathKind(path)
  return kind === 'changelog' || (kind === 'docs' && (!/\.txt$/i.test(path) || PROSE_NAME.test(path)))
}

export function isDocsOnly(paths: readonly string[]): boolean {
  return paths.length > 0 && paths.every(isDocument)
}

/** A file that can fail when a defect returns. Issue templates and the like share a folder with CI, and cannot. */
export function isGuard(path: string): boolean {
  const kind = pathKind(path)
  return kind === 'test' || (kind === 'ci' && !/^\.github\/(ISSUE_TEMPLATE\/|CODEOWNERS|dependabot\.)/i.test(path))
}
