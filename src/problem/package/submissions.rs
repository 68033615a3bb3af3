//! A package's own solutions.

use std::path::Path;

use super::Package;
use super::expectation::{Expectation, Points, Rule, verdict_named};
use super::settings::{Settings, read_if_there};
use super::value::Value;
use crate::base::error::Result;
use crate::base::io::text::clipped;
use crate::base::io::walk::entries_of;
use crate::problem::Verdict::Accepted;
use crate::program::Runnable;

/// The tag by which DOMjudge reads an expectation from a source.
const TAG: &str = "@EXPECTED_RESULTS@:";

/// Far more than any package has solutions.
const MAX_GLOBS: usize = 1000;

pub(crate) struct JurySolution {
    /// Its name is such as `accepted/sol.cpp`.
    pub(crate) program: Runnable,
    pub(crate) expectation: Expectation,
    /// Whether the time limit is derived from its times.
    pub(crate) sets_time_limit: bool,
}

impl Package {
    /// Each file or folder in a folder under `submissions` is one.
    pub(crate) fn solutions(&self) -> Result<Vec<JurySolution>> {
        let root = self.programs("submissions");
        if !root.is_dir() {
            return Ok(Vec::new());
        }
        let settings = Settings::read(&self.root.join("submissions/submissions.yaml"))?;
        let entries = by_pattern(&settings)?;
        let has_static_validator = self.root.join("static_validator").is_dir();
        let mut solutions = Vec::new();
        for folder in entries_of(&root)?.into_iter().filter(|folder| folder.is_dir()) {
            let kind = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if self.ignores(kind.as_ref()) {
                continue;
            }
            for path in self.programs_in(&folder)? {
                let name = format!("{kind}/{}", path.file_name().unwrap_or_default().to_string_lossy());
                let mut folder_rule = Rule::of_folder(&kind, self.is_legacy).or_else(|| tagged_rule(&path));
                let mut rules = Vec::new();
                let mut may_set_limit = true;
                let mut points = (self.is_scored && kind == "partially_accepted").then_some(Points::Partial);
                for (globs, entry) in entries.iter().filter(|(globs, _)| matches(globs, &name)) {
                    // An entry for the folder itself changes its usual rule, and any other adds one.
                    let base = if *globs == [kind.as_str()] { folder_rule.take() } else { None };
                    rules.extend(rule_in(entry, base, &settings)?);
                    points = points_in(entry, &settings)?.or(points);
                    may_set_limit &= !entry["use_for_time_limit"].is_false();
                }
                rules.extend(folder_rule);
                let expectation = Expectation {
                    rules,
                    is_about_score: self.is_scored && kind != "accepted",
                    points,
                    has_static_validator,
                };
                // A legacy package's limit follows from its accepted solutions alone.
                let bounds_limit = if self.is_legacy {
                    expectation.is_of_acceptance()
                } else {
                    expectation.forbids_time_outs()
                };
                solutions.push(JurySolution {
                    program: Runnable::program(path).named(&name).isolated(),
                    sets_time_limit: may_set_limit && bounds_limit,
                    expectation,
                });
            }
        }
        Ok(solutions)
    }
}

/// Each entry of `submissions.yaml`, with the globs that its key stands for.
fn by_pattern(settings: &Settings) -> Result<Vec<(Vec<String>, &Value)>> {
    let mut entries = Vec::new();
    let mut room = MAX_GLOBS;
    for (pattern, entry) in settings.root.entries() {
        let too_many = || {
            settings.error(pattern, format!("the patterns' braces make over the limit of {MAX_GLOBS} globs"))
        };
        let globs = expand_braces(pattern, room).ok_or_else(too_many)?;
        room -= globs.len();
        entries.push((globs, entry));
    }
    Ok(entries)
}

/// The points that an entry expects: one number, or the two ends of a range.
fn points_in(entry: &Value, settings: &Settings) -> Result<Option<Points>> {
    let Some(words) = entry["score"].words() else { return Ok(None) };
    match words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>().as_deref() {
        Some(&[points]) => Ok(Some(Points::Between(points, points))),
        Some(&[low, high]) => Ok(Some(Points::Between(low, high))),
        _ => Err(settings.error("score", "a score is a number, or a list of two")),
    }
}

/// Writes out each `{a,b}`. `None` if that makes more than `most` globs.
fn expand_braces(mut pattern: &str, most: usize) -> Option<Vec<String>> {
    let mut globs = vec![String::new()];
    while let Some((before, rest)) = pattern.split_once('{')
        && let Some((choices, after)) = rest.split_once('}')
    {
        if globs.len() * choices.split(',').count() > most {
            return None;
        }
        globs = globs
            .iter()
            .flat_map(|glob| choices.split(',').map(move |choice| format!("{glob}{before}{choice}")))
            .collect();
        pattern = after;
    }
    (globs.len() <= most).then(|| globs.into_iter().map(|glob| glob + pattern).collect())
}

/// Whether some glob names a solution or its folder.
fn matches(globs: &[String], name: &str) -> bool {
    globs.iter().any(|glob| Path::new(name).ancestors().any(|path| glob_matches(glob, path)))
}

#[cfg(feature = "formats")]
fn glob_matches(pattern: &str, path: &Path) -> bool {
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_path_with(path, options))
}

/// Without the feature no package opens, so there is nothing to match.
#[cfg(not(feature = "formats"))]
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
    let listed: Vec<_> = names.split([',', ' ']).filter_map(|name| verdict_named(name.trim())).collect();
    // The tag lists what the whole run may come to. Any solution may pass some case, so AC is always permitted, and it
    // is the outcome only if there is no other verdict.
    let permitted = [&[Accepted], &listed[..]].concat();
    (!listed.is_empty()).then(|| Rule {
        permitted: if listed == [Accepted] { listed.clone() } else { permitted },
        required: listed,
    })
}
