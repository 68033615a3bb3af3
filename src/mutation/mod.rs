//! Suites for any problem, chosen and rated against mutants: copies of the reference with one small change each.

pub(crate) mod choose;
pub(crate) mod cover;
pub(crate) mod deadline;
mod edits;
pub(crate) mod faults;
mod guarded;
pub(crate) mod making;
pub(crate) mod matrix;
pub(crate) mod pool;
mod seek;
#[cfg(test)]
mod tests;
mod unused;

/// How many cases should expose each fault.
pub(crate) const WITNESSES: u64 = 2;

/// Every mutant of a source.
#[cfg(any(test, fuzzing))]
pub(crate) fn mutants_of_text(source: &str, syntax: crate::program::Syntax) -> Vec<String> {
    let unreached =
        if cfg!(fuzzing) { unused::with_unused_definitions(source, syntax, [].into()) } else { [].into() };
    let (edits, _) =
        edits::sample(source, syntax, &unreached, usize::MAX, &mut crate::harness::Seed(1).dice(0));
    edits.iter().map(|edit| edit.applied_to(source)).collect()
}
