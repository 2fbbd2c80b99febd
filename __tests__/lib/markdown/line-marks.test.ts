import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { lineMarks } from '../../../src/lib/markdown/line-marks.js'

it('marks the lines of any text as markdown-it does', () => {
  const markdown = new MarkdownIt()
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(' ', '\t', '\n', 'a', '>'), maxLength: 12 }), (text) => {
      const { src, bMarks, eMarks, tShift, sCount, bsCount, lineMax } = new markdown.block.State(text, markdown, {}, [])
      expect(lineMarks(text)).toEqual({ src, bMarks, eMarks, tShift, sCount, bsCount, lineMax })
    }),
    { seed: 1, numRuns: 500 },
  )
})
