#!/bin/bash
# run.sh PROGRAM SEEDS SECONDS: runs one fuzz target for that much CPU time. Its corpus grows in
# PROGRAM.corpus, its log is PROGRAM.log, and a failing input is left beside them.
set -euo pipefail
program=$1 seeds=$2 seconds=$3

mkdir -p "$program.corpus"
awk -v into="$program.corpus/seed-" '
    $0 == "%%" { close(into n); n++; begun = 0; next }
    { printf "%s%s", (begun++ ? "\n" : ""), $0 > (into n) }' "$seeds"

# libFuzzer counts wall time, which on a busy machine holds less than was asked for.
TIMEFORMAT='%U %S'
used=0 executions=0
while ((used < seconds)); do
    if ! { time "$program" -max_total_time=$((seconds - used)) -max_len=8192 -timeout=60 \
        -rss_limit_mb=1024 -print_final_stats=1 -artifact_prefix="$program-" "$program.corpus" \
        >"$program.log" 2>&1; } 2>"$program.time"; then
        tail -n 60 "$program.log" >&2
        exit 1
    fi
    used=$((used + $(awk '{ printf "%.0f", $1 + $2 }' "$program.time")))
    executions=$((executions + $(awk '/number_of_executed_units/ { print $2 }' "$program.log")))
done
echo "${program##*/}: no finding in $executions executions, $used CPU seconds"
