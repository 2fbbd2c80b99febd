import type { PathChange } from '../../../core/history.js'
import { pathKind } from '../../../lib/path-kind.js'
import { nameOf } from '../../../lib/paths.js'

const PIPELINE =
  /^(?:\.github\/(?:workflows|actions)\/|\.circleci\/|\.buildkite\/|\.husky\/|\.githooks\/|\.gitlab-ci\.yml|\.?azure-pipelines|\.?appveyor\.|\.cirrus|Jenkinsfile$)/
const LINT_SETTINGS =
  /^(?:\.?(?:eslint|prettier|stylelint|oxlint|markdownlint|commitlint|dependency-cruiser)(?:rc|\.config|-cli2|\.[a-z]+$)|biome\.jsonc?$|tsconfig\.json$|\.?(?:ruff|clippy|rustfmt|deny)\.toml$|\.?mypy\.ini$|\.?pylintrc$|\.flake8$|\.(?:golangci|rubocop|pre-commit-config|swiftlint|semgrep|yamllint|shellcheckrc|clang-tidy)|lefthook\.ya?ml$|knip\.)/

/** The CI definitions and lint settings among these changes. Removing one tightens nothing, and neither does a fixture's. */
export function guardFilesIn(changes: readonly PathChange[]): string[] {
  const lastChange = new Map(changes.map((change) => [change.path, change.kind]))
  const present = [...lastChange].flatMap(([path, kind]) => (kind === 'deleted' ? [] : path))
  return present
    .filter((path) => PIPELINE.test(path) || (LINT_SETTINGS.test(nameOf(path)) && pathKind(path) !== 'test'))
    .sort()
}
