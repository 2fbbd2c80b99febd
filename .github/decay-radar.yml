guides:
  paths: [docs, docs/changes.md] # beside the README and CONTRIBUTING.md
