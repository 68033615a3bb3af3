//! A package's settings files.

use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use crate::error::{Context, Error, Result, bad_request};
use crate::io::decode::decode;
use crate::io::text::{printable, shown};

const MAX_BYTES: u64 = 1 << 20;

pub(super) struct Settings {
    file: String,
    text: String,
    pub(super) root: Yaml,
}

/// The text of a small file, or nothing if there is no such file.
pub(super) fn read_if_there(path: &Path) -> Result<String> {
    match path.metadata() {
        Err(_) => Ok(String::new()),
        Ok(file) if !file.is_file() || file.len() > MAX_BYTES => {
            Err(bad_request!("{} is not an ordinary file of at most 1 MB", shown(path)))
        }
        Ok(_) => Ok(decode(&std::fs::read(path).cannot("read", path)?).into_owned()),
    }
}

/// A string, a number or a truth value, as it was written.
pub(super) fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// A list's items, or a string's words. `None` if the value is not set.
pub(super) fn words(value: &Yaml) -> Option<Vec<String>> {
    match value {
        Yaml::Array(items) => Some(items.iter().filter_map(scalar).collect()),
        other => Some(scalar(other)?.split_whitespace().map(str::to_owned).collect()),
    }
}

impl Settings {
    /// A file that is not there sets nothing.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (file, text) = (shown(path), read_if_there(path)?);
        let error = |line: usize, cause: &str| Error::Input {
            file: file.clone(),
            line: line as u64,
            cause: printable(cause).into_owned(),
        };
        let documents =
            YamlLoader::load_from_str(&text).map_err(|fault| error(fault.marker().line(), fault.info()))?;
        let root = documents.into_iter().next().unwrap_or(Yaml::Null);
        if !matches!(root, Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) {
            return Err(error(1, "expected keys with values"));
        }
        Ok(Self { file, text, root })
    }

    /// The value under keys such as `limits.memory`.
    pub(super) fn get(&self, keys: &str) -> &Yaml {
        keys.split('.').fold(&self.root, |value, key| &value[key])
    }

    pub(super) fn words(&self, keys: &str) -> Option<Vec<String>> {
        words(self.get(keys))
    }

    /// A number above 0, if one is set.
    pub(super) fn amount(&self, keys: &str) -> Result<Option<f64>> {
        if matches!(self.get(keys), Yaml::BadValue | Yaml::Null) {
            return Ok(None);
        }
        let amount = scalar(self.get(keys)).and_then(|text| super::amount(&text));
        amount.map(Some).ok_or_else(|| {
            self.error(keys, format!("{keys} must be a number above 0, and at most a million"))
        })
    }

    /// An error on the line that sets `keys`.
    pub(super) fn error(&self, keys: &str, cause: impl Into<String>) -> Error {
        let key = keys.rsplit('.').next().unwrap_or(keys);
        let line = self
            .text
            .lines()
            .position(|line| !line.trim_start().starts_with('#') && line.contains(&format!("{key}:")));
        Error::Input {
            file: self.file.clone(),
            line: line.map_or(1, |line| line as u64 + 1),
            cause: cause.into(),
        }
    }
}
