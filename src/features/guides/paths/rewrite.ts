import { doubtAbout } from '../../../citations/mend.js'
import { rewriteCitation } from '../../../citations/resolve.js'
import { isInside, nameOf } from '../../../lib/paths.js'
import type { Splice } from '../../../lib/splice.js'
import type { GonePath } from './gone.js'
import type { Placed } from './suspects.js'
import { renameEntry } from './trees.js'

/** The safe way to bring a guide up to date, or why there is none. */
export type Fix = { splices: Splice[]; doubt?: undefined } | { doubt: string; splices?: undefined }

function placeOf({ place, isImport }: Placed): 'link' | 'prose' {
  // A code span may hold a command, where a name with a space would need quotes.
  return place === 'link' && !isImport ? place : 'prose'
}

function rewritten({ page, ref }: GonePath, mention: Placed, to: string): Splice | undefined {
  const { path, start, end, place, base, entered } = mention
  const lead = /^\.?\//.exec(page.text.slice(start, end))?.[0] ?? ''
  if (place === 'tree') {
    const parent = ref.slice(0, ref.length - (end - start - lead.length))
    const name = to.slice(parent.length)
    const isInPlace = to.startsWith(parent) && name.split('/').length === ref.slice(parent.length).split('/').length
    return isInPlace ? renameEntry(page.text, mention, lead + name) : undefined
  }
  if (base === undefined) {
    const above = ref.slice(0, lead.length - path.length)
    if (!entered && !path.includes('/')) return { start, end, text: nameOf(to) }
    if (to.startsWith(above)) return { start, end, text: lead + to.slice(above.length) }
    return entered ? undefined : { start, end, text: to }
  }
  // The `cd` before it would have to change too.
  if (entered?.length && !isInside(to, base)) return undefined
  const staysRelative =
    isInside(to, base) || place === 'link' || place === 'shell' || path.startsWith('.') || mention.isImport === true
  const citation = { ...mention, place: placeOf(mention) }
  const splice = rewriteCitation(citation, `${base}/.`, staysRelative && base !== '' ? 'document' : 'root', to)
  const needsSlash = place === 'shell' && mention.isProgram && path.includes('/') && !splice.text.includes('/')
  return needsSlash ? { ...splice, text: `./${splice.text}` } : splice
}

export function pathFix(gone: GonePath): Fix {
  const { ref, whereabouts, mentions } = gone
  const asCited = (mention: Placed) =>
    ({ ...mention, place: placeOf(mention), form: mention.base === undefined ? 'suffix' : 'root' }) as const
  const [first, ...rest] = mentions
  const doubt = doubtAbout({ ref, whereabouts, mentions: [asCited(first), ...rest.map(asCited)] })
  if (doubt !== undefined) return { doubt }
  const splices = mentions.flatMap((mention) => rewritten(gone, mention, whereabouts.to ?? ref) ?? [])
  return splices.length === mentions.length ? { splices } : { doubt: 'it left the folder that the lines above it name' }
}
