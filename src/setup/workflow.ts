export const WORKFLOW_PATH = '.github/workflows/decay-radar.yml'
export const PLACEHOLDER_ACTION = 'YOUR-ORG/decay-radar@v1'
export const CHECKOUT = 'actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2'

/** The release that the tests run. It is installed before the checkout, whose settings must not steer npm. */
const OPENSPEC_STEP = `      - name: Install OpenSpec, which archives finished changes
        run: npm install --global --ignore-scripts @fission-ai/openspec@1.13.2
`

/** What a repository needs beyond the usual. */
export interface Needs {
  openSpec?: boolean
  /** A file that the scan reads is kept in Git LFS. */
  lfs?: boolean
}

/** The workflow that the README shows and `init` writes. `label` must hold no line break. */
export function workflowText(action = PLACEHOLDER_ACTION, label = 'radar', needs: Needs = {}): string {
  // zizmor asks for a commit hash, which only the adopter can choose.
  const uses = /@[0-9a-f]{40}$/.test(action) ? action : `${action} # zizmor: ignore[unpinned-uses]`
  return `name: Decay Radar
on:
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:
  pull_request:
  merge_group:
  issues:
    types: [edited]
  issue_comment:
    types: [created]
permissions: {}
jobs:
  scan:
    # Of all issue events, only the live issue's ticks and commands get in.
    if: >-
      github.event_name != 'pull_request' && github.event_name != 'merge_group' && (!github.event.issue ||
      (!github.event.issue.pull_request && contains(github.event.issue.labels.*.name, '${label.replaceAll("'", "''")}') &&
      (github.event_name == 'issues' || contains(github.event.comment.body, '/radar'))))
    runs-on: ubuntu-latest
    concurrency: decay-radar-issue
    permissions:
      issues: write # the live issue
      contents: write # the branches of fixes that you approve
      pull-requests: write # their pull requests
      actions: read # whether trunk is red
      checks: read # whether open pull requests pass
      statuses: read # the same
    steps:
${needs.openSpec ? OPENSPEC_STEP : ''}      - uses: ${CHECKOUT}
        with:
          fetch-depth: 0${needs.lfs ? '\n          lfs: true' : ''}
          persist-credentials: false
      - uses: ${uses}
  check:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    concurrency:
      group: decay-radar-pr-\${{ github.event.pull_request.number || github.ref }}
      cancel-in-progress: true
    permissions:
      contents: read # the checkout
      issues: read # open radar targets
      pull-requests: write # the comment
    steps:
      - uses: ${CHECKOUT}
        with:
          fetch-depth: \${{ github.event_name == 'pull_request' && 2 || 0 }}
          persist-credentials: false
      - uses: ${uses}
`
}
