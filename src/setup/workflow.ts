import { CHECKOUT, cliFrom, DOWNLOAD, UPLOAD } from './steps.js'

export const WORKFLOW_PATH = '.github/workflows/decay-radar.yml'
export const PLACEHOLDER_ACTION = 'YOUR-ORG/decay-radar@v1'

/** The release that the tests run. It is installed before the checkout, whose settings must not steer npm. */
const OPENSPEC_STEP = `      - name: Install OpenSpec, which archives finished changes
        run: npm install --global --ignore-scripts @fission-ai/openspec@1.13.2
`

/** What a repository needs beyond the usual. */
export interface Needs {
  openSpec?: boolean
  /** A file that the scan reads is kept in Git LFS. */
  lfs?: boolean
  /** `radar.guards` names checks to rerun. */
  guards?: boolean
}

function guardsJob(action: string): string {
  const { getCli, cli } = cliFrom(action)
  return `  guards:
    # It runs the code of open pull requests, so it can write nothing.
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read # the checkout
      pull-requests: read # which are open
      checks: read # whether they pass
      statuses: read # the same
    steps:
      - uses: ${CHECKOUT}
        with:
          path: repo
          fetch-depth: 0
          persist-credentials: false
${getCli}
      - name: Rerun the guards
        run: ${cli} -C repo guards --format json > guards.json
        env:
          GITHUB_TOKEN: \${{ github.token }}
      - uses: ${UPLOAD}
        with:
          name: guards
          path: guards.json
          overwrite: true
`
}

const GUARDS_DOWNLOAD = `      - if: needs.guards.result == 'success'
        uses: ${DOWNLOAD}
        continue-on-error: true # the scan then says that the guards were not rerun
        with:
          name: guards
          path: \${{ runner.temp }}/guards
`
const GUARDS_INPUT = `        with:
          guards-results: \${{ needs.guards.result != 'skipped' && format('{0}/guards/guards.json', runner.temp) || '' }}
`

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
${needs.guards ? guardsJob(action) : ''}  scan:${needs.guards ? '\n    needs: guards' : ''}
    # Of all issue events, only the live issue's ticks and commands get in.
    if: >-
      ${needs.guards ? '!cancelled() && ' : ''}github.event_name != 'pull_request' && github.event_name != 'merge_group' && (!github.event.issue ||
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
${needs.guards ? GUARDS_DOWNLOAD : ''}      - uses: ${uses}
${needs.guards ? GUARDS_INPUT : ''}  check:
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
