import { uniq } from 'es-toolkit'
import type { Hunk } from '../../../core/history.js'
import { matchingPaths } from '../../../lib/globs.js'
import type { GuardianDecision } from './read.js'
import type { Condition, ContentRule, FileRule } from './rules.js'

/** What matching needs to know of a pull request. A renamed file is there under both of its paths. */
export interface ChangedFiles {
  paths: readonly string[]
  /** Undefined when the changed lines are not known. */
  hunksOf(path: string): readonly Hunk[] | undefined
  linesOf(path: string): readonly string[]
}

const KEY = /([\w$@/.-]{1,200})["']?\s?:/g

function changedLines(hunks: readonly Hunk[], withDeleted: boolean): { line: number; text: string }[] {
  const numbered = (lines: readonly string[], start: number): { line: number; text: string }[] =>
    lines.map((text, index) => ({ line: start + index, text }))
  return hunks.flatMap((hunk) => [
    ...numbered(hunk.added, hunk.newStart),
    ...(withDeleted ? numbered(hunk.removed, hunk.oldStart) : []),
  ])
}

/** The keys on a line and on the less indented lines that enclose it, outermost first. */
function keysAround(lines: readonly string[], line: number): string[] {
  const keys: string[] = []
  let indent = Infinity
  for (let index = line - 1; index >= 0 && indent > 0; index--) {
    const text = lines[index] ?? ''
    const depth = text.search(/\S/)
    if (depth < 0 || depth >= indent) continue
    indent = depth
    keys.unshift(...[...text.matchAll(KEY)].flatMap(([, key = '']) => key.split('.')))
  }
  return keys
}

function changesKey(dotted: string, hunks: readonly Hunk[], lines: readonly string[]): boolean {
  const wanted = dotted.replace(/^\$\.?|\[[^\]]*\]/g, '').split('.')
  // The wanted keys come in this order, whatever stands between them.
  const follows = (keys: readonly string[]): boolean =>
    keys.reduce((found, key) => found + Number(key === wanted[found]), 0) === wanted.length
  return changedLines(hunks, false).some(
    ({ line, text: added }) => added.includes(wanted.at(-1) ?? '') && follows(keysAround(lines, line)),
  )
}

function contentMatches(rule: ContentRule, path: string, files: ChangedFiles): boolean {
  const hunks = files.hunksOf(path)
  // A guard that cannot see the lines must not wave them through.
  if (rule.mode === 'full_file' || !hunks) return true
  if (rule.mode === 'json_path') return rule.paths.some((dotted) => changesKey(dotted, hunks, files.linesOf(path)))
  const lines = changedLines(hunks, rule.match_deleted_lines)
  switch (rule.mode) {
    case 'string':
      return [...rule.patterns, rule.pattern].some(
        (wanted) => wanted && lines.some(({ text }) => text.includes(wanted)),
      )
    case 'regex':
      return lines.length > 0 && new RegExp(rule.pattern, rule.flags).test(lines.map(({ text }) => text).join('\n'))
    case 'line_range':
      return lines.some(({ line }) => line >= Math.min(rule.start, rule.end) && line <= Math.max(rule.start, rule.end))
  }
}

export function splitGlobs(patterns: readonly { glob: string }[]): { globs: string[]; exclusions: string[] } {
  const all = patterns.map(({ glob }) => glob)
  return {
    globs: all.filter((glob) => !glob.startsWith('!')),
    exclusions: all.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)),
  }
}

export function inScope(globs: readonly string[], exclusions: readonly string[], paths: readonly string[]): string[] {
  const included = uniq(globs.flatMap((glob) => matchingPaths(glob, paths)))
  const excluded = new Set(exclusions.flatMap((glob) => matchingPaths(glob, included)))
  return included.filter((path) => !excluded.has(path))
}

function fileMatches(
  { pattern, exclude, content_rules: rules, content_match_mode: mode }: FileRule,
  files: ChangedFiles,
): string[] {
  const passes = (path: string): boolean =>
    rules[mode === 'all' ? 'every' : 'some']((rule) => contentMatches(rule, path, files))
  return inScope([pattern], exclude, files.paths).filter((path) => rules.length === 0 || passes(path))
}

function conditionMatches(condition: Condition, files: ChangedFiles): string[] {
  if (!('conditions' in condition)) return fileMatches(condition, files)
  const matches = condition.conditions.map((inner) => conditionMatches(inner, files))
  return condition.match_mode === 'all' && matches.some((paths) => paths.length === 0) ? [] : matches.flat()
}

/** The changed paths that a decision's `Files` or its `Rules` match. Call it through `mapInTime`. */
export function guardedPaths({ globs: patterns, condition }: GuardianDecision, files: ChangedFiles): string[] {
  const { globs, exclusions } = splitGlobs(patterns)
  const byRules = condition?.available ? conditionMatches(condition.value, files) : []
  return uniq([...inScope(globs, exclusions, files.paths), ...byRules])
}
