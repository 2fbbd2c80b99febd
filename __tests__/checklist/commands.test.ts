import { expect, it } from '@jest/globals'
import { commandsIn, usageWith } from '../../src/checklist/commands.js'

it.each([
  ['3m', '2026-06-15', '2026-09-15'],
  ['for 1 month', '2026-01-31', '2026-02-28'],
  ['1y', '2027-06-15', '2028-06-15'],
  ['1 Year', '2028-02-29', '2029-02-28'],
  ['6w', '2026-03-01', '2026-04-12'],
  ['30d', '2026-10-15', '2026-11-14'],
])('counts a snooze of %s from %s by the calendar', (length, day, until) => {
  expect(commandsIn(`/radar snooze gcrbrx3 ${length}`, day, usageWith({}))).toEqual([
    { name: 'snooze', names: ['gcrbrx3'], until },
  ])
})
