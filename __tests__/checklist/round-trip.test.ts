import fc from 'fast-check'
import { USAGE } from '../../src/bot/usage.js'
import { parseBody } from '../../src/checklist/body.js'
import { unpackState } from '../../src/checklist/codec.js'
import { commandsIn } from '../../src/checklist/commands.js'
import { composeBody } from '../../src/checklist/compose.js'
import { extractNotes } from '../../src/checklist/notes.js'
import { emptyState, type State } from '../../src/checklist/state.js'
import { shortDigest } from '../../src/lib/digest.js'

const links = { ref: 'HEAD', repository: { name: 'acme/shop', url: 'http://gh.localhost/acme/shop' } }
const PIECES = [
  '<!-- decay-radar:end -->',
  '<!-- decay-radar:item a b -->',
  '<!-- decay-radar:memory v1 x y -->',
  '\n',
  '- [x] ',
  '`',
  '```',
  '</details>',
  '/radar ',
  '"',
  '\\',
  '[',
  '@a',
  '#1',
  '-->',
]
const hostile = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 6 })), { maxLength: 8 })
  .map((parts) => parts.join(''))
const entry = fc.record({
  message: hostile,
  path: hostile,
  action: fc.option(hostile, { nil: undefined }),
  isReviewed: fc.boolean(),
})
const SEEDED = { seed: 7, numRuns: 150 }

it('reads back the checklist that it wrote, whatever the findings say', () => {
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 8 }), (entries) => {
      const state: State = emptyState()
      entries.forEach(({ isReviewed, ...text }, index) => {
        const item = {
          ...text,
          id: shortDigest(index),
          rule: 'trigger-fired',
          signal: 'decisions',
          severity: 'warning' as const,
          fingerprint: 'f',
          cited: [],
          firstSeen: '2026-01-01',
          runs: 1,
        }
        if (isReviewed) state.answers[item.id] = { kind: 'reviewed', fingerprint: 'f', day: '2026-01-02', item }
        else state.items.push(item)
      })
      const body = parseBody(
        composeBody(state, { links, usage: USAGE }, { before: 'Above', after: 'Below', notes: [] })!.body,
      )
      const read = unpackState(body.memory!, () => undefined)
      if (read.kind !== 'state') throw new Error(read.kind)

      expect({ ...read.state, written: [] }).toEqual(state)
      expect([body.before, body.after, extractNotes(body.region, read.state.written, true)]).toEqual([
        'Above',
        'Below',
        [],
      ])
      const boxes = body.boxes.filter(({ kind }) => kind === 'item').map(({ id, isTicked }) => [id, isTicked])
      expect(Object.fromEntries(boxes)).toEqual(
        Object.fromEntries(entries.map(({ isReviewed }, index) => [shortDigest(index), isReviewed])),
      )
      expect(body.boxes.filter(({ kind }) => kind === 'apply')).toHaveLength(
        state.items.filter(({ action }) => action !== undefined).length,
      )
    }),
    SEEDED,
  )
})

it('reads any body and any comment without throwing, and finds no memory there', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const body = parseBody(text)
      extractNotes(body.region, [], false)
      commandsIn(`/radar ${text}`, '2026-01-01', USAGE)
      expect(unpackState(body.memory ?? [], () => undefined).kind).toBe('broken')
    }),
    SEEDED,
  )
})
