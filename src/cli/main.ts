#!/usr/bin/env node
import module from 'node:module'
import { VERSION } from '../core/version.js'
import { tuneForShortRun } from './short-run.js'

process.stderr.on('error', () => undefined)
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (code === 'EPIPE') return
  process.stderr.write(`The output could not be written (${message}).\n`)
  process.exit(2)
})

async function run(args: readonly string[]): Promise<void> {
  // From Node 22 on, a second run skips compiling.
  ;(module as { enableCompileCache?: () => void }).enableCompileCache?.()
  const { runCli } = await import('./program.js')
  // After the program has loaded: a changed flag voids the cache from which Node loads its own modules.
  tuneForShortRun()
  process.exitCode = await runCli(args)
  // Left to itself, Node would first take its heap apart.
  process.once('beforeExit', (status) => process.exit(status))
}

const args = process.argv.slice(2)
// The version is answered before anything else loads.
if (args.length === 1 && args[0] === '--version') process.stdout.write(`${VERSION}\n`)
else void run(args)
