import { readProjectDocs } from '../../../src/features/radar/project-docs.js'
import { aRepo, type Files } from '../../support/repo.js'
import { doc } from './issues/support.js'

async function read(files: Files) {
  return readProjectDocs((await aRepo().commit(files).sources()).workspace, 'acme/shop')
}

/** Each text in a document of its own, read in order. */
async function readEach(texts: string[], others: Files = {}) {
  const files = texts.map((text, index) => [`PROJECT/a/GH-${100 + index}-X.md`, text])
  return (await read({ ...Object.fromEntries(files), ...others })).docs.slice(0, texts.length)
}

it('reads every shape of related, and tells kinship from background', async () => {
  const shapes: [string, number[], number[]][] = [
    ['\n  - "#12 — same seam"\n  - GH-13 (the release)', [12, 13], [12]],
    ['\n  - #12 is the opposite direction', [12], [12]],
    [' SIBLING.md', [77], []],
    [' "[GH-12 same family, caching]"', [12], [12]],
    ['\n  - https://example.test/acme/shop/issues/12 (same leak class, fixed by #14)', [14, 12], [12]],
    ['\n  - https://example.test/acme/api/issues/12 same seam\n  - acme/api#13 same seam', [], []],
    ['\n  - "#12 was closed early;\n     same seam. See #30 for the policy"', [12, 30], [12]],
    ['\n  - "#12 — not a duplicate"\n  - "#13 isn\'t the same class"', [12, 13], []],
    ['\n  - "TODO: link #12"', [], []],
    [' [12, 13]', [12, 13], []],
  ]
  const docs = await readEach(
    shapes.map(([related]) => doc(`related:${related}`)),
    { 'PROJECT/b/SIBLING.md': doc('gh_issue: 77') },
  )
  expect(
    docs.map(({ related }) => [related.flatMap(({ issues }) => issues), related.flatMap(({ kin }) => kin)]),
  ).toEqual(shapes.map(([, issues, kin]) => [issues, kin]))
})

it('reads the keys that the radar uses, and falls back on the file name', async () => {
  const keys =
    'gh_issue: 61, 62\nrgt: Transform\neffort: 3\ncreated: 2026-06-01\nreported_from: [shop, api]\ndoc_type: Bugfix'
  expect(
    await readEach([doc(keys), doc('effort: high\nrgt: maybe\ncreated: 2026-02-31'), '---\ntitle: "open\n']),
  ).toMatchObject([
    {
      issues: [61, 62],
      rgt: 'transform',
      effort: 3,
      created: '2026-06-01',
      reportedFrom: ['shop', 'api'],
      docType: 'bugfix',
    },
    { issues: [101], rgt: undefined, effort: undefined, created: undefined },
    { issues: [102] },
  ])
})

it('finds a close without code only where the document says so of itself', async () => {
  const bodies = [
    'Resolution: doc-only, see the runbook.',
    'Closed with no code change.',
    'This must not be closed doc-only.',
    '#18 was closed doc-only.',
    '- [ ] Closed as docs-only',
    'Closed after a docs-only commit.',
  ]
  const docs = await readEach(bodies.map((body) => doc('title: X', body)))
  expect(docs.map(({ docOnlyClose }) => docOnlyClose?.line)).toEqual([4, 4, undefined, undefined, undefined, undefined])
})

it('counts each folder without our reports, and skips a file that is not text', async () => {
  const { corpus, skipped, docs } = await read({
    'PROJECT/1-INBOX/GH-1-A.md': '# A',
    'PROJECT/1-INBOX/RADAR-REPORT-2026-06-01.md': '# Report',
    'PROJECT/3-COMPLETED/old/GH-2-B.md': Buffer.from([0, 1, 2]),
  })
  expect(corpus).toEqual({ '1-INBOX': 1, '3-COMPLETED': 1 })
  expect(skipped).toMatchObject([{ path: 'PROJECT/3-COMPLETED/old/GH-2-B.md' }])
  expect(docs).toHaveLength(1)
})

it('reads a huge line in linear time', async () => {
  const fillers = ['a', 'a.', 'a/', '(', '"', 'same ', ' ', '#1 ']
  const texts = fillers.map((filler) => filler.repeat(200_000 / filler.length))
  const start = performance.now()
  const docs = await readEach(
    texts.map((text) =>
      doc(`related: [x${text}x]\ngh_issue: x${text}x\nreported_from: x${text}x`, `docs-only ${text}`),
    ),
  )
  expect(docs).toHaveLength(fillers.length)
  expect(performance.now() - start).toBeLessThan(10_000)
})
