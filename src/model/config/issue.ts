import * as z from 'zod'

export const issueConfig = z.strictObject({
  label: z.string().trim().min(1).default('radar').describe('The label that marks the live issue.'),
})
