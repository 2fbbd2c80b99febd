import { parseDocument, withoutMarkup } from '../../lib/markdown/document.js'
import { plainKey } from '../../lib/markdown/front-matter.js'
import { linesUnderAny } from '../../lib/markdown/sections.js'

const PAST_HEADING =
  /^[\W\d]*((\w+ )?symptoms?|files? (modified|changed|touched|affected)|(modified|changed|affected) files)\b/i
const PAST_KEY = /^(symptoms?|module|files(modified|changed|touched|affected)|(modified|changed|affected)files)$/

/** Tells the lines of a lesson that record what was seen or done at the time, and give no advice. */
export function pastOf(path: string, text: string): (line: number) => boolean {
  const { blocks, frontMatter } = parseDocument(path, text)
  const headings = blocks.filter(({ kind }) => kind === 'heading')
  const title = headings[0]?.level === 1 ? headings[0] : undefined
  const inBody = linesUnderAny(
    headings,
    (heading) => heading !== title && PAST_HEADING.test(withoutMarkup(heading.text)),
  )
  const keyAt = (line: number): string => frontMatter.fields.findLast((field) => field.line <= line)?.key ?? ''
  return (line) => (line < frontMatter.bodyLine ? PAST_KEY.test(plainKey(keyAt(line))) : inBody(line))
}
