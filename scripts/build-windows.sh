#!/usr/bin/env bash
# Builds target/cross/x86_64-pc-windows-gnu/debug/solverlab.exe. Needs Rust with its sources, and MinGW-w64's gcc.
set -euo pipefail
cd "$(dirname "$0")/.."
RUSTC_BOOTSTRAP=1 cargo build --locked --quiet -Zbuild-std --target x86_64-pc-windows-gnu --target-dir target/cross \
    --config profile.dev.opt-level=1
