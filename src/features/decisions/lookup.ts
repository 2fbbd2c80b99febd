import { once } from 'es-toolkit'
import { groupBy } from '../../lib/collections.js'
import { folderOf, nameOf, resolvePath, stemOf } from '../../lib/paths.js'
import { DOCUMENT, homeOf, parseName } from './reading/names.js'
import { keyOf } from './reading/outline.js'
import type { Decision } from './reading/record.js'
import type { Reference } from './reading/references.js'

/** The records that a reference may mean, as seen from a file. More than one means that it is ambiguous. */
export type Lookup = (reference: Reference, fromPath: string) => Decision[]

/** A published site links to `.html`, and reStructuredText leaves the extension off. */
function withoutEnding(path: string): string {
  return path
    .replace(DOCUMENT, '')
    .replace(/\.html?$/i, '')
    .replace(/\/(readme|_?index)?$/i, '')
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address)
  } catch {
    return address
  }
}

/** Those whose series shares the most folders with the path. */
function nearest(records: readonly Decision[], path: string): Decision[] {
  const from = path.split('/')
  const closeness = ({ series }: Decision): number => {
    const parts = series.split('/')
    const shared = parts.findIndex((part, index) => part !== from[index])
    return shared < 0 ? parts.length + 0.5 : shared
  }
  const best = records.reduce((most, record) => Math.max(most, closeness(record)), 0)
  return records.filter((record) => closeness(record) === best)
}

export function recordLookup(records: readonly Decision[]): Lookup {
  const index = (keyOf: (record: Decision) => string | undefined): (() => Map<string | undefined, Decision[]>) =>
    once(() => groupBy(records, keyOf))
  const byPath = index(({ path, sharesFile }) => (sharesFile ? undefined : withoutEnding(path)))
  const byName = index(({ path, sharesFile }) => (sharesFile ? undefined : nameOf(withoutEnding(path)).toLowerCase()))
  const bySlug = index(({ slug }) => slug.toLowerCase() || undefined)
  const bySerial = index(({ serial, titleId, isCompanion }) => (isCompanion ? undefined : (serial ?? titleId?.serial)))
  const byTitle = index(({ title }) => keyOf(title) || undefined)
  const seriesOfFile = once(() => new Map(records.map(({ path, series }) => [path, series])))

  const byFile = (file: string, fromPath: string): Decision[] | undefined => {
    const address = withoutEnding(decoded(file.replace(/[#?].*/, '')))
    const name = nameOf(address).toLowerCase()
    // A link left stale by renumbering still has the right words.
    const loosely =
      /^\d+$/.test(name) && /^https?:/.test(file)
        ? undefined
        : (byName().get(name) ?? bySlug().get(parseName(name).slug))
    return byPath().get(resolvePath(folderOf(fromPath), address) ?? '') ?? loosely
  }
  const byId = (serial: string, prefix: string, fromPath: string): Decision[] | undefined => {
    const numbered = bySerial().get(serial) ?? []
    if (prefix !== '')
      return numbered.filter((record) =>
        [record.prefix, record.titleId?.prefix].some((own) => own === prefix || own?.endsWith(`-${prefix}`)),
      )
    // Between records, a bare number counts within the series, or one above it.
    const series = seriesOfFile().get(fromPath)
    return series === undefined ? numbered : numbered.filter((record) => `${series}/`.startsWith(`${record.series}/`))
  }

  return ({ file, serial, prefix = '', title }, fromPath) => {
    const found =
      (file === undefined ? undefined : byFile(file, fromPath)) ??
      (serial === undefined ? undefined : byId(serial, prefix, fromPath)) ??
      (title === undefined ? undefined : (byTitle().get(keyOf(title)) ?? byName().get(title.toLowerCase())))
    return nearest(found ?? [], seriesOfFile().get(fromPath) ?? fromPath)
  }
}

/** The records that a person means by a path, an id, a number or a file's name. */
export function recordsNamed(records: readonly Decision[], name: string): Decision[] {
  const { serial, prefix, slug } = parseName(name.replace(/^#|(?<=^adr)\s+/i, '').replace(/^adr-(?=\d{6}-)/i, ''))
  const tests: ((record: Decision) => boolean)[] = [
    ({ path }) => path === name || homeOf(path) === name.replace(/\/$/, ''),
    ({ path }) => [path, homeOf(path)].some((now) => now.replace(/(^|\/)retired\//, '$1') === name),
    ({ path }) => nameOf(path) === name || stemOf(path) === name,
    (record) => record.id.toLowerCase() === name.toLowerCase() && serial === undefined,
    (record) =>
      serial !== undefined &&
      slug === '' &&
      (record.serial ?? record.titleId?.serial) === serial &&
      !record.isCompanion &&
      ['', record.prefix, record.titleId?.prefix].includes(prefix),
  ]
  return tests.map((test) => records.filter(test)).find((found) => found.length > 0) ?? []
}

/** The name by which a command finds this record and no other. */
export function targetOf({ path, id, sharesFile }: Decision): string {
  return sharesFile ? `${path}#${id}` : path
}

/** Tells what a person types for a record: its id where that finds it and no other. */
export function shortNamer(records: readonly Decision[]): (record: Decision) => string {
  const serialOf = ({ serial, titleId }: Decision): unknown => serial ?? titleId?.serial
  const bySerial = groupBy(records, serialOf)
  return (record) => {
    const rivals = serialOf(record) === undefined ? [] : (bySerial.get(serialOf(record)) ?? [])
    const [found, other] = recordsNamed(rivals, record.id)
    return found === record && !other ? record.id : targetOf(record)
  }
}
