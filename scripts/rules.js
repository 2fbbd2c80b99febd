// Writes docs/rules.md from the rules' own declarations.
import fs from 'node:fs'
import { format, resolveConfig } from 'prettier'
import { importSource } from './import-source.js'

const PAGE = 'docs/rules.md'
const INTRODUCTION = `# Rules

<!-- Written by \`npm run rules\` from each feature's rules.ts. Edit those, not this page. -->

Errors and warnings are in the queue, and so in the [live issue](checklist.md); notices stay in the report unless marked. Any finding can be ticked, snoozed or dismissed there, and any rule can be [turned off or given another severity](configuration.md#exceptions). A [pull request](pull-requests.md) hears the rules of the last section, and the others for what it touches or causes. \`decay-radar explain <rule>\` prints the same text.
`

const { rulesReference, toMarkdown } = await importSource('src/render/rule-text.ts', 'src/lib/markdown/write.ts')
const text = `${INTRODUCTION}\n${toMarkdown(rulesReference())}`
fs.writeFileSync(PAGE, await format(text, { ...(await resolveConfig(PAGE)), filepath: PAGE }))
