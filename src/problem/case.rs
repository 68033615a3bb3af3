//! A test case.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use crate::io::decode::decode;

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) input: Vec<u8>,
    pub(crate) expected: Vec<u8>,
    /// Without one, `expected` is empty and means nothing.
    pub(crate) has_answer: bool,
    pub(crate) setup: Arc<Setup>,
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
}

impl Case {
    pub(crate) fn new(input: Vec<u8>, expected: Vec<u8>) -> Self {
        Self { input, expected, has_answer: true, setup: Arc::default() }
    }
}

/// A file as a judge would hold it: without a byte-order mark or UTF-16, and with LF line ends.
pub(crate) fn as_judges_hold(mut bytes: Vec<u8>) -> Vec<u8> {
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        bytes = decode(&bytes).into_owned().into_bytes();
    }
    if !bytes.contains(&b'\r') || bytes.contains(&0) {
        return bytes;
    }
    let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    kept.map(|at| if bytes[at] == b'\r' { b'\n' } else { bytes[at] }).collect()
}
