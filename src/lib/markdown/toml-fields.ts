import { attempt, uniqBy } from 'es-toolkit'
import { toml } from '../on-demand.js'
import { asText, fieldAt, keyAt, locateEntries, type Excerpt, type Syntax } from './entries.js'
import { plainKey, type Field, type Mapping } from './field.js'

const TOML: Syntax = {
  token: /"""(?:[^\\]|\\[^])*?(?:"{3,5}|$)|'''[^]*?(?:'{3,5}|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*|\S|\n/g,
  sign: '=',
  separator: '\n',
}
/** Zola and Hugo want a page's own keys in these tables. */
const OWN_TABLES = ['extra', 'params', 'taxonomies']

function parseToml(source: string): Record<string, unknown> | undefined {
  return attempt(() => toml().parse(source))[1] ?? undefined
}

export function tomlMapping(excerpt: Excerpt): Mapping {
  const { source, offset } = excerpt
  const data = parseToml(source)
  const lines = `${source}\n`
  const fields: Field[] = []
  const lifted: Field[] = []
  const tables = new Set<string>()
  let table: string | undefined
  let at = offset - 1
  for (const entry of locateEntries(excerpt, TOML).entries) {
    const key = keyAt(excerpt, entry)
    const isHeader = key.startsWith('[')
    if (isHeader) table = key.replace(/[[\]"'\s]/g, '')
    if (table === undefined) at = offset + lines.indexOf('\n', entry.end)
    const own = isHeader ? undefined : parseToml(source.slice(entry.start, entry.end))
    if (own && Object.hasOwn(own, key)) {
      if (table === undefined) fields.push(fieldAt(excerpt, entry, own[key]))
      else if (OWN_TABLES.includes(table)) lifted.push(fieldAt(excerpt, entry, own[key]))
      continue
    }
    const [name = ''] = (table ?? key).split('.')
    if (data && Object.hasOwn(data, name) && !tables.has(name)) {
      tables.add(name)
      const { line, endLine } = entry
      fields.push({ key: name, plain: plainKey(name), line, endLine, raw: '', value: asText(data[name]) })
    }
  }
  return {
    form: 'toml',
    fields: uniqBy([...fields, ...lifted], ({ key }) => key),
    tail: { at, lead: '\n' },
    ...(!data && { problem: 'it is not valid TOML' }),
  }
}
