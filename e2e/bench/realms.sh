# shellcheck shell=bash
# The part "realms" of run.sh: games that report counters, their gates, and a server list.

REALMS=${REALMS:-2000} STEADY_SECONDS=${STEADY_SECONDS:-660} CHANGES=${CHANGES:-20}
REALM_API=/apis/gss.dev/v1alpha1/namespaces/realms

# create_realm_set NAME MEMBERS-OF-ITS-SPEC
create_realm_set() {
    tool send POST $REALM_API/gameserversets 1 1 0 <<END
{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","metadata":{"name":"$1"},
"spec":{$2,"ordinals":{"start":1},"gameServerTemplate":$(pod_template "$1")}}
END
}

listed_open() {
    kubectl -n realms get configmap realms --ignore-not-found -o jsonpath='{.data.servers\.json}' |
        jq -s '[.[].servers[] | select(.access == "Open")] | length'
}

open_realms() {
    add_namespace realms
    create_realm_set game "\"lastId\":$REALMS"
    create_realm_set gate '"follows":"game","serverList":{"configMap":"realms"}'
    tool ready realms $((2 * REALMS))
    until (($(listed_open) == REALMS)); do sleep 2; done
    await_rest
}

# The rule is judged on each reading, and never holds. Returns once every status has counters,
# and has the first result of the new probe, which is written once.
start_counting() {
    local field
    ulimit -n $((REALMS + 1024))
    cluster start census "$BUILD/bench-tool" census \
        "$(kubectl -n realms get pods -l gss.dev/set=game -o jsonpath='{.items[*].status.podIP}')"
    until [ -s "$DIR/census.log" ]; do sleep 1; done
    tool send PATCH $REALM_API/gameserversets/game 1 1 0 <<END
{"spec":{"lastId":$((REALMS + 100)),
"opening":{"fromId":$((REALMS + 1)),"when":[{"counters":{"characters":1e12}}]},
"serviceQualities":[{"name":"census","counters":true,"periodSeconds":10,
"httpGet":{"port":$(head -n 1 "$DIR/census.log"),"path":"/census"}}]}}
END
    for field in counters.online 'serviceQualitiesConditions[?(@.status=="True")].name'; do
        until (($(kubectl -n realms get gs -l gss.dev/set=game -o jsonpath="{.items[*].status.$field}" |
            wc -w) == REALMS)); do sleep 10; done
    done
}

answers() { tail -n +2 "$DIR/census.log" | wc -c; }

# lose_pods PAUSE_MS: sets MEDIAN and WORST, in ms, of replacing the small set's pods.
lose_pods() {
    local from
    from=$(audit_end)
    tool send DELETE /api/v1/namespaces/default/pods/g1-@N@ "$DELETIONS" 1 "$1" <<<'{"gracePeriodSeconds":0}'
    tool ready default "$DELETIONS"
    read -r MEDIAN WORST < <(replacement_percentiles "$from")
}

# realm_writes AUDIT-OFFSET SECONDS
realm_writes() {
    tail -c +"$1" "$DIR/audit.log" | jq -rs --argjson seconds "$2" '
        map(select(.objectRef.namespace == "realms" and .user.username != "admin"))
        | map(.requestReceivedTimestamp[0:19] + "Z" | fromdate) as $times
        | ($times | group_by(.) | map({key: "\(.[0])", value: length}) | from_entries) as $at
        | ([$times | unique[] | [range(.; . + 10) | $at["\(.)"] // 0] | add] | max // 0) as $most
        | "\(length) writes in \($seconds) s: \(length / $seconds * 10 | round / 10) a second, and "
        + "\($most / 10) in the busiest 10 s. \(map(select(.objectRef.resource == "configmaps"))
        | length) were to the list."'
}

# The small set's pods are lost throughout, so that some meet the busiest seconds.
steady_state() {
    local from began used answered seconds
    from=$(audit_end) began=$(now) used=$(cpu) answered=$(answers)
    lose_pods $((STEADY_SECONDS * 1000 / DELETIONS))
    seconds=$(calc "$(now) - $began" 0)
    NOTES+=("$REALMS realms: $(realm_writes "$from" "$seconds")"
        "$(calc "($(answers) - $answered) / $seconds" 0) readings a second, $(calc "100 * ($(cpu) - $used) / $seconds" 1)% of a core, $(memory VmHWM) MiB.")
}

# arrivals URL FILTER: prints "id time" for each id that the jq filter finds in a watch's events.
arrivals() {
    local version
    version=$(kubectl get --raw "$1&limit=1" | jq -r .metadata.resourceVersion)
    kubectl get --raw "$1&watch=true&resourceVersion=$version&timeoutSeconds=$((3 * CHANGES + 15))" |
        jq -r "now as \$at | .object | $2 | \"\(.) \(\$at)\""
}

# From a leader's status to its follower's list, each as a client's watch delivers it.
list_delays() {
    local watchers=()
    arrivals "$REALM_API/gameservers?labelSelector=gss.dev/set%3Dgame" \
        '.status | select(.access == "Maintenance").id' >"$DIR/statuses" &
    watchers+=($!)
    arrivals '/api/v1/namespaces/realms/configmaps?fieldSelector=metadata.name%3Drealms' \
        '.data["servers.json"] | fromjson.servers[] | select(.access == "Maintenance").id' >"$DIR/lists" &
    watchers+=($!)
    sleep 5 # for the watches to open
    tool send PATCH $REALM_API/gameservers/game-@N@ "$CHANGES" 1 2900 <<<'{"spec":{"networkDisabled":true}}'
    wait "${watchers[@]}"
    awk 'NR == FNR { if (!($1 in at)) at[$1] = $2; next }
        $1 in at && !seen[$1]++ { print $2 - at[$1] }' "$DIR/statuses" "$DIR/lists" | sort -g |
        awk -v made="$CHANGES" '{ s[NR] = $1 } END {
        printf "\n%d of %d changes of access reached the list: median %.2f s, at most %.2f s.\n",
            NR, made, s[int((NR + 1) / 2)], s[NR] }'
}

realms() {
    local alone NOTES=()
    open_servers ours 1 "$DELETIONS" $(((2 * REALMS + DELETIONS) / 50 + 1))
    kubectl apply -k "$HERE/../../deploy/server-list" >/dev/null
    header "A small set's pods are replaced" 'Median, ms' '99th percentile, ms'
    lose_pods 100
    alone=("$MEDIAN" "$WORST")
    row Alone "${alone[@]}"
    open_realms
    start_counting
    steady_state
    row "Beside $REALMS realms" "$MEDIAN" "$WORST"
    row ratio "$(calc "$MEDIAN / ${alone[0]}")" "$(calc "$WORST / ${alone[1]}")"
    printf '\n%s\n' "${NOTES[@]}"
    list_delays
}
