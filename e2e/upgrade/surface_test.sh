#!/bin/bash
# Fails if today's programs and manifests lack anything that a release had.
#
#   e2e/cluster.sh run e2e/upgrade/surface_test.sh PROGRAMS
# shellcheck source=deploy/test/common.sh
. "$(dirname "$0")/../../deploy/test/common.sh"

# breaks RELEASED TODAY: a line for each. "PARENT requires NAME" is the one kind of item that may go,
# and may not come where the release had that parent.
breaks() {
    awk 'FILENAME == ARGV[1] { released[$0]; next }
        { today[$0] }
        / requires / && !($0 in released) && substr($0, 1, index($0, " requires ") - 1) in released {
            print "newly required: " $0
        }
        END { for (item in released) if (!(item in today) && item !~ / requires /) print "missing: " item }
    ' "$1" "$2" | sort
}

complete=true
e2e/upgrade/surface/list.sh "$PWD" "$1" >"$WORK/today" || complete=false

for released in e2e/upgrade/releases/*/surface.txt; do
    [ -s "$released" ] || fail "$released is missing or empty"
    breaks "$released" "$WORK/today" | sed "s|^|FAILED: $released: |" | tee -a "$WORK/breaks" >&2
done
[ ! -s "$WORK/breaks" ] || fail "released items that are broken: $(wc -l <"$WORK/breaks")"
$complete || fail "today's surface could not be listed in full; see the notes above"
pass "nothing that was released is missing among today's $(wc -l <"$WORK/today") items"
