import { UTCDateMini } from '@date-fns/utc/date/mini'
import { addDays as addCalendarDays } from 'date-fns/addDays'
import { millisecondsInDay } from 'date-fns/constants'

/** A UTC calendar day, `YYYY-MM-DD`. Days compare as strings. */
export type Day = string

export function dayOf(time: Date | number | string): Day {
  return new Date(time).toISOString().slice(0, 10)
}

/** Whole days from one day to another; negative when `to` is the earlier. */
export function daysBetween(from: Day, to: Day): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / millisecondsInDay)
}

export function addDays(day: Day, days: number): Day {
  return dayOf(addCalendarDays(new UTCDateMini(day), days))
}

export function daysToMs(days: number): number {
  return days * millisecondsInDay
}

/** True for `YYYY-MM-DD` that names a real day. `Date` alone would roll 02-31 over into March. */
export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).getUTCDate() === Number(text.slice(8))
}
