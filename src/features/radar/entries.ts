import type { Entry } from '../../core/feature.js'
import type { Report } from '../../core/report.js'
import { watchedTargets, type RadarMemory } from './memory.js'

/** The boxes that have no finding: open umbrellas, and a proposal on CI churn. */
export function radarTasks({ umbrellas, churn }: RadarMemory): Entry[] {
  const open = umbrellas.filter(({ state }) => state !== 'solved')
  return [
    ...open.map(({ number, row }) => ({ id: `umbrella-${number}`, message: `#${number} — ${row}` })),
    ...(churn ? [{ id: 'ci-churn', message: churn.proposal }] : []),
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
