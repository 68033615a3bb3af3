//! Suites for any problem, chosen and rated against mutants: copies of the reference with one small change each.

pub(crate) mod choose;
pub(crate) mod cover;
pub(crate) mod deadline;
mod edits;
pub(crate) mod faults;
pub(crate) mod harmless;
pub(crate) mod making;
pub(crate) mod matrix;
pub(crate) mod pool;
pub(crate) mod rating;
mod seek;
mod spared;
#[cfg(test)]
mod tests;
pub(crate) mod unused;

/// How many cases should expose each fault.
pub(crate) const WITNESSES: u64 = 2;

/// Every mutant of a source, but for those of some lines.
#[cfg(any(test, fuzzing))]
pub(crate) fn mutants_of_text(
    source: &str,
    syntax: crate::program::Syntax,
    unreached: &std::collections::BTreeSet<usize>,
) -> Vec<String> {
    let (edits, _) =
        edits::sample(source, syntax, unreached, usize::MAX, &mut crate::base::seed::Seed(1).rng(0));
    edits.iter().map(|edit| edit.applied_to(source)).collect()
}
