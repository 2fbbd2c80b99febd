import { inFolder } from '../lib/path-kind.js'
/** A path as it stands in a piece of text, without what was written around it. */
export interface PathToken {
  path: string
  start: number
  end: number
}

const KNOWN_EXTENSIONS = new Set(
  `adoc astro bash bat bats bazel bzl c cc cfg cjs clj cmake conf cpp cs csproj css csv cts cxx dart erb erl ex exs fs go
  gradle graphql groovy h hcl hpp hs htm html ini ipynb java jl js json json5 jsonc jsonl jsx kt kts less lock lua m md
  mdc mdx mjs mk ml mm mod mts nix php pl prisma properties proto ps1 py pyi r rake rb rs rst sass scala scss sh sln sol
  sql svelte svg swift tf toml ts tsx txt vue xml yaml yml zig zsh`.split(/\s+/),
)

// The marks of globs and placeholders are part of a token, so that all of it is dropped and no piece passes for a path.
const NAME = String.raw`\w@~+#$<>{}%\\*?\-\u00c0-\u1fff\u3040-\ud7ff`
// Web frameworks name route folders `[id]` and `(group)`.
const ROUTE = String.raw`(?<=/)(?:\[[\w-]{1,40}\](?!\()|\([\w-]{1,40}\)(?=/))`
const TOKEN = new RegExp(`(?<![${NAME}./])[${NAME}]*[./](?:[${NAME}./]|${ROUTE})*`, 'g')
const NOT_A_PATH = /[$<>{}%\\*?]|\.\.\.|\/\/|^[~@/-]|^[./]*$/
const SHORT_LIVED = inFolder('fixture', 'example', 'vendored')
const LONGEST_PATH = 400

export function extensionOf(path: string): string | undefined {
  return /[^/.]\.([A-Za-z][A-Za-z\d]{0,11})$/.exec(path)?.[1]?.toLowerCase()
}

/** Files in such folders come and go by design. */
export function isShortLived(path: string): boolean {
  return SHORT_LIVED.test(`${path}/`) || path.split('/').includes('.changeset')
}

function looksLikePath(path: string, isProse: boolean): boolean {
  if (NOT_A_PATH.test(path)) return false
  if (!path.includes('/')) return KNOWN_EXTENSIONS.has(extensionOf(path) ?? '')
  return !isProse || path.endsWith('/') || extensionOf(path) !== undefined
}

/** Leaves off an anchor, the end of a sentence and, in prose, emphasis. */
function trimmed(token: string, start: number, isProse: boolean): PathToken {
  const lead = isProse ? (/^\*+|^_(?=.*_\.?$)/.exec(token)?.[0] ?? '') : ''
  let path = token.slice(lead.length).replace(/#.*/, '')
  if (isProse && !path.endsWith('...')) path = path.replace(lead === '' ? /(?<!\/\**)[.*?]+$/ : /[.*?_]+$/, '')
  path = path.replace(/(?<!\.)\.$/, '')
  return { path, start: start + lead.length, end: start + lead.length + path.length }
}

export function pathTokens(text: string, isProse: boolean): PathToken[] {
  const tokens: PathToken[] = []
  for (const { 0: word, index } of text.matchAll(TOKEN)) {
    // `v1.2:src/a.ts` and `owner/name:src/a.ts` name a file of another time or place.
    const isElsewhere = text[index - 1] === ':' && /\w/.test(text.charAt(index - 2))
    if (isElsewhere || word.length > LONGEST_PATH) continue
    const token = trimmed(word, index, isProse)
    if (looksLikePath(token.path, isProse)) tokens.push(token)
  }
  return tokens
}

/** Whether all of a code span could be one path with spaces in it. Only the file tree can tell it from a command. */
export function isSpacedPath(span: string): boolean {
  return (
    span.length < LONGEST_PATH &&
    /^[^\s"'|=:]+( [^\s"'|=:-][^\s"'|=:]*){1,4}$/.test(span) &&
    span.includes('/') &&
    looksLikePath(span, true)
  )
}
