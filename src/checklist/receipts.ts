import * as z from 'zod'
import type { Responses } from './answers.js'
import { pack, unpack } from './codec.js'
import { answerSchema, fixSchema } from './state.js'

// A reply holds, hidden, what its command changed. Memory that was lost or never written is made good from there,
// and not from the command, which may since have been edited, and would now meet another day and other evidence.

const changeSchema = z.object({
  id: z.string(),
  /** Null takes the answer back. */
  answer: answerSchema.nullish(),
  fix: fixSchema.optional(),
})

export type Change = z.output<typeof changeSchema>

export function withChanges({ answers, fixes, handled }: Responses, changes: readonly Change[]): Responses {
  const [given, approved] = [new Map(Object.entries(answers)), { ...fixes }]
  for (const { id, answer, fix } of changes) {
    if (answer !== undefined) given.delete(id)
    if (answer) given.set(id, answer)
    if (fix) approved[id] = fix
  }
  return { answers: Object.fromEntries(given), fixes: approved, handled }
}

/** The words that follow the command's id in the marker of its reply. */
export function receiptFor(changes: readonly Change[]): string[] {
  return changes.length === 0 ? [] : [pack(changes)]
}

export function changesIn(receipt = ''): Change[] {
  return z.array(changeSchema).safeParse(unpack(receipt)).data ?? []
}
