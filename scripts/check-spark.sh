#!/usr/bin/env bash
# Lints and tests lcd-spark. Then starts a standalone cluster with two workers on loopback, and checks
# that it gives the bits of this machine alone, also when a worker is killed in the middle of a task.
# With LCD_SPARK_JAR, checks only that jar.
set -euo pipefail
cd "$(dirname "$0")/.."

lcd=$PWD/lcd
source scripts/spark-cluster.sh

if [[ -z ${LCD_SPARK_JAR:-} ]]; then
  mvn -B -ntp -q verify -Pspark,lint -pl lcd-spark -am -Dtest='io.leancd.spark.**' -Dsurefire.failIfNoSpecifiedTests=false
  grep 'Tests run: [1-9]' lcd-spark/target/surefire-reports/*.txt
fi

is_in_a_task() {
  cat "$scratch/$1"/app-*/*/stderr 2>/dev/null | awk '/Running task/ { open++ } /Finished task/ { open-- } END { exit open < 1 }'
}

# A worker is frozen before it is judged, so that its task cannot end before the kill.
kill_a_busy_worker() {
  while kill -0 "$1" 2>/dev/null; do
    for victim in first second; do
      if is_in_a_task "$victim"; then
        kill -STOP -- "-${daemons[$victim]}"
        if is_in_a_task "$victim"; then
          end "$victim"
          return
        fi
        kill -CONT -- "-${daemons[$victim]}"
      fi
    done
    sleep 0.05
  done
  fail "The job ended before a worker could be killed."
}

rows=(--data examples/data/mnist-10k-images-idx3-ubyte.gz --rows 500)

# Times differ, and so may the closing warnings, if a job has to wait for a worker. Each trial's faults are kept.
search() {
  rm -rf "$scratch/search"
  "$lcd" tune "${rows[@]}" --binarize threshold --trainer pcd -k 1 --batch 10 --epochs 27 --trials 4 --vary hidden=6,10 --vary rate=0.05..0.3 \
    --out "$scratch/search" --json "$@" | sed -E 's/"seconds":[-+.0-9E]+//g; s/,"warnings":.*//'
}

log_z() {
  "$lcd" evaluate "$scratch/model" "${rows[@]}" --method ais --temperatures 2000 --json "$@" | grep '"log_z"'
}

samples() {
  "$lcd" sample "$scratch/model" --count 10000 --steps 50 --out "$scratch/samples.npy" "$@" >/dev/null
  cksum <"$scratch/samples.npy"
  rm "$scratch/samples.npy"
}

"$lcd" train "${rows[@]}" --binarize threshold --hidden 40 --epochs 20 --set report=false --quiet --out "$scratch/model" >/dev/null
start_master
start_worker first
start_worker second

for job in search log_z samples; do
  "$job" >"$scratch/expected" 2>"$scratch/lcd.log" || fail "The $job failed."
  "$job" --cluster "$url" >"$scratch/shared" 2>"$scratch/lcd.log" || fail "The $job failed on the cluster."
  diff "$scratch/expected" "$scratch/shared"
  ! grep 'vector kernels' "$scratch/lcd.log" || fail "The executors lack the vector kernels."

  rm -rf "$scratch"/{first,second}/app-*
  "$job" --cluster "$url" >"$scratch/shared" 2>"$scratch/lcd.log" &
  driver=$!
  kill_a_busy_worker "$driver"
  wait "$driver" || fail "The $job did not outlive a worker."
  diff "$scratch/expected" "$scratch/shared"
  start_worker "$victim"
  echo "Same bits of the $job on two workers, and with one killed (at $SECONDS s)."
done

few_samples=("$lcd" sample "$scratch/model" --count 10 --steps 5 --out "$scratch/few.npy" --cluster "$url")
JAVA_OPTS=-Dspark.executor.extraJavaOptions=-Dlcd.vector=off "${few_samples[@]}" >/dev/null 2>"$scratch/lcd.log" ||
  fail "Scalar executors failed."
grep 'vector kernels' "$scratch/lcd.log" || fail "Scalar executors gave no warning."

# One master takes connections but never answers, and the other is gone.
kill -STOP -- "-${daemons[master]}"
for _ in frozen gone; do
  status=0
  timeout 60 "${few_samples[@]}" >/dev/null 2>"$scratch/lcd.log" || status=$?
  ((status == 1)) || fail "An unreachable master gave the status $status."
  grep 'Cannot reach a Spark master' "$scratch/lcd.log" || fail "An unreachable master gave no clear message."
  [[ -z ${daemons[master]:-} ]] || end master
done
