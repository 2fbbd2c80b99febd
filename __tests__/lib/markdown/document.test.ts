import { expect, it } from '@jest/globals'
import { cellsOf, checkboxOf, parseDocument } from '../../../src/lib/markdown/document.js'
import { fieldOf, listOf, textOf } from '../../../src/lib/markdown/front-matter.js'
import { setFields } from '../../../src/lib/markdown/front-matter-edit.js'
import { applySplices } from '../../../src/lib/splice.js'

const parse = (text: string) => parseDocument('a.md', text)
const value = (text: string, key: string) => textOf(fieldOf(parse(text).frontMatter, key))

it('gives blocks the lines of the file', () => {
  const { blocks } = parse('---\na: 1\n---\n# Title\n\n- [X] one\n  more\n\n```js\n- [ ] no\n```\n> quoted\n')
  expect(blocks).toMatchObject([
    { kind: 'heading', line: 4, text: 'Title', level: 1 },
    { kind: 'paragraph', line: 6, endLine: 7, listDepth: 1 },
    { kind: 'code', line: 9, endLine: 11, info: 'js' },
    { kind: 'paragraph', line: 12, quoted: true },
  ])
  expect(blocks.flatMap((block) => checkboxOf(block) ?? [])).toEqual([{ ticked: true, text: 'one\nmore' }])
})

it('says when nesting is past the limit', () => {
  expect(parse('>'.repeat(50_000)).isTooDeep).toBe(true)
  expect(parse('- a\n  - b\n').isTooDeep).toBe(false)
})

it('splits cells around code spans', () => {
  expect(cellsOf('| a | `b | c` | d \\| e | |')).toEqual(['a', '`b | c`', 'd | e', ''])
})

it('keeps values as written, under any spelling of the key', () => {
  expect(value('---\nReview_By: 2026-02-31\n---\n', 'reviewBy')).toBe('2026-02-31')
  expect(value('---\nid: 0012\n---\n', 'id')).toBe('0012')
})

it('recovers the keys of invalid front matter', () => {
  const { frontMatter } = parse('---\ntitle: Fix: x\ntags:\n  - a\n  - b\ntitle: again\n---\nBody')
  expect(frontMatter).toMatchObject({ problem: 'it is not valid YAML', bodyLine: 8 })
  expect([textOf(fieldOf(frontMatter, 'title')), listOf(fieldOf(frontMatter, 'tags'))]).toEqual(['Fix: x', ['a', 'b']])
  expect(parse('---\nstatus: draft\n\n# Title\n\nText.\n\n---\n').frontMatter).toMatchObject({
    bodyLine: 3,
    fields: { length: 1 },
  })
})

it('lets a second block fill only absent keys', () => {
  const text = '---\nstatus: active\n---\n\n---\nstatus: Draft\ncreated: 2026-01-02\n---\n# T\n'
  expect([value(text, 'status'), value(text, 'created')]).toEqual(['active', '2026-01-02'])
})

it.each(['js', 'javascript', 'constructor'])('never runs ---%s', (language) => {
  const { frontMatter } = parse(`---${language}\n{ status: (globalThis.ran = 'yes') }\n---\n`)
  expect(frontMatter.fields).toEqual([])
  expect(globalThis).not.toHaveProperty('ran')
})

it('sets keys and keeps quotes, comments and order', () => {
  const set = (text: string, values: Record<string, string | null>) =>
    applySplices(text, setFields(parse(text), values))
  expect(set('---\nStatus: "open" # why\nnext:\nz: 1\n---\nBody', { status: 'stale', next: null, why: 'a: b' })).toBe(
    '---\nStatus: "stale" # why\nnext: null\nz: 1\nwhy: \'a: b\'\n---\nBody',
  )
  expect(set('# Title\n', { updated: '2026-01-02' })).toBe('---\nupdated: 2026-01-02\n---\n\n# Title\n')
  expect(setFields(parse('---\na: b\n---\n'), { a: 'b' })).toEqual([])
})
