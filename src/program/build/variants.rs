//! Other forms of a program, for timing it fairly.

use std::fs;
use std::path::Path;

use super::{BuildOptions, Result, cache};
use crate::base::error::{self, Context};
use crate::base::io::temporary::Temporary;
use crate::program::{Language, Program, sys};

impl Program {
    /// A program of its language that does nothing, whose time is all start-up. If its language is
    /// unknown, this is only the least that any process takes.
    pub(crate) fn empty_program(&self, options: &BuildOptions) -> Result<Self> {
        let source = self.file.as_deref().and_then(|file| Some((Language::of(file)?, file.extension()?)));
        let Some((language, extension)) = source else {
            return Self::named(sys::IDLE_COMMAND.as_ref(), options);
        };
        let name = Path::new("idle").with_extension(extension);
        let folder = cache::entry(&format!("{name:?} {}", language.empty_program), |draft| {
            Ok(fs::write(draft.join(&name), language.empty_program).cannot("write", draft)?)
        })?;
        Self::named(folder.join(&name).as_os_str(), options)
    }

    /// The same program from a fresh copy, if it is a native executable. How and where a file
    /// was written shifts its time by about a percent.
    pub(crate) fn copied(&self) -> error::Result<Option<Self>> {
        let is_own_executable = self.build.as_ref().is_some_and(|build| self.executable.starts_with(build))
            || self.file.is_some() && !self.is_from_source;
        if !is_own_executable || self.static_size_kb().is_none() {
            return Ok(None);
        }
        let folder = Temporary::scratch()?;
        let executable = folder.path().join(self.executable.file_name().unwrap_or_default());
        fs::copy(&self.executable, &executable).cannot("write", &executable)?;
        Ok(Some(Self { executable, ..self.clone() }.keeping(folder)))
    }
}
