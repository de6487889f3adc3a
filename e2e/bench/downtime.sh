#!/bin/bash
# How long a realm is down in an update on a real kubelet, with and without prePull, and how much of
# that is the operator's. It prints Markdown. With NO_SKIP set, an unfit host is a failure.
#
#   BUILD       holds gss-operator and game
#   LAYER_MIB   the random bytes in each new image (40)
#   RATE_MBIT   the registry's rate, in Mbit/s (40)
#   RUNS        the updates of each kind (3)
set -euo pipefail
BENCH=$(dirname "$(realpath "$0")")
# shellcheck source=e2e/nodes/common.sh
. "$BENCH/../nodes/common.sh"

export LAYER_MIB=${LAYER_MIB:-40} RATE_MBIT=${RATE_MBIT:-40} RUNS=${RUNS:-3}
for name in LAYER_MIB RATE_MBIT RUNS; do
    [[ ${!name} =~ ^[1-9][0-9]{0,4}$ ]] || die "$name must be from 1 to 99999, not '${!name}'"
done

can_throttle() {
    unshare --net sh -c 'tc qdisc add dev lo root handle 1: htb &&
        tc filter add dev lo parent 1: protocol ip u32 match ip sport 1 0xffff flowid 1:1' 2>/dev/null
}

obstacle=$("$HERE/nodes.sh" check) || skip "on this host $obstacle"
can_throttle || skip "this host lacks tc, or its kernel lacks htb or u32"

finish() {
    local status=$?
    ((status == 0)) || tail -n 10 "$GSS_NODES"/{operator,n1/kubelet}.log >&2 || true
    "$HERE/nodes.sh" down
    exit $status
}

BUILD=$(realpath "${BUILD:-$ROOT/build}")
[[ -x $BUILD/gss-operator && -x $BUILD/game ]] || die "$BUILD lacks gss-operator or game"
GSS_NODES=$(mktemp -u "${TMPDIR:-/tmp}/gss-nodes.XXXXXX")
export BUILD GSS_NODES GAME=$BUILD/game AUDIT_POLICY=$BENCH/downtime-audit.yaml
trap finish EXIT
trap 'exit 130' INT TERM HUP

"$HERE/nodes.sh" up 1
"$HERE/nodes.sh" run bash "$BENCH/downtime-updates.sh"
