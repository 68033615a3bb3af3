//! What the user gives around a program's name, as in `K=2 sol.cpp fast`.

use std::ffi::OsString;

use super::Program;

#[derive(Clone, Debug, Default)]
pub(super) struct Invocation {
    /// For its environment, by name and value.
    pub(super) variables: Vec<(String, String)>,
    pub(super) arguments: Vec<OsString>,
}

/// The name and the value, if a shell would take the word for an assignment.
pub(super) fn assignment(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=')?;
    let is_a_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_a_name.then(|| (name.to_owned(), value.to_owned()))
}

impl Program {
    /// For another build of a program, which is to be run in the same way.
    pub(super) fn invoke_as(&mut self, given: &Invocation) {
        self.add_arguments(&given.arguments);
        self.given.variables.clone_from(&given.variables);
    }
}
