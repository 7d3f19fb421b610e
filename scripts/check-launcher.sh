#!/usr/bin/env bash
# Checks what only a real process shows: links, locales, time zones and signals.
#
#   scripts/check-launcher.sh FOLDER     an unpacked archive
set -euo pipefail

home=$(cd "$1" && pwd)
lcd=$home/bin/lcd
scratch=$(mktemp -d)
started=
trap '[[ -z $started ]] || kill -KILL "$started"; rm -rf "$scratch"' EXIT
cd "$scratch"
printf 'a,b,c\n0,1,1\n1,0,1\n1,1,0\n0,0,1\n' >rows.csv

fail() {
  echo "$1" >&2
  exit 1
}

# Waits for a command to succeed while the started process lives.
await() {
  until "$@" >/dev/null; do
    kill -0 "$started" || fail "The process ended before: $*"
    sleep 0.05
  done
}

# The limit only keeps a failure from hanging.
end_with() {
  kill "-$1" "$started"
  timeout 60 tail --pid="$started" -f /dev/null || fail "SIG$1 did not end the process."
  wait "$started" || true
  started=
}

echo "A chain of links, where readlink has no -f"
mkdir old 'with space'
printf '#!/bin/sh\ncase "$''1" in -*) exit 1 ;; esac\nexec %s "$@"\n' "$(command -v readlink)" >old/readlink
chmod +x old/readlink
ln -s "$lcd" 'with space/first'
ln -s 'with space/first' second
PATH=$PWD/old:$PATH ./second --version

echo "Accents under LC_ALL=C"
cp rows.csv données.csv
LC_ALL=C "$lcd" train --data données.csv --hidden 2 --out résultat --quiet >/dev/null
[[ -f résultat/model.safetensors ]] || fail "The run is not in its folder."

echo "Class archives do not pile up"
archives=$(ls "$home"/lib/classes-*.jsa)
TZ=Asia/Tokyo "$lcd" --version
TZ=America/Lima "$lcd" --version
[[ $(ls "$home"/lib/classes-*.jsa) == "$archives" ]] || fail "A time zone made another archive."

echo "SIGTERM in an update that would take hours"
"$lcd" train --data rows.csv -k 2000000000 --out long >/dev/null 2>long.log &
started=$!
await test -e long/config.yaml
sleep 1
end_with TERM
grep 'Stopped, with a checkpoint' long.log || fail "$(cat long.log)"

echo "SIGKILL during a write"
mkdir out
"$lcd" sample résultat --count 2000000000 --steps 1 --out out/rows.csv --quiet &
started=$!
await sh -c 'find out -name "*.partial" -size +0 | grep .'
"$lcd" sample résultat --out out/other.csv --quiet >/dev/null
find out -name '*.partial' | grep -q . || fail "A live process lost its file."
end_with KILL
"$lcd" sample résultat --out out/rows.csv --quiet >/dev/null
[[ $(ls -A out) == $'other.csv\nrows.csv' ]] || fail "Left behind: $(ls -A out)"
