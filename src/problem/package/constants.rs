//! Fills in a package's `{{constants}}`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::Package;
use super::settings::{Settings, read_if_there};
use super::value::Value;
use crate::base::error::{Context, Result};
use crate::base::io::decode::decode;
use crate::base::io::temporary::Temporary;
use crate::base::io::walk::{copy_folder, files_below};

/// The folders of programs, in which constants are filled in.
const PROGRAM_FOLDERS: [&str; 6] = [
    "output_validator",
    "output_validators",
    "input_validators",
    "input_format_validators",
    "include",
    "submissions",
];

/// The most that a text may grow by as its constants are filled in.
const MAX_GROWTH_BYTES: usize = 16 << 20;

impl Package {
    /// A settings file below `data`. Constants are filled in first, since `[{{k}}]` is other YAML than `[2]`.
    pub(super) fn read_settings(&self, path: &Path) -> Result<Settings> {
        Settings::of(path, self.with_constants(&read_if_there(path)?)?)
    }

    /// One pass, so a value that looks like another constant stays as it is.
    fn with_constants(&self, text: &str) -> Result<String> {
        let mut pieces = text.split("{{");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            // The first brace of `{{{n}}}` is the program's own.
            let name_start = piece.len() - piece.trim_start_matches('{').len();
            let (braces, rest) = piece.split_at(name_start);
            match rest.split_once("}}").and_then(|(name, after)| Some((self.constants.get(name)?, after))) {
                Some((value, after)) => filled.extend([braces, value, after]),
                None => filled.extend(["{{", piece]),
            }
            if filled.len() > text.len() + MAX_GROWTH_BYTES {
                return Err(self
                    .settings
                    .error("constants", "filling them in makes a file grow by over the limit of 16 MB"));
            }
        }
        Ok(filled)
    }

    pub(super) fn fill_in_programs(&mut self) -> Result<()> {
        if self.constants.is_empty() {
            return Ok(());
        }
        let copy = Temporary::scratch()?;
        for folder in PROGRAM_FOLDERS.into_iter().filter(|folder| self.root.join(folder).is_dir()) {
            copy_folder(&self.root.join(folder), &copy.path().join(folder))?;
        }
        for file in files_below(copy.path())? {
            let bytes = fs::read(&file).cannot("read", &file)?;
            let before = decode(&bytes);
            let after = self.with_constants(&before)?;
            if after != before {
                fs::remove_file(&file).and_then(|()| fs::write(&file, after)).cannot("write", &file)?;
            }
        }
        self.filled_in = Some(copy);
        Ok(())
    }
}

/// A constant is a value, or a map of its forms, of which `value` is the plain one.
pub(super) fn read(table: &Value) -> HashMap<String, String> {
    let mut constants = HashMap::new();
    let mut add = |name: String, value: &Value| {
        constants.extend(value.text().map(|text| (name, text.to_owned())));
    };
    for (name, value) in table.entries() {
        let plain = if value.entries().is_empty() { value } else { &value["value"] };
        add(name.clone(), plain);
        add(format!("{name}.value"), plain);
        value.entries().iter().for_each(|(form, value)| add(format!("{name}.{form}"), value));
    }
    constants
}
