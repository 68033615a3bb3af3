//! A package's own solutions.

use std::path::Path;

use super::Package;
use super::promise::{Promise, Rule, verdict_named};
use super::settings::{Settings, read_if_there};
use super::value::Value;
use crate::error::Result;
use crate::io::text::clipped;
use crate::io::walk::{entries_of, files_below};
use crate::problem::Verdict::Accepted;
use crate::program::{Runnable, may_be_a_program};

/// The tag by which DOMjudge reads a promise from a source.
const TAG: &str = "@EXPECTED_RESULTS@:";

pub(crate) struct JurySolution {
    /// Its name is such as `accepted/sol.cpp`.
    pub(crate) program: Runnable,
    pub(crate) promise: Promise,
    /// Whether the time limit is derived from its times.
    pub(crate) sets_time_limit: bool,
}

impl Package {
    /// Each file or folder in a folder under `submissions` is one.
    pub(crate) fn solutions(&self) -> Result<Vec<JurySolution>> {
        let root = self.root.join("submissions");
        if !root.is_dir() {
            return Ok(Vec::new());
        }
        let (settings, is_graded) = (Settings::read(&root.join("submissions.yaml"))?, self.is_graded()?);
        let mut solutions = Vec::new();
        for folder in entries_of(&root)?.into_iter().filter(|folder| folder.is_dir()) {
            let kind = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            for path in entries_of(&folder)?.into_iter().filter(|path| may_be_a_program(path)) {
                let name = format!("{kind}/{}", path.file_name().unwrap_or_default().to_string_lossy());
                let mut folder_rule = Rule::of_folder(&kind, self.is_legacy).or_else(|| tagged_rule(&path));
                let (mut rules, mut may_set_limit) = (Vec::new(), true);
                for (pattern, entry) in
                    settings.root.entries().iter().filter(|(pattern, _)| matches(pattern, &name))
                {
                    // An entry for the folder itself changes its usual rule, and any other adds one.
                    let base = if *pattern == kind { folder_rule.take() } else { None };
                    rules.extend(rule_in(entry, base, &settings)?);
                    may_set_limit &= !entry["use_for_time_limit"].is_false();
                }
                rules.extend(folder_rule);
                let promise =
                    Promise { rules, is_about_score: self.is_scored && kind != "accepted", is_graded };
                solutions.push(JurySolution {
                    program: Runnable::program(path).named(&name),
                    sets_time_limit: may_set_limit && promise.is_of_acceptance(),
                    promise,
                });
            }
        }
        Ok(solutions)
    }

    /// Whether some case's verdict may not count towards a solution's.
    fn is_graded(&self) -> Result<bool> {
        let mut is_graded = false;
        for file in
            files_below(&self.root.join("data"))?.iter().filter(|file| file.ends_with("testdata.yaml"))
        {
            let settings = Settings::read(file)?;
            let flags = settings.words("grader_flags").unwrap_or_default();
            is_graded |= settings.get("grading").text() == Some("custom")
                || flags.iter().any(|flag| {
                    ["accept_if_any_accepted", "always_accept", "ignore_sample"].contains(&flag.as_str())
                });
        }
        Ok(is_graded)
    }
}

/// Whether a glob, perhaps with `{a,b}` in it, names a solution or its folder.
fn matches(pattern: &str, name: &str) -> bool {
    if let Some((before, rest)) = pattern.split_once('{')
        && let Some((choices, after)) = rest.split_once('}')
    {
        return choices.split(',').any(|choice| matches(&format!("{before}{choice}{after}"), name));
    }
    Path::new(name).ancestors().any(|path| glob_matches(pattern, path))
}

#[cfg(feature = "packages")]
fn glob_matches(pattern: &str, path: &Path) -> bool {
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_path_with(path, options))
}

/// Without the feature no package opens, so there is nothing to match.
#[cfg(not(feature = "packages"))]
fn glob_matches(_: &str, _: &Path) -> bool {
    false
}

fn rule_in(entry: &Value, base: Option<Rule>, settings: &Settings) -> Result<Option<Rule>> {
    let verdicts = |key: &str| {
        let named = |name: &String| {
            verdict_named(name)
                .ok_or_else(|| settings.error(key, format!("'{}' is not a verdict", clipped(name, 40))))
        };
        entry[key].words().map(|names| names.iter().map(named).collect::<Result<Vec<_>>>()).transpose()
    };
    Ok(match (verdicts("permitted")?, verdicts("required")?) {
        (None, None) => base,
        (permitted, required) => {
            let base = base.unwrap_or_else(Rule::any);
            Some(Rule {
                permitted: permitted.unwrap_or(base.permitted),
                required: required.unwrap_or(base.required),
            })
        }
    })
}

fn tagged_rule(path: &Path) -> Option<Rule> {
    let source = read_if_there(path).ok()?;
    let names = source.split_once(TAG)?.1.lines().next()?;
    let required: Vec<_> = names.split([',', ' ']).filter_map(|name| verdict_named(name.trim())).collect();
    let permitted = [Rule::any().permitted, required.clone()].concat();
    // Any solution has some accepted case, so acceptance alone must be promised the other way round.
    (!required.is_empty()).then(|| {
        if required == [Accepted] {
            Rule { permitted: required.clone(), required }
        } else {
            Rule { permitted, required }
        }
    })
}
