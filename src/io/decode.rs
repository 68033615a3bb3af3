//! Turns saved bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Text in the encoding that its byte-order mark names, or else in the likeliest one.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector would say the same, but setting it up takes longer than reading a board.
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text.strip_prefix('\u{feff}').unwrap_or(text));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}
