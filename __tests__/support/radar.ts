import type { Sources } from '../../src/features/index.js'
import type { RadarMemory } from '../../src/features/radar/memory.js'
import { analyzeRadar } from '../../src/features/radar/scan.js'
import { available } from '../../src/lib/reading.js'
import { aRepo, type TestRepo } from './repo.js'

/** Source with the functions `load` and `save`, each of which returns its number. */
export function source(load = 0, save = 0) {
  const body = (name: string, value: number) =>
    `export function ${name}(key) {\n  check(key)\n  return ${name}Value + ${value}\n}\n`
  return `${body('load', load)}\n${body('save', save)}`
}

/** Old enough for two windows. */
export function aProject(...paths: string[]) {
  const files = paths.map((path) => [path, `// ${path}\n${source()}`])
  return aRepo().commit(Object.fromEntries(files), 'chore: start')
}

/** Changes one line of one function in each file, in a commit on that day. */
export function change(repo: TestRepo, day: string, message: string, paths: string | string[], name = 'load') {
  const bump = (text: string) => text.replace(new RegExp(`(?<=${name}Value \\+ )\\d+`), (n) => String(Number(n) + 1))
  return repo.on(day).commit(Object.fromEntries([paths].flat().map((path) => [path, bump(repo.read(path))])), message)
}

/** Three fixes in three pull requests, from 2 to 10 June. */
export function fixThrice(repo: TestRepo, paths: string | string[], firstPull = 1) {
  ;['2026-06-02', '2026-06-05', '2026-06-10'].forEach((day, index) =>
    change(repo, day, `fix: stale entries (#${firstPull + index})`, paths),
  )
  return repo
}

export function remembering(sources: Sources, radar?: RadarMemory): Sources {
  return radar ? { ...sources, memory: available({ issueNumber: 900, firstSeen: new Map(), radar }) } : sources
}

export async function radarOf(repo: TestRepo, options: { now?: string; config?: object; memory?: RadarMemory } = {}) {
  const { section, ...results } = await analyzeRadar(remembering(await repo.sources(options), options.memory))
  return { ...section, ...results }
}
