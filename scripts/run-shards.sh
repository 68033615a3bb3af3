#!/usr/bin/env bash
# Runs a command in shards under GNU parallel, and merges their tables into one.
# Usage: scripts/run-shards.sh SHARDS OUT.csv COMMAND...
#   e.g. scripts/run-shards.sh 8 whole.csv bingo sim greedy random --games 1e9
# To use other machines, put parallel's own options in $PARALLEL, such as "--sshlogin a,b".
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUT.csv COMMAND..." >&2
    exit 2
fi
shards=$1 out=$2
shift 2
solverlab=${SOLVERLAB:-solverlab}
parts=$(mktemp)
trap 'rm -f "$parts"' EXIT

# Each table comes back on stdout, so no shared disk is needed. A shard that finds a fault exits 1 and
# still has its table; merge then exits 1 too, and names any shard that gave none.
seq "$shards" | parallel --keep-order --quote -I '{shard}' \
    "$solverlab" "$@" --jobs 1 --shard "{shard}/$shards" --csv - >"$parts" || true
"$solverlab" merge "$parts" --csv "$out"
