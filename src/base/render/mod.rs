//! The pieces of a report: tables, units, screens and charts. Nothing here prints.

#[cfg(feature = "cli")]
pub(crate) mod chart;
pub(crate) mod screen;
pub(crate) mod table;
pub(crate) mod units;
