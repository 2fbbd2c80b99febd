import fs from 'node:fs'
import path from 'node:path'
import { overdue, QUEUES } from '../support/bot.js'
import { cliHere, cliJson } from '../support/cli.js'
import { aRepo, scratchFolder, TestRepo, type Files } from '../support/repo.js'

export const OVERDUE = { [QUEUES]: overdue('Use queues') }

/** A folder outside any repository, from which somebody runs `fleet` and `rollup`. */
export class Workplace extends TestRepo {
  readonly temporary = scratchFolder()

  constructor() {
    super(scratchFolder())
  }

  repo(name: string, files: Files = OVERDUE) {
    const root = path.join(this.root, name)
    fs.cpSync(aRepo().root, root, { recursive: true })
    return new TestRepo(root).commit(files)
  }

  /** With one worker unless told otherwise, as each takes a process. */
  fleet(args: string[], env = {}, jobs = ['--jobs=1']) {
    return cliHere(this, ['fleet', '--out', 'out', ...jobs, ...args], { TMPDIR: this.temporary, ...env })
  }

  rollup(...args: string[]) {
    return cliJson(this, ['rollup', ...(args.length > 0 ? args : ['out'])])
  }

  /** Each repository's name with its count, and each failure's with its reason. */
  async outcomes(...args: string[]) {
    const { repositories, failed } = await this.rollup(...args)
    return Object.fromEntries([...repositories, ...failed].map((one) => [one.name, one.queued ?? one.reason]))
  }

  get written() {
    const names = fs.readdirSync(path.join(this.root, 'out'))
    return Object.fromEntries(names.map((name) => [name, this.read(`out/${name}`)]))
  }

  get leftovers() {
    return fs.readdirSync(this.temporary).filter((name) => name !== 'node-compile-cache')
  }
}
