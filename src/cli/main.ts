#!/usr/bin/env node
import { parseArgs } from 'node:util'
import { locateCheckout } from '../repo/locate.js'
import { parseAnalyzers, scan } from '../scan/scan.js'
import { localSources } from '../setup/sources.js'

const { values } = parseArgs({
  strict: false,
  options: {
    only: { type: 'string' },
    now: { type: 'string' },
    format: { type: 'string' },
    C: { type: 'string', short: 'C' },
  },
})
const sources = await localSources(await locateCheckout(String(values.C ?? '.')), {
  now: new Date(values.now ? String(values.now) : Date.now()),
})
console.log(JSON.stringify(await scan(sources, { only: parseAnalyzers(String(values.only ?? '')) }), null, 2))
