//! The `solverlab` binary, run as a user would run it.

// The programs under test are shell scripts. `scripts/check-windows.sh` tries the Windows build.
#![cfg(unix)]

mod bad_input;
mod bench;
mod bingo;
mod bots;
mod checkers;
mod classes;
mod coins;
mod exact;
mod fairness;
mod fixtures;
mod grading;
mod guarantees;
mod layouts;
mod limits;
mod long_runs;
mod mistakes;
mod mutants;
mod no_problem;
mod no_sandbox;
mod nothing_lost;
mod one_problem;
mod open_cards;
mod outcomes;
mod package_format;
mod packages;
mod plugged_in;
mod points;
mod programs;
mod protocols;
mod released;
mod repeated;
mod report;
mod resume;
mod revisions;
mod sandbox;
mod scores;
mod search;
mod shapes;
mod signals;
mod statements;
mod stored;
mod subtasks;
mod suites;
mod support;
mod toolchains;
mod trust;
mod warm;
