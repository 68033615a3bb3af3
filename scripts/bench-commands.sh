#!/usr/bin/env bash
# Prints the time and peak memory of whole commands. Needs GNU time.
# Usage: scripts/bench-commands.sh [SOLVERLAB]
set -euo pipefail
solverlab=$(realpath "${1:-$(dirname "$0")/../target/release/solverlab}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

measure() {
    env time --format "%e s\t%M KB\t$*" "$solverlab" "$@" >/dev/null
}

measure report
measure coins suite --out suite
measure bingo exact greedy weighted
measure bingo exact scan scan
measure bingo solve
for count in 1M 10M; do
    measure coins stats --count "$count"
    measure coins gen --count "$count"
done
measure coins check --count 1M
for games in 10M 100M; do
    measure bingo sim greedy greedy --games "$games"
done
measure bingo match greedy weighted --games 100M
