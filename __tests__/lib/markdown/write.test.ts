import { expect, it } from '@jest/globals'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { checkbox, list, marker, paragraph, table } from '../../../src/lib/markdown/nodes.js'
import { toMarkdown } from '../../../src/lib/markdown/write.js'

const pieces = [
  '@',
  'team',
  '#',
  '12',
  'fixes ',
  'GH-',
  '<!--',
  '-->',
  '<b>',
  '`',
  '``',
  '\n',
  '::error::',
  '##[',
  '[',
  '](',
  ')',
  '!',
  '|',
  '\\',
  '*',
  ' ',
  '&#64;',
  'https://host.example/a/b/issues/1',
  '- [x] ',
]
const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''))
const reader = new MarkdownIt({ html: true, linkify: true })

it('keeps any text as text', () => {
  fc.assert(
    fc.property(hostile, hostile, (a, b) => {
      const markdown = toMarkdown(paragraph('x', a, b), list([checkbox(false, ['y', a])]), table(['h'], [[b]]))
      const html = reader.render(markdown)
      expect(html).not.toMatch(/<(?!\/?(p|ul|li|code|table|thead|tbody|tr|th|td)>)/)
      expect(html.replace(/<code>.*?<\/code>/g, ' ')).not.toMatch(/@\w|#\d+\b|\bGH-\d+\b/)
      expect(markdown).not.toMatch(/<!--|^\s*::|##\[/m)
      expect(html.match(/<(li|td)>/g)).toHaveLength(2)
    }),
    { seed: 1, numRuns: 2000 },
  )
})

it('writes our own markers, and references as code', () => {
  expect(toMarkdown(list([checkbox(true, [marker('id:1'), ' closes acme/lib#4 in `a.ts`'])]))).toBe(
    '- [x] <!-- id:1 --> closes `acme/lib#4` in `a.ts`\n',
  )
})
