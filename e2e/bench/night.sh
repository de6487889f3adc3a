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

# From the API server's answer to the kubelet's deletion, to its receiving the request for the next
# pod. Prints the median and the 99th percentile, in ms.
restart_shares() {
    tail -c +"$1" "$DIR/audit.log" | grep -v 'dryRun=\|/eviction' |
        jq -c 'select(.verb == "create" or .user.username == "admin")' | latencies_ms | percentiles
}

# peer_night SERVERS NODES BUDGET: sets BEGAN, and edits the template.
peer_night() {
    open_servers peer 1 "$1" "$2"
    edit_peer "\"updateStrategy\":{\"rollingUpdate\":{$3}}"
    await_rest
    mark_start
    BEGAN=$(now) EARLY=$WRITTEN
    edit_peer "\"template\":$(IMAGE_NAME=game:2 pod_template g1)"
}

# our_night SERVERS NODES BUDGET update|move: gives the set its work ahead of a window at BEGAN.
our_night() {
    open_servers ours 1 "$1" "$2"
    BEGAN=$((EPOCHSECONDS + 10 + $1 / 100))
    edit_set "\"updateStrategy\":{\"rollingUpdate\":{$3}},\"maintenance\":{
        \"windows\":[{\"start\":\"$(date -u -d "@$BEGAN" +%FT%TZ)\",\"duration\":\"2h\"}],
        \"rebalance\":{$3,\"settleSeconds\":1}}"
    await_rest
    mark_start
    case $4 in
    update) edit_set "\"gameServerTemplate\":$(IMAGE_NAME=game:2 pod_template g1)" ;;
    move) add_nodes 1 spare ;;
    esac
    await_rest
    [ "$4" = update ] || RESTARTS=$(kubectl get gss g1 -o 'jsonpath={.status.misplacedReplicas}')
    EARLY=$(writes)
    ((EPOCHSECONDS < BEGAN)) || { echo 'The window opened before the set was at rest.' >&2 && exit 1; }
}

mark_start() { USED=$(control_plane_cpu) WRITTEN=$(writes) FROM=$(audit_end); }

# one_night peer|update|move SERVERS NODES SECONDS: sets FIGURES.
one_night() {
    local -x TAKES_MS=$(($4 * 500))
    local RESTARTS=$2 at_once=$(($2 * UNAVAILABLE / 100)) waves took
    if [ "$1" = peer ]; then
        peer_night "$2" "$3" "\"maxUnavailable\":$at_once"
    else
        our_night "$2" "$3" "\"maxUnavailable\":$at_once" "$1"
    fi
    tool renewed default "$RESTARTS" "${BEGAN%.*}"
    took=$(calc "$(now) - $BEGAN" 1) waves=$(((RESTARTS + at_once - 1) / at_once))
    await_rest
    read -ra FIGURES <<<"$RESTARTS $((waves * $4)) $took $(calc "$took / ($waves * $4)") \
        $(calc "($(writes) - $WRITTEN) / $RESTARTS") $(calc "($EARLY - $WRITTEN) / $RESTARTS") \
        $(calc "1000 * ($(control_plane_cpu) - $USED) / $RESTARTS" 0) $(restart_shares "$FROM")"
}

night() {
    local night servers nodes seconds work runs i
    local -A names=([peer]="A StatefulSet's update" [update]='Our update' [move]='Our move')
    header 'Servers, seconds' Work Restarts "Pods' own time, s" 'Took, s' Ratio 'Writes a restart' \
        'Of those, before the window' \
        'Control plane CPU a restart, ms' 'Pod gone to next asked for: median, ms' '99th percentile, ms'
    for night in "${NIGHTS[@]}"; do
        IFS=/ read -r servers nodes seconds <<<"$night"
        for work in "${WORKS[@]}"; do
            runs=()
            for ((i = $(runs_for "$servers" 100); i > 0; i--)); do
                one_night "$work" "$servers" "$nodes" "$seconds"
                runs+=("${FIGURES[*]}")
            done
            mapfile -t FIGURES < <(medians "${runs[@]}")
            row "$servers, $seconds" "${names[$work]}" "${FIGURES[@]}"
        done
    done
}
