import { available, unavailable, type Reading } from '../lib/reading.js'
import { run } from './process.js'

const TIME_LIMIT_SECONDS = 20

export async function runScript(root: string, path: string): Promise<Reading<string>> {
  const { status, stdout, timedOut } = await run('bash', ['--', path], {
    cwd: root,
    timeoutMs: TIME_LIMIT_SECONDS * 1000,
  })
  if (timedOut) return unavailable(`it ran for over ${TIME_LIMIT_SECONDS} seconds and was stopped`)
  if (status === null) return unavailable('bash could not be started')
  return status === 0 ? available(stdout) : unavailable(`it ended with status ${status}`)
}
