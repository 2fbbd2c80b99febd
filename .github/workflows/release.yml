name: Release
on:
  release:
    types: [released]
permissions: {}
concurrency: release
jobs:
  major-tag:
    runs-on: ubuntu-latest
    permissions:
      contents: write # moves the tag
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Move the major tag to this release
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          version=$(node dist/cli.js --version)
          if [ "$TAG" != "v$version" ]; then
            echo "::error::The tag is not v$version, the version that dist/ holds."
            exit 1
          fi
          major=${TAG%%.*}
          refs=repos/$GITHUB_REPOSITORY/git
          if gh api "$refs/ref/tags/$major" --silent; then
            gh api --method PATCH "$refs/refs/tags/$major" -f sha="$GITHUB_SHA" -F force=true --silent
          else
            gh api "$refs/refs" -f ref="refs/tags/$major" -f sha="$GITHUB_SHA" --silent
          fi
