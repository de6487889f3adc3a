#!/bin/bash
# The operator on a replayed cluster of PODS pods and NODES nodes: replay.sh [CASE...].
#
#   tenants  one pod in 15 is a server, and the rest are of other tenants
#   servers  every pod is a server
#
# Each has three phases: the first lists, EVENT_SECONDS of events, and a relist of the pods. It fails
# unless each phase ends with every server Ready and the operator at rest.
set -euo pipefail
# shellcheck source=e2e/bench/rig.sh
. "$(dirname "$0")/rig.sh"

PODS=${PODS:-150000} NODES=${NODES:-5000} EVENT_SECONDS=${EVENT_SECONDS:-15}
WORK=$(mktemp -d "${TMPDIR:-/tmp}/gss-replay.XXXXXXXXXX")
STARTED=()

stop_started() {
    if ((${#STARTED[@]})); then
        kill "${STARTED[@]}" 2>/dev/null || true
        wait "${STARTED[@]}" || true
    fi
    STARTED=()
}
trap 'stop_started; cluster down; rm -rf "$WORK"' EXIT

fail() {
    echo "replay.sh: $1" >&2
    tail -n 20 "$WORK"/*.log >&2
    exit 1
}

# await COMMAND...: until it succeeds.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up on: $*"
        sleep 0.2
    done
}

# Takes the samples from a real control plane, so that they are what this operator stores.
capture() {
    fresh_cluster 1
    add_namespace games
    add_namespace tenant-77004
    kubectl create -n tenant-77004 -f "$HERE/replay/samples.yaml" >/dev/null
    kubectl create -n games -f - >/dev/null <<END
{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","metadata":{"name":"game"},
"spec":{"replicas":2,"ordinals":{"start":77001},"gameServerTemplate":$(pod_template game)}}
END
    start_controller ours
    kubectl wait -n games --for=condition=Ready gameserverset/game >/dev/null
    kubectl wait -A --all --for=condition=Ready pods >/dev/null
    kubectl get -A -o json --show-managed-fields >"$WORK/samples.json" \
        gameserversets,gameserverhistories,gameservers,controllerrevisions,pods,services,pvc,pv,nodes,csinodes,namespaces
    cluster down
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=replay \
        -addext subjectAltName=IP:127.0.0.1 -keyout "$WORK/key" -out "$WORK/cert" 2>/dev/null
}

# port_in LOG PREFIX
port_in() {
    await grep -qs "$2port=" "$WORK/$1.log"
    sed -n "s/.*$2port=//p" "$WORK/$1.log"
}
replay() { curl -fsS --noproxy '*' --cacert "$WORK/cert" "$API/replay/$1"; }
scrape() { curl -fsS --noproxy '*' -o "$WORK/metrics" "$METRICS" || fail 'the operator has gone'; }
# metric PATTERN: the sum of those samples in the last scrape.
metric() { awk -v pattern="^$1" '$0 ~ pattern { sum += $NF } END { print sum + 0 }' "$WORK/metrics"; }

start_replay() {
    rm -f "$WORK"/*.log
    jq --argjson nodes "$NODES" --argjson servers "$SERVERS" --argjson others $((PODS - SERVERS)) \
        -f "$HERE/replay/cluster.jq" "$WORK/samples.json" >"$WORK/cluster.json"
    "$BUILD/replay-server" "$WORK"/{cluster.json,cert,key} >"$WORK/server.log" 2>&1 &
    STARTED+=($!)
    API=https://127.0.0.1:$(port_in server '')
    cat >"$WORK/kubeconfig" <<END
{"current-context":"replay","contexts":[{"name":"replay","context":{"cluster":"replay"}}],
"clusters":[{"name":"replay","cluster":{"server":"$API","certificate-authority":"$WORK/cert"}}]}
END
}

start_operator() {
    "$BUILD/gss-operator" --kubeconfig "$WORK/kubeconfig" --health-probe-bind-address 127.0.0.1:0 \
        --metrics-bind-address 127.0.0.1:0 >"$WORK/operator.log" 2>&1 &
    SUBJECT=$!
    STARTED+=("$SUBJECT")
    replay "poll?port=$(port_in operator 'what=health ')" >/dev/null
    METRICS=http://127.0.0.1:$(port_in operator 'what=metrics ')/metrics
}

# is_converged LISTS: the pods were listed that often, and every set's plan has nothing to do.
is_converged() {
    (($(replay lists) == $1)) && scrape &&
        (($(metric gss_cache_current) == 1 && $(metric 'gss_servers{.*state="Ready"') == SERVERS)) &&
        (($(metric 'gss_(stalled|holds|needs_attention|servers_misplaced)') == 0))
}

# Longer than the operator puts off a plan.
is_quiet() {
    local before
    before=$(replay writes)
    sleep 2.5
    (($(replay writes) == before))
}

# end_phase CASE PHASE LISTS: prints its row, and begins the next.
end_phase() {
    local took pause used written
    await is_converged "$3"
    took=$(calc "$(now) - $BEGAN" 1)
    await is_quiet
    is_converged "$3" || fail 'the operator has not stayed at rest'
    pause=$(replay pause) used=$(cpu) written=$(replay writes)
    ((pause >= 0)) || fail 'the health endpoint has failed'
    row "$1" "$2" "$took" "$(calc "$used - $USED" 1)" $((written - WRITTEN)) "$pause" "$(memory VmHWM)"
    [ "$2" = Events ] || ((written - WRITTEN <= 10 * $(grep -c '^gss_stalled' "$WORK/metrics"))) ||
        fail 'the replayed sets were not converged'
    BEGAN=$(now) USED=$used WRITTEN=$written
}

# measure SERVERS
measure() {
    local name="$1 servers, $((PODS - $1)) other pods"
    SERVERS=$1
    start_replay
    BEGAN=$(now) USED=0 WRITTEN=0
    start_operator
    end_phase "$name" Start 1
    replay "play?seconds=$EVENT_SECONDS" >/dev/null
    end_phase '' Events 1
    replay expire >/dev/null
    end_phase '' Relist 2
    stop_started
}

(($#)) || set -- tenants servers
capture
header "On $NODES nodes" Phase 'Until all are Ready, s' 'CPU, s' Writes 'Longest pause, ms' 'Peak so far, MiB'
for each; do
    case $each in
    tenants) measure $((PODS / 15)) ;;
    servers) measure "$PODS" ;;
    *) fail "no such case: $each" ;;
    esac
done
