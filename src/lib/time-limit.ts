import { createContext, runInContext } from 'node:vm'
import { once } from 'es-toolkit'

const ITEM_LIMIT_MS = 500
const MOST_TIMEOUTS = 10
const MOST_STRETCH = 64

const context = once(() => createContext())

function runsWithin(milliseconds: number, work: () => void): boolean {
  try {
    runInContext('work()', Object.assign(context(), { work }), { timeout: milliseconds })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false
    throw error
  }
}

/**
 * Runs synchronous work that hostile input could hold for ever, such as a regular expression. False if it was stopped.
 * Work that was only kept waiting, on a busy machine, is started again with more time.
 */
export function finishesWithin(milliseconds: number, work: () => void): boolean {
  for (let stretch = 1; stretch <= MOST_STRETCH; stretch *= 2) {
    const before = process.cpuUsage()
    if (runsWithin(milliseconds * stretch, work)) return true
    if (process.cpuUsage(before).user / 1000 > milliseconds * 0.8) return false
  }
  return false
}

/**
 * Maps items through work that runs the repository's own patterns, leaving out those that take too long.
 * One limit covers a whole batch, because setting one up costs more than most items do.
 */
export function mapInTime<T, R>(items: readonly T[], work: (item: T) => R): { results: Map<T, R>; late: T[] } {
  const results = new Map<T, R>()
  const late: T[] = []
  let next = 0
  const runBatch = (): void => {
    // Stopping early leaves the last item of a batch nearly the whole limit.
    const stop = performance.now() + ITEM_LIMIT_MS / 5
    for (; next < items.length && performance.now() < stop; next++)
      results.set(items[next] as T, work(items[next] as T))
  }
  while (next < items.length && late.length < MOST_TIMEOUTS) {
    if (!finishesWithin(ITEM_LIMIT_MS, runBatch)) late.push(...items.slice(next, ++next))
  }
  return { results, late: [...late, ...items.slice(next)] }
}
