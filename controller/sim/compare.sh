#!/bin/bash
# Plays the same histories with a soak program and with that of another commit, and fails if any
# plan differs. Usage: compare.sh SOAK COMMIT FIRST-SEED COUNT
set -euo pipefail

soak=$1 commit=$2 first=$3 count=$4
other=$(mktemp -d)
trap 'rm -rf "$other"' EXIT

git archive "$commit" | tar -x -C "$other"
make --silent --no-print-directory -C "$other" BUILD=build build/soak

# A broken promise fails the soak program, but is a difference only if one build alone has it.
play() {
    DIGEST=1 "$1" "$first" "$count" >"$other/$2" || true
}

play "$other/build/soak" theirs &
play "$soak" ours
wait

if (($(grep -c ': digest ' "$other/theirs") != count)); then
    echo "compare: $commit did not print a digest for each seed" >&2
    exit 1
fi
if ! diff "$other/theirs" "$other/ours" >"$other/differences"; then
    head -n 20 "$other/differences"
    echo "compare: the plans differ. To see where, run in both: make soak SEED=<seed> COUNT=1 TRACE=1" >&2
    exit 1
fi
echo "$count histories have the same plans as in $commit"
