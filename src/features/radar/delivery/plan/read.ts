import { lfsPointer } from '../../../../core/file-index.js'
import type { Skipped } from '../../../../core/signal.js'
import type { Tables } from '../../../../core/sources.js'
import { groupBy } from '../../../../lib/collections.js'
import { available, mapReading, unavailable, type Reading } from '../../../../lib/reading.js'
import { decodeText } from '../../../../lib/text.js'
import type { Sources } from '../../config.js'
import { parseDump } from './sql-dump.js'

/** A release as its plan states it. A text that it lacks is empty. */
export interface Release {
  name: string
  status: string
  due: string
  description: string
  exit: string
  milestone: string
  tracking: string
  /** References to the issues that it lists. */
  manifest: string[]
}

export interface ReleasePlan {
  source: string
  generation?: number
  releases: Release[]
}

type Row = Record<string, unknown>
type Found = Reading<Omit<ReleasePlan, 'source'>>

const TABLES = ['releases', 'issue_refs', 'manifest_items', 'settings']
const UNSHIPPED = ['draft', 'active']

/** The first of these columns that has a value. The database joins on `id`, its dump on `global_id`. */
function cell(row: Row | undefined, ...columns: string[]): string {
  const value = columns.map((column) => row?.[column]).find((item) => item !== undefined && item !== null)
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
}

function releaseName(version: string, codename: string): string {
  return [version, codename].filter((part) => part !== '' && !/^n\/a$/i.test(part)).join(' ') || 'an unnamed release'
}

function planIn(tables: Tables, statedGeneration = ''): Omit<ReleasePlan, 'source'> {
  const rows = (table: string): Row[] => tables.get(table) ?? []
  const urls = new Map(rows('issue_refs').map((row) => [cell(row, 'id', 'global_id'), cell(row, 'url')]))
  const kept = rows('manifest_items').filter((row) => cell(row, 'state') !== 'cut')
  const manifests = groupBy(kept, (row) => cell(row, 'release_id', 'release_gid'))
  const setting = rows('settings').find(({ key }) => key === 'generation')
  const generation = cell(setting, 'value') || statedGeneration
  return {
    generation: /^\d{1,15}$/.test(generation) ? Number(generation) : undefined,
    releases: rows('releases').map((row) => ({
      name: releaseName(cell(row, 'version'), cell(row, 'codename')),
      status: cell(row, 'status').toLowerCase(),
      due: cell(row, 'target_date'),
      description: cell(row, 'description'),
      exit: cell(row, 'exit_criterion'),
      milestone: cell(row, 'milestone'),
      tracking: urls.get(cell(row, 'tracking_ref_id', 'tracking_ref_gid')) ?? '',
      manifest: (manifests.get(cell(row, 'id', 'global_id')) ?? []).map(
        (item) => urls.get(cell(item, 'issue_ref_id', 'issue_ref_gid')) ?? '',
      ),
    })),
  }
}

function fromDatabase(bytes: Buffer, { tools }: Sources): Found {
  return mapReading(tools.readTables(bytes, TABLES), planIn)
}

function fromDump(bytes: Buffer): Found {
  const text = decodeText(bytes)
  if (!text.available) return text
  const { tables, damaged } = parseDump(text.value)
  const broken = TABLES.find((table) => damaged.has(table))
  if (broken) return unavailable(`an INSERT into \`${broken}\` cannot be parsed`, 'Export the dump again.')
  return available(planIn(tables, /^-- generation: (\d+)/m.exec(text.value)?.[1]))
}

/** Blocks of `Key: value` lines. Most files of this name are changelogs, and have none. */
function fromMarkdown(bytes: Buffer): Found {
  return mapReading(decodeText(bytes), (text) => {
    const blocks: Row[] = []
    let isFenced = false
    for (const line of text.split('\n')) {
      if (line.startsWith('```')) isFenced = !isFenced
      const [field, key = ''] = (isFenced ? null : /^([A-Za-z][\w ]{0,30}):/.exec(line)) ?? []
      if (key === 'Release') blocks.push({})
      const block = blocks.at(-1)
      if (block && field) block[key.toLowerCase()] ??= line.slice(field.length)
    }
    const releases = blocks.map((block) => ({
      name: releaseName(cell(block, 'release'), cell(block, 'codename')),
      status: /^\w*/.exec(cell(block, 'status'))?.[0].toLowerCase() ?? '',
      due: cell(block, 'target date'),
      description: cell(block, 'description'),
      exit: cell(block, 'exit criterion', 'exit'),
      milestone: cell(block, 'milestone'),
      tracking: cell(block, 'gh_url', 'tracking issue'),
      manifest: [cell(block, 'manifest')],
    }))
    return { releases }
  })
}

/** In the order of trust. The others mirror the first, so the first that can be read decides. */
const PLAN_FILES: Record<string, (bytes: Buffer, sources: Sources) => Found> = {
  'releases.db': fromDatabase,
  'releases.sql': fromDump,
  'RELEASES.md': fromMarkdown,
}

/** An installer's placeholder plans nothing. */
function isSeed({ description, due, tracking }: Release): boolean {
  return description.startsWith('EXAMPLE') || /replace this/i.test(description) || (due === '' && tracking === '')
}

/** The unshipped releases of the repository's own plan. `unread` holds the plan files that were there but unreadable. */
export function readPlan(sources: Sources): { plan?: ReleasePlan; unread: (Skipped & { cure?: string })[] } {
  const unread = []
  for (const [path, parse] of Object.entries(PLAN_FILES)) {
    if (!sources.workspace.hasFile(path) && !sources.workspace.exists(path)) continue
    const bytes = sources.workspace.readBytes(path)
    const found = bytes.available ? (lfsPointer(bytes.value) ?? parse(bytes.value, sources)) : bytes
    if (!found.available) unread.push({ path, reason: found.reason, cure: found.cure })
    // A changelog is no mirror of a database that could not be read.
    else if (found.value.releases.length > 0 || path !== 'RELEASES.md') {
      const releases = found.value.releases.filter((release) => UNSHIPPED.includes(release.status) && !isSeed(release))
      return { plan: releases.length > 0 ? { ...found.value, source: path, releases } : undefined, unread: [] }
    }
  }
  return { unread }
}
