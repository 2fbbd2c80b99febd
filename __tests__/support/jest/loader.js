// Node's module hooks, which let it import the tests and the source as TypeScript.
import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import { transform } from 'esbuild'
import { inlineModule } from '../../../scripts/inline.js'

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
  if (url.search === '?inline')
    return { format: 'module', source: await inlineModule(fileURLToPath(url)), shortCircuit: true }
  if (!/\.tsx?$/.test(url.pathname)) return next(address, context)
  // A module runs once in a worker, and hooks belong to one test file.
  const hooks = url.pathname.endsWith('.test.ts') ? `\nimport { addHooks } from '${HOOKS}'\naddHooks()` : ''
  const { code } = await transform(fs.readFileSync(url, 'utf8') + hooks, {
    loader: url.pathname.endsWith('.tsx') ? 'tsx' : 'ts',
    jsx: 'automatic',
    jsxImportSource: 'preact',
    target: 'node20',
    sourcefile: url.href.replace(url.search, ''),
    sourcemap: 'inline',
    sourcesContent: false,
  })
  return { format: 'module', source: code, shortCircuit: true }
}
