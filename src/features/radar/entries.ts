import { uniq } from 'es-toolkit'
import type { Entry, Task } from '../../core/feature.js'
import type { Report } from '../../core/report.js'
import { shortDigest } from '../../lib/digest.js'
import { watchedTargets, type RadarMemory, type TrackedTarget, type TrackedUmbrella } from './memory.js'

export const CHURN_ID = 'ci-churn'

const UMBRELLA_WORDS: Record<TrackedUmbrella['state'], string> = {
  holding: 'are not yet known to have ended. Tick this to hear only if they come back after their fix.',
  survived: 'came back after their fix. Reopen that issue, and find what the fix missed.',
  solved: 'have ended.',
}

/** What an answer to a target is tied to. A box that comes or goes, as when issues cannot be read, is no new evidence. */
export function targetFingerprint({ items }: TrackedTarget): string {
  return shortDigest(...uniq(items.map((box) => box.fingerprint)))
}

export function umbrellaId({ number }: TrackedUmbrella): string {
  return `umbrella-${number}`
}

export function umbrellaTask(umbrella: TrackedUmbrella): Task {
  const { number, state, basis } = umbrella
  const message = `The faults gathered in #${number} ${UMBRELLA_WORDS[state]}`
  return { id: umbrellaId(umbrella), message, fingerprint: shortDigest(state, basis) }
}

export function churnTask({ fingerprint }: NonNullable<RadarMemory['churn']>): Task {
  const message = `CI keeps getting in the way of work. Decide whether to pause other work for a short while and mend its causes; if not, comment \`/radar decline\`.`
  return { id: CHURN_ID, message, fingerprint: shortDigest(fingerprint) }
}

/** The boxes that have no finding: open umbrellas, and a proposal on CI churn. */
export function radarTasks({ umbrellas, churn }: RadarMemory): Task[] {
  return [
    ...umbrellas.filter(({ state }) => state !== 'solved').map(umbrellaTask),
    ...(churn ? [churnTask(churn)] : []),
  ]
}

export function watchedEntries(memory: RadarMemory, { findings, filter }: Report): Entry[] {
  return watchedTargets(memory)
    .filter(({ id }) => !filter || findings.some((finding) => finding.id === id))
    .map(({ id, sentence, headline, state }) => ({
      id,
      message: `${sentence ?? headline}${state === 'quiet' ? ', and has since gone quiet' : ''}.`,
    }))
}
