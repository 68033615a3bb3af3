//! A source that is to be built many times over, each time with an edit. The user's file is never touched.

use std::ffi::OsString;
use std::path::PathBuf;

use super::folder::files_added_for;
use super::{Build, BuildError, BuildOptions, Result, Source};
use crate::error::bad_request;
use crate::io::temporary::Temporary;
use crate::program::{Language, Program, Syntax};

pub(crate) struct Editable {
    pub(crate) syntax: Syntax,
    source: Source,
    language: &'static Language,
    options: BuildOptions,
    tool: PathBuf,
    flags: Vec<String>,
    /// What the user gave after the name of the file.
    arguments: Vec<OsString>,
}

impl Editable {
    /// Gives the unedited program too, built in the same way. `None` unless the program is one source file, in a
    /// language of which mutants can be made.
    pub(crate) fn of(program: &Program, options: BuildOptions) -> Result<Option<(Self, Program)>> {
        let Some(file) = &program.file else { return Ok(None) };
        let Some(language @ &Language { syntax: Some(syntax), .. }) = Language::of(file) else {
            return Ok(None);
        };
        if files_added_for(language, &options).is_some() {
            return Ok(None);
        }
        // A version manager's stand-in would take longer to start than the interpreter.
        let is_script = language.entry_point.is_empty();
        let tool = if is_script { program.executable.clone() } else { language.find_tool(&options)? };
        let mut editable = Self {
            syntax,
            source: Source::read(file)?,
            language,
            options,
            tool,
            flags: Vec::new(),
            arguments: program.given_arguments.clone(),
        };

        let mut failure = BuildError::Unusable(bad_request!("{} cannot be built again", program.name));
        for flags in [&language.usual_flags].into_iter().chain(language.other_flags) {
            // Most of the time goes into building, so less is optimised.
            editable.flags = flags.split_whitespace().map(|flag| flag.replace("-O2", "-Og")).collect();
            match editable.build(editable.text()) {
                Ok(unedited) => return Ok(Some((editable, unedited))),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    pub(crate) fn build(&self, text: &str) -> Result<Program> {
        let folder = Temporary::scratch()?;
        let source = Source {
            path: self.source.path.clone(),
            text: text.to_owned(),
            is_saved_cleanly: false,
            has_byte_order_mark: false,
            is_rewritten: true,
            built_in: Some(folder.path().to_owned()),
        };
        let mut program = self.language.build_exactly(&self.build_of(&source))?;
        program.add_arguments(&self.arguments);
        program.protocol.clone_from(&self.options.protocol);
        Ok(program.keeping(folder))
    }

    fn build_of<'a>(&'a self, source: &'a Source) -> Build<'a> {
        let flags = self.flags.iter().map(String::as_str).collect();
        Build { source, companions: &[], options: &self.options, tool: self.tool.clone(), flags }
    }
}
