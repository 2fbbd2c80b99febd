import { USAGE } from '../../src/bot/usage.js'
import { applyBoxes } from '../../src/checklist/answers.js'
import { parseBody } from '../../src/checklist/body.js'
import { composeBody } from '../../src/checklist/compose.js'
import { reconcile } from '../../src/checklist/reconcile.js'
import { emptyState } from '../../src/checklist/state.js'
import { takeStock } from '../../src/checklist/take-stock.js'
import { finding } from '../../src/features/index.js'
import { EDIT_COMMANDS } from '../../src/scan/commands.js'

function drawn(until: string) {
  const due = finding({
    rule: 'trigger-fired',
    queued: true,
    message: 'It is due.',
    facts: [],
    evidence: [{ kind: 'file', path: 'a.md' }],
    proposal: { action: `renews it until ${until}`, request: { command: 'renew', until } },
    alternatives: [{ action: 'retires it', request: { command: 'retire' } }],
  })
  const report = { schemaVersion: 1 as const, now: '2026-06-15', head: null, findings: [due], signals: [], skipped: [] }
  const scanned = { report, exists: () => false, moved: new Map(), isBrief: false }
  const { state } = reconcile(takeStock(emptyState(), [], scanned), scanned)
  const { body } = composeBody(state, { links: { ref: 'HEAD' }, usage: USAGE }, { before: '', after: '', notes: [] })!
  return { state, body }
}

it('gives each alternative a box whose tick approves it alone', () => {
  const { state, body } = drawn('2027-06-15')
  const ticked = parseBody(body.replace('[ ] Open a pull request that retires', '[x] Open a pull request that retires'))
  expect(ticked.boxes.map(({ kind }) => kind)).toEqual(['item', 'apply', 'apply'])
  expect(Object.values(applyBoxes(state, ticked.boxes, '2026-06-16').fixes)).toMatchObject([
    { act: state.items[0].offers![1].act, status: 'pending' },
  ])
})

it('approves the same act when only a date in it has moved on since the box was drawn', () => {
  expect(parseBody(drawn('2027-06-16').body).boxes).toEqual(parseBody(drawn('2027-06-15').body).boxes)
})

it('lists every command that edits', () => {
  const { body } = drawn('2027-06-15')
  for (const { name } of EDIT_COMMANDS)
    expect(body).toMatch(new RegExp(`^- \`/radar ${name}\\b.*: by a pull request`, 'm'))
})
