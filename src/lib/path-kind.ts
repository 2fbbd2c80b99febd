export type PathKind = 'lock' | 'changelog' | 'manifest' | 'generated' | 'test' | 'prompt' | 'docs' | 'ci' | 'source'

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i')

/** The first row that matches decides. */
const KINDS: [PathKind, RegExp][] = [
  ['lock', /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.sum)$|\.lock$/i],
  [
    'changelog',
    anyOf(
      /(^|\/)(change-?log|changes|history|news|release[-_]?notes)(\.(md|rst|txt|adoc))?$/,
      /(^|\/)(\.changeset|changelog\.d|newsfragments)\//,
    ),
  ],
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
      /(^|\/)(dist|vendor|node_modules|third_party|generated|__generated__|\.yarn)\/|^(build|out)\//,
      /\.(min\.(js|css)|map|pb\.go|png|jpe?g|gif|svg|ico|pdf|woff2?)$|_pb2\.py$|\.generated\./,
    ),
  ],
  [
    'test',
    anyOf(
      /(^|\/)(tests?|__tests?[_a-z]*__|spec|e2e|testdata|fixtures?|__(fixtures|mocks|snapshots)__|snapshots)\//,
      /(^|\/)(playground|examples?|benches)\/|-tests?\//,
      /[._-](test|spec)(-d)?\.[a-z]+$|(^|\/)(test_[^/]*\.py|conftest\.py|tests?\.rs)$|\.(snap|bats)$/,
    ),
  ],
  ['source', /(^|\/)CMakeLists\.txt$/i],
  ['docs', /^docs?\/|(^|\/)(readme|claude|agents)\.md$/i],
  // In a plugin's repository, this Markdown is the product.
  ['prompt', /(^|\/)(skills|commands|agents|prompts)\/.*\.md$/i],
  ['docs', /\.(md|mdx|rst|txt|adoc)$|(^|\/)(license|copying|authors|thanks|readme)[^/.]*$/i],
  ['ci', /^(\.github\/|\.circleci\/|\.gitlab-ci\.yml|appveyor\.|\.azure-pipelines|\.cirrus)/i],
]

export function pathKind(path: string): PathKind {
  return KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'source'
}

/** Whether a change to this file can change what the product does. */
export function isProductPath(path: string): boolean {
  const kind = pathKind(path)
  return kind === 'source' || kind === 'prompt'
}
