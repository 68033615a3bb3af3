//! A test case.

use crate::io::decode::decode;

/// An input and the output that it should give.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) input: Vec<u8>,
    pub(crate) expected: Vec<u8>,
}

/// A file as a judge would hold it: without a byte-order mark, UTF-16 or carriage returns.
pub(super) fn as_judges_hold(mut bytes: Vec<u8>) -> Vec<u8> {
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        bytes = decode(&bytes).into_owned().into_bytes();
    }
    let is_binary = bytes.contains(&0);
    if is_binary || !bytes.contains(&b'\r') {
        return bytes;
    }
    (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| bytes[at]).collect()
}
