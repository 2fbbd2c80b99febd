import * as z from 'zod'
import { open, path } from '../../core/schema-values.js'

export const sectionSchema = open({ files: z.array(open({ path })) })
