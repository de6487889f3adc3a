# shellcheck shell=bash
# The part of downtime.sh that runs on the cluster's network. Two servers share the node n1. The
# realm that is timed is g-2, which is updated first and so needs the pull.
# shellcheck source=e2e/nodes/scenario.sh
. "$(dirname "$0")/../nodes/scenario.sh"
# shellcheck source=e2e/nodes/credentials.sh
. "$HERE/credentials.sh"
# shellcheck source=e2e/nodes/images.sh
. "$HERE/images.sh"

export LC_ALL=C
ACCOUNT=system:serviceaccount:gss-system:gss-operator
LAYER_BYTES=$((LAYER_MIB << 20))
TRANSFER_MS=$((LAYER_BYTES * 8 / (RATE_MBIT * 1000)))
FIGURES=$GSS_NODES/figures
declare -A ADDRESS

start_operator() {
    kubectl apply -k "$ROOT/crd" >/dev/null
    kubectl apply -k "$ROOT/deploy/rbac" >/dev/null
    await kubectl wait --for=condition=Established crd --all
    issue operator "/CN=$ACCOUNT"
    "$BUILD/gss-operator" --kubeconfig "$GSS_NODES/operator.kubeconfig" >"$GSS_NODES/operator.log" 2>&1 &
    OPERATOR=$!
    trap 'kill $OPERATOR; wait' EXIT
}

# On the bridge's port to n1. HTB sends what no filter matches at full speed.
throttle_registry() {
    tc -batch - <<END
qdisc add dev n1 root handle 1: htb
class add dev n1 parent 1: classid 1:1 htb rate ${RATE_MBIT}mbit burst 64k cburst 64k quantum 64000
filter add dev n1 parent 1: protocol ip u32 match ip sport 5000 0xffff flowid 1:1
END
}

throttled_bytes() { tc -s class show dev n1 classid 1:1 | awk '$1 == "Sent" { print $2 }'; }

open_realms() {
    local server
    kubectl create -f - >/dev/null <<END
apiVersion: gss.dev/v1alpha1
kind: GameServerSet
metadata: {name: g}
spec:
  replicas: 2
  ordinals: {start: 1}
  updateStrategy: {rollingUpdate: {maxUnavailable: 1, podUpdatePolicy: ReCreate}}
  network:
    networkType: Kubernetes-HostPort
    networkConf: [{name: ContainerPorts, value: "game:7777"}]
  gameServerTemplate:
    spec:
      containers:
      - name: game
        image: localhost/game:1
        readinessProbe: {tcpSocket: {port: 7777}, periodSeconds: 1}
END
    await set_is Ready
    await set_is Addressed
    for server in g-1 g-2; do ADDRESS[$server]=$(field "gs/$server" .status.address); done
}

# await_version SERVER VERSION: asks as a player would until that version answers. Sets NEW_MS to
# the time of that answer, and OLD_MS to that of the one before it, or to 0.
await_version() {
    local address=${ADDRESS[$1]} deadline=$((SECONDS + 120 + TRANSFER_MS / 500)) answer
    OLD_MS=0
    while ((SECONDS < deadline)); do
        # A request to a pod that is being removed may get no refusal.
        if answer=$(timeout 0.1 "$GAME" client "${address%:*}" "${address#*:}" status 2>/dev/null); then
            NEW_MS=$((${EPOCHREALTIME/./} / 1000))
            [[ $answer != *" version=$2 "* ]] || return 0
            OLD_MS=$NEW_MS
        fi
        sleep 0.02
    done
    die "$1 never answered as version $2"
}

# update PREPULL VERSION: adds "BEFORE-THE-STOP DOWNTIME", in ms, to the file $FIGURES/PREPULL.
update() {
    local sent began before down
    head -c $LAYER_BYTES /dev/urandom >"$GSS_NODES/game/assets"
    publish_game "$2"
    sync -f "$GSS_NODES" # or containerd's own syncs would wait for these files
    patch_set "{\"updateStrategy\": {\"prePull\": $1}}"
    await set_is Updated
    sent=$(throttled_bytes)

    began=$((${EPOCHREALTIME/./} / 1000))
    set_image "registry.test/game:$2.0" &
    await_version g-2 "$2"
    wait $!
    ((OLD_MS > 0)) || die "the old process never answered"
    before=$((OLD_MS - began)) down=$((NEW_MS - OLD_MS))
    await_version g-1 "$2"
    await set_is Updated
    await set_is Ready

    (($(throttled_bytes) - sent >= LAYER_BYTES)) ||
        die "version $2 did not come through the throttle: was it on the node already?"
    if $1; then
        ((before >= TRANSFER_MS)) || die "g-2 stopped after $before ms, before the pull could end"
    else
        ((down >= TRANSFER_MS)) || die "g-2 was down for $down ms, which is too short for the pull"
    fi
    echo "$before $down" >>"$FIGURES/$1"
    echo "prePull: $1, down for $down ms" >&2
}

# The audit log's events about the two servers' pods, in order: "MS POD EVENT". A kubelet's write is
# timed by the API server's answer, and the operator's by the arrival of its request.
pod_events() {
    jq -r --arg operator $ACCOUNT '
        def ms: (.[0:19] + "Z" | fromdate) * 1000 + (.[20:26] | tonumber) / 1000;
        def ready: any(.requestObject.status.conditions[]?; .type == "Ready" and .status == "True");
        select(.responseStatus.code < 300 and (.objectRef.name | IN("g-1", "g-2")))
        | select(.requestURI | contains("dryRun") | not)
        | .objectRef.name as $pod
        | if .user.username == $operator and .verb != "patch" then
            [(.requestReceivedTimestamp | ms), $pod,
             if .verb == "create" and .objectRef.subresource == null then "create" else "stop" end]
          elif .user.username != "system:node:n1" then empty
          elif .verb == "delete" then [(.stageTimestamp | ms), $pod, "gone"]
          elif ready then [(.stageTimestamp | ms), $pod, "ready"]
          else empty end
        | join(" ")' | sort -g
}

# delay FROM TO: the ms between the first of each of these two events, which must both be there.
# The operator's watch may tell it before the kubelet has its answer, which counts as 0.
delay() {
    awk -v from="$1" -v to="$2" '
        $3 == "ready" && !(($2 " create") in at) { next } # of the old pod
        !(($2 " " $3) in at) { at[$2 " " $3] = $1 }
        END { if (!(from in at && to in at)) exit 1
              print (at[to] > at[from] ? at[to] - at[from] : 0) }' "$FIGURES/events" ||
        die "the audit log lacks '$1' or '$2'"
}

# time_operator AUDIT-OFFSET: over the one update that the log has from there on.
time_operator() {
    tail -c +"$1" "$GSS_NODES/cp/audit.log" | pod_events >"$FIGURES/events"
    delay "g-2 gone" "g-2 create" >>"$FIGURES/replace"
    delay "g-1 gone" "g-1 create" >>"$FIGURES/replace"
    delay "g-2 ready" "g-1 stop" >>"$FIGURES/next"
}

# row TITLE FILE COLUMN UNIT
row() {
    cut -d' ' -f"$3" "$FIGURES/$2" | sort -g | awk -v title="$1" -v unit="$4" '
        function show(ms) { return unit == "s" ? sprintf("%.2f s", ms / 1000) : sprintf("%.1f ms", ms) }
        { ms[NR] = $1 }
        END { median = (ms[int((NR + 1) / 2)] + ms[int(NR / 2) + 1]) / 2
              printf "| %s | %d | %s | %s | %s |\n", title, NR, show(median), show(ms[1]), show(ms[NR]) }'
}

mkdir "$FIGURES"
start_operator
throttle_registry
open_realms
version=3 # the last that nodes.sh has made
for ((run = 0; run < RUNS; run++)); do
    for prepull in false true; do
        offset=$(($(stat -c %s "$GSS_NODES/cp/audit.log") + 1))
        update $prepull $((++version))
        time_operator $offset
    done
done

echo "Each new image has $LAYER_MIB MiB of random bytes, and the registry sends $RATE_MBIT Mbit/s."
echo
echo '| Time | Samples | Median | Least | Most |'
echo '|---|---|---|---|---|'
row "A realm is down, without \`prePull\`" false 2 s
row "A realm is down, with \`prePull\`" true 2 s
row "From the edit to the stop, with \`prePull\`" true 1 s
row "The operator: from the old pod's removal to its request for the new one" replace 1 ms
row "The operator: from the new pod's Ready to its stop of the next server" next 1 ms
