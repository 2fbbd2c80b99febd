import { parse } from 'codeowners-utils'
import ignore from 'ignore'

export interface Codeowners {
  /** Everyone whom the file names. */
  names: string[]
  /** A folder's path ends in `/`. */
  ownersOf: (path: string) => string[]
}

/** `@user`, `@org/team` or an email address. */
const OWNER = /^[^@]*@[^@]+$/

/** Patterns are those of `.gitignore`, except that `docs/*` stops at the files directly in `docs`. */
function matcherOf(pattern: string): ignore.Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(
    pattern.endsWith('/*') ? [pattern, `!${pattern}/`] : pattern,
  )
}

/** As on GitHub: the last line that matches wins, even one with no owner, and a malformed line is passed over. */
export function parseCodeowners(text: string): Codeowners {
  // The parser splits at every space, an escaped one too.
  const lastFirst = parse(text.replaceAll('\\ ', '?'))
    .filter(({ owners }) => owners.every((owner) => OWNER.test(owner)))
    .map(({ pattern, owners }) => ({ owners, matcher: matcherOf(pattern) }))
  return {
    names: lastFirst.flatMap(({ owners }) => owners),
    ownersOf: (path) => lastFirst.find(({ matcher }) => matcher.ignores(path))?.owners ?? [],
  }
}
