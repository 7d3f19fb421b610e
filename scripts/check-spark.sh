#!/usr/bin/env bash
# Lints and tests lcd-spark. Then starts a standalone cluster with two workers on loopback, and checks
# that it gives the bits of this machine alone, also when a worker is killed in the middle of a task.
# Installs Spark with micromamba, unless SPARK_HOME names one.
set -euo pipefail
cd "$(dirname "$0")/.."

lcd=$PWD/lcd
scratch=$(mktemp -d)
declare -A daemons

# A worker's executors go with it, as if its machine had.
end() {
  kill -KILL -- "-${daemons[$1]}" 2>/dev/null || true
  wait "${daemons[$1]}" 2>/dev/null || true
  unset "daemons[$1]"
}

clean_up() {
  local name
  for name in "${!daemons[@]}"; do
    end "$name"
  done
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "$1" >&2
  tail -n 20 "$scratch"/*.log >&2
  exit 1
}

if [[ -z ${SPARK_HOME:-} ]]; then
  release=$(sed -n 's|.*<spark.version>\(.*\)</spark.version>|\1|p' lcd-spark/pom.xml)
  micromamba create -y -q -p "$scratch/spark" -c conda-forge "pyspark=$release" --no-deps
  SPARK_HOME=$(dirname "$(dirname "$(find "$scratch/spark" -path '*/pyspark/bin/spark-class')")")
fi
export SPARK_HOME SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$scratch

if [[ -z ${LCD_SPARK_JAR:-} ]]; then
  mvn -B -ntp -q verify -Pspark,lint -pl lcd-spark -am -Dtest='io.leancd.spark.**' -Dsurefire.failIfNoSpecifiedTests=false
  grep 'Tests run: [1-9]' lcd-spark/target/surefire-reports/*.txt
fi

# Starts a daemon in a process group of its own, and waits for some words in its log.
start() {
  local name=$1 words=$2 class=$3 waited
  shift 3
  : >"$scratch/$name.log"
  set -m
  SPARK_DAEMON_JAVA_OPTS=-Dspark.master.rest.enabled=false "$SPARK_HOME/bin/spark-class" "org.apache.spark.deploy.$class" \
    --host 127.0.0.1 --port 0 --webui-port 0 "$@" >"$scratch/$name.log" 2>&1 </dev/null &
  daemons[$name]=$!
  set +m
  for ((waited = 0; waited < 600; waited++)); do
    grep -q "$words" "$scratch/$name.log" && return
    sleep 0.2
  done
  fail "The $name did not start."
}

start_worker() {
  rm -rf "${scratch:?}/$1"
  start "$1" 'Successfully registered' worker.Worker --cores 1 --memory 1g --work-dir "$scratch/$1" "$url"
}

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

search() {
  rm -rf "$scratch/search"
  "$lcd" tune "${rows[@]}" --binarize threshold --trainer pcd -k 1 --epochs 27 --trials 4 --vary hidden=6,10 --vary rate=0.05..0.3 \
    --out "$scratch/search" --json "$@" | sed -E 's/"seconds":[-+.0-9E]+//g'
}

log_z() {
  "$lcd" evaluate "$scratch/model" "${rows[@]}" --temperatures 2000 --json "$@" | grep '"log_z"'
}

samples() {
  "$lcd" sample "$scratch/model" --count 10000 --steps 50 --out "$scratch/samples.npy" "$@" >/dev/null
  cksum <"$scratch/samples.npy"
  rm "$scratch/samples.npy"
}

"$lcd" train "${rows[@]}" --binarize threshold --hidden 40 --epochs 20 --set report=false --quiet --out "$scratch/model" >/dev/null
start master 'I have been elected leader' master.Master
url=$(grep -o -m 1 'spark://[0-9.:]*' "$scratch/master.log")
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

JAVA_OPTS=-Dspark.executor.extraJavaOptions=-Dlcd.vector=off "$lcd" sample "$scratch/model" --count 10 --steps 5 --cluster "$url" \
  >/dev/null 2>"$scratch/lcd.log"
grep 'vector kernels' "$scratch/lcd.log" || fail "Scalar executors gave no warning."

# One master takes connections but never answers, and the other is gone.
kill -STOP -- "-${daemons[master]}"
for _ in frozen gone; do
  status=0
  timeout 60 "$lcd" sample "$scratch/model" --cluster "$url" >/dev/null 2>"$scratch/lcd.log" || status=$?
  ((status == 1)) || fail "An unreachable master gave the status $status."
  grep 'Cannot reach a Spark master' "$scratch/lcd.log" || fail "An unreachable master gave no clear message."
  [[ -z ${daemons[master]:-} ]] || end master
done
