#!/bin/bash
# Captures a release for the upgrade tests: `make capture RELEASE=NAME TREE=DIR` runs this.
#
#   capture.sh NAME TREE PLAYER
#
# TREE is the release's source, after `make` there. PLAYER is the program built from capture.c.
# SIM_KUBELET names the simulated kubelet.
set -euo pipefail

if (($# != 3)) || [[ ! $1 =~ ^[A-Za-z0-9][-A-Za-z0-9.]*$ || ! -x $2/build/gss-operator ]]; then
    echo "usage: make capture RELEASE=NAME TREE=DIR, where DIR holds that release, built" >&2
    exit 2
fi
folder=e2e/upgrade/releases/$1
tree=$(realpath "$2")
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

# The release's own cluster.sh installs the release's CRDs and roles.
"$tree/e2e/cluster.sh" run env GSS_OPERATOR="$tree/build/gss-operator" GSS_RELEASE="$staging" \
    "$3" --jobs 4
"$tree/e2e/cluster.sh" run e2e/upgrade/surface/list.sh "$tree" "$tree/build" >"$staging/surface.txt"

mkdir -p "$folder"
cp "$staging"/* "$folder"
echo "captured $folder"
