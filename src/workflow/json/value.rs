//! How plain values are written.

use serde_json::Value;

use crate::base::hint::Hint;
use crate::base::io::text::Text;
use crate::base::stats::{Estimate, Interval};

/// An editor should not have to load a 256 MB case to learn a verdict.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// For a documented field that no run fills at present.
pub(super) const NO_HINT: Option<Hint> = None;

/// Something that a report holds.
pub(crate) trait Json {
    fn json(&self) -> Value;
}

pub(super) fn object(fields: &[(&str, &dyn Json)]) -> Value {
    Value::Object(fields.iter().map(|(name, value)| ((*name).to_owned(), value.json())).collect())
}

macro_rules! as_themselves {
    ($($type:ty),+) => {$(
        impl Json for $type {
            fn json(&self) -> Value {
                self.to_owned().into()
            }
        }
    )+};
}
as_themselves!(bool, u32, u64, usize, f64, &str, String);

/// For values that are written as they display.
macro_rules! as_names {
    ($($type:ty),+) => {$(
        impl Json for $type {
            fn json(&self) -> Value {
                self.to_string().into()
            }
        }
    )+};
}
pub(super) use as_names;
as_names!(Hint);

impl<T: Json> Json for Option<T> {
    fn json(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::json)
    }
}

impl<T: Json> Json for Vec<T> {
    fn json(&self) -> Value {
        self.iter().map(T::json).collect()
    }
}

impl<A: Json, B: Json> Json for (A, B) {
    fn json(&self) -> Value {
        vec![self.0.json(), self.1.json()].into()
    }
}

impl Json for Text {
    fn json(&self) -> Value {
        let start = String::from_utf8_lossy(&self[..self.len().min(MAX_TEXT_BYTES)]);
        let cut = if self.len() > MAX_TEXT_BYTES { "…" } else { "" };
        format!("{start}{cut}").into()
    }
}

impl Json for Estimate {
    fn json(&self) -> Value {
        object(&[("value", &self.value), ("bounds", &self.bounds)])
    }
}

impl Json for Interval {
    fn json(&self) -> Value {
        object(&[("low", &self.low), ("high", &self.high)])
    }
}
