export type PathKind = 'lock' | 'changelog' | 'manifest' | 'generated' | 'test' | 'prompt' | 'docs' | 'ci' | 'source'

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i')

/** The one definition of the folders that hold no product, by their names. */
const FOLDERS = {
  test: String.raw`_*tests?_*|__tests?_\w+__|[^/]*[-_]tests?|e2e`,
  fixture: String.raw`([^/]*[-_.]|test)?fixtures?_*|test[-_]?data|__(?!tests?_)\w+__`,
  testAid: 'mocks|snapshots|playground|benches',
  example: '[._]?examples?',
  template: '[._]?templates?',
  sample: '[._]?(samples?|demos?|evals?)',
  vendored: 'node_modules|vendor|third[-_]party',
  built: 'dist',
}

/** Matches a path that lies in a folder of one of these kinds, at any depth. */
export function inFolder(...kinds: (keyof typeof FOLDERS)[]): RegExp {
  return new RegExp(`(^|/)(${kinds.map((kind) => FOLDERS[kind]).join('|')})/`, 'i')
}

/** A package may be called `templates` or `demo`, and have a memory of its own. */
export function unlessPackage({ source }: RegExp): RegExp {
  return new RegExp(`(?<!(^|/)(packages|apps|services|libs|crates|modules|components))${source}`, 'i')
}

/** What lies here only looks like the project's memory. Ask it of the folders above a tool's own, such as `adr/`. */
export const LOOKALIKE = anyOf(
  inFolder('test', 'fixture', 'vendored'),
  unlessPackage(inFolder('example', 'template', 'sample')),
)
/** The same below a tool's own folder, where `tests/` is a subject like any other. */
export const SPECIMEN = inFolder('fixture', 'example', 'template')
/** Nobody here wrote it as code, so what it cites binds nobody. */
export const NOT_OUR_CODE = inFolder('fixture', 'vendored', 'built')
export const NOT_CODE_ENDINGS = 'md mdx markdown rst adoc asciidoc txt json jsonl lock svg map snap html'.split(' ')

/** The first row that matches decides. */
const KINDS: [PathKind, RegExp][] = [
  ['lock', /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.sum)$|\.lock$/i],
  [
    'changelog',
    anyOf(
      /(^|\/)(change-?log|changes|history|news|release[-_]?notes)(\.(md|rst|txt|adoc))?$/,
      /(^|\/)(\.changeset|\.changes|changelog\.d|newsfragments|changelogs\/(fragments|unreleased)|releasenotes\/notes)\//,
    ),
  ],
  // In capitals, it is one whatever follows, as in `CHANGELOG.next.asciidoc`.
  ['changelog', /(^|\/)(CHANGE-?LOG|CHANGES|NEWS|RELEASE[-_]?NOTES)[-_.][^/]*$/],
  [
    'manifest',
    anyOf(
      /(^|\/)((package|composer|lerna|plugin|marketplace)\.json|pnpm-workspace\.yaml|(cargo|pyproject)\.toml)$/,
      /(^|\/)(setup\.cfg|go\.mod|gemfile|pom\.xml|versions?\.(txt|json)|version|requirements[^/]*\.txt)$/,
      /(^|\/)\.git(ignore|attributes)$|manifest\.json$/,
    ),
  ],
  [
    'generated',
    anyOf(
      inFolder('built', 'vendored'),
      /(^|\/)(generated|__generated__|\.yarn)\/|^(build|out)\//,
      /\.(min\.(js|css)|map|pb\.go|png|jpe?g|gif|svg|ico|pdf|woff2?)$|_pb2\.py$|\.generated\./,
    ),
  ],
  [
    'test',
    anyOf(
      inFolder('test', 'fixture', 'testAid', 'example'),
      // RSpec's folder. It is no row of FOLDERS, as `spec/changes` holds real changes.
      /(^|\/)spec\//,
      /[._-](test|spec)(-d)?\.[a-z]+$|(^|\/)(test_[^/]*\.py|conftest\.py|tests?\.rs)$|\.(snap|bats)$/,
    ),
  ],
  ['source', /(^|\/)CMakeLists\.txt$/i],
  ['docs', /^docs?\/|(^|\/)(readme|claude|agents)\.md$|(^|\/)man\d?\/.*\.\d$/i],
  // In a plugin's repository, this Markdown is the product.
  ['prompt', /(^|\/)(skills|commands|agents|prompts)\/.*\.md$/i],
  ['docs', /\.(md|mdx|rst|txt|adoc)$|(^|\/)(license|copying|authors|thanks|readme)[^/.]*$/i],
  ['ci', /^(\.github\/|\.circleci\/|\.gitlab-ci\.yml|appveyor\.|\.azure-pipelines|\.cirrus)/i],
  [
    'ci',
    /^(\.buildkite\/|\.ci\/|(\.travis|\.?codecov|\.pre-commit-config)\.ya?ml$|Jenkinsfile$|tox\.ini$|noxfile\.py$)/,
  ],
]

export function pathKind(path: string): PathKind {
  return KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'source'
}

/** Quicker than `pathKind` for the kinds of the first rows, as it asks no row after theirs. */
export function ofKind(...kinds: Exclude<PathKind, 'source'>[]): (path: string) => boolean {
  const isAsked = (row?: [PathKind, RegExp]): boolean => kinds.some((kind) => kind === row?.[0])
  const rows = KINDS.slice(0, KINDS.findLastIndex(isAsked) + 1)
  return (path) => isAsked(rows.find((row) => row[1].test(path)))
}

/** Whether a change to this file can change what the product does. */
export function isProductPath(path: string): boolean {
  const kind = pathKind(path)
  return kind === 'source' || kind === 'prompt'
}
