import { isDay } from '../lib/dates.js'
import { UsageError } from '../lib/errors.js'

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i

/** The run's clock. A time without a zone is UTC, wherever the machine stands. */
export function parseNow(text: string | undefined): Date {
  if (text === undefined || text.trim() === '') return new Date()
  const [, day = '', time = '00:00', zone = 'Z'] = ISO_TIME.exec(text.trim()) ?? []
  const now = new Date(`${day}T${time}${zone.toUpperCase()}`)
  if (!isDay(day) || Number.isNaN(now.getTime())) {
    throw new UsageError(
      `"${text}" is no value for now. Give an ISO date or time, such as 2026-03-01 or 2026-03-01T09:00:00Z.`,
    )
  }
  return now
}
