import { uniq } from 'es-toolkit'
import type { Splice } from '../lib/splice.js'
import type { DocumentDrift, Drift, Mention } from './drift.js'
import { rewriteCitation } from './resolve.js'

/** Below this, git often picks one piece of a file that was split. */
const SAFE_SIMILARITY = 90
const PLAIN_PATH = /^[\p{L}\p{N}_.][\p{L}\p{N}_./@+-]*$/u

/** Code blocks hold transcripts and samples, which stay as they were written. */
function rewritable({ mentions }: Drift): Mention[] {
  return mentions.filter(({ place }) => place !== 'fence')
}

/** Whether the new path can stand here without being read as markup or as YAML. */
function fits(path: string, { place, path: written }: Mention): boolean {
  // A route's folder, such as `[id]`, may stay where it stood.
  const changed = path.replace(/\/[[(][\w-]+[\])](?=\/)/g, (route) => (written.includes(route) ? '' : route))
  return place === 'link' || PLAIN_PATH.test(changed) || (place === 'code-span' && !/[`|\n]/.test(path))
}

export function isExactFile({ whereabouts, mentions }: Drift): boolean {
  return !whereabouts.isFolder && mentions.some(({ form }) => form !== 'suffix')
}

/** Why a rename is only suggested; undefined when it is safe to rewrite. */
export function doubtAbout(drift: Drift): string | undefined {
  const { to, isFolder, similarity } = drift.whereabouts
  if (to === undefined) return 'it was deleted'
  if (isFolder) return 'what is said of a folder may not hold for its new place'
  if (!isExactFile(drift)) return 'only the end of the path is cited'
  if (similarity < SAFE_SIMILARITY) return 'the file changed much on the way'
  return rewritable(drift).every((mention) => fits(to, mention)) ? undefined : 'the new name needs quoting'
}

export function isSafeRename(drift: Drift): boolean {
  return doubtAbout(drift) === undefined
}

export interface Mending {
  splices: Splice[]
  /** One phrase for each rewritten path. */
  renames: string[]
  warnings: string[]
}

export function mendingOf({ document: { path, text }, drifts, deadLinks }: DocumentDrift): Mending {
  const safe = drifts.filter(isSafeRename)
  const warningFor = (ref: string, { line, end, place }: Mention): string[] => {
    if (place === 'fence') return [`${path}:${line} still names \`${ref}\` in a code block, which is never rewritten.`]
    const number = /^(:|#L)\d+/.exec(text.slice(end, end + 12))?.[0]
    return number ? [`${path}:${line} keeps the line number \`${number}\`, which is unverified.`] : []
  }
  return {
    splices: safe.flatMap((drift) =>
      rewritable(drift).map((mention) =>
        rewriteCitation(mention, path, mention.form, drift.whereabouts.to ?? drift.ref),
      ),
    ),
    renames: safe.map(({ ref, whereabouts }) => `\`${ref}\` is now \`${whereabouts.to ?? ref}\``),
    warnings: uniq([
      ...safe.flatMap(({ ref, mentions }) => mentions.flatMap((mention) => warningFor(ref, mention))),
      ...(safe.length > 0 ? deadLinks : []).map(
        ({ citation }) =>
          `${path}:${citation.line} still names \`${citation.path}\`, which leads nowhere. Correct it by hand.`,
      ),
    ]),
  }
}
