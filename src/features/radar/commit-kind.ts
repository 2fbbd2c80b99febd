import type { Commit } from '../../core/history.js'
import { titleOf } from './forge-titles.js'

export type CommitType = 'harness' | 'feat' | 'fix' | 'revert' | 'refactor' | 'perf' | 'maintenance' | 'unclassified'
export type PrefixBucket = 'harness' | 'run' | 'grow'
/** By prefix, in lower case. A key that ends in `*` stands for every prefix that starts so. */
export type Prefixes = Readonly<Record<string, PrefixBucket>>

/** No rule needs more of a subject, and the cut keeps every pattern fast. */
const LONGEST_SUBJECT = 400

const STRICT_PREFIX = /^([a-z][a-z0-9_-]*)(?:\([^)]*\))?!?:/i
const BUCKETS: [PrefixBucket, RegExp][] = [
  ['harness', /^(relay|marathon|(plan|capture|triage|wip)(-|$))/],
  ['run', /^(fix|chore|docs|refactor|test|ci|hotfix|cleanup)$/],
  ['grow', /^feat$/],
]
const TYPES: [CommitType, RegExp][] = [
  ['feat', /^(feat|feature)$/],
  ['fix', /^(fix|bugfix|hotfix|security)$/],
  ['revert', /^revert$/],
  ['refactor', /^refactor$/],
  ['perf', /^perf$/],
  ['maintenance', /^(chore|docs?|tests?|ci|build|style|cleanup|deps|release|types|workflow|dx|lint)$/],
]

/** Emoji, tags and ticket numbers before the words. */
const DECORATION = /^(?:(?::[a-z_]+:|\P{ASCII}(?<!\p{L})|\[[^\]]*\]:?|[A-Z][A-Z0-9]+-\d+:?|#\d+:?)\s*)+/u
const LOOSE_PREFIX = /^([A-Za-z]+)(?:\([^)]*\)!?\s*:?|!?\s*:)\s*/
const AREA = /^[\w./*,+()-]+(?: [\w./*,+()-]+){0,2}:\s+/
const COSMETIC =
  /\b(typos?|spelling|grammar|type (hints?|annotations?)|(in|code|doc) comments?|(compiler|build) warnings?|warnings?$|broken links?)\b|\bfix (a |the )?comments?\b/i
/** Not as a part of a name, such as the rule `Lint/Void` or the package `eslint-plugin-vue`. */
const LINTER = /(?<![\w/-])(lint(er|ing)?|clippy|rustfmt|prettier|eslint|mypy|pyright|flake8)\b(?!\/|-(plugin|config))/i
/** Programs handle white space too, so it is cosmetic only where it is all that was fixed. */
const LAYOUT =
  /^((fix(e[sd])?|correct|remove|clean ?up|adjust|apply|run|some|the|minor|code|extra|stray|trailing|bad) )*(whitespace|indent(ation)?|formatting)( (fix(es)?|errors?|issues?|nits?|clean-?up|only))?($|[.,]| (in|and) )/i
const FIX_VERB =
  /^(fix(e[sd]|ing)?|bugfix|hotfix|correct(s|ed)?|repair|prevent|avoid|resolves?|handle|guard|reject|restore|work ?around)\b/i
const FIX_NOUN =
  /\b(fix(e[sd])?|bugs?|regression|crash(es)?|leaks?|overflow|underflow|segfault|panic|deadlock|use.after.free|double.free|off.by.one|race condition)\b/i
const FIX_TRAILER = /^(fixes:? +(#\d|https?:|[0-9a-f]{7})|reported-by:|bug: )/im
const FEATURE_VERB = /^(add(s|ed)?|implement(s|ed)?|introduce[sd]?|support|allow|enable|expose|new)\b/i
const UPKEEP_VERB =
  /^(bump|update[sd]?|upgrade|release|prepare|pin|remove[sd]?|drop|delete|rename|move|clean|tidy|simplify|refactor|replace|use|switch|deprecate|merge|sync|document|reduce|split|v?\d+\.\d+)/i
const UPKEEP_SCOPE =
  /^\w+\((deps(-dev)?|dev-deps|ci|docs?|tests?|lint|clippy|fmt|release|changelog)\)|^(tests?\d*|GHA|ci|docs?|tidy-up)\b/i

const BOT_NAME = /(^|[-_ ])bot$|^github-actions$|^(mend )?renovate|^dependabot/i
const CODING_AGENT = /^(claude|copilot|devin|cursor|codex|chatgpt-codex|google-labs-jules|1code|sweep|openhands)/i

function rowFor<T>(table: readonly [T, RegExp][], prefix: string): T | undefined {
  return table.find(([, pattern]) => pattern.test(prefix))?.[0]
}

function prefixOf(subject: string, pattern: RegExp): string {
  return pattern.exec(subject.slice(0, LONGEST_SUBJECT).trimStart())?.[1]?.toLowerCase() ?? ''
}

function configuredBucket(prefix: string, prefixes: Prefixes): PrefixBucket | undefined {
  const covers = (key: string): boolean => (key.endsWith('*') ? prefix.startsWith(key.slice(0, -1)) : prefix === key)
  return prefix === '' ? undefined : Object.entries(prefixes).find(([key]) => covers(key.toLowerCase()))?.[1]
}

/** A coding agent does work that a person chose, so it is no bot. */
export function isBot({ authorName, authorEmail }: Pick<Commit, 'authorName' | 'authorEmail'>): boolean {
  return !CODING_AGENT.test(authorName) && (/\[bot\]/i.test(authorName + authorEmail) || BOT_NAME.test(authorName))
}

/** The `#12` of a subject that ends in `(#12)`, or of a pull request's merge. */
export function pullRequestOf(subject: string): string | undefined {
  const match = /\((#\d{1,9})\)$/.exec(subject.trimEnd().slice(-20)) ?? /^Merge pull request (#\d{1,9})\b/.exec(subject)
  return match?.[1]
}

function bare(subject: string): string {
  return subject
    .slice(0, LONGEST_SUBJECT)
    .trim()
    .replace(DECORATION, '')
    .replace(/ ?\(#\d+\) ?$/, '')
}

/** What a subject says, without its prefix and pull request number. */
export function gistOf(subject: string): string {
  const text = bare(subject)
  return (rowFor(TYPES, prefixOf(text, LOOSE_PREFIX)) ? text.replace(LOOSE_PREFIX, '') : text).trim() || subject
}

/** It puts reverted work back, and so is neither a new feature nor a new fix. */
export function isRelanding(subject: string): boolean {
  return /^(re-?land(s|ed)?\b|re-?apply:? ["“#])/i.test(bare(subject))
}

/** The mechanical read: a well-formed prefix, and nothing else. */
export function prefixBucket(subject: string, prefixes: Prefixes = {}): PrefixBucket | undefined {
  const prefix = prefixOf(subject, STRICT_PREFIX)
  return configuredBucket(prefix, prefixes) ?? rowFor(BUCKETS, prefix)
}

/** The two ways in which typed work misses the mechanical read. */
export function malformedPrefix(subject: string): 'component-as-type' | 'missing-colon' | undefined {
  if (rowFor(TYPES, prefixOf(subject, /^([a-z]+)\([^)]*\)!?(?![!:])/i))) return 'missing-colon'
  const component = prefixOf(subject, /^(\w[\w./-]*)(?:\([^)]*\))?: /)
  return component !== '' && !rowFor(TYPES, component) ? 'component-as-type' : undefined
}

function saysCosmetic(text: string): boolean {
  return COSMETIC.test(text) || LINTER.test(text) || LAYOUT.test(gistOf(text).replace(AREA, ''))
}

function typeFromWords(text: string, body: string): CommitType {
  if (saysCosmetic(text)) return 'maintenance'
  if (FIX_VERB.test(text) || FIX_NOUN.test(text)) return 'fix'
  if (FEATURE_VERB.test(text)) return 'feat'
  if (FIX_TRAILER.test(body)) return 'fix'
  return UPKEEP_VERB.test(text) ? 'maintenance' : 'unclassified'
}

/** The adjusted read: a prefix however written, else the files touched, else the wording. */
export function commitType(
  { subject, body }: Pick<Commit, 'subject' | 'body'>,
  { sparesProduct = false, prefixes = {} }: { sparesProduct?: boolean; prefixes?: Prefixes } = {},
): CommitType {
  const text = bare(titleOf({ subject, body }))
  const bucket = prefixBucket(text, prefixes)
  if (bucket === 'harness') return 'harness'
  if (bucket === 'grow') return 'feat'
  if (/^revert/i.test(text)) return 'revert'
  if (isRelanding(text)) return 'maintenance'
  const declared = rowFor(TYPES, prefixOf(text, LOOSE_PREFIX))
  if (bucket === 'run') return declared === undefined || declared === 'feat' ? 'maintenance' : declared
  return declared ?? (sparesProduct ? 'maintenance' : typeFromWords(text.replace(AREA, ''), body))
}

/** A "fix" of typos, lint, dependencies, tests or the like, which corrects no behaviour. */
export function isCosmetic(subject: string): boolean {
  const text = bare(subject)
  return UPKEEP_SCOPE.test(text) || saysCosmetic(text)
}
