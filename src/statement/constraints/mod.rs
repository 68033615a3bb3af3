//! What each sentence asks of the input, as facts about the layout's variables; and whether that was all that it asked.

mod accounting;
mod alternatives;
mod chain;
mod comparison;
mod conditions;
pub(super) mod constraint;
pub(super) mod fact;
mod letters;
mod meanings;
pub(super) mod names;
pub(super) mod parser;
mod subject;
pub(super) mod subtasks;
