#!/usr/bin/env bash
# Tries the oj and kattis formats with the real tools. Needs g++, oj and verifyproblem on the PATH.
# Usage: scripts/check-formats.sh [SOLVERLAB]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
solverlab=$(realpath "${1:-$root/target/release/solverlab}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# oj looks for updates unless this file is fresh.
export XDG_CACHE_HOME=$scratch/cache
mkdir -p cache/online-judge-tools
entry="{\"time\": $(date +%s), \"version\": \"0.0.0\"}"
echo "{\"online-judge-tools\": $entry, \"online-judge-api-client\": $entry}" >cache/online-judge-tools/pypi.json

"$solverlab" coins suite --out oj --format oj
g++ -O2 "$root/fixtures/solutions/accepted/search.cpp" -o right
g++ -O2 -w "$root/fixtures/solutions/wrong/limit-nine.cpp" -o wrong
oj test -c ./right -d oj 2>&1 | tail -n 1
if oj test -c ./wrong -d oj >/dev/null 2>&1; then
    echo "oj accepted a wrong solution" >&2
    exit 1
fi

"$solverlab" coins suite --out twocoins --format kattis
verifyproblem twocoins -p config data graders submissions validators 2>&1 | tee log
grep -q '0 errors, 0 warnings' log
"$solverlab" judge --suite twocoins | tail -n 1

cd "$root/tests/problems/islands"
for format in oj kattis; do
    "$solverlab" suite --ref right.py --gen gen.py --validator valid.py --wrong wrong.py --count 20 \
        --format $format --out "$scratch/islands$format" >/dev/null
done
cd "$scratch"
oj test -c "python3 $root/tests/problems/islands/right.py" -d islandsoj 2>&1 | tail -n 1
verifyproblem islandskattis -p config data graders submissions validators 2>&1 | tee log
grep -q ' 0 errors' log
