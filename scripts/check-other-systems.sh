#!/usr/bin/env bash
# To be run before a release: lints for macOS, and tries Windows under Wine.
# It installs what it needs, and so expects Debian, root and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if ! type -P wine x86_64-w64-mingw32-gcc pgrep >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq wine gcc-mingw-w64-x86-64-win32 procps >/dev/null
fi
cargo build --locked --release

micromamba create --quiet --yes --prefix "$scratch/cross" --channel conda-forge \
    rust=1.96 rust-src=1.96 rust-std-aarch64-apple-darwin=1.96
export PATH=$scratch/cross/bin:$PATH
cargo clippy --locked --quiet --target aarch64-apple-darwin --target-dir target/cross -- -D warnings
scripts/check-windows.sh target/release/solverlab
