# shellcheck shell=bash
# The part of the surface that shows without a cluster: manifests, help texts and binaries.

# kubectl reads YAML only as a Kubernetes object.
yaml_as_json() {
    { printf '%s\n' 'apiVersion: v1' 'kind: File' 'metadata: {name: file}' 'data:' &&
        sed 's/^/  /' "$1"; } | to_json | jq .data
}

list_manifests() {
    kubectl kustomize "$TREE/crd" | to_json | query 'crd_items'
    query 'schema_items("chart-schema")' <"$TREE/deploy/chart/values.schema.json"
    yaml_as_json "$TREE/deploy/chart/values.yaml" | query 'key_paths | "chart-value \(.)"'
}

# flags_of SUBJECT: each flag in a help text, each short form, and each value of "(a|b|c)".
flags_of() {
    awk -v subject="$1" '
        !/^ +(-[a-z], )?--[a-z]/ { next }
        {
            match($0, /--[a-z-]+/)
            flag = substr($0, RSTART, RLENGTH)
            print subject, flag
            if ($1 ~ /^-[a-z],$/) print subject, flag, "short", substr($1, 1, 2)
            if (!match($0, /\([A-Za-z]+(\|[A-Za-z]+)+\)/)) next
            for (i = split(substr($0, RSTART + 1, RLENGTH - 2), values, "|"); i > 0; i--)
                print subject, flag, "value", values[i]
        }'
}

list_operator_flags() { "$OPERATOR" --help | flags_of operator-flag; }

list_commands() {
    local command words
    "$PLUGIN" --help >"$WORK/help"
    flags_of plugin-flag <"$WORK/help"
    sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\( [a-z]\+\)\?\)  .*/\1/p' "$WORK/help" |
        while read -r command; do
            read -ra words <<<"$command"
            echo "command $command"
            "$PLUGIN" "${words[@]}" --help | sed '/^Flags of every command/,$d' |
                flags_of "command $command"
        done
}

# For names that no staged set shows. That a program holds one is weaker than seeing it used, but it
# does catch a renaming.
list_strings() {
    cat "$OPERATOR" "$PLUGIN" | tr '\0' '\n' |
        grep -axFf <(grep -v '^#' "$HERE/strings.txt" | tr -s ' \n' '\n') | sed 's/^/string /'
}
