import { fork, type ChildProcess, type Serializable } from 'node:child_process'
import { available, unavailable, type Reading } from '../lib/reading.js'
import { childEnvironment } from './process.js'

const HAS_GROUPS = process.platform !== 'win32'

/** A second process of this program that does one job at a time. It stays for the next, which spares a start. */
export class Worker<Job extends Serializable, Result> {
  private child?: ChildProcess

  constructor(
    private readonly args: readonly string[],
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  private start(): ChildProcess {
    const child = fork(process.argv[1] ?? '', this.args, {
      env: childEnvironment(this.env),
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // In a group of its own, it can be stopped with all that it started.
      detached: HAS_GROUPS,
    })
    return child.on('error', () => undefined)
  }

  /** Never rejects. After a failure, the next job gets a new process. */
  async ask(job: Job, seconds: number): Promise<Reading<Result>> {
    const child = (this.child = this.child?.connected ? this.child : this.start())
    const answer = await new Promise<Reading<Result>>((resolve) => {
      const finish = (result: Reading<Result>): void => {
        clearTimeout(timer)
        child.off('message', onAnswer).off('exit', onExit).off('error', onError)
        resolve(result)
      }
      const onAnswer = (result: unknown): void => {
        finish(available(result as Result))
      }
      const onError = ({ message }: Error): void => {
        finish(unavailable(message))
      }
      const onExit = (status: number | null, signal: string | null): void => {
        finish(
          unavailable(`its scan ended early (${signal ?? `status ${String(status)}`}), perhaps for want of memory`),
        )
      }
      const timer = setTimeout(() => {
        finish(unavailable(`it passed the time limit of ${seconds} s, which \`--timeout\` sets`))
      }, seconds * 1000)
      child.on('message', onAnswer).on('exit', onExit).on('error', onError).send(job)
    })
    if (!answer.available) this.stop()
    return answer
  }

  stop(): void {
    const { child } = this
    this.child = undefined
    try {
      if (HAS_GROUPS && child?.pid !== undefined) process.kill(-child.pid, 'SIGKILL')
      else child?.kill('SIGKILL')
    } catch {
      // It ended in the meantime.
    }
  }
}

/** The worker's side. `onOrphaned` runs when the process that started it was killed outright. */
export function serveJobs(work: (job: unknown) => Promise<Serializable>, onOrphaned: () => void): void {
  process.on(
    'message',
    (job) => void work(job).then((result) => process.send?.(result, undefined, {}, () => undefined)),
  )
  process.on('disconnect', () => {
    try {
      onOrphaned()
    } finally {
      process.kill(HAS_GROUPS ? -process.pid : process.pid, 'SIGKILL')
    }
  })
}
