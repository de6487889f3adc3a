# shellcheck shell=bash
# What every benchmark uses: a fresh control plane, the controller under test, and its figures.
# The controller is "ours", "peer" (kube-controller-manager running the StatefulSet controller
# alone, with its rate limit lifted) or "peer-default" (the same at its default limit).

HERE=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
BUILD=$(realpath "${BUILD:-$HERE/../../build}")
DIR=$(mktemp -u "${TMPDIR:-/tmp}/gss-bench.XXXXXXXXXX")
PEER_GATE=--feature-gates=MaxUnavailableStatefulSet=true

cluster() { "$HERE/../cluster.sh" "$1" "$DIR" "${@:2}"; }
tool() { "$BUILD/bench-tool" "$@"; }
now() { date +%s.%N; }
calc() { awk "BEGIN { printf \"%.${2:-2}f\", $1 }"; }
row() { printf '| %s ' "$@"; echo '|'; }
header() { printf '\n'; row "$@"; printf '|---%.0s' "$@"; echo '|'; }

trap 'cluster down' EXIT
trap 'exit 130' INT TERM

# medians ROW...: the median of each column, of rows of numbers.
medians() {
    local i
    for ((i = 1; i <= $(wc -w <<<"$1"); i++)); do
        printf '%s\n' "$@" | cut -d' ' -f$i | sort -g | sed -n "$(($# / 2 + 1))p"
    done
}

# runs_for SERVERS MOST: a run of up to MOST servers is short, and so is made RUNS times.
runs_for() { echo $(($1 > $2 ? 1 : ${RUNS:-3})); }

# add_nodes COUNT [PREFIX]: n1, n2...
add_nodes() {
    local room='{"cpu":"64","memory":"256Gi","pods":"110"}'
    tool send POST /api/v1/nodes "$1" 1 0 <<END
{"metadata":{"name":"${2:-n}@N@","labels":{"kubernetes.io/hostname":"${2:-n}@N@","kubernetes.io/os":"linux",
"kubernetes.io/arch":"amd64","topology.kubernetes.io/zone":"a","pool":"game"}},
"status":{"capacity":$room,"allocatable":$room,
"addresses":[{"type":"InternalIP","address":"127.0.0.1"}],
"conditions":[{"type":"Ready","status":"True","lastTransitionTime":"$(date -u +%FT%TZ)"}]}}
END
}

# fresh_cluster NODES
fresh_cluster() {
    cluster down
    CONTROLLERS=serviceaccount SIM_KUBELET=$BUILD/sim-kubelet \
        APISERVER_FLAGS="--audit-policy-file $HERE/audit-policy.yaml $PEER_GATE" cluster up
    # shellcheck source=/dev/null
    . "$DIR/env"
    add_nodes "$1"
}

# Both run under one account, so the API server treats and audits them alike.
start_controller() {
    local peer=("$(command -v kube-controller-manager)" --controllers statefulset "$PEER_GATE"
        --leader-elect=false --secure-port 0 --kubeconfig "$DIR/operator.kubeconfig")
    if [ "$1" != ours ]; then
        kubectl create clusterrolebinding peer --clusterrole cluster-admin \
            --serviceaccount gss-system:gss-operator --dry-run=client -o yaml |
            kubectl apply -f - >/dev/null
    fi
    case $1 in
    ours) cluster start subject "$BUILD/gss-operator" --kubeconfig "$DIR/operator.kubeconfig" "${@:2}" ;;
    peer) cluster start subject "${peer[@]}" --kube-api-qps 5000 --kube-api-burst 5000 ;;
    peer-default) cluster start subject "${peer[@]}" ;;
    esac
    SUBJECT=$(cut -d' ' -f1 "$DIR/subject.pid")
    await_rest
}

# cpu [PID...]: their seconds of CPU since they began; by default, the controller's.
cpu() {
    local pid
    for pid in "${@:-$SUBJECT}"; do cat /proc/"$pid"/task/*/schedstat; done |
        awk '{ ns += $1 } END { printf "%.4f", ns / 1e9 }'
}
control_plane_cpu() {
    local pids
    mapfile -t pids < <(cut -d' ' -f1 "$DIR"/{subject,apiserver,etcd,scheduler,controller-manager}.pid)
    cpu "${pids[@]}"
}
# memory VmHWM|VmRSS, in MiB.
memory() { awk -v key="$1:" '$1 == key { printf "%.1f", $2 / 1024 }' "/proc/$SUBJECT/status"; }
writes() { grep -c '"username":"system:serviceaccount' "$DIR/audit.log" || true; }
writes_but_leases() { grep '"username":"system:serviceaccount' "$DIR/audit.log" | grep -vc '"resource":"leases"' || true; }

audit_end() { echo $(($(stat -c %s "$DIR/audit.log") + 1)); }

# From the API server's answer to a deletion, to its receiving the request for the replacement.
latencies_ms() {
    jq -rn 'def ms: (.[0:19] + "Z" | fromdate) * 1000 + (.[20:26] | tonumber) / 1000;
        foreach (inputs | select(.objectRef.resource == "pods" and .objectRef.namespace == "default")
            | [.objectRef.name, .verb, .requestReceivedTimestamp, .stageTimestamp]) as [$name, $verb, $in, $out]
        ({}; if $verb == "delete" then .[$name].gone = ($out | ms)
             elif $verb == "create" then .[$name].asked = ($in | ms) else . end;
         .[$name] | select($verb != "patch" and .gone and .asked) | [.asked - .gone, 0] | max)' | sort -g
}

# The median and the 99th, of sorted numbers.
percentiles() {
    awk '{ ms[NR] = $1 } END { printf "%.1f %.1f\n", ms[int((NR + 1) / 2)], ms[int(NR * 0.99 + 0.99)] }'
}

# Returns once the controller has for three seconds written nothing and used almost no CPU.
await_rest() {
    local size used
    while size=$(stat -c %s "$DIR/audit.log") used=$(cpu); sleep 3; do
        if (($(stat -c %s "$DIR/audit.log") - size < 4000)) &&
            [ "$(calc "$(cpu) - $used < 0.02" 0)" = 1 ]; then return; fi
    done
}

# pod_template NAME [MORE-OF-THE-SPEC]: one container with twelve variables. It takes TAKES_MS to
# start and as long to end, if that is set.
pod_template() {
    local i variables=''
    for i in {1..12}; do variables+="${variables:+,}{\"name\":\"SETTING_$i\",\"value\":\"value-$i\"}"; done
    echo "{\"metadata\":{${TAKES_MS:+\"annotations\":{\"sim.gss.dev/takes-ms\":\"$TAKES_MS\"\},}
        \"labels\":{\"app\":\"$1\"}},\"spec\":{${2:+$2,}\"containers\":[{
        \"name\":\"game\",\"image\":\"${IMAGE_NAME:-game:1}\",\"env\":[$variables],
        \"resources\":{\"requests\":{\"cpu\":\"100m\",\"memory\":\"128Mi\"}}}]}}"
}

# create_sets CONTROLLER PREFIX COUNT REPLICAS [MORE]: PREFIX1, PREFIX2... MORE is more of our
# spec, or of the StatefulSet's pod spec.
create_sets() {
    local name=$2@N@
    if [ "$1" = ours ]; then
        tool send POST "/apis/gss.dev/v1alpha1/namespaces/${NAMESPACE:-default}/gameserversets" "$3" 1 0 <<END
{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","metadata":{"name":"$name"},
"spec":{${5:+$5,}"replicas":$4,"ordinals":{"start":1},"gameServerTemplate":$(pod_template "$name")}}
END
    else
        tool send POST "/apis/apps/v1/namespaces/${NAMESPACE:-default}/statefulsets" "$3" 1 0 <<END
{"metadata":{"name":"$name"},"spec":{"replicas":$4,"ordinals":{"start":1},"serviceName":"$name",
"podManagementPolicy":"Parallel","selector":{"matchLabels":{"app":"$name"}},
"template":$(pod_template "$name" "${5:-}")}}
END
    fi
}

add_namespace() {
    kubectl create namespace "$1" >/dev/null
    kubectl wait -n "$1" --for=create serviceaccount/default >/dev/null
}

# add_tenants COUNT NODES: pods of others, dealt over the first NODES nodes.
add_tenants() {
    kubectl get namespace tenants >/dev/null 2>&1 || add_namespace tenants
    pod_template tenant '"nodeName":"n@M@"' | sed 's/"metadata":{/&"generateName":"tenant-@N@-",/' |
        tool send POST /api/v1/namespaces/tenants/pods "$1" "$2" 0
}

# add_databases COUNT WORKLOADS: pods as a chart's StatefulSets make them, each with ten labels,
# limits, a claim and a required anti-affinity. Each workload is on one node.
add_databases() {
    local label=app.kubernetes.io
    tool send POST /api/v1/namespaces/tenants/pods "$1" "$2" 0 <<END
{"metadata":{"name":"orders-@M@-postgresql-@N@","labels":{"$label/name":"postgresql",
"$label/instance":"orders-@M@","$label/component":"primary","$label/version":"17.2.0",
"$label/managed-by":"Helm","$label/part-of":"shop","helm.sh/chart":"postgresql-16.4.1",
"controller-revision-hash":"orders-@M@-postgresql-6d5f7c9b8d","apps.kubernetes.io/pod-index":"@N@",
"statefulset.kubernetes.io/pod-name":"orders-@M@-postgresql-@N@"}},
"spec":{"nodeName":"n@M@","containers":[{"name":"db","image":"db:1","resources":{
"requests":{"cpu":"100m","memory":"128Mi"},"limits":{"cpu":"1","memory":"1Gi"}}}],
"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-orders-@M@-postgresql-@N@"}}],
"affinity":{"podAntiAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":[{
"topologyKey":"kubernetes.io/hostname","labelSelector":{"matchLabels":{"$label/instance":"orders-@M@"}}}]}}}}
END
}
