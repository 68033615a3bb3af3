//! A package's cases, each with the flags that it inherits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Package;
use super::settings::Settings;
use super::value::Value;
use crate::base::error::{Context, Result};
use crate::base::io::walk::files_below;
use crate::problem::compare::Comparison;
use crate::problem::{Entry, Setup};

const INPUT_VALIDATOR_KEYS: [&str; 2] = ["input_validator_args", "input_validator_flags"];
const VALIDATOR_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];

impl Package {
    /// The cases in and below `location`, which is the package or a part of its data; and the files there
    /// that look like part of a case and are in none.
    pub(in crate::problem) fn cases_in(&self, location: &Path) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
        let data = self.root.join("data");
        let absolute = |path: &Path| std::path::absolute(path).cannot("read", path);
        let part = absolute(location)?.strip_prefix(absolute(&data)?).map(Path::to_owned).ok();
        let (mut entries, mut left_out) = (Vec::new(), Vec::new());
        for folder in ["sample", "secret"].map(|name| data.join(name)).iter().filter(|folder| folder.is_dir())
        {
            let mut files = files_below(folder)?;
            // The format's order, in which each group's cases stay together.
            files.sort_by(|a, b| (a.parent(), a).cmp(&(b.parent(), b)));
            for file in files {
                let within_data = file.strip_prefix(&data).unwrap_or(&file);
                let is_attachment = within_data
                    .ancestors()
                    .skip(1)
                    .any(|folder| folder.extension().is_some_and(|extension| extension == "files"));
                if within_data.iter().any(|name| self.ignores(name)) {
                    left_out.extend(
                        file.extension().is_some_and(|extension| extension == "in").then(|| file.clone()),
                    );
                    continue;
                }
                if is_attachment || part.as_ref().is_some_and(|part| !within_data.starts_with(part)) {
                    continue;
                }
                // An interactive problem's samples may be only for reading.
                let is_for_reading =
                    file.with_extension("interaction").exists() && !file.with_extension("ans").exists();
                match file.extension().and_then(|extension| extension.to_str()) {
                    Some("in") if !is_for_reading => {
                        let name = match &part {
                            Some(part) if part == within_data => location.to_owned(),
                            Some(part) => within_data.strip_prefix(part).unwrap_or(within_data).to_owned(),
                            None => Path::new("data").join(within_data),
                        };
                        let mut entry = self.entry(&name.with_extension(""), &file)?;
                        entry.group = within_data.parent().map(|group| group.to_string_lossy().into_owned());
                        entries.push(entry);
                    }
                    Some("ans")
                        if !file.with_extension("in").is_symlink() && !file.with_extension("in").exists() =>
                    {
                        left_out.push(file)
                    }
                    _ => {}
                }
            }
        }
        Ok((entries, left_out))
    }

    pub(crate) fn all_cases(&self) -> Result<Vec<Entry>> {
        Ok(self.cases_in(&self.root)?.0)
    }

    /// A case's own settings, and then those of each folder above it.
    fn settings_of(&self, input: &Path) -> Result<Vec<Settings>> {
        let data = self.root.join("data");
        let folders = input.ancestors().skip(1).take_while(|folder| folder.starts_with(&data));
        let files = folders.flat_map(|folder| [folder.join("test_group.yaml"), folder.join("testdata.yaml")]);
        [input.with_extension("yaml")]
            .into_iter()
            .chain(files)
            .map(|file| self.read_settings(&file))
            .collect()
    }

    /// What an input validator is told when it checks a case.
    pub(crate) fn input_validator_flags(&self, input: &Path, validator: &Path) -> Result<Vec<OsString>> {
        let flags_at = |level: &Settings| {
            INPUT_VALIDATOR_KEYS.iter().find_map(|key| flags_for(level.get(key), &[validator]))
        };
        let flags = self.settings_of(input)?.iter().find_map(flags_at).unwrap_or_default();
        Ok(flags.into_iter().map(OsString::from).collect())
    }

    fn entry(&self, name: &Path, input: &Path) -> Result<Entry> {
        let answer = Some(input.with_extension("ans")).filter(|answer| answer.symlink_metadata().is_ok());
        let levels = self.settings_of(input)?;
        let validators: Vec<&Path> = self.validators.iter().map(PathBuf::as_path).collect();
        let nearest = |keys: &[&'static str]| {
            levels.iter().find_map(|level| {
                keys.iter().find_map(|&key| Some((level, key, flags_for(level.get(key), &validators)?)))
            })
        };

        let own =
            self.settings.words("validator_flags").map(|flags| (&self.settings, "validator_flags", flags));
        let mut checker_flags = Vec::new();
        for (settings, key, flags) in own.into_iter().chain(nearest(&VALIDATOR_KEYS)) {
            if self.validators.is_empty() {
                Comparison::default()
                    .with_flags(&flags)
                    .map_err(|error| settings.error(key, error.to_string()))?;
            }
            checker_flags.extend(flags);
        }
        let arguments = nearest(&["args"]).into_iter().flat_map(|(_, _, words)| words);
        let setup = Setup {
            checker_flags,
            arguments: arguments.map(OsString::from).collect(),
            files: Some(input.with_extension("files")).filter(|folder| folder.is_dir()),
            later_passes: self.passes - 1,
            is_a_later_pass: false,
            has_private_answer: self.passes > 1
                || !input.starts_with(self.root.join("data/sample"))
                || ["out", "ans.statement", "interaction"]
                    .iter()
                    .any(|other| input.with_extension(other).exists()),
        };
        Entry::on_disk(name, input.to_owned(), answer, setup)
    }
}

/// The flags that a setting has for these programs. It is a list or a string for all of them; or a map, from each one's
/// name, or else with the keys `name` and `flags`.
fn flags_for(setting: &Value, programs: &[&Path]) -> Option<Vec<String>> {
    let Value::Map(entries) = setting else { return setting.words() };
    let is_meant = |name: &str| {
        let has_name =
            |program: &&Path| [program.file_name(), program.file_stem()].contains(&Some(name.as_ref()));
        programs.is_empty() || programs.iter().any(has_name)
    };
    let flags = match setting["flags"].words() {
        Some(flags) => setting["name"].text().is_none_or(is_meant).then_some(flags),
        None => entries
            .iter()
            .find(|(name, _)| name != "name" && is_meant(name))
            .and_then(|(_, flags)| flags.words()),
    };
    Some(flags.unwrap_or_default())
}
