#!/usr/bin/env bash
# Writes the default suite, its built-in form and the recorded games again from their seeds.
# Usage: scripts/regenerate-fixtures.sh [FOLDER]    (fixtures/ by default; set SOLVERLAB to pick a binary)
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$root/fixtures}

solverlab() {
    if [[ -n ${SOLVERLAB:-} ]]; then
        "$SOLVERLAB" "$@"
    else
        cargo run --quiet --release --manifest-path "$root/Cargo.toml" -- "$@"
    fi
}

mkdir -p "$out/games"
solverlab coins suite --out "$out/suite"
solverlab bingo sim random random --games 100 --engine plain --record "$out/games/random.csv" >/dev/null
solverlab bingo sim greedy weighted --games 100 --engine simd --record "$out/games/greedy-weighted.csv" >/dev/null
solverlab bingo sim peek scan --games 100 --lines 3 --check call --ties draw \
    --record "$out/games/three-lines.csv" >/dev/null

# The binary embeds this file, so it is written last.
for input in "$out"/suite/*.in; do
    basename "$input" .in
    cat "$input"
    echo
done >"$out/built-in-suite.txt"
