#!/usr/bin/env bash
# Kills a training run with SIGKILL at random moments, resumes it each time, and checks that it ends
# with the bits and the epochs of an unbroken run.
#
#   scripts/kill-and-resume.sh [options for lcd train]     KILLS (20) and SEED (1) may be set
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
lcd=$root/lcd
kills=${KILLS:-20}
RANDOM=${SEED:-1}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
train=(train "$root/examples/mnist.yaml" --quiet --set report=false --set checkpoint.seconds=0.1 "$@")

# The hash of the tensors, and every epoch's number.
outcome() {
  "$lcd" inspect "$1" | grep parameters_sha256
  grep -o '"epoch":[0-9]*' "$1/metrics.jsonl"
}

# One kill in four counts from the start of the process, when there may be no folder yet. The others
# first wait for a new checkpoint, so that they land in training however busy the machine is.
wait_for_a_random_moment() {
  local pid=$1 checkpoint=$2 longest=2000 millis
  if ((killed % 4 != 0)); then
    longest=500
    touch "$scratch/started"
    while [[ ! $checkpoint -nt $scratch/started ]] && kill -0 "$pid" 2>/dev/null; do
      sleep 0.05
    done
  fi
  millis=$((RANDOM % longest))
  sleep "$((millis / 1000)).$(printf %03d $((millis % 1000)))"
}

"$lcd" --version
"$lcd" "${train[@]}" --out "$scratch/unbroken" >/dev/null
outcome "$scratch/unbroken" >"$scratch/expected"

killed=0
runs=0
after_checkpoint=0
while ((killed < kills)); do
  out=$scratch/broken-$((++runs))
  status=137
  while ((status == 137)); do
    "$lcd" "${train[@]}" --out "$out" --resume >/dev/null &
    pid=$!
    if ((killed < kills)); then
      wait_for_a_random_moment "$pid" "$out/checkpoint.safetensors"
      kill -KILL "$pid" 2>/dev/null || true
    fi
    status=0
    wait "$pid" 2>/dev/null || status=$?
    if ((status == 137)); then
      killed=$((killed + 1))
      [[ ! -e $out/checkpoint.safetensors ]] || after_checkpoint=$((after_checkpoint + 1))
    fi
  done
  ((status == 0)) || exit "$status"
  outcome "$out" | diff "$scratch/expected" -
done
echo "Same bits after $killed kills in $runs runs, $after_checkpoint of them after a checkpoint."
