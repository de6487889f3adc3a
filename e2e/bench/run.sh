#!/bin/bash
# The benchmarks: run.sh [PART...]. docs/performance.md says what each measures.
#
#   cost       an opening, beside the StatefulSet controller's, at each of SIZES ("servers/nodes ...")
#   night      an update and a move in a window, at each of NIGHTS ("servers/nodes/seconds ...")
#   load       at rest, and replacing pods while another set opens, at the last of SIZES
#   throttled  the StatefulSet controller at its default rate limit, at the first size
#   sets       SETS sets of 10
#   tenants    TENANTS pods of others, and FLEET nodes with their heartbeats
#   past       a small set's lost pods, while 20,000 servers open with and without 10,000 retired ids
#   realms     REALMS games that report counters for STEADY_SECONDS, with gates and a server list
#   placement  where servers land, at each of POOLS ("servers/nodes ...")
#
# They need an otherwise idle machine.
set -euo pipefail
# shellcheck source=e2e/bench/rig.sh
. "$(dirname "$0")/rig.sh"
# shellcheck source=e2e/bench/cost.sh
. "$HERE/cost.sh"
# shellcheck source=e2e/bench/night.sh
. "$HERE/night.sh"
# shellcheck source=e2e/bench/realms.sh
. "$HERE/realms.sh"

read -ra POOLS <<<"${POOLS:-9/3 100/10 1500/300}"
SETS=${SETS:-1000} TENANTS=${TENANTS:-20000} FLEET=${FLEET:-5000} DELETIONS=${DELETIONS:-200}

idle() {
    local used written seconds=30
    used=$(cpu) written=$(writes_but_leases)
    sleep $seconds
    printf '\n%s\n' "Idle with $1 servers: $(calc "100 * ($(cpu) - $used) / $seconds" 3)% of a core, and $(($(writes_but_leases) - written)) writes but the Lease."
}

# replacement_percentiles AUDIT-OFFSET: the median and the 99th.
replacement_percentiles() {
    tail -c +"$1" "$DIR/audit.log" | grep '"namespace":"default"' | latencies_ms | percentiles
}

replacements() {
    local from other=$(($1 / 2)) lost=$((DELETIONS < $1 ? DELETIONS : $1))
    add_namespace other
    from=$(audit_end)
    NAMESPACE=other create_sets ours h 1 "$other"
    tool ready other 1
    tool send DELETE /api/v1/namespaces/default/pods/g1-@N@ "$lost" 1 50 <<<'{"gracePeriodSeconds":0}'
    tool ready default "$1"
    read -r MEDIAN WORST < <(replacement_percentiles "$from")
    echo "Replacing $lost pods of $1 while another set opens $other: median $MEDIAN ms, 99th percentile $WORST ms."
}

# beside_a_huge_set SPEC: sets MEDIAN and WORST, in ms, of replacing a small set's pods meanwhile.
beside_a_huge_set() {
    local from
    open_servers ours 1 "$DELETIONS" 500
    add_namespace other
    NAMESPACE=other create_sets ours h 1 20000 "$1"
    tool ready other 1
    from=$(audit_end)
    tool send DELETE /api/v1/namespaces/default/pods/g1-@N@ "$DELETIONS" 1 100 <<<'{"gracePeriodSeconds":0}'
    tool ready default "$DELETIONS"
    read -r MEDIAN WORST < <(replacement_percentiles "$from")
}

past() {
    local plain
    header 'The large set has' 'Median, ms' '99th percentile, ms'
    beside_a_huge_set '"reserveGameServerIds":["1-10000"]'
    plain=("$MEDIAN" "$WORST")
    row 'No past' "${plain[@]}"
    beside_a_huge_set "\"retired\":$(jq -cn '[range(1; 10001) | {from: [.], into: (. + 1)}]')"
    row '10,000 retired ids in one chain' "$MEDIAN" "$WORST"
    row ratio "$(calc "$MEDIAN / ${plain[0]}")" "$(calc "$WORST / ${plain[1]}")"
}

load() {
    local servers=${SIZES[-1]%/*}
    open_servers ours 1 "$servers" "${SIZES[-1]#*/}" --leader-elect --leader-election-namespace gss-system
    idle "$servers"
    replacements "$servers"
}

throttled() {
    open_servers peer-default 1 "${SIZES[0]%/*}" "${SIZES[0]#*/}"
    printf '\n%s\n' "StatefulSet at its default rate limit, ${SIZES[0]/\// on }: Ready in $READY s, $CPU s of CPU, $PEAK MiB."
}

sets() {
    open_servers ours "$SETS" 10 $(((SETS + 1) / 2 + 1))
    printf '\n%s\n' "$SETS sets of 10: Ready in $READY s, $CPU s of CPU, $PEAK MiB, $WRITES writes a server."
}

heartbeats() {
    local type conditions='' stamp
    stamp=$(date -u +%FT%TZ)
    for type in MemoryPressure DiskPressure PIDPressure; do
        conditions+="{\"type\":\"$type\",\"status\":\"False\",\"lastHeartbeatTime\":\"$stamp\"},"
    done
    tool send PATCH /api/v1/nodes/n@N@/status "$FLEET" 1 0 <<END
{"status":{"conditions":[$conditions{"type":"Ready","status":"True","lastHeartbeatTime":"$stamp",
"lastTransitionTime":"2020-01-01T00:00:00Z"}]}}
END
}

# growth COUNT COMMAND...: sets BYTES and MICROS to what each of COUNT things cost the operator.
growth() {
    local used held
    used=$(cpu) held=$(memory VmRSS)
    "${@:2}"
    await_rest
    BYTES=$(calc "($(memory VmRSS) - $held) * 1048576 / $1" 0)
    MICROS=$(calc "($(cpu) - $used) * 1e6 / $1" 0)
}

tenants() {
    fresh_cluster 0
    start_controller ours
    header 'Of others' Count 'Bytes each' 'CPU each, µs'
    growth "$FLEET" add_nodes "$FLEET"
    row Node "$FLEET" "$BYTES" "$MICROS"
    heartbeats
    create_sets ours g 1 100
    tool ready default 100
    await_rest
    growth "$FLEET" heartbeats
    row Heartbeat "$FLEET" "$BYTES" "$MICROS"
    # Without a kubelet, each pod is one event.
    cluster stop kubelet
    growth "$TENANTS" add_tenants "$TENANTS" "$FLEET"
    row Pod "$TENANTS" "$BYTES" "$MICROS"
    growth "$TENANTS" add_databases "$TENANTS" $((TENANTS / 20))
    row 'Database pod' "$TENANTS" "$BYTES" "$MICROS"
    printf '\n%s\n' "With all of them and 100 servers: $(memory VmHWM) MiB."
}

# place CONTROLLER SERVERS NODES MORE: prints the score of one set, on nodes with uneven other load.
place() {
    create_sets "$1" g 1 "$2" "$4"
    tool ready default "$2"
    kubectl get pods --no-headers -o custom-columns=:metadata.name,:spec.nodeName |
        sort -V | sed 's/.* n//' | tool score "$3" | sed 's/ /%, /'
    cluster stop subject
    kubectl delete gss,statefulsets,gs,controllerrevisions,services -l '!component' >/dev/null
    tool send DELETE /api/v1/namespaces/default/pods/g1-@N@ "$2" 1 0 <<<'{"gracePeriodSeconds":0}'
}

placement() {
    local pool servers nodes scores way
    local spread='"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname",
        "whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"app":"g1"}}}]'
    header 'Servers, nodes' StatefulSet 'With topology spread' Slot Pin
    for pool in "${POOLS[@]}"; do
        servers=${pool%/*} nodes=${pool#*/} scores=()
        fresh_cluster "$nodes"
        add_tenants $((nodes * 2)) $((nodes * 2 / 3))
        for way in peer: "peer:$spread" 'ours:"placement":{"method":"Slot"}' ours:; do
            start_controller "${way%%:*}"
            scores+=("$(place "${way%%:*}" "$servers" "$nodes" "${way#*:}")")
        done
        row "${pool/\//, }" "${scores[@]}"
    done
}

(($#)) || set -- cost night load throttled sets tenants past realms placement
for part; do
    case $part in
    cost | night | load | throttled | sets | tenants | past | realms | placement) "$part" ;;
    *) sed -n '2,/^set /s/^# \?//p' "$0" >&2 && exit 2 ;;
    esac
done
