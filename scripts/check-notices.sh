#!/usr/bin/env bash
# Fails if an archive bundles a library that NOTICE does not name, or lacks a notice that a library's jar has.
#
#   scripts/check-notices.sh FOLDER     an unpacked archive
set -euo pipefail
cd "$1"

grep -q 'Apache License' LICENSE
for jar in lib/*.jar; do
  library=$(basename "$jar" .jar | sed -E 's/-[0-9].*//')
  [[ $library != lcd-* ]] || continue
  if ! grep -qE "^  ([a-z0-9_.-]+, )*$library(,| |$)" NOTICE; then
    echo "NOTICE does not name $library." >&2
    exit 1
  fi
  jar tf "$jar" | { grep -E '(LICENSE|NOTICE)[^/]*$' || true; } | while read -r notice; do
    if [[ ! -s licenses/$library/$notice ]]; then
      echo "The archive lacks $notice of $library." >&2
      exit 1
    fi
  done
done
