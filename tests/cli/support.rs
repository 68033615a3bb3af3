use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, process};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_solverlab");

pub(crate) type Record = HashMap<String, String>;

/// A path in the project.
pub(crate) fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn records(csv: &str) -> Vec<Record> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub(crate) fn expected(name: &str) -> Vec<Record> {
    records(&fs::read_to_string(project(&format!("tests/data/{name}"))).unwrap())
}

pub(crate) fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap()
}

/// Waits for something that another process is about to do. The deadline only ends a hang.
#[track_caller]
pub(crate) fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !is_done() {
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

/// An empty working folder.
pub(crate) struct Desk(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The words of `line`, in which a leading `@` stands for the project's folder, and then `more`.
    pub(crate) fn command(&self, line: &str, more: &[&str]) -> process::Command {
        let words =
            line.split_whitespace().map(|word| word.strip_prefix('@').map_or(word.to_owned(), project));
        let mut command = process::Command::new(BINARY);
        command.args(words).args(more).current_dir(&self.0);
        command.env("SOLVERLAB_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.run_with(line, &[])
    }

    pub(crate) fn run_with(&self, line: &str, more: &[&str]) -> Ran {
        self.command(line, more).output().unwrap().into()
    }

    pub(crate) fn feed(&self, line: &str, input: impl Into<Vec<u8>>) -> Ran {
        assert_cmd::Command::from_std(self.command(line, &[])).write_stdin(input).output().unwrap().into()
    }
}

impl From<process::Output> for Ran {
    fn from(output: process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn ok(self) -> String {
        self.exits(0).stdout
    }

    #[track_caller]
    pub(crate) fn table(self) -> Vec<Record> {
        records(&self.ok())
    }
}
