import * as z from 'zod'

/** Keys of the `radar` section. */
export const radarIssueKeys = {
  titleSimilarity: z
    .number()
    .min(0)
    .max(1)
    .default(0.34)
    .describe('The share of title words from which two issues are similar.'),
}
