import { expect, it } from '@jest/globals'
import { parseDocument } from '../../../src/lib/markdown/document.js'
import { copiedValue, setFields } from '../../../src/lib/markdown/front-matter-edit.js'
import { applySplices } from '../../../src/lib/splice.js'
import { cli, cliJson } from '../../support/cli.js'
import { aRepo } from '../../support/repo.js'

const parse = (text: string) => parseDocument('a.md', text)
const read = (text: string) => parse(text).frontMatter.fields.map(({ key, value, line }) => [key, value, line])
const yaml = (source: string) => `---\n${source}\n---\n`
const set = (text: string) => applySplices(text, setFields(parse(text), { status: 'stale', updated: '2026-01-02' }))

it('reads TOML, with the line of each key', () => {
  const toml = `+++\nnote = """\nstatus = "no"\n"""\nid = 1.10 # x\ndue = 2026-11-01\ntags = [\n "a]", # b\n 2,\n]\n[[links]]\ntarget = 1\n[extra]\nstatus = 'accepted'\n[other]\nx = 1\n+++\n`
  expect(read(toml)).toEqual([
    ['note', 'status = "no"\n', 2],
    ['id', '1.10', 5],
    ['due', '2026-11-01', 6],
    ['tags', ['a]', '2'], 7],
    ['links', [{ target: '1' }], 11],
    ['extra', { status: 'accepted' }, 13],
    ['other', { x: '1' }, 15],
    ['status', 'accepted', 14],
  ])
})

it('reads JSON, and takes no template tag for it', () => {
  const json = '{\n\t"a": {"status": "}"},\n\t"status": "open", "draft": false\n}\n# Title\n'
  expect(read(json)).toEqual([
    ['a', { status: '}' }, 2],
    ['status', 'open', 3],
    ['draft', 'false', 3],
  ])
  expect([json, '{% raw %}\n', '{/* note */}\n'].map((text) => parse(text).frontMatter.bodyLine)).toEqual([5, 1, 1])
})

it.each([
  ['title: Undo PR #41 and use queues', 'Undo PR #41 and use queues'],
  ['title: PR #41: the pool # reword', 'PR #41: the pool'],
  ['issue: #41', '#41'],
  ['issues: [#41, PR #42]', ['#41', 'PR #42']],
  ['issues:\n  - #41\n  #43 is done\n  - see #42', ['#41', 'see #42']],
  ['links:\n  - note: after #41', [{ note: 'after #41' }]],
  ['title: Queues # since #41', 'Queues'],
  ['title: Queues  #1 priority', 'Queues'],
  ['title: Queues #2nd draft', 'Queues'],
  ['title: "Queues" #41', 'Queues'],
  ['status: accepted #41', 'accepted'],
  ['date: 2026-01-02 #41', '2026-01-02'],
  ['tags: [a] #41', ['a']],
  ['tags: #41\n  - a', ['a']],
])('tells an issue from a comment in %j', (source, value) => {
  expect(read(yaml(source))[0]![1]).toEqual(value)
})

it.each([
  [
    '+++\nstatus = "open" # why\n\n# Theirs\n[menu]\nstatus = "x"\n+++\nBody',
    '+++\nstatus = "stale" # why\nupdated = 2026-01-02\n\n# Theirs\n[menu]\nstatus = "x"\n+++\nBody',
  ],
  ['+++\n[menu]\n+++\n', '+++\nstatus = "stale"\nupdated = 2026-01-02\n[menu]\n+++\n'],
  ['{\n  "status": null,\n  "a": [1]\n}\n', '{\n  "status": "stale",\n  "a": [1],\n  "updated": "2026-01-02"\n}\n'],
  ['{}\n', '{"status": "stale", "updated": "2026-01-02"}\n'],
  [yaml('{"status": "open"}'), yaml('{"status": "stale", "updated": "2026-01-02"}')],
  [yaml("{a: it's, status: open}"), yaml('{a: it\'s, status: "stale", updated: 2026-01-02}')],
  [yaml('  a:\n    status: x\n  status: open'), yaml('  a:\n    status: x\n  status: stale\n  updated: 2026-01-02')],
  [yaml('status: >- # why\n  open\n\n  # text\n# note'), yaml('status: stale # why\n# note\nupdated: 2026-01-02')],
  [yaml('a: &a {b: c}\nstatus: &s open\n<<: *a'), yaml('a: &a {b: c}\nstatus: &s stale\n<<: *a\nupdated: 2026-01-02')],
  [yaml('status: waits for #41 # why'), yaml('status: stale # why\nupdated: 2026-01-02')],
  [yaml('status: # why'), yaml('status: stale # why\nupdated: 2026-01-02')],
])('edits %j in its own form', (before, after) => {
  expect(set(before)).toBe(after)
})

it.each([
  [yaml('status: &s open\nwas: *s'), /another key shares/],
  [yaml('status:\n  # why\n  - open'), /comment inside/],
  ['+++\n[status]\nnow = "open"\n+++\n', /is a table/],
  ['+++\nstatus = open\n+++\n', /not valid TOML/],
  ['+++\ntitle = "a"\n\n# Title\n', /no closing/],
  ['{\n  "status": "open",\n}\n', /not valid JSON/],
  ['{\n  "status": "open"\n\n# Title\n', /not valid JSON/],
])('refuses to edit %j', (text, cause) => {
  expect(() => set(text)).toThrow(cause)
})

it('reads the other keys beside a value that is nested too deep to walk', () => {
  expect(read(`{"a": ${'['.repeat(40_000)}${']'.repeat(40_000)}, "b": "c"}\n`)).toEqual([
    ['a', null, 1],
    ['b', 'c', 1],
  ])
})

it('mends a lesson under TOML, and leaves a block that it cannot edit', async () => {
  const [good, bad] = ['docs/solutions/db/a.md', 'docs/solutions/db/b.md']
  const repo = aRepo()
    .commit({
      'src/old.ts': 'export const size = 1\n',
      [good]: '+++\nfiles = ["src/old.ts"]\n[menu]\nx = 1\n+++\n# A\n',
      [bad]: yaml('updated: &day 2026-01-01\ndate: *day') + 'See `src/old.ts`.\n',
    })
    .move('src/old.ts', 'src/new.ts')
  await cli(repo, ['mend', good, bad])
  expect([repo.read(good), repo.read(bad)]).toEqual([
    '+++\nfiles = ["src/new.ts"]\nupdated = 2026-06-15\n[menu]\nx = 1\n+++\n# A\n',
    yaml('updated: &day 2026-01-01\ndate: *day') + 'See `src/new.ts`.\n',
  ])
})

it('consolidates lessons of two forms, and keeps a title with an issue in it', async () => {
  const [a, b, into] = ['a', 'b', 'c'].map((name) => `docs/solutions/db/${name}.md`) as [string, string, string]
  const repo = aRepo().commit({
    [a]: yaml('title: PR #41 starved the pool') + 'One.\n',
    [b]: '+++\ntitle = "Pool"\nowner = { team = "data" }\n+++\nTwo.\n',
  })
  expect(await cli(repo, ['catalog', '--consolidate', a, b, '--into', into])).toMatchObject({ stderr: '' })
  expect(Object.fromEntries(read(repo.read(into)))).toMatchObject({
    title: 'PR #41 starved the pool',
    owner: { team: 'data' },
  })
  expect(repo.read('docs/solutions/archived/db/b.md')).toMatch(/\nsuperseded_by = ".*c\.md"\n\+\+\+\n/)
})

it('copies a value of any form into YAML', () => {
  const copies = (text: string) => parse(text).frontMatter.fields.map(copiedValue)
  expect(copies('+++\na=false\nb = { c = 1 }\n+++\n')).toEqual([' false', ' {c: 1}'])
  expect(copies(yaml('a: &a one\nb: *a\nc: |\n  x\n\n  # y'))).toEqual([' &a one', ' one', ' |\n  x\n\n  # y'])
})

it.each([
  ['+++\nstatus = "@"\nreview_by = 2026-01-05\n[params]\nx = 1\n+++\n', '"deprecated" # no queue'],
  ['{\n  "status": "@",\n  "review_by": "2026-01-05"\n}\n', '"retired_because": "no queue"'],
  [yaml('  status: @\n  review_by: 2026-01-05'), '  status: deprecated # no queue'],
])('reads and retires a record under %j', async (top, reason) => {
  const record = (status: string, title: string) => `${top.replace('@', status)}\n# ${title}\n`
  const repo = aRepo().commit({
    'docs/adr/0001-queues.md': record('accepted', 'Queues'),
    'docs/adr/0002-streams.md': record('accepted', 'Streams'),
  })
  const { findings } = await cliJson(repo, ['scan', '--only', 'decisions'], {})
  expect(findings).toContainEqual(expect.objectContaining({ path: 'docs/adr/0001-queues.md', line: 3, queued: true }))
  await cli(repo, ['retire', '1', '--by', '2', '--in-place'])
  expect(repo.read('docs/adr/0001-queues.md')).toBe(record('superseded by ADR-0002', 'Queues'))
  await cli(repo, ['retire', '2', '--reason', 'no queue', '--in-place'])
  expect(repo.read('docs/adr/0002-streams.md')).toContain(reason)
})
