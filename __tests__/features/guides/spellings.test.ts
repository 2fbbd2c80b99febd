import fs from 'node:fs'
import path from 'node:path'
import { aRepo, scratchFolder } from '../../support/repo.js'
import { code, faults, fence, scripts } from './support.js'

it.each([
  ['docs/set up.md', '[how](docs/set%20up.md)'],
  ['docs/q&a.md', '[how](docs/q&amp;a.md)'],
  ['docs/set_up.md', '[how](docs/set\\_up.md)'],
  ['docs/setup.md', 'Read _docs/setup.md_.'],
  ['docs/setup.md', 'Read docs/setup.md.'],
  ['docs/setup.md', '@docs/setup.md'],
  ['docs/setup', '[how](docs/setup)'],
  ['LICENSE', '<a href="LICENSE">'],
  ['docs/色々１.md', fence('', 'docs/', '├── 色々１.md', '└── kept.md')],
])('finds %s where its only mention is %j', async (gone, text) => {
  const repo = aRepo()
    .commit({ [gone]: code('gone'), 'docs/kept.md': '', 'README.md': `${text}\n` })
    .commit({ [gone]: null })
  expect(await faults(repo)).toEqual([gone])
})

it('dates a line that has no word in ASCII', async () => {
  const repo = aRepo()
    .commit({ '文档/a.ts': code('gone'), 'README.md': '见 `文档/`\n' })
    .commit({ '文档/a.ts': null })
  expect(await faults(repo)).toEqual(['文档'])
})

it.each([
  ['UTF-16', Buffer.from('\ufeffSee `old.sh`.\n', 'utf16le')],
  ['Windows-1252', Buffer.from('Café: `old.sh`.\n', 'latin1')],
  ['carriage returns alone', 'Notes\r\rSee `old.sh`.\r'],
])('dates a line by the last edit of a guide in %s', async (_, guide) => {
  const repo = aRepo()
    .commit({ 'old.sh': code('gone'), 'README.md': guide })
    .commit({ 'old.sh': null })
  expect(await faults(repo)).toEqual(['old.sh'])
})

it('dates a line from before an edit of its spaces', async () => {
  const repo = aRepo()
    .commit({ 'old.sh': code('gone'), 'README.md': 'Use `old.sh` for Web Sockets.\n' })
    .commit({ 'old.sh': null })
    .commit({ 'README.md': 'Use `old.sh` for WebSockets.\n' })
  expect(await faults(repo)).toEqual(['old.sh'])
})

it('finds a script whose name is escaped, in a command that is wrapped', async () => {
  const repo = aRepo()
    .commit({ 'package.json': '{"scripts":{"a\\/b":"x"}}', 'README.md': '`npm\nrun a/b`\n' })
    .commit({ 'package.json': scripts({}) })
  expect(await faults(repo)).toEqual(['a/b'])
})

it('follows a script through versions of its manifest that never name it', async () => {
  const repo = aRepo()
    .commit({ 'package.json': scripts({}) })
    .commit({ 'package.json': scripts({ 'seed:db': 'node s.js' }), 'README.md': '`npm run seed:db`\n' })
    .commit({ 'package.json': scripts({ fill: 'node s.js' }) })
    .commit({ 'package.json': scripts({ fill: 'node s.js', lint: 'x' }) })
    .commit({ 'package.json': scripts({ load: 'node s.js', lint: 'x' }) })
    .commit({ 'package.json': scripts({ load: 'node s.js' }) })
  expect(await faults(repo)).toEqual(['seed:db -> load'])
})

const withoutItsDefinition = () =>
  aRepo().commit({ 'a.ts': 'const openPool = 1\n', 'README.md': 'Call `openPool`.\n' }).commit({ 'a.ts': null })

it.each([
  ['UTF-16', Buffer.from('\ufeffé openPool', 'utf16le'), []],
  ['Windows-1252', Buffer.from('é openPool', 'latin1'), []],
  ['binary', Buffer.from('\0 openPool'), ['openPool']],
])('looks for a symbol in a %s file as in any other text', async (_, content, expected) => {
  expect(await faults(withoutItsDefinition().commit({ 'b.ps1': content }))).toEqual(expected)
})

// Windows makes links only with a privilege.
const itWithLinks = process.platform === 'win32' ? it.skip : it

itWithLinks('looks for no symbol behind a link out of the repository', async () => {
  const [repo, outside] = [withoutItsDefinition(), path.join(scratchFolder(), 'b.ts')]
  fs.writeFileSync(outside, 'openPool')
  fs.symlinkSync(outside, path.join(repo.root, 'b.ts'))
  repo.commit({ 'lib/b.ts': '' }).write({ lib: null })
  fs.symlinkSync(path.dirname(outside), path.join(repo.root, 'lib'))
  expect(await faults(repo)).toEqual(['openPool'])
})
