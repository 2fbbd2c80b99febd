// The bundle holds this file's value in its place, so a repository without a configuration never loads the schema.
import { configSchema } from './config-schema.js'

export const DEFAULTS = (await configSchema()).parse({})
