// The suite makes thousands of commits, and two git processes for each were a tenth of its time.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { deflateSync } from 'node:zlib'

interface Entry {
  path: string
  stats: fs.Stats
  id: Buffer
}

const FOLDER_MODE = 0o40000
const INDEX_HEADER = Buffer.from('DIRC\0\0\0\x02')
/** What changes the meaning of `git add`. */
const NEEDS_GIT = /(^|\/)\.git(ignore|attributes|modules)?$/

const sha1 = (bytes: Buffer) => createHash('sha1').update(bytes).digest()
const modeOf = ({ mode }: fs.Stats) => (mode & 0o100 ? 0o100755 : 0o100644)
const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b))

function words(...values: number[]) {
  const bytes = Buffer.alloc(4 * values.length)
  values.forEach((value, index) => bytes.writeUInt32BE(value >>> 0, 4 * index))
  return bytes
}

/** Most objects come up in many tests. */
const deflated = new Map<string, Buffer>()

function store(root: string, type: string, content: Buffer) {
  const object = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content])
  const id = sha1(object)
  const name = id.toString('hex')
  const folder = `${root}/.git/objects/${name.slice(0, 2)}`
  const file = `${folder}/${name.slice(2)}`
  if (fs.existsSync(file)) return id
  fs.mkdirSync(folder, { recursive: true })
  if (!deflated.has(name)) deflated.set(name, Buffer.from(deflateSync(object, { level: 1 })))
  fs.writeFileSync(file, deflated.get(name)!)
  return id
}

/** Undefined where the folder holds anything but plain files. */
function filesUnder(root: string, folder = ''): Omit<Entry, 'id'>[] | undefined {
  const lists = fs.readdirSync(`${root}/${folder}`).map((name) => {
    const path = folder + name
    if (path === '.git') return []
    const stats = fs.lstatSync(`${root}/${path}`, { throwIfNoEntry: false })
    if (NEEDS_GIT.test(path)) return undefined
    return stats?.isDirectory() ? filesUnder(root, `${path}/`) : stats?.isFile() ? [{ path, stats }] : undefined
  })
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined
}

/** `entries` are in the order of the index, which is also that of a tree. */
function storeTree(root: string, entries: Entry[], folder = ''): Buffer {
  const rows: Buffer[] = []
  for (let at = 0; at < entries.length;) {
    const [name, inner] = entries[at].path.slice(folder.length).split('/', 2)
    const first = at++
    while (inner && entries[at]?.path.startsWith(`${folder}${name}/`)) at++
    const mode = inner ? FOLDER_MODE : modeOf(entries[first].stats)
    const id = inner ? storeTree(root, entries.slice(first, at), `${folder}${name}/`) : entries[first].id
    rows.push(Buffer.from(`${mode.toString(8)} ${name}\0`), id)
  }
  return store(root, 'tree', Buffer.concat(rows))
}

function indexOf(entries: Entry[]) {
  const time = (ms: number) => [ms / 1000, (ms % 1000) * 1e6]
  const rows = entries.map(({ path, stats, id }) => {
    const { ctimeMs, mtimeMs, dev, ino, uid, gid, size } = stats
    const [name, facts] = [
      Buffer.from(path),
      [...time(ctimeMs), ...time(mtimeMs), dev, ino, modeOf(stats), uid, gid, size],
    ]
    const row = Buffer.concat([words(...facts), id, words(name.length).subarray(2), name])
    return Buffer.concat([row], (row.length + 8) & ~7)
  })
  const index = Buffer.concat([INDEX_HEADER, words(entries.length), ...rows])
  return Buffer.concat([index, sha1(index)])
}

/** The file of the branch that is checked out, and its commit. Undefined where only git can tell. */
export function plainHead(root: string) {
  const branch = /^ref: (.+)/.exec(fs.readFileSync(`${root}/.git/HEAD`, 'utf8'))?.[1]
  const file = `${root}/.git/${branch}`
  return branch ? { file, sha: fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim() : null } : undefined
}

/**
 * Writes the objects, the index and the branch that `git add --all` and `git commit` would, in a repository with
 * nothing but git's defaults. False where it takes git itself.
 */
export function commitPlainly(root: string, { author, committer, message }: Record<string, string>) {
  const [head, files] = [plainHead(root), filesUnder(root)]
  if (!head || !files) return false
  const entries = files
    .sort((a, b) => byBytes(a.path, b.path))
    .map((file) => ({ ...file, id: store(root, 'blob', fs.readFileSync(`${root}/${file.path}`)) }))
  const tidy = `${message}\n`.replace(/[ \t\r]+\n/g, '\n').replace(/^\n+|(?<=\n)\n+$|(?<=\n\n)\n+/g, '')
  const fields = { tree: storeTree(root, entries).toString('hex'), parent: head.sha, author, committer }
  const header = Object.entries(fields).flatMap(([name, value]) => (value ? `${name} ${value}\n` : []))
  const commit = store(root, 'commit', Buffer.from(`${header.join('')}\n${tidy}`))
  fs.writeFileSync(`${root}/.git/index`, indexOf(entries))
  fs.mkdirSync(head.file.replace(/[^/]*$/, ''), { recursive: true })
  fs.writeFileSync(head.file, `${commit.toString('hex')}\n`)
  return true
}
