#!/bin/bash
# Checks the direction of every include under pkg, crd, controller and cli, from the project's root.
#
#   mk/layers.sh TABLE
#
# It fails on a source folder that the table lacks, on an include that the table does not allow, and
# on a cycle between modules. x.c and x.h are one module.
set -euo pipefail

# What a test or a fuzz target may include beyond its folder's row.
TEST_SUPPORT='pkg/testing pkg/fuzz controller/sim controller/shell/testing cli/testing'

declare -A allowed # by folder: the folders that it may include, each with a space on either side
status=0
edges=

fault() {
    echo "$*" >&2
    status=1
}

read_table() {
    local folder uses use above=
    while read -r folder uses; do
        [[ $folder && $folder != \#* ]] || continue
        for use in ${uses/^/}; do
            [[ -v allowed[$use] ]] || fault "$1: $folder names $use, which has no row above it"
        done
        above=" $folder ${uses/^/$above} "
        allowed[$folder]=$above
    done <"$1"
}

# check_include FILE HEADER
check_include() {
    local folder=${1%/*}
    [[ -v allowed[$folder] ]] || return 0
    local may=${allowed[$folder]}
    [[ $1 != *_test.c && $1 != *_fuzz.c ]] || may+="$TEST_SUPPORT "
    [[ $may == *" ${2%/*} "* ]] || fault "$1: $folder may not include $2"
    edges+="${1%.?} ${2%.?}"$'\n'
}

read_table "$1"
sources=$(find pkg crd controller cli -name '*.[ch]' | sort)
for folder in $(xargs dirname <<<"$sources" | sort -u); do
    [[ -v allowed[$folder] ]] || fault "$folder has no row in $1"
done

# Angle brackets would find our own headers too.
includes=$(xargs grep -HoP '^\s*#\s*include\s*("|<(?=(pkg|crd|controller|cli|e2e)/))\K[^">]+' <<<"$sources")
while IFS=: read -r file header; do
    check_include "$file" "$header"
done <<<"$includes"

if ! cycles=$(LC_ALL=C tsort <<<"$edges" 2>&1 >/dev/null); then
    cycles=${cycles//tsort: -: input contains a loop:/these modules include each other:}
    fault "${cycles//tsort:/ }"
fi
exit $status
