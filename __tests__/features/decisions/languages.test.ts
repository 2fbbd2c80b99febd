import { describe, expect, it } from '@jest/globals'
import { LANGUAGES } from '../../../src/features/decisions/languages/table.js'
import { readRecord } from '../../../src/features/decisions/reading/record.js'
import { lastReviewOf, reviewDates } from '../../../src/features/decisions/triggers/reviews.js'
import { planEdits } from '../../../src/scan/plan.js'
import { applyTo } from '../../support/edits.js'
import { aRepo } from '../../support/repo.js'

const PATH = 'docs/adr/0001-queues.md'
const read = (text: string) => readRecord(PATH, text)

it.each([
  ['Status', 'Accepted', 'Superseded by', 'was:', 'Deprecated'],
  ['Statut', 'Accepté', 'Remplacé par', 'auparavant :', 'Déprécié'],
  ['Estado', 'Aceptado', 'Reemplazado por', 'antes:', 'Obsoleto'],
  ['Status', 'Akzeptiert', 'Abgelöst durch', 'zuvor:', 'Veraltet'],
  ['Estado', 'Accepted', 'Superseded by', 'was:', 'Deprecated'],
])('answers "%s: %s" with "%s"', async (key, accepted, supersededBy, was, deprecated) => {
  const text = (status: string) => `# Queues\n\n## ${key}\n\n${status}\n`
  const repo = aRepo().commit({ [PATH]: text(accepted), 'docs/adr/0002-streams.md': text(accepted) })
  const retired = async (status: string, cause: object) => {
    repo.write({ [PATH]: text(status) })
    const request = { command: 'retire' as const, targets: ['1'], inPlace: true, ...cause }
    await applyTo(repo, (await planEdits(await repo.sources(), request)).edits)
    return repo.read(PATH)
  }
  expect(await retired(`${accepted} 2024-03-01`, { by: '2' })).toBe(
    text(`${supersededBy} [ADR-0002](0002-streams.md); ${was} ${accepted} 2024-03-01`),
  )
  expect(await retired(accepted, { reason: 'gone' })).toBe(text(`${deprecated} (gone)`))
})

describe.each(Object.entries(LANGUAGES))('%s', (_, { writes, months, ...terms }) => {
  // The first alternative, without what is optional in it.
  const firstWord = (words = 'status') => words.replace(/\(.*?\)\?|.\?|\[(.).*?\]/g, '$1').split('|')[0]

  it('has each of its statuses read under its own key', () => {
    const statuses = (['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'] as const).filter((s) => terms[s])
    const under = (word?: string) => read(`# Queues\n\n${firstWord(terms.statusKey)}: ${word}\n`).status
    expect(statuses.map((status) => under(firstWord(terms[status])))).toEqual(statuses)
    expect(under('Accepted')).toBe('accepted')
  })

  if (months)
    it('has twelve months that no other language takes for another', () => {
      const names = months.split(' ').map((start) => firstWord(start))
      const found = names.map((name) => Number(read(`# Queues\n\nDate: 4 ${name} 2024\n`).date?.slice(5, 7)))
      expect(found).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])
    })

  if (writes)
    it('reads back what it writes', () => {
      const marked = (status: string) => read(`# Queues\n\n${writes.status}: ${status}\n`)
      expect([marked(writes.accepted).status, marked(writes.rejected).status]).toEqual(['accepted', 'rejected'])
      const renewed = read(`# Queues\n\n${writes.lastReview}: 2026-01-02\n\n${writes.nextReview}: 2027-01-02\n`)
      expect([lastReviewOf(renewed)?.day, reviewDates(renewed)[0]?.text]).toEqual(['2026-01-02', '2027-01-02'])
      expect(marked(`${writes.deprecated} (gone)`).status).toBe('deprecated')
      const { status, claims } = marked(`${writes.superseded} ${writes.by} ADR-2`)
      expect([status, claims[0]?.direction, claims[0]?.reference.serial]).toEqual(['superseded', 'superseded-by', '2'])
    })
})
