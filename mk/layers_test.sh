#!/bin/bash
# Shows mk/layers.sh passing on a small tree, and failing on each kind of mistake in it.
set -euo pipefail
lint=$(realpath "$(dirname "$0")/layers.sh")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

# includes FILE HEADER
includes() {
    mkdir -p "$(dirname "$1")"
    echo "#include \"$2\"" >>"$1"
}

fresh_tree() {
    cd "$(mktemp -d -p "$root")"
    mkdir controller
    printf '%s\n' '# A comment.' pkg/base 'pkg/testing ^' 'crd/types pkg/base' 'cli ^' 'controller cli' >table
    includes pkg/base/a.c pkg/base/a.h
    includes pkg/base/a.c pkg/base/b.h
    includes crd/types/c.h pkg/base/a.h
    includes crd/types/c_test.c pkg/testing/mock.h
    includes cli/main.c crd/types/c.h
    includes cli/main.c pkg/base/a.h
}

# fails_with MESSAGE COMMAND...: the command spoils a fresh tree.
fails_with() {
    local said
    fresh_tree
    "${@:2}"
    if said=$("$lint" table 2>&1) || [[ $said != *"$1"* ]]; then
        echo "layers_test: after \"${*:2}\", expected a failure with \"$1\", not: $said" >&2
        exit 1
    fi
}

fresh_tree
"$lint" table

fails_with 'pkg/base/a.c: pkg/base may not include crd/types/d.h' includes pkg/base/a.c crd/types/d.h
fails_with 'may not include pkg/testing/mock.h' includes crd/types/c.c pkg/testing/mock.h
fails_with 'may not include cli/args.h' includes crd/types/c_test.c cli/args.h
fails_with 'may not include pkg/base/../../cli/args.h' includes pkg/base/a.c pkg/base/../../cli/args.h
fails_with 'may not include cli/args.h' sed -i '1i #include <cli/args.h>' pkg/base/a.c
fails_with 'controller may not include pkg/base/a.h' includes controller/main.c pkg/base/a.h
fails_with 'these modules include each other' includes pkg/base/b.c pkg/base/a.h
fails_with 'cli/new has no row' includes cli/new/x.c pkg/base/a.h
fails_with 'pkg/base names cli, which has no row above it' sed -i 's|^pkg/base$|pkg/base cli|' table
