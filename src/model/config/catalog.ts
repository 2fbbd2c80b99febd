import * as z from 'zod'
import { repoPaths } from './values.js'

export const catalogConfig = z.strictObject({
  paths: repoPaths.default([]).describe('Folders of lessons, beside `docs/solutions`.'),
})
