# shellcheck shell=bash
# Shared by the scripts of this directory. GSS_NODES names the directory that holds one cluster.
#
#   control plane  10.77.0.1, and the bridge     services  10.96.0.0/24
#   node nI        10.77.0.1I                    its pods  10.244.I.0/24
# shellcheck disable=SC2034 # the variables are used by the scripts that read this file

HERE=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
ROOT=$(realpath "$HERE/../..")
API=10.77.0.1
HIERARCHIES=(cpu cpuacct cpuset memory devices freezer blkio pids systemd)
PATH=$PATH:/usr/sbin:/sbin

die() {
    echo "nodes: $*" >&2
    exit 1
}

# skip REASON: ends the script, as a failure if NO_SKIP is set.
skip() {
    echo "*** SKIPPED: nothing was tested on real kubelets, because $* ***" >&2
    [ -z "${NO_SKIP:-}" ]
    exit
}

node_address() { echo "10.77.0.1${1#n}"; }

# await COMMAND...: retries until it succeeds. The limit only ends a run that has already failed.
await() {
    local deadline=$((SECONDS + 240)) output
    until output=$("$@" 2>&1); do
        ((SECONDS < deadline)) || die "timed out on '$*': $output"
        sleep 0.3
    done
}
