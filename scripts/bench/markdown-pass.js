// The floor for reading documents: one markdown-it parse of each Markdown file under docs/.
import fs from 'node:fs'
import MarkdownIt from 'markdown-it'

const parser = new MarkdownIt()
for (const file of fs.readdirSync('docs', { recursive: true })) {
  if (file.endsWith('.md')) parser.parse(fs.readFileSync(`docs/${file}`, 'utf8'), {})
}
