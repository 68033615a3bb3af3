//! Turns a file that a person saved into text. A program's input and output are bytes, and never come here.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A stream's encoding is told from at most so much of its start.
const SAMPLE_BYTES: usize = 64 << 10;

/// A whole file, in the encoding that its byte-order mark names, or else in the likeliest one.
pub(crate) fn decode(file: &[u8]) -> Cow<'_, str> {
    likeliest_encoding(file, true).decode(file).0
}

/// As [`decode`], for a file that may be too long to hold.
pub(super) fn decoded(file: impl Read) -> impl Read {
    let mut file = BufReader::with_capacity(SAMPLE_BYTES, file);
    // An error comes again at the first read, where it is reported.
    let encoding = likeliest_encoding(file.fill_buf().unwrap_or_default(), false);
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding).filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .bom_override(true)
        .strip_bom(true)
        .build(file)
}

fn likeliest_encoding(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}
