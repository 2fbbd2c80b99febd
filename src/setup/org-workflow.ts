import { cliFrom, DOWNLOAD, UPLOAD } from './steps.js'
import { PLACEHOLDER_ACTION } from './workflow.js'

export const ORG_WORKFLOW_PATH = '.github/workflows/decay-radar-org.yml'
export const TOKEN_SECRET = 'DECAY_RADAR_TOKEN'

/** The workflow that `init --org` writes. */
export function orgWorkflowText(org: string, shards: number, action = PLACEHOLDER_ACTION): string {
  const { getCli, cli } = cliFrom(action, `\${{ secrets.${TOKEN_SECRET} || github.token }}`)
  const rollup = `${cli} rollup reports --shards ${shards}`
  return `# Its results quote every repository that the token can read: keep it in one that is as private as they are.
name: Decay Radar for ${org}
on:
  schedule:
    - cron: '47 5 * * 1'
  workflow_dispatch:
permissions: {}
concurrency: decay-radar-org
jobs:
  scan:
    name: Scan shard \${{ matrix.shard }}
    runs-on: ubuntu-latest
    environment: decay-radar
    strategy:
      fail-fast: false
      matrix:
        shard: [${Array.from({ length: shards }, (_, index) => index + 1).join(', ')}]
    steps:
${getCli}
      - name: Scan
        # Short of the job's six hours, so that the reports made so far are still uploaded.
        timeout-minutes: 340
        env:
          GITHUB_TOKEN: \${{ secrets.${TOKEN_SECRET} }}
          SHARD: \${{ matrix.shard }}
        run: ${cli} fleet --org ${org} --shard "$SHARD/${shards}" --out reports
      - if: always()
        uses: ${UPLOAD}
        with:
          name: reports-\${{ matrix.shard }}
          path: reports
          overwrite: true
  rollup:
    name: Roll up
    needs: scan
    if: always()
    runs-on: ubuntu-latest
    environment: decay-radar
    steps:
${getCli}
      - uses: ${DOWNLOAD}
        # A shard that left nothing is named in the roll-up.
        continue-on-error: true
        with:
          pattern: reports-*
          path: reports
          merge-multiple: true
      - name: Roll up
        run: |
          mkdir rollup
          ${rollup} --format markdown >> "$GITHUB_STEP_SUMMARY"
          ${rollup} --format json > rollup/rollup.json
          ${rollup} --format html > rollup/index.html
      - uses: ${UPLOAD}
        with:
          name: rollup
          path: rollup
          overwrite: true
`
}
