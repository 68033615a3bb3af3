//! The verbs as a Rust program calls them. Each builder fills in a spec and options, and runs a workflow.

pub mod harness;
mod judge;
mod problem;
mod shape;
mod stress;
#[cfg(feature = "formats")]
mod suite;

pub use judge::Judge;
pub use stress::Stress;
#[cfg(feature = "formats")]
pub use suite::Suite;
