import * as z from 'zod'
import { repoPaths } from './values.js'

export const decisionsConfig = z.strictObject({
  paths: repoPaths.default([]).describe('Folders or globs that hold records which discovery misses.'),
  exclude: repoPaths.default([]).describe('Folders or globs that hold no records.'),
})
