#!/usr/bin/env bash
# Rewrites the tables at the end of docs/configuration.md from the settings that the code declares.
# With --check it changes nothing, and fails if they are out of date.
set -euo pipefail
cd "$(dirname "$0")/.."

page=docs/configuration.md
tables=$(./lcd plugins --settings --markdown)
current=$(sed '/^<!-- The rest is written by/q' "$page")$'\n\n'$tables
if [[ ${1:-} != --check ]]; then
  printf '%s\n' "$current" >"$page"
elif ! printf '%s\n' "$current" | diff "$page" -; then
  echo "$page is out of date; run scripts/settings-reference.sh." >&2
  exit 1
fi
