#!/usr/bin/env node
import { VERSION } from '../model/version.js'

const args = process.argv.slice(2)
// The version is answered before anything else loads.
if (args.length === 1 && args[0] === '--version') process.stdout.write(`${VERSION}\n`)
else process.exitCode = await (await import('./program.js')).runCli(args)
