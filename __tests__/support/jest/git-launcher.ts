// On Linux, Node starts a program by forking itself, and forking a worker that holds the whole suite takes longer
// than git does. So one small shell starts git for the worker. Git, its arguments and its environment stay the same.
import childProcess, { type SpawnOptions, type SpawnSyncOptions } from 'node:child_process'
import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import path from 'node:path'
import { Readable, Writable } from 'node:stream'

const { spawn, spawnSync } = childProcess
const SCRATCH = process.env.TEST_SCRATCH!
/** The worker waits for the shell, so it could not serve these. */
const TALKS_TO_A_SERVER = ['clone', 'fetch', 'ls-remote']
const SHELL_NAME = /^[a-z_]\w*$/i

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`
const pathOf = (descriptor: number) => `/proc/${process.pid}/fd/${descriptor}`

function namelessFile() {
  const file = path.join(SCRATCH, `stream-${process.pid}`)
  const descriptor = fs.openSync(file, 'w+')
  fs.unlinkSync(file)
  return descriptor
}

/** Gives a function that runs one line in the shell, and returns its exit status. The shell ends with the worker. */
function startShell() {
  const pipes = ['lines', 'statuses'].map((name) => path.join(SCRATCH, `${name}-${process.pid}`))
  spawnSync('mkfifo', pipes)
  const [lines, statuses] = pipes.map((pipe) => fs.openSync(pipe, 'r+'))
  const stdio = [fs.openSync(pipes[0], 'r'), fs.openSync(pipes[1], 'w')]
  spawn('/bin/sh', { env: {}, stdio: [...stdio, 'inherit'] }).unref()
  return (line: string) => {
    fs.writeFileSync(lines, `${line}; echo $?\n`)
    const reply = Buffer.alloc(8)
    return Number(reply.toString('latin1', 0, fs.readSync(statuses, reply)))
  }
}

export function startGitFromAShell() {
  const runLine = startShell()

  const runGit = (args: string[], { cwd, env = process.env, stdio }: SpawnOptions, input?: string | Buffer) => {
    const given = [0, 1, 2].map((stream) => (typeof stdio?.[stream] === 'number' ? stdio[stream] : undefined))
    const files = given.map((descriptor) => descriptor ?? namelessFile())
    if (input) fs.writeFileSync(files[0], input)
    const variables = Object.entries(env).flatMap(([name, value]) =>
      value !== undefined ? `${name}=${quoted(value)}` : [],
    )
    const [from, to, errors] = files.map(pathOf)
    const command = [...variables, 'git', ...args.map(quoted), `<${from} >>${to} 2>>${errors}`].join(' ')
    const status = runLine(`cd ${quoted(path.resolve(String(cwd)))} && ${command}`)
    const [, stdout, stderr] = files.map((file, stream) => {
      if (given[stream] !== undefined) return undefined
      const bytes = stream === 0 ? undefined : fs.readFileSync(file)
      fs.closeSync(file)
      return bytes
    })
    return { status, stdout, stderr }
  }

  const asProcess = (args: string[], options: SpawnOptions) => {
    const [stdout, stderr] = [new Readable({ read() {} }), new Readable({ read() {} })]
    const child = Object.assign(new EventEmitter(), { stdout, stderr })
    const run = (input?: Buffer) => {
      const result = runGit(args, options, input)
      for (const stream of ['stdout', 'stderr'] as const) {
        if (result[stream]) child[stream].push(result[stream])
        child[stream].push(null)
      }
      setImmediate(() => child.emit('close', result.status))
    }
    if (options.stdio?.[0] !== 'pipe') return (run(), child)
    const input: Buffer[] = []
    const stdin = new Writable({ write: (chunk, _, done) => (input.push(chunk), done()) })
    return Object.assign(child, { stdin: stdin.on('finish', () => run(Buffer.concat(input))) })
  }

  const isPlainGit = (command: string, args: string[], options?: SpawnOptions) =>
    command === 'git' &&
    !options?.detached &&
    Object.keys(options?.env ?? process.env).every((name) => SHELL_NAME.test(name)) &&
    fs.existsSync(options?.cwd ?? '') &&
    !args.some((word) => TALKS_TO_A_SERVER.includes(word) || word.includes('\0'))

  Object.assign(childProcess, {
    spawn: (command: string, args: string[], options: SpawnOptions) =>
      isPlainGit(command, args, options) && Array.isArray(options.stdio)
        ? asProcess(args, options)
        : spawn(command, args, options),
    spawnSync: (command: string, args: string[], options: SpawnSyncOptions) =>
      isPlainGit(command, args, options) && !options.encoding
        ? runGit(args, options, options.input as string | Buffer)
        : spawnSync(command, args, options),
  })
  syncBuiltinESMExports()
}
