//! Runs a program under limits: once on an input, or as a session that answers messages.

mod runner;
mod scratch;
mod session;
mod watch;

pub(crate) use runner::{Precision, Run, RunSpec, Runner};
pub(crate) use session::{Reply, Session};
