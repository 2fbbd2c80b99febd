'use strict';const importMeta={get url(){return require('node:url').pathToFileURL(__filename).href}};
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:true})};var __copyProps=(to,from,except,desc)=>{if(from&&typeof from==="object"||typeof from==="function"){for(let key of __getOwnPropNames(from))if(!__hasOwnProp.call(to,key)&&key!==except)__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable})}return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:true}),mod);var stdin_exports={};__export(stdin_exports,{DOWNLOAD:()=>DOWNLOAD,PLACEHOLDER_ACTION:()=>PLACEHOLDER_ACTION,UPLOAD:()=>UPLOAD,WORKFLOW_PATH:()=>WORKFLOW_PATH,cliFrom:()=>cliFrom,workflowText:()=>workflowText});module.exports=__toCommonJS(stdin_exports);var CHECKOUT="actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2",UPLOAD="actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1",DOWNLOAD="actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1";function cliFrom(action,token){let[place="",ref=""]=action.split("@"),[owner="",name="",...folders]=place.split("/");return{getCli:`      - name: Get the CLI
        uses: ${CHECKOUT}
        with:
          repository: ${owner}/${name}
          ref: '${ref}'${token===void 0?"":`
          token: ${token}`}
          path: decay-radar
          persist-credentials: false`,cli:`node ${["decay-radar",...folders,"dist/cli.js"].join("/")}`}}var WORKFLOW_PATH=".github/workflows/decay-radar.yml",PLACEHOLDER_ACTION="YOUR-ORG/decay-radar@v1",OPENSPEC_STEP=`      - name: Install OpenSpec, which archives finished changes
        run: npm install --global --ignore-scripts @fission-ai/openspec@1.13.2
`;function guardsJob(action){let{getCli,cli}=cliFrom(action);return`  guards:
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
`}var GUARDS_DOWNLOAD=`      - if: needs.guards.result == 'success'
        uses: ${DOWNLOAD}
        continue-on-error: true # the scan then says that the guards were not rerun
        with:
          name: guards
          path: \${{ runner.temp }}/guards
`,GUARDS_INPUT=`        with:
          guards-results: \${{ needs.guards.result != 'skipped' && format('{0}/guards/guards.json', runner.temp) || '' }}
`;function workflowText(action=PLACEHOLDER_ACTION,label="radar",needs={}){let uses=/@[0-9a-f]{40}$/.test(action)?action:`${action} # zizmor: ignore[unpinned-uses]`;return`name: Decay Radar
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
${needs.guards?guardsJob(action):""}  scan:${needs.guards?`
    needs: guards`:""}
    # Of all issue events, only the live issue's ticks and commands get in.
    if: >-
      ${needs.guards?"!cancelled() && ":""}github.event_name != 'pull_request' && github.event_name != 'merge_group' && (!github.event.issue ||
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
${needs.openSpec?OPENSPEC_STEP:""}      - uses: ${CHECKOUT}
        with:
          fetch-depth: 0${needs.lfs?`
          lfs: true`:""}
          persist-credentials: false
${needs.guards?GUARDS_DOWNLOAD:""}      - uses: ${uses}
${needs.guards?GUARDS_INPUT:""}  check:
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
`}
