import { describe, expect, it } from '@jest/globals'
import { LANGUAGES } from '../../../src/features/decisions/languages.js'

// A language that the product has never seen. The readers load after it, as they would after a new entry.
LANGUAGES.dutch = {
  statusKey: 'toestand',
  accepted: 'aanvaard',
  deprecated: 'verouderd',
  superseded: 'vervangen',
  successorKey: 'vervangendoor',
  supersessionStem: 'vervang',
  supersededByPhrase: 'vervangen door',
  supersedesPhrase: 'vervangt',
  inPart: 'deels',
  and: 'en',
  sectionHeading: 'toestand',
  decisionHeading: 'besluit',
  createdKey: 'aangemaakt',
  months: 'januari februari maart april mei juni juli augustus september oktober november december',
  writes: { status: 'Toestand', superseded: 'Vervangen', by: 'door', deprecated: 'Verouderd', was: 'voorheen:' },
}
const { looksLikeRecord, readRecord } = await import('../../../src/features/decisions/reading/record.js')
const { planEdits } = await import('../../../src/scan/plan.js')
const { applyTo } = await import('../../support/edits.js')
const { aRepo } = await import('../../support/repo.js')

const PATH = 'docs/adr/0001-queues.md'
const read = (text: string) => readRecord(PATH, text)

describe('a language that is one new entry', () => {
  it('has its headings, status and dates read', () => {
    expect(read('## Toestand\n\nAanvaard\n')).toMatchObject({ title: 'queues', status: 'accepted' })
    expect(read('# Rijen\n\nAangemaakt: 4 maart 2024\n').date).toBe('2024-03-04')
    expect(['Besluit', 'Recept'].map((name) => looksLikeRecord(read(`# Rijen\n\n## ${name}\n`)))).toEqual([true, false])
  })

  it.each([
    ['Vervangen door: ADR-2', ['superseded-by 2']],
    ['Vervangen door ADR-2 en ADR-3.', ['superseded-by 2', 'superseded-by 3']],
    ['Vervangt ADR-2.', ['supersedes 2']],
    ['Vervangt ADR-2 deels.', []],
  ])('has "%s" read', (line, expected) => {
    const claims = read(`# Rijen\n\n${line}\n`).claims.filter(({ isPartial }) => !isPartial)
    expect([...new Set(claims.map(({ direction, reference }) => `${direction} ${reference.serial}`))]).toEqual(expected)
  })
})

it.each([
  ['Status', 'Accepted', 'Superseded by', 'was:', 'Deprecated'],
  ['Statut', 'Accepté', 'Remplacé par', 'auparavant :', 'Déprécié'],
  ['Toestand', 'Aanvaard', 'Vervangen door', 'voorheen:', 'Verouderd'],
  ['Estado', 'Aceptado', 'Superseded by', 'was:', 'Deprecated'],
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
      expect(marked(`${writes.deprecated} (gone)`).status).toBe('deprecated')
      const { status, claims } = marked(`${writes.superseded} ${writes.by} ADR-2`)
      expect([status, claims[0]?.direction, claims[0]?.reference.serial]).toEqual(['superseded', 'superseded-by', '2'])
    })
})
