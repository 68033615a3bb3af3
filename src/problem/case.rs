//! A test case.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::base::error::{Context, Result, error};
use crate::base::io::input::open_input;
use crate::program::{Limits, RunSpec};

/// The largest input or answer file.
pub(super) const MAX_CASE_BYTES: u64 = 256 << 20;

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) input: Vec<u8>,
    pub(crate) expected: Vec<u8>,
    /// Without one, `expected` is empty and means nothing.
    pub(crate) has_answer: bool,
    pub(crate) setup: Arc<Setup>,
    pub(crate) provenance: Provenance,
}

/// Who made an input, on which rests whether it is known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Provenance {
    /// The user gave it, or it is a sample.
    Given,
    /// The user's generator, or the problem's own.
    Generator,
    /// We did, from a shape or by an edit.
    Shape,
}

/// What a package may add to a case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    /// For the checker or the interactor.
    pub(crate) checker_flags: Vec<String>,
    /// For the solution.
    pub(crate) arguments: Vec<OsString>,
    /// A folder of files for the solution to find.
    pub(crate) files: Option<PathBuf>,
    /// Whether the answer is only for the checker to read, and need not be a right output itself.
    pub(crate) has_private_answer: bool,
    /// How often the checker may have the solution run again, and whether it has done so already.
    pub(crate) later_passes: u32,
    pub(crate) is_a_later_pass: bool,
}

impl Setup {
    /// A solution's run on an input of a case with this setup.
    pub(crate) fn run_spec<'a>(&'a self, input: &'a [u8], limits: Limits) -> RunSpec<'a> {
        RunSpec { arguments: &self.arguments, files: self.files.as_deref(), ..RunSpec::new(input, limits) }
    }
}

impl Case {
    /// The case of the next pass, whose input the checker has written.
    pub(super) fn next_pass(&self, input: Vec<u8>) -> Self {
        let setup = Setup {
            later_passes: self.setup.later_passes - 1,
            is_a_later_pass: true,
            ..(*self.setup).clone()
        };
        Self { input, expected: self.expected.clone(), setup: Arc::new(setup), ..*self }
    }

    pub(crate) fn new(input: Vec<u8>, expected: Vec<u8>) -> Self {
        Self { input, expected, has_answer: true, setup: Arc::default(), provenance: Provenance::Given }
    }
}

/// A file as a judge would hold it: without a byte-order mark or UTF-16, and with LF line ends.
pub(crate) fn as_judges_hold(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        bytes = encoding.decode(&bytes).0.into_owned().into_bytes();
    }
    if !bytes.contains(&b'\r') || bytes.contains(&0) {
        return bytes;
    }
    with_lf(&bytes).iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect()
}

/// An output with LF for each CRLF, which is how programs end their lines on Windows.
pub(super) fn with_lf(output: &[u8]) -> Cow<'_, [u8]> {
    if !output.contains(&b'\r') || output.contains(&0) {
        return output.into();
    }
    (0..output.len()).filter(|&at| !output[at..].starts_with(b"\r\n")).map(|at| output[at]).collect()
}

/// An input file's content, as a judge would hold it.
pub(crate) fn read_input(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let (name, input) = open_input(path)?;
    input.take(MAX_CASE_BYTES + 1).read_to_end(&mut bytes).cannot("read", path)?;
    if bytes.len() as u64 > MAX_CASE_BYTES {
        return Err(error!(Limit, "{name} is over the limit of 256 MB"));
    }
    Ok(as_judges_hold(bytes))
}
