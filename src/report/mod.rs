//! Turns results into CSV rows, terminal tables and the HTML page. Nothing here prints.

pub(crate) mod advice;
pub(crate) mod bingo;
mod chart;
pub(crate) mod coins;
pub(crate) mod duels;
pub(crate) mod exact;
pub(crate) mod faults;
pub(crate) mod html;
pub(crate) mod merge;
pub(crate) mod summary;
pub(crate) mod table;
pub(crate) mod verdicts;
