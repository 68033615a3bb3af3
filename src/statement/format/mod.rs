//! The order of the input's values. A drawn block or prose gives several possible layouts, and the samples choose.

pub(super) mod block;
mod candidates;
pub(super) mod choices;
pub(super) mod clause;
pub(super) mod fitting;
pub(super) mod layout;
pub(super) mod prose;
pub(super) mod queries;
mod row;
