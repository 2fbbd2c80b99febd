'use strict';const importMeta={get url(){return require('node:url').pathToFileURL(__filename).href}};
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:true})};var __copyProps=(to,from,except,desc)=>{if(from&&typeof from==="object"||typeof from==="function"){for(let key of __getOwnPropNames(from))if(!__hasOwnProp.call(to,key)&&key!==except)__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable})}return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:true}),mod);var stdin_exports={};__export(stdin_exports,{runInitOrg:()=>runInitOrg});module.exports=__toCommonJS(stdin_exports);var import_chunk_JWHYNSQA=require("./chunk-JWHYNSQA.js");var import_chunk_WHPHMXET=require("./chunk-WHPHMXET.js");var import_chunk_VVFO7SHD=require("./chunk-VVFO7SHD.js");var import_chunk_SMI7JVXF=require("./chunk-SMI7JVXF.js");var import_chunk_HO2XU3XF=require("./chunk-HO2XU3XF.js");var import_chunk_W6EJB4V6=require("./chunk-W6EJB4V6.js");var import_chunk_OPOF6ZFC=require("./chunk-OPOF6ZFC.js");var import_chunk_UMJ3MVES=require("./chunk-UMJ3MVES.js");var import_chunk_NPNJKNFE=require("./chunk-NPNJKNFE.js");var import_chunk_APFZ6VXO=require("./chunk-APFZ6VXO.js");var import_chunk_A2EJQX32=require("./chunk-A2EJQX32.js");var ORG_WORKFLOW_PATH=".github/workflows/decay-radar-org.yml",TOKEN_SECRET="DECAY_RADAR_TOKEN";function orgWorkflowText(org,shards,action=import_chunk_JWHYNSQA.PLACEHOLDER_ACTION){let{getCli,cli}=(0,import_chunk_JWHYNSQA.cliFrom)(action,`\${{ secrets.${TOKEN_SECRET} || github.token }}`),rollup=`${cli} rollup reports --shards ${shards}`;return`# Its results quote every repository that the token can read: keep it in one that is as private as they are.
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
        uses: ${import_chunk_JWHYNSQA.UPLOAD}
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
      - uses: ${import_chunk_JWHYNSQA.DOWNLOAD}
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
      - uses: ${import_chunk_JWHYNSQA.UPLOAD}
        with:
          name: rollup
          path: rollup
          overwrite: true
`}var DEFAULT_SHARDS=4;async function runInitOrg(options,flags){(0,import_chunk_OPOF6ZFC.rejectSarif)(options);let{org,shards=DEFAULT_SHARDS,action}=flags,{root}=await(0,import_chunk_OPOF6ZFC.findCheckout)(options),workspace=await(0,import_chunk_NPNJKNFE.openWorkspace)(root);if(workspace.filesOnDisk(".github/workflows").includes(ORG_WORKFLOW_PATH))throw new import_chunk_APFZ6VXO.Refusal(`${ORG_WORKFLOW_PATH} already exists, and nothing is overwritten. To start afresh, remove it and run this again.`);let changes=(0,import_chunk_VVFO7SHD.resolveEdits)(workspace,[{kind:"create",path:ORG_WORKFLOW_PATH,text:orgWorkflowText(org,shards,action)}]),[ignored]=(await(0,import_chunk_VVFO7SHD.guardChanges)(workspace,changes,"working-tree")).warnings;if(ignored!==void 0)throw new import_chunk_APFZ6VXO.Refusal(`${ignored} Change that rule, then try again.`);options.dryRun||(0,import_chunk_WHPHMXET.applyChanges)((0,import_chunk_WHPHMXET.treeWriter)(root),changes);let diff=options.dryRun?(0,import_chunk_WHPHMXET.unifiedDiff)(changes):void 0,next=[action===void 0&&"Replace `YOUR-ORG/decay-radar` and its `ref`, in both jobs, with a repository that holds Decay Radar. A private copy will do.",`Save a token that can read the contents of the repositories of ${org} as the secret \`${TOKEN_SECRET}\`, in an environment named \`decay-radar\` that only the default branch may use.`,"Check that this repository is private: the results quote all the others.","Commit it, then start the workflow once by hand from the Actions tab."];await(0,import_chunk_OPOF6ZFC.printResult)(options,{schemaVersion:1,path:ORG_WORKFLOW_PATH,applied:!options.dryRun,diff},diff===void 0?[(0,import_chunk_NPNJKNFE.paragraph)(`Wrote \`${ORG_WORKFLOW_PATH}\`, with ${(0,import_chunk_APFZ6VXO.plural)(shards,"shard")}. Next:`),(0,import_chunk_NPNJKNFE.list)(next,{ordered:true})]:[(0,import_chunk_NPNJKNFE.paragraph)("This was a dry run. It would write:"),(0,import_chunk_NPNJKNFE.codeBlock)(diff,"diff")])}
