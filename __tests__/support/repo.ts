import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { locateCheckout } from '../../src/repo/locate.js'
import { configSchema } from '../../src/setup/config-schema.js'
import { localSources } from '../../src/setup/sources.js'
import { removedAfterThisFile } from './jest/hooks.js'
import { commitPlainly, plainHead } from './plain-commit.js'

/** The clock of every test that names no other. Commits default to the start of that year. */
export const NOW = '2026-06-15T12:00:00Z'

/** A file's content; null deletes it. */
export type Files = Record<string, string | Buffer | null>

// Read once, as a command that runs in this process has an environment of its own meanwhile.
const { PATH, SystemRoot, TEMP, TMP, TMPDIR, TEST_SCRATCH = '' } = process.env

export function scratchFolder() {
  return removedAfterThisFile(fs.mkdtempSync(path.join(TEST_SCRATCH, 'dir-')))
}

/** An environment without the machine's git settings, tokens or CI variables. */
export function cleanEnvironment(extra: Record<string, string | undefined> = {}) {
  return { PATH, SystemRoot, TEMP, TMP, TMPDIR, HOME: TEST_SCRATCH, GIT_CONFIG_NOSYSTEM: '1', ...extra }
}

/** Spares each commit a second process and a wait for the disk. */
const QUICK = ['-c', 'maintenance.auto=false', '-c', 'core.fsync=none']

const READS = 'diff log ls-files rev-list rev-parse show status'.split(' ')
const KEEPS_DEFAULTS = [...READS, 'branch', 'merge', 'switch', 'tag']

/** A real git repository in a temporary folder. */
export class TestRepo {
  private clock = Date.parse('2026-01-01T09:00:00Z')
  private author = 'Test Author'
  /** Grows whenever the files or the history may have changed. */
  revision = 0

  /** `isPlain`: it has git's defaults, so `commit` and `head` need not start git. */
  constructor(
    readonly root: string,
    private isPlain = false,
  ) {}

  git(...args: string[]) {
    this.isPlain &&= KEEPS_DEFAULTS.includes(args[0])
    if (!READS.includes(args[0])) this.revision++
    const date = new Date(this.clock).toISOString()
    const env = cleanEnvironment({
      GIT_AUTHOR_NAME: this.author,
      GIT_AUTHOR_EMAIL: 'author@example.invalid',
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: 'Test Committer',
      GIT_COMMITTER_EMAIL: 'committer@example.invalid',
      GIT_COMMITTER_DATE: date,
    })
    const { status, stdout, stderr } = spawnSync('git', [...QUICK, ...args], { cwd: this.root, env })
    this.isPlain &&= status === 0
    if (status !== 0) throw new Error(`git ${args.join(' ')} failed:\n${stdout}${stderr}`)
    return String(stdout).trim()
  }

  /** Dates the commits that follow, each a minute after the last. */
  on(date: string) {
    this.clock = Date.parse(date.includes('T') ? date : `${date}T09:00:00Z`)
    return this
  }

  by(author: string) {
    this.author = author
    return this
  }

  write(files: Files) {
    this.revision++
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.root, name)
      this.isPlain &&= !name.startsWith('.git/')
      fs.mkdirSync(path.dirname(file), { recursive: true })
      if (content === null) fs.rmSync(file, { recursive: true })
      else fs.writeFileSync(file, content)
    }
    return this
  }

  commit(files: Files = {}, message = 'Change files') {
    this.write(files)
    const time = `${Math.floor(this.clock / 1000)} +0000`
    const author = `${this.author} <author@example.invalid> ${time}`
    const committer = `Test Committer <committer@example.invalid> ${time}`
    if (!this.isPlain || !commitPlainly(this.root, { author, committer, message })) {
      this.git('add', '--all')
      this.git('commit', '--quiet', '--allow-empty', '--allow-empty-message', '--message', message)
    }
    this.clock += 60_000
    return this
  }

  move(from: string, to: string, message = `Move ${from}`) {
    fs.mkdirSync(path.dirname(path.join(this.root, to)), { recursive: true })
    fs.renameSync(path.join(this.root, from), path.join(this.root, to))
    return this.commit({}, message)
  }

  branch(name: string) {
    this.git('switch', '--quiet', '--create', name)
    return this
  }

  switch(name: string) {
    this.git('switch', '--quiet', name)
    return this
  }

  merge(branch: string, message = `Merge ${branch}`) {
    this.git('merge', '--quiet', '--no-ff', '--message', message, branch)
    this.clock += 60_000
    return this
  }

  /** Pass `--depth=1` for a shallow one. */
  clone(...flags: string[]) {
    const copy = new TestRepo(scratchFolder())
    copy.git('clone', '--quiet', ...flags, pathToFileURL(this.root).href, '.')
    return copy
  }

  get head() {
    return (this.isPlain && plainHead(this.root)?.sha) || this.git('rev-parse', 'HEAD')
  }

  read(name: string) {
    return fs.readFileSync(path.join(this.root, name), 'utf8')
  }

  bytes(name: string) {
    return fs.readFileSync(path.join(this.root, name))
  }

  has(name: string) {
    return fs.existsSync(path.join(this.root, name))
  }

  /** Empty when nothing has changed since the last commit. */
  status() {
    return this.git('status', '--porcelain', '--untracked-files=all')
  }

  /** The real sources, offline. `config` is written as in the file. */
  async sources({ now = NOW, config, withUntracked }: { now?: string; config?: object; withUntracked?: boolean } = {}) {
    const head = this.isPlain && plainHead(this.root)?.sha
    const checkout = head ? { root: this.root, prefix: '', head, isShallow: false } : await locateCheckout(this.root)
    return localSources(checkout, {
      now: new Date(now),
      config: config && (await configSchema()).parse(config),
      withUntracked,
    })
  }
}

export function aRepo() {
  const repo = new TestRepo(scratchFolder(), process.platform !== 'win32')
  for (const folder of ['objects/info', 'objects/pack', 'refs/heads'])
    fs.mkdirSync(`${repo.root}/.git/${folder}`, { recursive: true })
  for (const file of ['HEAD', 'config'])
    fs.copyFileSync(`${TEST_SCRATCH}/empty/.git/${file}`, `${repo.root}/.git/${file}`)
  return repo
}
