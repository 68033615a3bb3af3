#!/usr/bin/env bash
# Installs, from conda-forge, a Rust that can build for Windows and check for macOS. Needs micromamba.
# Usage: scripts/cross-toolchain.sh FOLDER, and then put FOLDER/bin first on the PATH.
set -euo pipefail
micromamba create --quiet --yes --prefix "$1" --channel conda-forge \
    rust=1.96 rust-src=1.96 rust-std-aarch64-apple-darwin=1.96
