import { register } from 'node:module'
import { setFlagsFromString } from 'node:v8'

register('./loader.js', import.meta.url)

// Little of the suite's code runs long enough to repay Node 20's optimising compiler.
if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=1000000 --no-flush-bytecode')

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

// Each start of git copies the environment.
for (const name of Object.keys(process.env)) if (name.startsWith('npm_')) Reflect.deleteProperty(process.env, name)

if (process.platform === 'linux') (await import('./git-launcher.ts')).startGitFromAShell()
