# The bundle is committed, so the hook needs Node and installs nothing.
- id: decay-radar
  name: Decay Radar
  description: Says which decisions govern the staged change, and which citations it breaks.
  entry: dist/cli.js check --staged --quiet --offline
  language: script
  pass_filenames: false
  # A commit that only deletes files gives pre-commit none to match.
  always_run: true
  # Without this, only a hook that fails is shown.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
