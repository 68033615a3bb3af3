#!/usr/bin/env bash
# Builds for Windows and tries the result under Wine. Needs Rust with its sources, MinGW-w64's gcc, and Wine.
# Usage: scripts/check-windows.sh NATIVE_SOLVERLAB
set -euo pipefail
native=$(realpath "$1")
cd "$(dirname "$0")/.."
root=$PWD
RUSTC_BOOTSTRAP=1 cargo build --locked --quiet -Zbuild-std --target x86_64-pc-windows-gnu --target-dir target/cross \
    --config profile.dev.opt-level=1

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='winedbg.exe=d;mscoree=d;mshtml=d'
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
mkdir "$scratch/work" "$WINEPREFIX"
cd "$scratch/work"
cp "$root/target/cross/x86_64-pc-windows-gnu/debug/solverlab.exe" .

# Wine 8 lacks the library from which Rust takes random numbers.
x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll -x c - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
END
for program in right wrong crash loop sleep hog orphan gen bot interactor; do
    x86_64-w64-mingw32-gcc -O1 -D"${program^^}" -o $program.exe "$root/tests/windows/programs.c"
done
x86_64-w64-mingw32-gcc -o scorer.exe -x c - <<<'int puts(const char *); int main(void) { puts("Score = 7"); }'
wineserver -p
wineboot --init >/dev/null 2>&1

# Runs a command with its output in `log`, and again if Wine itself died, as Wine 8 may when a thread ends just as
# its process exits. That shows as SIGKILL or SIGSEGV, whereas a Windows program's crash is a plain exit code.
logged() {
    local code
    for _ in 1 2 3; do
        code=0
        "$@" >log 2>&1 </dev/null || code=$?
        [[ $code == 137 || $code == 139 ]] || break
        echo "Wine died of signal $((code - 128))" >&2
    done
    return $code
}

# expect CODE TEXT ARGUMENT...
expect() {
    local code=0
    echo "solverlab ${*:3}"
    logged timeout 600 wine solverlab.exe "${@:3}" || code=$?
    if [[ $code != "$1" ]] || ! grep -qF -- "$2" log; then
        cat log
        echo "expected exit code $1 and '$2', and got $code" >&2
        exit 1
    fi
}

expect 0 '0 mismatches' report --count 20k --games 20k
expect 0 '0 mismatches' report --count 1k --games 1k
expect 0 'Wrote 100 cases' coins suite --out suite
diff -r suite "$root/fixtures/suite"
for command in 'coins gen --family mixed --count 2000' 'bingo sim peek greedy --games 2000 --record -'; do
    # shellcheck disable=SC2086
    cmp <(wine solverlab.exe $command) <("$native" $command)
done
expect 0 faster bench bfs idastar --time 0.5

mkdir tests
printf '3\r\n1 5 9\r\n' >tests/1.in
echo 15 >tests/1.ans
expect 0 '1 of 1 accepted' judge right.exe --suite tests
expect 0 '1 of 1 accepted' judge '.\orphan.exe now' --suite tests
expect 1 'WA (wrong answer' judge wrong.exe --suite tests
expect 1 'a bad memory access' judge crash.exe --suite tests
expect 1 'TLE (time limit' judge loop.exe --suite tests --time-limit 0.5
expect 1 'TLE (time limit' judge sleep.exe --suite tests --time-limit 0.5
expect 1 'MLE (memory limit' judge hog.exe --suite tests --memory-limit 64
expect 0 '1 of 1 accepted' judge right.exe --suite tests --interactor interactor.exe --time-limit 60
expect 1 'WA (wrong answer' judge wrong.exe --suite tests --interactor interactor.exe --time-limit 60
if pgrep -f 'orphan.exe$'; then
    echo "a child outlived its run" >&2
    exit 1
fi

expect 0 'No failure' stress right.exe --ref right.exe --gen gen.exe --count 100
expect 1 'WA (wrong answer' stress wrong.exe --ref right.exe --gen gen.exe --out 'my finds'
grep -F -- '--suite "my finds\counterexample.in"' log
# The first failure may be as short as any, and then only its values shrink.
test "$(cat 'my finds/counterexample.in')" != "$(cat 'my finds/first-failure.in')"
expect 1 'RE (runtime error' stress crash.exe --ref right.exe --gen gen.exe
expect 1 'TLE (time limit' stress loop.exe --ref right.exe --gen gen.exe --time-limit 0.3
printf 'n: 3\na[n]: 1..9\nsubtask 40: a <= 3\nsubtask 60\n' >sum.shape
expect 0 'Saved the slowest' worst right.exe --shape sum.shape --time 2
expect 0 'subtask 2 (60)' suite --ref right.exe --shape sum.shape --wrong wrong.exe --mutants 0 --count 4 --time 10 --out parts
expect 0 'the same on every case' bench right.exe right.exe --suite tests --scorer scorer.exe --maximize
expect 0 'bot.exe' bingo match bot.exe random --games 200 --csv match.csv
grep -q ',0,0,0\.' match.csv

# Wine turns the signal into Ctrl-C.
code=0
logged timeout --preserve-status -s INT 8 wine solverlab.exe bingo sim greedy random --games 1e12 --csv long.csv || code=$?
test $code = 130
grep -q partial long.csv
if compgen -G '.solverlab-*'; then
    echo "a draft was left behind" >&2
    exit 1
fi
echo "All held under Wine."
