//! A package's settings files.

use std::path::Path;

use super::value::Value;
#[cfg(feature = "formats")]
use super::yaml::parse;
use crate::base::error::{Context, Error, Result, error};
use crate::base::io::decode::decode;
use crate::base::io::text::shown;

const MAX_BYTES: u64 = 1 << 20;

pub(super) struct Settings {
    file: String,
    text: String,
    pub(super) root: Value,
}

/// The text of a small file, or nothing if there is no such file.
pub(super) fn read_if_there(path: &Path) -> Result<String> {
    match path.metadata() {
        Err(_) => Ok(String::new()),
        Ok(file) if !file.is_file() || file.len() > MAX_BYTES => {
            Err(error!(Limit, "{} is not an ordinary file of at most 1 MB", shown(path)))
        }
        Ok(_) => Ok(decode(&std::fs::read(path).cannot("read", path)?).into_owned()),
    }
}

#[cfg(not(feature = "formats"))]
fn parse(file: &str, _: &str) -> Result<Value> {
    Err(error!(Usage, "reading {file} needs solverlab's feature `formats`"))
}

impl Settings {
    /// A file that is not there sets nothing.
    pub(super) fn read(path: &Path) -> Result<Self> {
        Self::of(path, read_if_there(path)?)
    }

    pub(super) fn of(path: &Path, text: String) -> Result<Self> {
        let file = shown(path);
        let root = parse(&file, &text)?;
        if !matches!(root, Value::Map(_) | Value::Null) {
            return Err(Error::in_file(file, 1, "expected keys with values"));
        }
        Ok(Self { file, text, root })
    }

    /// The value under keys such as `limits.memory`.
    pub(super) fn get(&self, keys: &str) -> &Value {
        keys.split('.').fold(&self.root, |value, key| &value[key])
    }

    pub(super) fn words(&self, keys: &str) -> Option<Vec<String>> {
        self.get(keys).words()
    }

    /// A number above 0, if one is set.
    pub(super) fn amount(&self, keys: &str) -> Result<Option<f64>> {
        if matches!(self.get(keys), Value::Null) {
            return Ok(None);
        }
        let amount = self.get(keys).text().and_then(super::amount);
        amount.map(Some).ok_or_else(|| {
            self.error(keys, format!("{keys} must be a number above 0, and at most a million"))
        })
    }

    /// Any number, if one is set.
    pub(super) fn number(&self, keys: &str) -> Result<Option<f64>> {
        let number =
            |text: &str| text.parse().map_err(|_| self.error(keys, format!("{keys} must be a number")));
        self.get(keys).text().map(number).transpose()
    }

    /// An error on the line that sets `keys`.
    pub(super) fn error(&self, keys: &str, cause: impl Into<String>) -> Error {
        let key = keys.rsplit('.').next().unwrap_or(keys);
        let line = self
            .text
            .lines()
            .position(|line| !line.trim_start().starts_with('#') && line.contains(&format!("{key}:")));
        Error::in_file(&self.file, line.map_or(1, |line| line as u64 + 1), cause.into())
    }
}
