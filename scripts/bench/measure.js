import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { median } from 'es-toolkit'

const NO_TELEMETRY = { DG_TELEMETRY: '0', DO_NOT_TRACK: '1', NEXT_TELEMETRY_DISABLED: '1', NO_UPDATE_NOTIFIER: '1' }

function once(command, cwd, byProcessor) {
  const memoryFile = path.join(os.tmpdir(), `decay-radar-bench-${process.pid}`)
  const started = process.hrtime.bigint()
  const { status, stderr, error } = spawnSync('time', ['-q', '-f', '%M %U %S', '-o', memoryFile, 'sh', '-c', command], {
    cwd,
    env: { PATH: process.env.PATH, HOME: os.tmpdir(), ...NO_TELEMETRY },
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: Infinity,
  })
  const milliseconds = Number(process.hrtime.bigint() - started) / 1e6
  if (error) throw new Error(`The benchmark needs GNU time on PATH (${error.message}).`)
  // A command that fails early would look fast.
  if (status !== 0) throw new Error(`\`${command}\` exited with ${status}:\n${String(stderr).slice(-2000)}`)
  const [kilobytes, user, system] = fs.readFileSync(memoryFile, 'utf8').split(' ').map(Number)
  fs.rmSync(memoryFile)
  return { milliseconds: byProcessor ? (user + system) * 1000 : milliseconds, megabytes: kilobytes / 1024 }
}

/** Times whole processes in turn, after one run each to warm the caches. Gives medians and the highest memory. */
export function measure(jobs, runs, byProcessor) {
  const rounds = Array.from({ length: runs + 1 }, () =>
    jobs.map(({ command, cwd }) => once(command, cwd, byProcessor)),
  ).slice(1)
  return overall(rounds)
}

/** The median time and the highest memory of each job, over several measurements. */
export function overall(measurements) {
  return measurements[0].map((_, job) => ({
    milliseconds: median(measurements.map((jobs) => jobs[job].milliseconds)),
    megabytes: Math.max(...measurements.map((jobs) => jobs[job].megabytes)),
  }))
}

/** Starts this script again in a network namespace that has loopback alone, and exits with it. */
export function isolateNetwork() {
  if (
    Object.values(os.networkInterfaces())
      .flat()
      .every(({ internal }) => internal)
  )
    return
  const script = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', process.execPath, ...process.argv.slice(1)]
  const { status, error } = spawnSync('unshare', ['--net', '--map-root-user', ...script], { stdio: 'inherit' })
  if (error)
    throw new Error(`Peers run only in a loopback-only namespace, which needs unshare and ip (${error.message}).`)
  process.exit(status ?? 1)
}
