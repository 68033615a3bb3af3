//! How a program is given its input and arguments, and how it gives its output and ends.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Exit, Limits, Placeholder, Program, RunSpec, sys};

/// How solutions depart from stdin, stdout and exit code 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Protocol {
    /// In the folder where it runs.
    pub(crate) input_file: Option<PathBuf>,
    pub(crate) output_file: Option<PathBuf>,
    /// Whether stdin and stdout will do as well as those files, as they do for a reference.
    pub(crate) allows_streams: bool,
    /// These are a normal end, as 0 is.
    pub(crate) exit_codes: Vec<i32>,
}

/// What becomes of the stderr of a program that another starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stderr {
    Shared,
    Discarded,
}

impl Protocol {
    pub(crate) fn names_files(&self) -> bool {
        self.input_file.is_some() || self.output_file.is_some()
    }

    /// The ending, with any normal one as exit code 0.
    pub(super) fn plain_exit(&self, exit: Exit) -> Exit {
        match exit {
            Exit::Code(code) if self.exit_codes.contains(&code) => Exit::Code(0),
            other => other,
        }
    }
}

impl Program {
    /// It gets these after its own. From the first with a placeholder on, they are made anew for each run.
    pub(crate) fn add_arguments(&mut self, arguments: &[OsString]) {
        for word in arguments {
            let has_placeholder = Placeholder::ALL.iter().any(|mark| mark.is_in(std::slice::from_ref(word)));
            if has_placeholder || !self.template.is_empty() {
                self.template.push(word.clone());
            } else {
                self.arguments.push(word.clone());
            }
        }
        self.given.arguments.extend_from_slice(arguments);
    }

    /// `wrapper`, with this program's command line for its last arguments.
    pub(crate) fn started_by(&self, wrapper: &Self, stderr: Stderr, limits: Limits) -> Self {
        let prefix = if stderr == Stderr::Discarded { sys::WITHOUT_STDERR } else { &[] };
        let mut command: Vec<OsString> = prefix.iter().map(OsString::from).collect();
        command.push(self.executable.clone().into());
        command.extend((self.runtime.options)(limits).into_iter().map(OsString::from));
        command.extend(self.arguments.iter().chain(&self.template).cloned());
        let confinement = self.confinement_with(wrapper);
        let mut both = Self { data_files: self.data_files.clone(), confinement, ..wrapper.clone() };
        both.folders.extend_from_slice(&self.folders);
        both.add_arguments(&command);
        both.environment.extend_from_slice(&self.environment);
        both.given.variables.extend_from_slice(&self.given.variables);
        both
    }

    pub(crate) fn has_placeholder(&self, placeholder: Placeholder) -> bool {
        placeholder.is_in(&self.template)
    }

    /// Whether its last argument is a flag, which might take the next one for its value.
    pub(crate) fn ends_with_a_flag(&self) -> bool {
        let last = self.given.arguments.last().and_then(|word| word.to_str());
        last.is_some_and(|word| word.starts_with('-') && !word.contains('=') && word.parse::<f64>().is_err())
    }

    /// What follows its fixed arguments in this run. A value with no placeholder goes at the end.
    pub(super) fn arguments_for(&self, spec: &RunSpec<'_>) -> Vec<OsString> {
        let mut arguments = self.template.clone();
        for (placeholder, value) in spec.values {
            if self.has_placeholder(*placeholder) {
                placeholder.fill_in(&mut arguments, value);
            } else {
                arguments.push(value.clone());
            }
        }
        arguments.extend_from_slice(spec.arguments);
        arguments
    }

    /// Whether this run needs files in its folder, which a warm start cannot give it.
    pub(super) fn needs_files(&self, spec: &RunSpec<'_>) -> bool {
        let names_a_file =
            Placeholder::Input.is_in(spec.arguments) || Placeholder::Output.is_in(spec.arguments);
        names_a_file || self.protocol.names_files() || spec.files.is_some() || self.data_files.is_some()
    }
}
