import fs from 'node:fs'
import { Ajv } from 'ajv'

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Json = any

const { routes, definitions } = JSON.parse(fs.readFileSync(new URL('fixtures/rest.json', import.meta.url), 'utf8'))
const ajv = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } })
ajv.addSchema({ definitions, routes: Object.values(routes) }, 'rest')

const EMPTY: Record<string, unknown> = { string: '', integer: 1, number: 1, boolean: false }

function fits(schema: Json, value: Json): boolean {
  if (schema.$ref) return fits(definitions[schema.$ref.split('/').at(-1)], value)
  if (schema.anyOf) return schema.anyOf.some((option: Json) => fits(option, value))
  if (value === null || schema.type === 'null') return value === null && schema.type === 'null'
  if (typeof value !== 'object') return schema.type !== 'object' && schema.type !== 'array'
  if (Array.isArray(value)) return schema.type === 'array'
  return schema.type === 'object' && (!value.type || (schema.properties?.type?.enum?.includes(value.type) ?? true))
}

/** Fills in what GitHub always sends and the fake has no use for. A key that GitHub never sends is an error. */
function completed(schema: Json, value: Json): Json {
  if (schema.$ref) return completed(definitions[schema.$ref.split('/').at(-1)], value)
  if (schema.allOf) return completed(schema.allOf[0], value)
  if (schema.anyOf) {
    return completed(schema.anyOf.find((option: Json) => value === undefined || fits(option, value)) ?? {}, value)
  }
  if (schema.type === 'array') return (value ?? []).map((item: Json) => completed(schema.items, item))
  if (schema.type === 'null' && value === undefined) return null
  if (!schema.properties) return value === undefined ? (schema.enum?.[0] ?? EMPTY[schema.type] ?? {}) : value
  const keys = new Set<string>([...(schema.required ?? []), ...Object.keys(value ?? {})])
  return Object.fromEntries(
    [...keys].map((key) => {
      if (!schema.properties[key] && value?.[key] !== undefined) throw new Error(`GitHub has no key ${key} here`)
      return [key, completed(schema.properties[key] ?? {}, value?.[key])]
    }),
  )
}

function validate(route: string, side: 'request' | 'reply', value: Json) {
  const check = ajv.getSchema(`rest#/routes/${Object.keys(routes).indexOf(route)}/${side}`)!
  if (!check(value)) throw new Error(`The ${side} of ${route} breaks GitHub's schema: ${ajv.errorsText(check.errors)}`)
}

export function checkRequest(route: string, query: Record<string, string>, body: Json) {
  for (const [name, value] of Object.entries(query)) {
    const allowed = routes[route].query[name]
    if (allowed === undefined || (allowed && !allowed.includes(value)))
      throw new Error(`${route} takes no ${name}=${value}`)
  }
  if (!routes[route].request) return
  validate(route, 'request', body)
  const unknown = Object.keys(body).find((key) => !routes[route].request.properties[key])
  if (unknown) throw new Error(`${route} takes no ${unknown}`)
}

export function checkedReply(route: string, value: Json) {
  const body = completed(routes[route].reply, value)
  validate(route, 'reply', body)
  return { status: routes[route].status as number, body }
}
