#!/usr/bin/env bash
# Times one search on two one-core workers, on one, and without Spark. Then draws one and ten million
# samples of its model, and prints the most heap that the driver held after a full collection.
# Each worker is bound to a core, so this needs Linux and two idle cores, and the samples 40 MB of disk a column.
#
#   scripts/bench-spark.sh --data FILE --trials N [other options for lcd tune]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
lcd=$root/lcd
source "$root/scripts/spark-cluster.sh"

search() {
  local name=$1 began=$SECONDS
  shift
  "$lcd" tune --quiet --out "$scratch/$name" "$@" >/dev/null
  echo "$name: $((SECONDS - began)) s, $("$lcd" inspect "$scratch/$name" | grep parameters_sha256 | tr -s ' ')"
}

start_bound_worker() {
  start_worker "core-$1"
  taskset --all-tasks --cpu-list --pid "$1" "${daemons[core-$1]}" >/dev/null
}

# Builds lcd-spark, if need be, before anything is timed.
"$lcd" sample --cluster local --help >/dev/null
start_master
start_bound_worker 0
start_bound_worker 1
search two-workers "$@" --cluster "$url"

for count in 1000000 10000000; do
  began=$SECONDS
  JAVA_OPTS="${JAVA_OPTS:-} -Xmx512m -Xlog:gc:file=$scratch/gc-$count" \
    "$lcd" sample "$scratch/two-workers" --count "$count" --steps 1 --quiet --cluster "$url" --out "$scratch/samples.npy" >/dev/null
  rm "$scratch/samples.npy"
  held=$(grep 'Pause Full' "$scratch/gc-$count" | grep -o -- '->[0-9]*' | cut -c 3- | sort -n | tail -n 1)
  echo "$count samples: $((SECONDS - began)) s, at most $held MB"
done

end core-1
search one-worker "$@" --cluster "$url"
end core-0
search no-spark "$@"
