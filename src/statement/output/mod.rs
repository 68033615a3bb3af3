//! How a run is judged: the rules of the output, and the limits.

pub(super) mod judging;
pub(super) mod limits;
