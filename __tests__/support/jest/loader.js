// Node's module hooks, which let it import the tests and the source as TypeScript.
import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import { transform } from 'sucrase'

const GLOBALS =
  'data:text/javascript,export const { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, test } = globalThis'
const HOOKS = new URL('hooks.ts', import.meta.url)

export function resolve(specifier, context, next) {
  if (specifier === '@jest/globals') return { url: GLOBALS, shortCircuit: true }
  if (specifier.startsWith('.') && /\.tsx?(\?|$)/.test(context.parentURL)) {
    const url = ['.ts', '.tsx']
      .map((ending) => new URL(specifier.replace(/\.js$/, ending), context.parentURL))
      .find((candidate) => fs.existsSync(candidate))
    if (url) return { url: url.href, shortCircuit: true }
  }
  return next(specifier, context)
}

export async function load(address, context, next) {
  const url = new URL(address)
  if (url.search === '?inline') {
    const { inlineModule } = await import('../../../scripts/inline.js')
    return { format: 'module', source: await inlineModule(fileURLToPath(url)), shortCircuit: true }
  }
  if (!/\.tsx?$/.test(url.pathname)) return next(address, context)
  // A module runs once in a worker, and hooks belong to one test file.
  const hooks = url.pathname.endsWith('.test.ts') ? `\nimport { addHooks } from '${HOOKS}'\naddHooks()` : ''
  // Every line stays where it is, so a stack trace needs no source map.
  const { code } = transform(fs.readFileSync(url, 'utf8') + hooks, {
    transforms: url.pathname.endsWith('.tsx') ? ['typescript', 'jsx'] : ['typescript'],
    disableESTransforms: true,
    jsxRuntime: 'automatic',
    jsxImportSource: 'preact',
    production: true,
  })
  // Node would ask this thread again at each lazy import, of which one scan has dozens.
  const source = `const __loaded = {}; ${code.replace(/\bimport\(('\.[^']+')\)/g, '(__loaded[$1] ??= $&)')}`
  return { format: 'module', source, shortCircuit: true }
}
