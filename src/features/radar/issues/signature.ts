import { uniq } from 'es-toolkit'
import { pathTokens } from '../../../citations/path-tokens.js'
import type { IssueRef } from '../../../core/tracker.js'
import { blocksUnder, checkboxOf, parseDocument, type Block } from '../../../lib/markdown/document.js'
import { available, unavailable, type Reading } from '../../../lib/reading.js'
import { isSameRepository, numbersIn } from './references.js'

/** What an umbrella says that its class looks like. */
export interface Signature {
  baseline: 'observed' | 'custom' | 'legacy'
  cluster?: string
  /** The score and run with which it was filed. */
  filed?: { score: string; run: string }
  weights: string
  /** One that ends in `/` is a prefix. */
  paths: string[]
  errors: string[]
  issues: number[]
  elsewhere: IssueRef[]
  commits: string[]
}

export interface UmbrellaBody {
  /** Unavailable when a block is there and cannot be parsed. */
  signature: Reading<Signature>
  /** The numbers in its Fix task. */
  fixes: number[]
}

const KEYS = ['cluster', 'run', 'window', 'weights', 'paths', 'errors', 'issues', 'commits', 'signals']
const DEFAULT_WEIGHTS = 'comments=1/5 member=1 open_days=1/7 reopen=3 repeat_fix=3 revert=4'
const MEMBER = /^(?:([\w.-]+)\/([\w.-]+)#|#|GH-)?([1-9]\d{0,8})$/i

function under(blocks: readonly Block[], title: RegExp): Block[] | undefined {
  const heading = blocks.find(({ kind, text }) => kind === 'heading' && title.test(text))
  return heading && blocksUnder(blocks, heading)
}

function jsonList(source = ''): string[] | undefined {
  try {
    const value: unknown = JSON.parse(source)
    const isList = Array.isArray(value) && value.every((entry) => ['string', 'number'].includes(typeof entry))
    return isList ? value.map(String).filter((entry) => entry.trim() !== '') : undefined
  } catch {
    return undefined
  }
}

function parseSignature(fence: string | undefined, repository: string | undefined): Reading<Signature> {
  if (fence === undefined) return unavailable('no fenced block follows its heading')
  const fields = new Map(
    Array.from(fence.matchAll(/^ {0,8}(\w+):(.*)$/gm), ([, key, value = '']) => [key, value.trim()]),
  )
  const absent = KEYS.find((key) => !fields.has(key))
  if (absent !== undefined) return unavailable(`\`${absent}\` is missing`)
  const malformed = KEYS.slice(4, 8).find((key) => !jsonList(fields.get(key)))
  if (malformed !== undefined) return unavailable(`\`${malformed}\` is not a JSON list of strings`)
  const list = (key: string): string[] => jsonList(fields.get(key)) ?? []
  const scalar = (key: string): string | undefined => /^(?!none$).{1,80}/.exec(fields.get(key) ?? '')?.[0]

  const signature = { issues: [] as number[], elsewhere: [] as IssueRef[] }
  for (const entry of list('issues')) {
    const [, owner, name = '', number] = MEMBER.exec(entry.trim()) ?? []
    if (number === undefined) return unavailable('`issues` holds an entry that is neither `#12` nor `owner/name#12`')
    if (owner === undefined || isSameRepository(`${owner}/${name}`, repository)) signature.issues.push(Number(number))
    else signature.elsewhere.push({ owner, name, number: Number(number) })
  }
  const commits = list('commits').map((sha) => sha.toLowerCase())
  if (commits.some((sha) => !/^[\da-f]{4,64}$/.test(sha)))
    return unavailable('`commits` holds an entry that is no hash')
  const weights = (fields.get('weights') ?? '')
    .split(/[\s,]+/)
    .sort()
    .join(' ')
  return available({
    baseline: weights === DEFAULT_WEIGHTS || weights === 'none' ? 'observed' : 'custom',
    cluster: scalar('cluster'),
    filed: {
      score: /\bscore=(\d{1,9})/.exec(fields.get('signals') ?? '')?.[1] ?? 'none',
      run: scalar('run') ?? 'none',
    },
    weights,
    paths: list('paths').map((path) => path.replace(/^\.?\//, '')),
    errors: list('errors'),
    commits,
    ...signature,
  })
}

/** An umbrella from before signatures: the references among its symptoms, and the paths that it marks as code. */
function reconstruct(blocks: readonly Block[], repository: string | undefined): Signature {
  const symptoms = (under(blocks, /^symptoms\b/i) ?? []).map(({ text }) => text).join('\n')
  const spans = blocks.flatMap(({ kind, text }) => (kind === 'code' ? [] : (text.match(/`[^`\n]{1,400}`/g) ?? [])))
  return {
    baseline: 'legacy',
    weights: DEFAULT_WEIGHTS,
    paths: uniq(spans.flatMap((span) => pathTokens(span, false).map(({ path }) => path))),
    errors: [],
    issues: numbersIn(symptoms, repository),
    elsewhere: [],
    commits: symptoms.match(/\b(?=\d{0,39}[a-f])[\da-f]{7,40}\b/g) ?? [],
  }
}

function fixTask(blocks: readonly Block[]): string {
  const section = under(blocks, /^remediation\b/i) ?? blocks
  let depth = Infinity
  const parts = section.filter((block) => {
    const isTask =
      block.opensItem && /^(?:\*\*|__)?Fix(?:\*\*|__|:| \d| \()/i.test(checkboxOf(block)?.text ?? block.text)
    if (block.listDepth < depth || (block.listDepth === depth && block.opensItem)) depth = Infinity
    if (isTask) depth = Math.min(depth, block.listDepth)
    return depth < Infinity
  })
  // A struck reference is a fix that another replaced.
  return parts.map(({ text }) => text.replace(/~~[^~]{0,500}~~/g, '')).join('\n')
}

export function readUmbrellaBody(body: string, repository: string | undefined): UmbrellaBody {
  const { blocks } = parseDocument('', body.replaceAll('\r', ''))
  const section = under(blocks, /^cluster signature\b/i)
  const fence = section?.find(({ kind }) => kind === 'code')?.text
  return {
    signature: section ? parseSignature(fence, repository) : available(reconstruct(blocks, repository)),
    fixes: numbersIn(fixTask(blocks), repository),
  }
}
