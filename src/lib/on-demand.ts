// Libraries that many runs never need. Each is bundled apart, as CommonJS so that it can load without an `await`.
import { createRequire } from 'node:module'
import { once } from 'es-toolkit'
import type matter from 'gray-matter'
import type iconv from 'iconv-lite'
import type * as jsYaml from 'js-yaml'
import type jschardet from 'jschardet'
import type matcher from 'picomatch'
import type * as smolToml from 'smol-toml'

const load = (file: string): unknown => createRequire(import.meta.url)(file)

export const charsets = once(() => load('./charsets.cjs') as { jschardet: typeof jschardet; iconv: typeof iconv })
export const picomatch = once(() => load('./picomatch.cjs') as typeof matcher)
export const toml = once(() => load('./toml.cjs') as typeof smolToml)
export const yaml = once(() => load('./yaml.cjs') as typeof jsYaml & { matter: typeof matter })
