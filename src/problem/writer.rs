//! Writes a suite as judges and their tools expect it, for any problem.

use std::path::Path;
use std::time::Duration;

use super::Case;
use super::suite::OJ_NOTES_FOLDER;
use crate::base::error::{Context, Result, error};
use crate::base::io::atomic_folder::AtomicFolder;
use crate::base::io::fingerprint::Fingerprint;
use crate::base::named::named_enum;
use crate::program::sys::{exchange, symlink};

/// The most cases in a suite.
const MAX_CASES: u64 = 1000;

pub(crate) const MANIFEST: &str = "manifest.csv";

named_enum! {
    /// How a suite's files are named and arranged.
    #[non_exhaustive]
    pub enum Layout as "format" {
        /// NAME.in and NAME.ans
        Plain = "plain",
        /// NAME.in and NAME.out, for online-judge-tools
        Oj = "oj",
        /// A legacy-format problem package, for Kattis and DOMjudge
        Kattis = "kattis",
    }
}

pub(crate) struct NamedCase {
    pub(crate) name: String,
    pub(crate) case: Case,
    /// Whether a package shows it to contestants.
    pub(crate) is_sample: bool,
    /// Its names in the further subtasks that it counts in.
    pub(crate) other_names: Vec<String>,
}

/// A file's path within its folder, and its text.
pub(crate) type File = (String, String);

/// What a package has besides its cases.
#[derive(Default)]
pub(crate) struct PackageContent {
    /// The lines of `problem.yaml`.
    pub(crate) settings: String,
    pub(crate) time_limit: Duration,
    /// Each subtask's points. With none, the problem is pass or fail.
    pub(crate) subtasks: Vec<u32>,
    /// Set if its output validator gives scores.
    pub(crate) credit: Option<Credit>,
    pub(crate) statement: Vec<File>,
    pub(crate) input_validators: Vec<File>,
    pub(crate) output_validators: Vec<File>,
    /// Each path starts with the folder of its verdict, such as `accepted`.
    pub(crate) submissions: Vec<File>,
}

/// The score of each right answer, in the order of the cases: in each subtask, or else in all the secret data.
pub(crate) struct Credit(pub(crate) Vec<Vec<f64>>);

/// A suite's folder, which changes only in [`commit`](Self::commit).
pub(crate) struct SuiteWriter {
    layout: Layout,
    folder: AtomicFolder,
    /// Of the inputs so far.
    fingerprint: Fingerprint,
}

impl Layout {
    /// Where a table about the cases goes.
    pub(crate) fn path_of(self, table: &str) -> String {
        if self == Self::Oj { format!("{OJ_NOTES_FOLDER}/{table}") } else { table.to_owned() }
    }
}

impl SuiteWriter {
    /// Refuses at once what could not be written, or what the layout's tools would refuse. `landmark` names a table
    /// that only this kind of suite has.
    pub(crate) fn create(
        path: &Path,
        layout: Layout,
        max_cases: u64,
        landmark: &'static str,
    ) -> Result<Self> {
        if max_cases > MAX_CASES {
            return Err(error!(
                Limit,
                "a suite has at most {MAX_CASES} cases; for more inputs, use a `gen` command"
            ));
        }
        if layout == Layout::Kattis {
            check_package(path, max_cases)?;
        }
        Ok(Self {
            layout,
            folder: AtomicFolder::create(path, landmark)?,
            fingerprint: Fingerprint::default(),
        })
    }

    pub(crate) fn is_package(&self) -> bool {
        self.layout == Layout::Kattis
    }

    /// With no sample among them, the first case is one.
    pub(crate) fn add_cases(&mut self, cases: Vec<NamedCase>) {
        let max_samples = cases.len().saturating_sub(1);
        let mut samples: Vec<usize> =
            (0..cases.len()).filter(|&at| cases[at].is_sample).take(max_samples).collect();
        if samples.is_empty() {
            samples.push(0);
        }
        for (at, NamedCase { name, case, other_names, .. }) in cases.into_iter().enumerate() {
            let (folder, extension) = match self.layout {
                Layout::Plain => ("", "ans"),
                Layout::Oj => ("", "out"),
                Layout::Kattis if samples.contains(&at) => ("data/sample/", "ans"),
                Layout::Kattis => ("data/secret/", "ans"),
            };
            // oj reads no subfolders.
            let name = if self.layout == Layout::Oj { name.replace('/', "-") } else { name };
            self.fingerprint.add(&case.input);
            self.folder.add(format!("{folder}{name}.in"), case.input);
            self.folder.add(format!("{folder}{name}.{extension}"), case.expected);
            for other in other_names.iter().filter(|_| self.layout != Layout::Oj) {
                let other_folder = if self.is_package() { "data/secret/" } else { "" };
                for extension in ["in", extension] {
                    let [link, target] = [format!("{other_folder}{other}"), format!("{folder}{name}")];
                    self.folder.add_link(
                        format!("{link}.{extension}"),
                        format!("{target}.{extension}"),
                        symlink,
                    );
                }
            }
        }
    }

    /// Adds a file about the cases, such as the manifest.
    pub(crate) fn add_table(&mut self, name: &str, content: impl Into<Vec<u8>>) {
        self.folder.add(self.layout.path_of(name), content);
    }

    /// Call it after the cases have been added.
    pub(crate) fn add_package(&mut self, package: PackageContent) {
        let kind = if package.subtasks.is_empty() && package.credit.is_none() {
            ""
        } else {
            "type: scoring\ngrading:\n  show_test_data_groups: true\n"
        };
        self.folder.add("problem.yaml", format!("{kind}{}uuid: {}\n", package.settings, self.uuid()));
        self.add_grading(&package.subtasks, package.credit.as_ref());
        // DOMjudge reads the time limit from a file of its own.
        self.folder.add("domjudge-problem.ini", format!("timelimit={}\n", package.time_limit.as_secs_f64()));
        for (folder, files) in [
            ("problem_statement", package.statement),
            ("input_validators", package.input_validators),
            ("output_validators", package.output_validators),
            ("submissions", package.submissions),
        ] {
            for (name, text) in files {
                self.folder.add(format!("{folder}/{name}"), text);
            }
        }
    }

    /// A subtask gives the share of its points that its worst case gets. Without subtasks, the cases' scores add up.
    fn add_grading(&mut self, subtasks: &[u32], credit: Option<&Credit>) {
        let total = match credit {
            _ if !subtasks.is_empty() => subtasks.iter().sum::<u32>().into(),
            Some(Credit(groups)) => groups[0].iter().sum(),
            None => return,
        };
        let mut add = |folder: &str, on_reject: &str, most: f64, grader: &str| {
            let settings =
                format!("on_reject: {on_reject}\naccept_score: {most}\nrange: 0 {most}\n{grader}\n");
            self.folder.add(format!("{folder}/testdata.yaml"), settings);
        };
        // The default grader cannot hold a case's score to its full credit.
        let grader = |worth: &str, group: Option<usize>, default_flags: &str| {
            let Some(Credit(groups)) = credit else { return format!("grader_flags: {default_flags}") };
            let full: String =
                group.iter().flat_map(|&group| &groups[group]).map(|full| format!(" {full}")).collect();
            format!("grading: custom\ngrader_flags: \"{worth}{full}\"")
        };
        let of_subtasks = "grader_flags: first_error accept_if_any_accepted";
        add("data", "continue", total, "grader_flags: ignore_sample");
        add("data/sample", "continue", 0.0, &grader("0", None, "first_error"));
        let secret = if subtasks.is_empty() { &grader("sum", Some(0), "") } else { of_subtasks };
        add("data/secret", "continue", total, secret);
        for (index, &points) in subtasks.iter().enumerate() {
            let folder = format!("data/secret/{}", subtask_folder(index, subtasks.len()));
            add(&folder, "break", points.into(), &grader(&points.to_string(), Some(index), "min"));
        }
        if credit.is_some() {
            self.folder.add("graders/grader.py", include_str!("grader.py"));
        }
    }

    /// A version 8 UUID from the inputs, so that the same suite is the same problem.
    fn uuid(&self) -> String {
        let hash = self.fingerprint.clone().hexadecimal();
        format!("{}-{}-8{}-8{}-{}", &hash[..8], &hash[8..12], &hash[12..15], &hash[15..18], &hash[18..30])
    }

    pub(crate) fn commit(self) -> Result<()> {
        crate::base::interrupt::check()?;
        self.folder.commit(exchange)
    }
}

fn check_package(folder: &Path, max_cases: u64) -> Result<()> {
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder)).cannot("write", folder)?;
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    if name.is_empty() || !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        return Err(error!(
            Usage,
            "a kattis package's folder must be named with a-z and 0-9 only, such as maxsum"
        ));
    }
    if max_cases < 2 {
        return Err(error!(
            Usage,
            "a kattis package needs a sample and a secret case, so the count must be at least 2"
        ));
    }
    Ok(())
}

/// Such as `012-answer-10`, for case `number` of at most `count`.
pub(crate) fn numbered(number: usize, count: usize, label: &str) -> String {
    format!("{number:0digits$}-{label}", digits = count.to_string().len().max(3))
}

/// Such as `subtask2`, for the one at `index`, from 0, among `count`.
pub(crate) fn subtask_folder(index: usize, count: usize) -> String {
    format!("subtask{:0digits$}", index + 1, digits = count.to_string().len())
}
