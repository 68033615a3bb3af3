//! Turns saved bytes into text.

use std::borrow::Cow;

/// Text in the encoding that its byte-order mark names, or else in the likeliest one.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector would say the same, but setting it up takes longer than reading a board.
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text.strip_prefix('\u{feff}').unwrap_or(text));
    }
    decode_other(bytes)
}

#[cfg(feature = "formats")]
fn decode_other(bytes: &[u8]) -> Cow<'_, str> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

#[cfg(not(feature = "formats"))]
fn decode_other(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

pub(crate) fn has_byte_order_mark(bytes: &[u8]) -> bool {
    [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| bytes.starts_with(mark))
}
