import * as z from 'zod'

export const checkConfig = z.strictObject({
  lessons: z.boolean().default(true).describe('Show the lessons written about the changed files.'),
})
