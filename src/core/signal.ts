import { unavailable, type Unavailable } from '../lib/reading.js'

/** One check, and whether it could run. */
export interface Signal {
  name: string
  state: 'ok' | 'empty' | 'unavailable' | 'parser-failure'
  reason?: string
  cure?: string
  /** Unavailable only because the repository has nothing of its kind, such as logs. */
  isInapplicable?: true
}

/** A file that looked like a source but was not read. */
export interface Skipped {
  path: string
  reason: string
  /** Left out on purpose, as another project's code or a record's addendum is. Listed, but no gap in the result. */
  isSetAside?: true
}

export function wasUnread({ isSetAside }: Skipped): boolean {
  return !isSetAside
}

/** A check that ran. `reason` can say where it looked, or what a cap cut off. */
export function ranSignal(name: string, yielded: number, reason?: string): Signal {
  return { name, state: yielded > 0 ? 'ok' : 'empty', ...(reason === undefined ? {} : { reason }) }
}

export function unavailableSignal(name: string, { reason, cure, isInapplicable }: Unavailable): Signal {
  return { name, state: 'unavailable', reason, ...(cure && { cure }), ...(isInapplicable && { isInapplicable }) }
}

export function hasRun(signal: Signal): boolean {
  return signal.state === 'ok' || signal.state === 'empty'
}

/** It had something to check, and could not. */
export function wasMissed(signal: Signal): boolean {
  return !hasRun(signal) && !signal.isInapplicable
}

export const OFFLINE = unavailable('GitHub was not asked', 'Set `GITHUB_TOKEN`, and leave out `--offline`.')

/** It was missed only because the run had no token, or was told not to use it. */
export function lacksToken(signal: Signal): boolean {
  return wasMissed(signal) && (signal.cure === OFFLINE.cure || signal.reason?.includes(OFFLINE.reason) === true)
}
