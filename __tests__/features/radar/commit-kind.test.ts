import { describe, expect, it } from '@jest/globals'
import {
  commitType,
  isBot,
  isCosmetic,
  malformedPrefix,
  prefixBucket,
} from '../../../src/features/radar/commit-kind.js'
import { pathKind } from '../../../src/lib/path-kind.js'

describe('a commit', () => {
  it.each([
    ['Feat(api)!: drop v1', 'grow', 'feat'],
    ['relay-pkg: turn 4', 'harness', 'harness'],
    ['plan-b: notes', 'harness', 'harness'],
    ['planner: sort the steps', undefined, 'unclassified'],
    ['perf: cache the index', undefined, 'perf'],
    ['fix(GH-9) Phase 2: stop evicting', undefined, 'fix'],
    ['🐛 [SHOP-12] fix: rounding', undefined, 'fix'],
    ['Revert "feat: coupons"', undefined, 'revert'],
    ['parser: avoid a crash on empty input', undefined, 'fix'],
    ['Fix typo in the banner', undefined, 'maintenance'],
    ['Add coupons', undefined, 'feat'],
    ['Bump the version', undefined, 'maintenance'],
    ['constructor: toString', undefined, 'unclassified'],
    ['', undefined, 'unclassified'],
  ])('%j is %s by its prefix and %s when adjusted', (subject, bucket, type) => {
    expect([prefixBucket(subject), commitType({ subject, body: '' })]).toEqual([bucket, type])
  })

  it('is a fix by its trailer, unless it adds something or spares the product', () => {
    const body = 'Details.\n\nFixes #12'
    expect(commitType({ subject: 'parser: keep the offset', body })).toBe('fix')
    expect(commitType({ subject: 'parser: add offsets', body })).toBe('feat')
    expect(commitType({ subject: 'Fix the guide', body }, { sparesProduct: true })).toBe('maintenance')
  })

  it('is cosmetic by its scope or its words', () => {
    expect(['fix(deps): bump x', 'fix: lint warnings (#4)', 'fix: overflow'].map(isCosmetic)).toEqual([
      true,
      true,
      false,
    ])
  })

  it('has a malformed prefix only when the type is missing or loose', () => {
    const subjects = ['3-Eyes: adopt overlay', 'fix(a) thing', 'perf: thing', 'fix(a)!: thing', 'Plain words']
    expect(subjects.map(malformedPrefix)).toEqual([
      'component-as-type',
      'missing-colon',
      undefined,
      undefined,
      undefined,
    ])
  })

  it('is a bot’s unless a coding agent wrote it', () => {
    const names = ['dependabot[bot]', 'release-bot', 'claude[bot]', 'Talbot']
    expect(names.map((authorName) => isBot({ authorName, authorEmail: '' }))).toEqual([true, true, false, false])
  })
})

it.each([
  ['pnpm-lock.yaml', 'lock'],
  ['CHANGES.rst', 'changelog'],
  ['crates/a/Cargo.toml', 'manifest'],
  ['dist/index.js', 'generated'],
  ['src/a.test.ts', 'test'],
  ['skills/review/SKILL.md', 'prompt'],
  ['skills/review/README.md', 'docs'],
  ['docs/commands/scan.md', 'docs'],
  ['.github/workflows/ci.yml', 'ci'],
  ['CMakeLists.txt', 'source'],
  ['src/history.ts', 'source'],
])('%s is of the kind %s', (path, kind) => {
  expect(pathKind(path)).toBe(kind)
})
