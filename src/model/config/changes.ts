import * as z from 'zod'

export const changesConfig = z.strictObject({
  stalledDays: z
    .int()
    .positive()
    .default(30)
    .describe('Days without a commit after which an unfinished change is stalled.'),
})
