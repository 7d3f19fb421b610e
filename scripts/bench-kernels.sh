#!/usr/bin/env bash
# Builds and runs the kernels' JMH benchmarks under the launcher's options. Arguments go to JMH:
#   scripts/bench-kernels.sh addRows -p shape=784x500
set -euo pipefail
cd "$(dirname "$0")/.."

mvn -B -ntp -q -Pbenchmarks -pl lcd-benchmarks -am -DskipTests package
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" @lcd-cli/src/main/bin/jvm.options --add-modules jdk.incubator.vector \
  -XX:+UseSerialGC -cp 'lcd-benchmarks/target/harness:lcd-benchmarks/target/dependency/*' org.openjdk.jmh.Main -foe true "$@"
