// Writes schemas/: the JSON Schemas of the configuration and of the report.
import fs from 'node:fs'
import { importSource } from './import-source.js'

const source = await importSource('src/setup/config-schema.ts', 'src/render/report-schema.ts')

fs.mkdirSync('schemas', { recursive: true })
for (const [name, title, schema] of [
  ['config', 'Decay Radar configuration', await source.configJsonSchema()],
  ['report', 'Decay Radar report', await source.reportJsonSchema()],
]) {
  fs.writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify({ title, ...schema }, null, 2)}\n`)
}
