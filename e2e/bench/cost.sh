# shellcheck shell=bash
# The part "cost" of run.sh: what an opening costs the whole control plane, until it is at rest.

read -ra SIZES <<<"${SIZES:-1000/100 10000/500}"
START_MS=${START_MS:-3000}

# open_servers CONTROLLER SETS REPLICAS NODES [FLAG...]: sets READY and REST in seconds, CPU and
# ALL_CPU, PEAK, and WRITES a server. All but READY are taken once the controller has come to rest,
# so they include what it leaves until later.
open_servers() {
    local began used
    fresh_cluster "$4"
    start_controller "$1" "${@:5}"
    began=$(now) used=$(control_plane_cpu)
    create_sets "$1" g "$2" "$3"
    tool ready default $(($2 * $3))
    READY=$(calc "$(now) - $began" 1)
    await_rest
    CPU=$(calc "$(cpu)") ALL_CPU=$(calc "$(control_plane_cpu) - $used" 1) PEAK=$(memory VmHWM)
    WRITES=$(calc "$(writes) / ($2 * $3)")
    REST=$(calc "$(stat -c %.3Y "$DIR/audit.log") - $began" 1)
    REST=$(calc "($REST > $READY ? $REST : $READY)" 1)
}

# one_opening CONTROLLER SERVERS NODES: sets FIGURES. The last is the peak of a new process.
one_opening() {
    TAKES_MS=$START_MS open_servers "$1" 1 "$2" "$3"
    cluster stop subject
    start_controller "$1"
    FIGURES=("$ALL_CPU" "$READY" "$REST" "$WRITES" "$CPU" "$PEAK" "$(memory VmHWM)")
}

# The two take turns, since a shared machine's speed drifts.
cost() {
    local size peer ours i ratios
    header 'Servers, nodes' Controller 'Control plane CPU, s' 'Until Ready, s' 'Until at rest, s' \
        'Writes a server' 'Own CPU, s' 'Peak, MiB' 'On restart, MiB'
    for size in "${SIZES[@]}"; do
        peer=() ours=() ratios=()
        for ((i = $(runs_for "${size%/*}" 2000); i > 0; i--)); do
            one_opening peer "${size%/*}" "${size#*/}"
            peer+=("${FIGURES[*]}")
            one_opening ours "${size%/*}" "${size#*/}"
            ours+=("${FIGURES[*]}")
        done
        mapfile -t peer < <(medians "${peer[@]}")
        mapfile -t ours < <(medians "${ours[@]}")
        for i in "${!peer[@]}"; do ratios+=("$(calc "${ours[i]} / ${peer[i]}" 3)"); done
        row "${size/\//, }" StatefulSet "${peer[@]}"
        row '' ours "${ours[@]}"
        row '' ratio "${ratios[@]}"
    done
}
