import type * as z from 'zod'
import { joinConfig } from '../core/config.js'
import { FEATURES, RULE_NAMES, type Config } from '../features/index.js'

export const configSchema = joinConfig(
  RULE_NAMES,
  await Promise.all(FEATURES.map(({ config }) => config())),
) as z.ZodType<Config>
