import fs from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { inlineImports } from './inline.js'

/** The exports of these TypeScript files. The bundle lies where Node finds our packages. */
export async function importSource(...files) {
  const outfile = resolve(`node_modules/.cache/source-${process.pid}.mjs`)
  const contents = files.map((file) => `export * from './${file}'`).join('\n')
  await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    packages: 'external',
    platform: 'node',
    outfile,
    plugins: [inlineImports],
  })
  return import(pathToFileURL(outfile).href).finally(() => fs.rmSync(outfile))
}
