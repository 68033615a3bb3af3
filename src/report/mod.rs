//! Renders results: terminal tables, advice, charts and pages. Nothing here runs anything, or prints.

pub(crate) mod advice;
pub(crate) mod bench;
pub(crate) mod bench_page;
pub(crate) mod bingo;
mod chart;
pub(crate) mod coins;
pub(crate) mod counterexample;
pub(crate) mod duels;
pub(crate) mod exact;
pub(crate) mod failure;
pub(crate) mod faults;
pub(crate) mod html;
pub(crate) mod merged;
pub(crate) mod mutants;
pub(crate) mod open;
mod picture;
pub(crate) mod summary;
pub(crate) mod table;
pub(crate) mod verdicts;
