# shellcheck shell=bash
# A standalone Spark cluster on loopback, for scripts to source. It ends with the script.
# Installs Spark with micromamba, unless SPARK_HOME names one.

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
  tail -n 8 "$scratch"/*.log | cut -c 1-300 >&2
  exit 1
}

if [[ -z ${SPARK_HOME:-} ]]; then
  micromamba create -y -q -p "$scratch/spark" -c conda-forge pyspark=4.1 --no-deps
  SPARK_HOME=$(dirname "$(dirname "$(find "$scratch/spark" -path '*/pyspark/bin/spark-class')")")
fi
export SPARK_HOME SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$scratch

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

start_master() {
  start master 'I have been elected leader' master.Master
  url=$(grep -o -m 1 'spark://[0-9.:]*' "$scratch/master.log")
}
