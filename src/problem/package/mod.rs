//! Problem packages in the format of Kattis and DOMjudge, legacy or 2025-09.

mod cases;
mod constants;
mod expectation;
mod grading;
mod settings;
mod submissions;
mod value;
#[cfg(feature = "formats")]
mod yaml;

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::error::{Context, Error, Result, error};
use crate::base::io::temporary::Temporary;
use crate::base::io::text::{clipped, shown};
use crate::base::io::walk::{entries_of, files_below};
use crate::program::{Limits, may_be_a_program};
pub(crate) use expectation::{Expectation, Fulfilment};
pub(crate) use grading::{Grade, Grading, Total};
use settings::{Settings, read_if_there};
pub(crate) use submissions::JurySolution;

const SETTINGS: &str = "problem.yaml";
const DOMJUDGE_SETTINGS: &str = "domjudge-problem.ini";

/// The format's typical defaults.
const DEFAULT_MEMORY_MB: f64 = 2048.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;
const DEFAULT_PASSES: u32 = 2;

/// Each pass is a level of recursion.
const MAX_PASSES: f64 = 1000.0;

pub(crate) struct Package {
    root: PathBuf,
    settings: Settings,
    is_legacy: bool,
    /// False if only a part of its data was asked for.
    pub(crate) is_whole: bool,
    pub(crate) is_interactive: bool,
    /// Whether solutions get points.
    pub(crate) is_scored: bool,
    /// How often a solution may be run on one case.
    passes: u32,
    /// The programs that check an output, or the one that interacts. With none, tokens are compared.
    pub(crate) validators: Vec<PathBuf>,
    /// If it states none, [`time_limit_for`](Self::time_limit_for) gives one.
    pub(crate) time_limit: Option<Duration>,
    time_multiplier: f64,
    time_resolution: f64,
    memory_mb: f64,
    /// In bytes, if it states one.
    pub(crate) output_limit: Option<usize>,
    pub(crate) compile_time: Option<Duration>,
    pub(crate) validation_time: Duration,
    /// The value of each `{{name}}`, by name.
    constants: HashMap<String, String>,
    /// Holds the programs and included files, if they had constants to fill in.
    filled_in: Option<Temporary>,
}

/// A limit as a package may state it.
fn amount(text: &str) -> Option<f64> {
    text.trim().trim_matches(['"', '\'']).parse().ok().filter(|amount| (1e-6..=1e6).contains(amount))
}

impl Package {
    /// Whether `path` is the folder of a package.
    pub(crate) fn is_at(path: &Path) -> bool {
        path.join(SETTINGS).is_file() || path.join(DOMJUDGE_SETTINGS).is_file() && path.join("data").is_dir()
    }

    /// The package that `path` is, or in whose `data` folder it lies.
    pub(super) fn around(path: &Path) -> Result<Option<Self>> {
        if Self::is_at(path) && path.join("data").is_dir() {
            return Self::open(path, true).map(Some);
        }
        let absolute = std::path::absolute(path).cannot("read", path)?;
        for inner in [path, &absolute] {
            let data = inner
                .ancestors()
                .find(|folder| folder.ends_with("data") && Self::is_at(&folder.with_file_name("")));
            if let Some(root) = data.and_then(Path::parent) {
                return Self::open(if root.as_os_str().is_empty() { Path::new(".") } else { root }, false)
                    .map(Some);
            }
        }
        Ok(None)
    }

    fn open(root: &Path, is_whole: bool) -> Result<Self> {
        let settings = Settings::read(&root.join(SETTINGS))?;
        let is_legacy = match settings.get("problem_format_version").text() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft") => false,
            Some(other) => {
                let cause =
                    format!("the format '{}' is not supported; legacy and 2025-09 are", clipped(other, 40));
                return Err(settings.error("problem_format_version", cause));
            }
        };
        let mut kinds = Vec::new();
        for key in ["type", "validation"] {
            for kind in
                settings.words(key).unwrap_or_default().iter().flat_map(|kind| kind.split_whitespace())
            {
                if !["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"]
                    .contains(&kind)
                {
                    return Err(settings.error(
                        key,
                        format!("{} problems are not supported, so nothing was judged", clipped(kind, 40)),
                    ));
                }
                kinds.push(kind.to_owned());
            }
        }
        let is = |kind: &str| kinds.iter().any(|other| other == kind);
        let (multiplier_key, default_multiplier) = if is_legacy {
            ("limits.time_multiplier", 5.0)
        } else {
            ("limits.time_multipliers.ac_to_time_limit", 2.0)
        };
        let mut package = Self {
            root: root.to_owned(),
            is_legacy,
            is_whole,
            is_interactive: is("interactive"),
            is_scored: is("scoring") || is("score"),
            passes: if is("multi-pass") {
                settings
                    .amount("limits.validation_passes")?
                    .map_or(DEFAULT_PASSES, |passes| passes.clamp(1.0, MAX_PASSES) as u32)
            } else {
                1
            },
            validators: Vec::new(),
            time_limit: stated_time_limit(root, &settings)?.map(Duration::from_secs_f64),
            time_multiplier: settings.amount(multiplier_key)?.unwrap_or(default_multiplier),
            time_resolution: settings.amount("limits.time_resolution")?.unwrap_or(1.0),
            memory_mb: settings.amount("limits.memory")?.unwrap_or(DEFAULT_MEMORY_MB),
            output_limit: settings
                .amount("limits.output")?
                .map(|megabytes| (megabytes * 1_048_576.0) as usize),
            compile_time: settings.amount("limits.compilation_time")?.map(Duration::from_secs_f64),
            validation_time: Duration::from_secs_f64(
                settings.amount("limits.validation_time")?.unwrap_or(DEFAULT_VALIDATION_SECONDS),
            ),
            constants: constants::read(settings.get("constants")),
            filled_in: None,
            settings,
        };
        package.fill_in_programs()?;
        if !is_legacy || is("custom") || is("interactive") || is("multi-pass") {
            package.validators = package.find_validators()?;
        }
        if package.validators.is_empty() && (is("custom") || is("interactive") || is("multi-pass")) {
            return Err(error!(Input, "{} needs an output validator, and has none", shown(root)));
        }
        Ok(package)
    }

    pub(super) fn is_for_domjudge(&self) -> bool {
        self.root.join(DOMJUDGE_SETTINGS).is_file()
    }

    pub(crate) fn limits(&self) -> Limits {
        let time = self.time_limit.unwrap_or(Limits::DEFAULT.time);
        Limits::new(time, (self.memory_mb * 1024.0) as u64)
    }

    /// All of its files.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = files_below(&self.root).unwrap_or_default();
        files.push(self.root.join(".timelimit"));
        files
    }

    pub(super) fn data_folder(&self) -> PathBuf {
        self.root.join("data")
    }

    /// The time limit that its rule gives, if the slowest run of an accepted solution took this long.
    pub(crate) fn time_limit_for(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.time_multiplier / self.time_resolution).ceil().max(1.0);
        Duration::from_secs_f64(steps * self.time_resolution)
    }

    /// The folder of files that go with every solution, which has a folder for each language.
    pub(crate) fn included(&self) -> Option<PathBuf> {
        Some(self.programs("include")).filter(|folder| folder.is_dir())
    }

    /// Those of its input validators that are programs.
    pub(crate) fn input_validators(&self) -> Result<Vec<PathBuf>> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"].map(|name| self.programs(name)) {
            if folder.is_dir() {
                validators.extend(self.programs_in(&folder)?);
            }
        }
        Ok(validators)
    }

    fn programs_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut programs = entries_of(folder)?;
        programs.retain(|path| may_be_a_program(path) && !self.ignores(path.file_name().unwrap_or_default()));
        Ok(programs)
    }

    /// From 2025-09 on, a file or folder whose name breaks the format's rule is as good as absent.
    fn ignores(&self, name: &OsStr) -> bool {
        let name = name.as_encoded_bytes();
        let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.-".contains(byte);
        !self.is_legacy && (name.starts_with(b"-") || !name.iter().all(is_allowed))
    }

    /// The folder of that name, with any constants filled in.
    fn programs(&self, folder: &str) -> PathBuf {
        self.filled_in.as_ref().map_or(&*self.root, Temporary::path).join(folder)
    }

    fn find_validators(&self) -> Result<Vec<PathBuf>> {
        match (self.programs("output_validator"), self.programs("output_validators")) {
            (one, _) if one.is_dir() => Ok(if entries_of(&one)?.is_empty() { Vec::new() } else { vec![one] }),
            (_, many) if many.is_dir() => self.programs_in(&many),
            _ => Ok(Vec::new()),
        }
    }
}

/// In seconds, from where DOMjudge looks for it.
fn stated_time_limit(root: &Path, settings: &Settings) -> Result<Option<f64>> {
    if let Some(seconds) = settings.amount("limits.time_limit")? {
        return Ok(Some(seconds));
    }
    for (name, key) in [(DOMJUDGE_SETTINGS, "timelimit"), (".timelimit", "")] {
        let text = read_if_there(&root.join(name))?;
        let mut values =
            (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, text.trim().strip_prefix(key)?)));
        if let Some((line, value)) = values.find(|(_, value)| !value.is_empty()) {
            let cause = "the time limit must be a number of seconds above 0".to_owned();
            let seconds = amount(value.trim_start_matches([' ', '=']));
            return seconds.map(Some).ok_or(Error::in_file(shown(&root.join(name)), line, cause));
        }
    }
    Ok(None)
}
