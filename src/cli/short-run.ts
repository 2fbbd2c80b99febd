import { setFlagsFromString } from 'node:v8'

/**
 * Node 20 has no compiler between its baseline and its optimising one, and in a run of a second the latter costs a
 * quarter of the time and never earns it back. With a larger budget, it takes only the loops of a large repository.
 * It would also compile each regular expression twice, first for an interpreter.
 */
export function tuneForShortRun(): void {
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=1000000 --regexp-tier-up-ticks=0')
}
