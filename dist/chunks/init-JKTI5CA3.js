import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{applyChanges,treeWriter,unifiedDiff}from"./chunk-OGNJOPHO.js";import{resolveEdits}from"./chunk-TUJCW65V.js";import"./chunk-5BLTYVNT.js";import"./chunk-LVX4OH5Q.js";import{findCheckout,openSources,printResult,rejectSarif}from"./chunk-K4UXV4BF.js";import{codeBlock,isQueued,list,paragraph,plural,scan,valueOf}from"./chunk-IXGEFYVN.js";import{Refusal,UsageError}from"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";var WORKFLOW_PATH=".github/workflows/decay-radar.yml",PLACEHOLDER_ACTION="YOUR-ORG/decay-radar@v1",CHECKOUT="actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2";function workflowText(action=PLACEHOLDER_ACTION,label="radar"){let uses=/@[0-9a-f]{40}$/.test(action)?action:`${action} # zizmor: ignore[unpinned-uses]`;return`name: Decay Radar
on:
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:
  pull_request:
  issues:
    types: [edited]
  issue_comment:
    types: [created]
permissions: {}
jobs:
  scan:
    # Of all issue events, only the live issue's ticks and commands get in.
    if: >-
      github.event_name != 'pull_request' && (!github.event.issue ||
      (!github.event.issue.pull_request && contains(github.event.issue.labels.*.name, '${label.replaceAll("'","''")}') &&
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
      - uses: ${CHECKOUT}
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ${uses}
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    concurrency:
      group: decay-radar-pr-\${{ github.event.pull_request.number }}
      cancel-in-progress: true
    permissions:
      contents: read # the checkout
      issues: read # open radar targets
      pull-requests: write # the comment
    steps:
      - uses: ${CHECKOUT}
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ${uses}
`}function foundIn({decisions,catalog,changes,radar,findings}){return[plural(decisions?.records.length??0,"decision record"),`${plural(catalog?.entries.length??0,"lesson")} in the solutions catalog`,plural(changes?.active.length??0,"active change"),`${plural(radar?.flow.commits??0,"commit")} in the radar's window`,`${plural(findings.filter(isQueued).length,"finding")} for the live issue; \`decay-radar scan\` shows them`]}function refuseSecond(workspace){let uses=path=>/^[ \t-]*uses:.*decay-radar@/m.test(valueOf(workspace.read(path))??""),present=workspace.filesOnDisk(".github/workflows").find(path=>/\/decay-radar\.ya?ml$/.test(path)||uses(path));if(present!==void 0)throw new Refusal(`${present} already exists, and nothing is overwritten. To start afresh, remove it and run this again.`)}async function runInit(options,action){if(rejectSarif(options),action!==void 0&&!/^[\w.-]+\/[\w./-]+@[\w./-]+$/.test(action))throw new UsageError("--action must be owner/repo@ref, as in acme/decay-radar@v1.");let checkout=await findCheckout(options),sources=await openSources({...options,offline:!0},checkout);refuseSecond(sources.workspace);let text=workflowText(action,sources.config.issue.label.replace(/\s/g," ")),changes=resolveEdits(sources.workspace,[{kind:"create",path:WORKFLOW_PATH,text}]),found=foundIn(await scan(sources));options.dryRun||applyChanges(treeWriter(checkout.root),changes);let diff=options.dryRun?unifiedDiff(changes):void 0,next=[action===void 0&&`Replace \`${PLACEHOLDER_ACTION}\` with the place where the Action is published.`,"Commit it, then start the workflow once by hand from the Actions tab.","For fix pull requests, turn on \u201CAllow GitHub Actions to create and approve pull requests\u201D in the settings."];await printResult(options,{schemaVersion:1,found,path:WORKFLOW_PATH,applied:!options.dryRun,diff},[paragraph("Found here:"),list(found),diff===void 0?[paragraph(`Wrote \`${WORKFLOW_PATH}\`. Next:`),list(next,{ordered:!0})]:[paragraph("This was a dry run. It would write:"),codeBlock(diff,"diff")]])}export{runInit};
