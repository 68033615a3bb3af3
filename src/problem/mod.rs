//! A problem as text: which inputs are legal, and how good an output is.
//!
//! A [`Spec`] is all that the user said. [`Task::new`] turns it into the [`Task`] on which every verb works.

mod archive;
mod assemble;
mod builder;
mod case;
mod checker;
pub(crate) mod class;
pub(crate) mod compare;
mod confining;
mod convention;
pub(crate) mod distinct;
mod doubt;
mod edits;
mod entry;
mod examples;
pub(crate) mod failure;
mod format;
mod generator;
mod helper;
mod inputs;
mod interactor;
mod judging;
mod known_shape;
mod learning;
mod legality;
mod new_inputs;
pub(crate) mod package;
mod samples;
mod sanitized;
mod score;
mod solution;
mod soundness;
mod spec;
mod spoiling;
mod stated;
pub(crate) mod suite;
mod task;
pub(crate) mod unanswered;
mod validator;
mod verdict;
#[cfg(feature = "formats")]
pub(crate) mod writer;

pub(crate) use builder::{Builder, Role, expand_folders};
pub(crate) use case::{Case, Provenance, Setup, read_input};
pub(crate) use checker::Checker;
pub(crate) use confining::Confining;
pub(crate) use convention::Convention;
pub(crate) use doubt::Doubt;
pub(crate) use edits::{EditCursor, InputEditor, SimplerInputs, Simplifier};
pub(crate) use entry::{Entry, Identity};
pub use failure::Failure;
pub(crate) use format::{Coverage, InputFormat};
pub(crate) use generator::Generators;
pub(crate) use helper::{Helper, on_case};
pub(crate) use inputs::Inputs;
pub(crate) use known_shape::KnownShape;
pub(crate) use learning::{GENERATED_EXAMPLES, Learning};
pub(crate) use samples::titled;
pub(crate) use score::{Score, full_credit};
pub(crate) use solution::{Readiness, Solution, Student, Submission};
pub(crate) use spec::{Checking, ProgramSettings, SandboxSettings, Spec};
pub(crate) use task::{Reference, Task, ValidationGap};
use validator::Validator;
pub(crate) use verdict::Judgement;
pub use verdict::Verdict;
