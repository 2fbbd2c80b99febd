import { register } from 'node:module'
import { setFlagsFromString } from 'node:v8'

process.setSourceMapsEnabled(true)
register('./loader.js', import.meta.url)

// Code that a test file has compiled is kept for the next, and little of it runs long enough to repay optimising.
setFlagsFromString('--no-flush-bytecode')
;(await import('../../../src/cli/short-run.ts')).tuneForShortRun()

// Octokit's plugins pass each request through a dozen timers of no length, to which Node gives a millisecond each.
const { setTimeout, clearTimeout, setImmediate, clearImmediate } = globalThis
const immediates = new WeakSet()
globalThis.setTimeout = Object.assign((callback, delay, ...args) => {
  if (delay !== 0) return setTimeout(callback, delay, ...args)
  const immediate = setImmediate(callback, ...args)
  immediates.add(immediate)
  return immediate
}, setTimeout)
globalThis.clearTimeout = (timer) => (immediates.has(timer) ? clearImmediate(timer) : clearTimeout(timer))

if (process.platform === 'linux') {
  // The real one asks the system at each read, and each start of git reads all of it.
  process.env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')))
  ;(await import('./git-launcher.ts')).startGitFromAShell()
}
