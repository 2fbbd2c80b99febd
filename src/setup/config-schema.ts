import { once } from 'es-toolkit'
import * as z from 'zod'
import { joinConfig } from '../core/config.js'
import { FEATURES, RULE_NAMES, type Config } from '../features/index.js'

export const configSchema = once(
  async () => joinConfig(RULE_NAMES, await Promise.all(FEATURES.map(({ config }) => config()))) as z.ZodType<Config>,
)

export async function configJsonSchema(): Promise<z.core.JSONSchema.JSONSchema> {
  return z.toJSONSchema(await configSchema(), { io: 'input' })
}
