//! Runs a program under limits: once on an input, in dialogue with another, or as a session that
//! answers messages.

mod dialogue;
mod execution;
pub(super) mod quota;
mod record;
mod runner;
mod scratch;
mod session;
mod streams;
mod transcript;
pub(super) mod watch;

pub(crate) use record::{Peer, Precision, Run, RunSpec};
pub(crate) use runner::{Runner, Starts};
pub(crate) use session::{Reply, Session};
