//! A value in a package's settings.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// Also what a key that is not there has.
    Null,
    /// A string, a number or a truth value, as it was written.
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Value {
    pub(super) fn text(&self) -> Option<&str> {
        let Self::Text(text) = self else { return None };
        Some(text)
    }

    /// A list's items, or a string's words.
    pub(super) fn words(&self) -> Option<Vec<String>> {
        match self {
            Self::List(items) => Some(items.iter().filter_map(Self::text).map(str::to_owned).collect()),
            other => Some(other.text()?.split_whitespace().map(str::to_owned).collect()),
        }
    }

    /// A map's keys and values. Anything else has none.
    pub(super) fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub(super) fn is_false(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("false"))
    }
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.entries().iter().find(|(other, _)| other == key).map_or(&Self::Null, |(_, value)| value)
    }
}
