import type { Unavailable } from './reading.js'

/** One check, and whether it could run. */
export interface Signal {
  name: string
  state: 'ok' | 'empty' | 'unavailable' | 'parser-failure'
  reason?: string
  cure?: string
}

/** A file that looked like a source but was not read. */
export interface Skipped {
  path: string
  reason: string
}

/** A check that ran. `reason` can say where it looked, or what a cap cut off. */
export function ranSignal(name: string, yielded: number, reason?: string): Signal {
  return { name, state: yielded > 0 ? 'ok' : 'empty', ...(reason === undefined ? {} : { reason }) }
}

export function unavailableSignal(name: string, { reason, cure }: Unavailable): Signal {
  return { name, state: 'unavailable', reason, ...(cure === undefined ? {} : { cure }) }
}

export function hasRun(signal: Signal): boolean {
  return signal.state === 'ok' || signal.state === 'empty'
}
