import * as z from 'zod'

export const issueConfig = z.strictObject({
  label: z
    .string()
    .trim()
    .min(1)
    .max(50)
    .regex(/^[^,]*$/, 'a label cannot hold a comma')
    .default('radar')
    .describe('The label that marks the live issue.'),
  title: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe('The title of a new live issue. An existing title is never changed.'),
  catalogFix: z.boolean().default(false).describe('Run `catalog --fix` on schedule, as one pull request.'),
})
