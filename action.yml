name: Decay Radar
description: Finds stale guides, overdue decisions, drifted lessons and recurring fixes. It proposes; a person decides.
branding:
  icon: radio
  color: yellow
inputs:
  token:
    description: The token for GitHub's API. A person's or an App's lets fix pull requests start their checks unprompted.
    default: ${{ github.token }}
  config:
    description: The configuration file. The default one may be absent. For a pull request it is read from the base.
    default: .github/decay-radar.yml
  only:
    description: Some of decisions, catalog, changes, guides and radar, separated by commas. By default, all. Items of the others stay in the live issue as they are.
    default: ''
  report:
    description: Where the report is stored. One of artifact, commit and none.
    default: artifact
  issue:
    description: Whether to keep the live issue.
    default: 'true'
  comment:
    description: Whether to comment on pull requests.
    default: 'true'
  fail-on:
    description: Fail the step on findings this severe. One of error, warning and none.
    default: none
  dry-run:
    description: Preview in the job summary, and write nothing.
    default: 'false'
  now:
    description: The ISO date or time to take as now.
    default: ''
  guards-results:
    description: A file that `decay-radar guards --format json` wrote.
    default: ''
  artifact-name:
    description: The name of the report's artifact, for a workflow that runs the Action twice. By default, the report's own name.
    default: ''
  embeddings-url:
    description: An OpenAI-compatible embeddings endpoint for the catalog. Off by default.
    default: ''
  embeddings-model:
    description: The model to ask that endpoint for.
    default: ''
  embeddings-key:
    description: The key for that endpoint.
    default: ''
outputs:
  findings:
    description: The number of findings.
  errors:
    description: The number of findings that are errors.
  report-path:
    description: The report's Markdown file on the runner. Empty when the run has no report.
  json-path:
    description: The run's JSON on the runner.
  new-findings:
    description: Markdown for a chat, with the first five items that are new or back in the queue. Empty when none is. Without the live issue nothing is remembered, so all are new.
  issue-number:
    description: The number of the live issue. Empty when there is none.
runs:
  using: node24
  main: dist/index.js
