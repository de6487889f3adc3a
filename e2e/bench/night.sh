# shellcheck shell=bash
# The part "night" of run.sh: an update and a move in a window, beside a StatefulSet's update. A pod
# takes half of its seconds to end, and the other half to start.

read -ra NIGHTS <<<"${NIGHTS:-40/4/2 1000/50/10}"
read -ra WORKS <<<"${WORKS:-peer update move}"
UNAVAILABLE=${UNAVAILABLE:-10} # percent

edit_set() {
    tool send PATCH /apis/gss.dev/v1alpha1/namespaces/default/gameserversets/g1 1 1 0 <<<"{\"spec\":{$1}}"
}
edit_peer() {
    tool send PATCH /apis/apps/v1/namespaces/default/statefulsets/g1 1 1 0 <<<"{\"spec\":{$1}}"
}
window_at() { echo "\"windows\":[{\"start\":\"$(date -u -d "@$1" +%FT%TZ)\",\"duration\":\"2h\"}]"; }

# From the API server's answer to the kubelet's deletion, to its receiving the request for the next
# pod. Prints the median and the 99th percentile, in ms.
restart_shares() {
    tail -c +"$1" "$DIR/audit.log" | grep -v 'dryRun=' |
        jq -c 'select(.verb == "create" or .user.username == "admin")' | latencies_ms | percentiles
}

# one_night peer|update|move SERVERS NODES SECONDS: sets FIGURES. Ours is given its work first, and
# its window once that has been published, so the time is the window's and the rest is everything.
one_night() {
    local TAKES_MS=$(($4 * 500)) restarts=$2 budget="\"maxUnavailable\":\"$UNAVAILABLE%\""
    local began used written from took own next
    next=$(IMAGE_NAME=game:2 pod_template g1)
    if [ "$1" = peer ]; then
        open_servers peer 1 "$2" "$3"
        edit_peer "\"updateStrategy\":{\"rollingUpdate\":{$budget}}"
    else
        open_servers ours 1 "$2" "$3"
        edit_set "\"updateStrategy\":{\"rollingUpdate\":{$budget}},\"maintenance\":{
            $(window_at $((EPOCHSECONDS + 86400))),\"rebalance\":{$budget,\"settleSeconds\":1}}"
    fi
    await_rest
    used=$(control_plane_cpu) written=$(writes) from=$(audit_end)
    case $1 in
    update) edit_set "\"gameServerTemplate\":$next" ;;
    move) add_nodes 1 spare ;;
    esac
    await_rest
    if [ "$1" = peer ]; then
        began=$(now)
        edit_peer "\"template\":$next"
    else
        [ "$1" = update ] || restarts=$(kubectl get gss g1 -o 'jsonpath={.status.misplacedReplicas}')
        began=$((EPOCHSECONDS + 3))
        edit_set "\"maintenance\":{$(window_at "$began")}"
    fi
    tool renewed default "$restarts" "${began%.*}"
    took=$(calc "$(now) - $began" 1)
    await_rest
    budget=$(($2 * UNAVAILABLE / 100))
    own=$(((restarts + budget - 1) / budget))
    own=$((own * $4))
    FIGURES=("$restarts" "$own" "$took" "$(calc "$took / $own")" "$(calc "($(writes) - $written) / $restarts")"
        "$(calc "1000 * ($(control_plane_cpu) - $used) / $restarts" 0)")
    read -ra FIGURES <<<"${FIGURES[*]} $(restart_shares "$from")"
}

night() {
    local night servers nodes seconds work
    local -A names=([peer]="A StatefulSet's update" [update]='Our update' [move]='Our move')
    header 'Servers, seconds' Work Restarts "Pods' own time, s" 'Took, s' Ratio 'Writes a restart' \
        'Control plane CPU a restart, ms' 'Pod gone to next asked for: median, ms' '99th percentile, ms'
    for night in "${NIGHTS[@]}"; do
        IFS=/ read -r servers nodes seconds <<<"$night"
        for work in "${WORKS[@]}"; do
            median_of "$(runs_for "$servers" 100)" one_night "$work" "$servers" "$nodes" "$seconds"
            row "$servers, $seconds" "${names[$work]}" "${FIGURES[@]}"
        done
    done
}
