import fc from 'fast-check'
import { citedPaths, possibleCitations } from '../../src/citations/extract.js'
import { citationResolver } from '../../src/citations/resolve.js'
import { parseDocument } from '../../src/lib/markdown/document.js'
import { termCounter, termsOf, textsHolding } from '../../src/lib/terms.js'

const cited = (text: string) => citedPaths(parseDocument('docs/a.md', text))

describe('cited paths', () => {
  it.each([
    ['See `src/a.ts:12-30`.', 'src/a.ts', 'code-span'],
    ['It is in src/a.ts.', 'src/a.ts', 'prose'],
    ['In **src/a.ts**, look.', 'src/a.ts', 'prose'],
    ['[it](../src/my%20file.ts#L4)', '../src/my file.ts', 'link'],
    ['[a \\[b](../src/a.ts)', '../src/a.ts', 'link'],
    ['[it]: ../src/a.ts', '../src/a.ts', 'link'],
    ['<img src="img/a.png">', 'img/a.png', 'link'],
    ['---\nfiles: [src/a.ts]\n---\n', 'src/a.ts', 'front-matter'],
    ['```\ncat src/a.ts\n```', 'src/a.ts', 'fence'],
    ['`app/(shop)/[id]/page.tsx`', 'app/(shop)/[id]/page.tsx', 'code-span'],
  ])('reads %j', (text, path, place) => {
    expect(cited(text)).toMatchObject([{ path, place }])
  })

  it.each([
    'read and/or write',
    'https://example.invalid/src/a.ts',
    '`src/**/*.ts` `src/<name>.ts` `$HOME/a.sh` `~/a.sh` `@scope/pkg` `/etc/a.conf` `src/.../a.ts`',
    '[mail](mailto:a@example.invalid) [top](#top)',
    '<!-- src/a.ts -->',
    'w\\[n](x)',
    '---\nstale_reason: It cites src/a.ts.\n---\n',
  ])('finds none in %j', (text) => {
    expect(cited(text)).toEqual([])
  })

  it('never finds one that the quick look misses', () => {
    const pieces = [
      'src/a.ts',
      '`lib/b`',
      '**src/c.ts**',
      '_src/d.ts_',
      '[x](../e)',
      '`my dir/f.md`',
      'g.ts?',
      '(h/i.js).',
      '\n\n[y]: j/k\n\n',
      '\n```\n',
      '\n- ',
      'word',
    ]
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (words) => {
        const text = words.join(' ')
        const possible = possibleCitations(text).map(({ path }) => path)
        expect(possible).toEqual(expect.arrayContaining(cited(text).map(({ path }) => path)))
      }),
    )
  })

  it.each(['a', 'a/', 'a.', '`', '`a ', '](', '[', '*', '_a.b', '<a ', '/*', 'a://', '<!--', '.', 'a.b?'])(
    'stays linear on a line of %j',
    (unit) => {
      const text = `x ${unit.repeat(300_000 / unit.length)} a/b.ts`
      const started = performance.now()
      possibleCitations(text)
      cited(text)
      expect(performance.now() - started).toBeLessThan(10_000)
    },
  )
})

it('resolves from the root, then the document, then by suffix, but a link only strictly', () => {
  const resolve = citationResolver({ files: ['a.md', 'docs/a.md', 'docs/b.md', 'pkg/src/c.ts'] })
  const form = (path: string, place: 'link' | 'prose' = 'prose') => resolve({ path, place }, 'docs/x.md')?.form
  expect([form('a.md'), form('b.md'), form('src/c.ts'), form('rc/c.ts')]).toEqual([
    'root',
    'document',
    'suffix',
    undefined,
  ])
  expect([form('a.md', 'link'), form('pkg/src/c.ts', 'link'), form('/pkg/src', 'link')]).toEqual([
    'document',
    undefined,
    'root',
  ])
})

it('counts terms as it splits them', () => {
  const text = 'The parseTokens class parses 12 tokens, naïve Tokens!'
  expect(termsOf(text)).toEqual(['parse', 'token', 'class', 'parse', 'token', 'naïve', 'token'])
  expect(Object.fromEntries(termCounter()(text))).toEqual({ parse: 2, token: 3, class: 1, naïve: 1 })
  expect(Object.fromEntries(textsHolding([text, 'token token'], String))).toEqual({
    parse: 1,
    token: 2,
    class: 1,
    naïve: 1,
  })
})
