//! Where one run's input comes from, and where its output goes.
//!
//! Both are files and not pipes, as on a judge: nothing blocks, and a runtime that exits without draining a pipe loses
//! no output.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::record::RunSpec;
use super::scratch::Scratch;
use crate::base::io::plain_file::{rewrite, start_of};
use crate::program::{Placeholder, Program, sys};

pub(super) struct Streams {
    /// With the paths of any files filled in.
    pub(super) arguments: Vec<OsString>,
    pub(super) stdin: File,
    pub(super) stdout: File,
    /// The file that holds the output, if stdout does not.
    output_file: Option<PathBuf>,
    allows_stdout: bool,
}

impl Streams {
    pub(super) fn new(program: &Program, spec: &RunSpec<'_>, scratch: &Scratch) -> io::Result<Self> {
        let protocol = &program.protocol;
        let mut arguments = program.arguments_for(spec);
        let mut file_for = |placeholder: Placeholder, named: &Option<PathBuf>, default_name: &str| {
            let path = scratch.work().join(named.as_deref().unwrap_or(default_name.as_ref()));
            let is_used = named.is_some() || placeholder.is_in(&arguments);
            placeholder.fill_in(&mut arguments, path.as_os_str());
            is_used.then_some(path)
        };
        let input_file = file_for(Placeholder::Input, &protocol.input_file, "input");
        let output_file = file_for(Placeholder::Output, &protocol.output_file, "output");

        let mut stdin = sys::nameless_file()?;
        if input_file.is_none() || protocol.allows_streams {
            rewrite(&mut stdin, spec.input)?;
        }
        if let Some(path) = input_file {
            fs::write(path, spec.input)?;
        }
        Ok(Self {
            arguments,
            stdin,
            stdout: sys::nameless_file()?,
            output_file,
            allows_stdout: protocol.allows_streams,
        })
    }

    /// How much has been written so far.
    pub(super) fn output_bytes(&self) -> u64 {
        let files = self.output_file.iter().map(fs::metadata).chain([self.stdout.metadata()]);
        files.flatten().map(|file| file.len()).max().unwrap_or(0)
    }

    /// Up to `most` bytes of the output.
    pub(super) fn output(&self, most: u64) -> io::Result<Vec<u8>> {
        match &self.output_file {
            // A link could lead us to a file that the program may not read.
            Some(path) if path.symlink_metadata().is_ok_and(|file| file.is_file()) => {
                start_of(&File::open(path)?, most)
            }
            Some(_) if !self.allows_stdout => Ok(Vec::new()),
            _ => start_of(&self.stdout, most),
        }
    }
}
