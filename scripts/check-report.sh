#!/usr/bin/env bash
# Opens a report in headless Chromium, and fails unless every chart is drawn without an error.
#
#   scripts/check-report.sh REPORT.html [SCREENSHOT.png]     CHROMIUM may name the browser
set -euo pipefail

page=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
browser=("${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run --disable-sync
  --disable-background-networking --disable-component-update --user-data-dir="$scratch/profile"
  --enable-logging=stderr --hide-scrollbars "--window-size=1200,4000")
((EUID != 0)) || browser+=(--no-sandbox)
[[ -z ${2:-} ]] || browser+=(--screenshot="$2")

"${browser[@]}" --dump-dom "file://$page" >"$scratch/dom" 2>"$scratch/log" || { cat "$scratch/log" >&2; exit 1; }
if grep ':CONSOLE' "$scratch/log" >&2; then
  exit 1
fi
charts=$(grep -o '<div data-chart=' "$page" | wc -l)
drawn=$(grep -o '<canvas ' "$scratch/dom" | wc -l)
echo "$1: $drawn of $charts charts drawn"
((drawn == charts))
