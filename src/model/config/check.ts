import * as z from 'zod'
import { repoPaths } from './values.js'

export const checkConfig = z.strictObject({
  lessons: z.boolean().default(true).describe('Show the lessons written about the changed files.'),
  guardianPaths: repoPaths.default([]).describe('Decision Guardian files or folders, beside `.decispher`.'),
})
