//! A source that is to be built many times over, each time with an edit. The user's file is never touched.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::folder::files_added_for;
use super::language::Language;
use super::native::EVERYTHING;
use super::source::{Build, Source, find_tool};
use super::{BuildError, BuildOptions, Result, tool};
use crate::error::{Context, bad_request};
use crate::io::temporary::Temporary;
use crate::program::Program;

pub(crate) struct Editable {
    source: Source,
    language: &'static Language,
    options: BuildOptions,
    tool: PathBuf,
    flags: Vec<String>,
    /// What the user gave after the name of the file.
    arguments: Vec<std::ffi::OsString>,
    /// Holds a precompiled header.
    folder: Temporary,
}

/// A program that lasts as long as its folder.
pub(crate) struct Edited {
    pub(crate) program: Program,
    pub(crate) folder: Temporary,
}

impl Editable {
    /// Gives the unedited program too, built in the same way. `None` unless the program is one source file.
    pub(crate) fn of(program: &Program, options: BuildOptions) -> Result<Option<(Self, Edited)>> {
        let Some((file, language)) =
            program.file.as_deref().and_then(|file| Some((file, Language::of(file)?)))
        else {
            return Ok(None);
        };
        if files_added_for(language, &options).is_some() {
            return Ok(None);
        }
        let source = Source::read(file)?;
        // A version manager's stand-in would take longer to start than the interpreter.
        let tool = if language.entry_point.is_empty() {
            program.executable.clone()
        } else {
            find_tool(language, &options)?
        };
        let (flags, arguments, folder) = (Vec::new(), Vec::new(), Temporary::scratch()?);
        let mut editable = Self { source, language, options, tool, flags, arguments, folder };

        let mut failure = BuildError::Unusable(bad_request!("{} cannot be built again", program.name));
        for flags in [&language.usual_flags].into_iter().chain(language.older_flags) {
            // Most of the time goes into building, so less is optimised.
            editable.flags = flags.split_whitespace().map(|flag| flag.replace("-O2", "-Og")).collect();
            editable.precompile()?;
            match editable.build(editable.text()) {
                Ok(mut unedited) => {
                    editable.arguments = program
                        .arguments
                        .get(unedited.program.arguments.len()..)
                        .unwrap_or_default()
                        .to_vec();
                    unedited.program.add_arguments(&editable.arguments);
                    return Ok(Some((editable, unedited)));
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// GCC looks for `NAME.gch` before each header, and passes over one that does not suit.
    fn precompile(&mut self) -> Result<()> {
        if self.source.text.contains(EVERYTHING) {
            let (list, header) =
                (self.folder.path().join("all.hpp"), self.folder.path().join(format!("{EVERYTHING}.gch")));
            fs::create_dir_all(header.parent().unwrap_or(&header))
                .and_then(|()| fs::write(&list, format!("#include <{EVERYTHING}>\n")))
                .cannot("write", &list)?;
            let mut command = Command::new(&self.tool);
            command.args(&self.flags).arg(list).arg("-o").arg(header);
            if tool::run(command, self.options.time_limit).is_ok() {
                self.flags.push(format!("-I{}", self.folder.path().display()));
            }
        }
        Ok(())
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    /// Such as `C++`.
    pub(crate) fn language(&self) -> &'static str {
        self.language.name
    }

    pub(crate) fn build(&self, text: &str) -> Result<Edited> {
        let folder = Temporary::scratch()?;
        let source = Source {
            path: self.source.path.clone(),
            text: text.to_owned(),
            is_saved_cleanly: false,
            has_byte_order_mark: false,
            built_in: Some(folder.path().to_owned()),
        };
        let flags = self.flags.iter().map(String::as_str).collect();
        let build = Build {
            source: &source,
            companions: &[],
            options: &self.options,
            tool: self.tool.clone(),
            flags,
            has_usual_flags: true,
        };
        let mut program = build.program(self.language)?;
        program.add_arguments(&self.arguments);
        Ok(Edited { program, folder })
    }
}
