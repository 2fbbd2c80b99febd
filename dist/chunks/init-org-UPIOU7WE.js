import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{DOWNLOAD,PLACEHOLDER_ACTION,UPLOAD,cliFrom}from"./chunk-4CDL7I7O.js";import{applyChanges,treeWriter,unifiedDiff}from"./chunk-SDKOEXP6.js";import{guardChanges,resolveEdits}from"./chunk-GNTELG3A.js";import"./chunk-FZ6OVFAH.js";import"./chunk-LVX4OH5Q.js";import"./chunk-7APYXIBH.js";import{findCheckout,printResult,rejectSarif}from"./chunk-BE55CP42.js";import"./chunk-VCM3HXJA.js";import{codeBlock,list,openWorkspace,paragraph}from"./chunk-JS3SGYB2.js";import{Refusal,plural}from"./chunk-JZOEJ7JV.js";import"./chunk-PGMZPJCF.js";var ORG_WORKFLOW_PATH=".github/workflows/decay-radar-org.yml",TOKEN_SECRET="DECAY_RADAR_TOKEN";function orgWorkflowText(org,shards,action=PLACEHOLDER_ACTION){let{getCli,cli}=cliFrom(action,`\${{ secrets.${TOKEN_SECRET} || github.token }}`),rollup=`${cli} rollup reports --shards ${shards}`;return`# Its results quote every repository that the token can read: keep it in one that is as private as they are.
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
        shard: [${Array.from({length:shards},(_,index)=>index+1).join(", ")}]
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
`}var DEFAULT_SHARDS=4;async function runInitOrg(options,flags){rejectSarif(options);let{org,shards=DEFAULT_SHARDS,action}=flags,{root}=await findCheckout(options),workspace=await openWorkspace(root);if(workspace.filesOnDisk(".github/workflows").includes(ORG_WORKFLOW_PATH))throw new Refusal(`${ORG_WORKFLOW_PATH} already exists, and nothing is overwritten. To start afresh, remove it and run this again.`);let changes=resolveEdits(workspace,[{kind:"create",path:ORG_WORKFLOW_PATH,text:orgWorkflowText(org,shards,action)}]),[ignored]=(await guardChanges(workspace,changes,"working-tree")).warnings;if(ignored!==void 0)throw new Refusal(`${ignored} Change that rule, then try again.`);options.dryRun||applyChanges(treeWriter(root),changes);let diff=options.dryRun?unifiedDiff(changes):void 0,next=[action===void 0&&"Replace `YOUR-ORG/decay-radar` and its `ref`, in both jobs, with a repository that holds Decay Radar. A private copy will do.",`Save a token that can read the contents of the repositories of ${org} as the secret \`${TOKEN_SECRET}\`, in an environment named \`decay-radar\` that only the default branch may use.`,"Check that this repository is private: the results quote all the others.","Commit it, then start the workflow once by hand from the Actions tab."];await printResult(options,{schemaVersion:1,path:ORG_WORKFLOW_PATH,applied:!options.dryRun,diff},diff===void 0?[paragraph(`Wrote \`${ORG_WORKFLOW_PATH}\`, with ${plural(shards,"shard")}. Next:`),list(next,{ordered:!0})]:[paragraph("This was a dry run. It would write:"),codeBlock(diff,"diff")])}export{runInitOrg};
