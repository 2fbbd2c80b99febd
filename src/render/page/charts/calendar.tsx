import { UTCDateMini } from '@date-fns/utc/date/mini'
import { eachDayOfInterval } from 'date-fns/eachDayOfInterval'
import { getISODay } from 'date-fns/getISODay'
import { getWeekOfMonth } from 'date-fns/getWeekOfMonth'
import { lastDayOfMonth } from 'date-fns/lastDayOfMonth'
import { addMonths } from 'date-fns/addMonths'
import { partition, range } from 'es-toolkit'
import type { VNode } from 'preact'
import type { Calendar } from '../../../core/chart.js'
import { fileLink, type RepositoryLinks } from '../../../core/links.js'
import { dayOf, daysBetween, type Day } from '../../../lib/dates.js'
import { clipped, compareText, listed } from '../../../lib/words.js'
import { Some } from '../parts.js'
import { counted, longDay, monthName, Words } from '../text.js'

const CELL = 14
const MONDAY = 1

function Month({ first, calendar: { today, entries } }: { first: Date; calendar: Calendar }): VNode {
  const start = dayOf(first)
  const due = entries.filter(({ day }) => day.startsWith(start.slice(0, 7)))
  const cell = (date: Date): VNode => {
    const day = dayOf(date)
    const names = due.filter((entry) => entry.day === day).map(({ name }) => name)
    const isPast = day < today
    const state = names.length > 0 ? (isPast ? 'late' : 'due') : isPast && 'past'
    return (
      <rect
        class={[state, day === today && 'today'].filter(Boolean).join(' ') || undefined}
        x={(getISODay(date) - 1) * CELL + 1}
        y={(getWeekOfMonth(date, { weekStartsOn: MONDAY }) - 1) * CELL + 1}
        width={CELL - 3}
        height={CELL - 3}
        rx="3"
      >
        {names.length > 0 && <title>{`${longDay(day)}: ${listed(names, 5)}`}</title>}
      </rect>
    )
  }
  return (
    <li>
      <p>
        {monthName(start)} {start.slice(0, 4)} {due.length > 0 && <strong>{due.length} due</strong>}
      </p>
      <svg viewBox={`0 0 ${7 * CELL} ${6 * CELL}`} aria-hidden="true">
        {eachDayOfInterval({ start: first, end: lastDayOfMonth(first) }).map(cell)}
      </svg>
    </li>
  )
}

function distance(today: Day, day: Day): string {
  const days = daysBetween(today, day)
  if (days === 0) return 'today'
  return days < 0 ? `${counted(-days, 'day')} ago` : `in ${counted(days, 'day')}`
}

/** A list of every date, beside twelve months from this one unless all are past. */
export function CalendarChart({ calendar, links }: { calendar: Calendar; links: RepositoryLinks }): VNode {
  const { today, entries } = calendar
  const thisMonth = new UTCDateMini(`${today.slice(0, 7)}-01`)
  const hasMarks = entries.some(({ day }) => day >= dayOf(thisMonth))
  const [late, coming] = partition(
    entries.toSorted((a, b) => compareText(a.day, b.day)),
    ({ day }) => day < today,
  )
  const agenda = (some: readonly Calendar['entries'][number][]): VNode => (
    <ul class="agenda">
      {some.map(({ day, name, title, path, line }) => (
        <li>
          <time dateTime={day}>
            {longDay(day)} <small class={day < today ? 'late' : undefined}>{distance(today, day)}</small>
          </time>
          <p>
            <Words of={[fileLink(links, path, line, clipped(name, 40)), ' ', clipped(title, 90)]} />
          </p>
        </li>
      ))}
    </ul>
  )
  return (
    <div class="card calendar">
      {hasMarks && (
        <ol class="months">
          {range(12).map((ahead) => (
            <Month first={addMonths(thisMonth, ahead)} calendar={calendar} />
          ))}
        </ol>
      )}
      <div>
        <h3>Next</h3>
        {coming.length === 0 && <p class="caption">No review lies ahead.</p>}
        {coming.length > 0 && (
          <Some of={coming} most={late.length > 0 ? 3 : 6}>
            {agenda}
          </Some>
        )}
        {late.length > 0 && [
          <h3>Date passed</h3>,
          <Some of={late} most={coming.length > 0 ? 2 : 5}>
            {agenda}
          </Some>,
        ]}
      </div>
    </div>
  )
}
