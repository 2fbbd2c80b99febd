#!/usr/bin/env bash
# Runs the README's workflow and the organisation's under act, and the hooks under their managers, in a network namespace that has loopback alone.
# Needs Linux, `ip`, and act, pre-commit, lefthook and Node 24 first on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
as_root=()
[ "$(id -u)" = 0 ] || as_root=(--map-root-user)
exec unshare --net "${as_root[@]}" sh -c 'ip link set lo up && npm run jest -- --testPathIgnorePatterns=/node_modules/ -- __tests__/runner'
