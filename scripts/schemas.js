// Writes schemas/: the JSON Schemas of the configuration and of the report.
import fs from 'node:fs'
import { build } from 'esbuild'

const { outputFiles } = await build({
  stdin: {
    contents: `export { configJsonSchema } from './src/setup/config-errors.js'
      export { reportJsonSchema } from './src/render/report-schema.js'`,
    resolveDir: '.',
  },
  bundle: true,
  format: 'esm',
  platform: 'node',
  write: false,
})
const source = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`)

fs.mkdirSync('schemas', { recursive: true })
for (const [name, title, schema] of [
  ['config', 'Decay Radar configuration', source.configJsonSchema()],
  ['report', 'Decay Radar report', await source.reportJsonSchema()],
]) {
  fs.writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify({ title, ...schema }, null, 2)}\n`)
}
