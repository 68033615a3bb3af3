//! A Rust program with dependencies: one binary of a Cargo project.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use super::{BuildError, BuildOptions, Result, find_executable, tool};
use crate::base::error::{Context, error};
use crate::base::io::temporary::Temporary;
use crate::base::io::text::shown;
use crate::base::io::walk::{copy_folder, files_below};
use crate::base::lock::lock;
use crate::program::Program;
use crate::program::languages::RUST;
use crate::program::sandbox::toolchain::Toolchain;

pub(super) const MANIFEST: &str = "Cargo.toml";

/// Cargo compiles the dependencies too, so it gets this many times a compiler's time.
const TIME_FACTOR: u32 = 10;

/// The parts of Cargo's home that hold crates, and say where they came from. Credentials lie beside them.
const CRATE_SOURCES: [&str; 4] = ["registry", "git", "config.toml", "config"];

/// Two versions of a project may share a target folder, so one is built and copied out before the next begins.
static TURN: Mutex<()> = Mutex::new(());

pub(super) struct CargoProject {
    /// The folder of its manifest.
    root: PathBuf,
    /// The binary's source, if that was named.
    source: Option<PathBuf>,
}

/// A binary that Cargo knows of.
struct Binary {
    name: String,
    source: PathBuf,
    is_default: bool,
}

impl CargoProject {
    /// `path` may be a manifest, its folder, its `src/main.rs` or a file under its `src/bin`.
    pub(super) fn at(path: &Path) -> Option<Self> {
        let path = dunce::canonicalize(path).ok()?;
        let is_binary_of = |root: &Path| {
            let is_rust = path.extension().is_some_and(|extension| extension == "rs");
            is_rust && (path == root.join("src/main.rs") || path.starts_with(root.join("src/bin")))
        };
        let root = path.ancestors().find(|folder| folder.join(MANIFEST).is_file())?;
        let source = is_binary_of(root).then(|| path.clone());
        (source.is_some() || path == root || path == root.join(MANIFEST))
            .then(|| Self { root: root.to_owned(), source })
    }

    /// Its manifest and its sources.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = files_below(&self.root.join("src")).unwrap_or_default();
        files.extend([MANIFEST, "Cargo.lock"].map(|name| self.root.join(name)));
        files
    }

    pub(super) fn build(&self, options: &BuildOptions) -> Result<Program> {
        let mut cargo =
            find_executable(Path::new("cargo")).ok_or_else(|| BuildError::MissingTool("cargo".into()))?;
        if !options.is_isolated {
            return self.build_with(&cargo, options);
        }
        let copy = Temporary::scratch()?;
        copy_folder(&self.root, copy.path())?;
        let root = dunce::canonicalize(copy.path()).cannot("find", copy.path())?;
        let source =
            self.source.as_ref().and_then(|source| Some(root.join(source.strip_prefix(&self.root).ok()?)));

        // Build scripts run in the sandbox, so only the crates that have been downloaded are at hand.
        let Toolchain { tool: rustc, mut paths } = RUST.toolchain(options)?;
        cargo = find_executable(&rustc.with_file_name("cargo")).unwrap_or(cargo);
        let home = std::env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(".cargo")));
        paths.extend(home.iter().flat_map(|home| CRATE_SOURCES.map(|part| home.join(part))));
        let for_cargo = BuildOptions { compiler: Some(rustc), ..options.reading(paths) };
        match (Self { root, source }).build_with(&cargo, &for_cargo) {
            Err(BuildError::DoesNotCompile(error)) if error.message.contains("offline") => Err(error!(
                Build,
                "it needs a crate that has not been downloaded; run `cargo fetch` on it, if you trust it"
            )
            .into()),
            built => Ok(built?.under(&options.reading([]))),
        }
    }

    fn build_with(&self, cargo: &Path, options: &BuildOptions) -> Result<Program> {
        let patient = BuildOptions { time_limit: options.time_limit * TIME_FACTOR, ..options.clone() };
        let run = |arguments: &[&str]| {
            let mut command = Command::new(cargo);
            command.current_dir(&self.root).env("ONLINE_JUDGE", "1").arg("--quiet");
            command.args(options.narrow_confinement().map(|_| "--offline")).args(arguments);
            command.envs(options.compiler.iter().map(|compiler| ("RUSTC", compiler)));
            tool::run_on_source(command, &patient, &[&self.root]).map_err(without_json)
        };
        let _turn = lock(&TURN);
        let metadata = run(&["metadata", "--no-deps", "--format-version=1"])?;
        let binary = self.choose(json::binaries(&metadata, &self.root.join(MANIFEST))?)?;

        let mut arguments =
            vec!["rustc", "--release", "--message-format=json-render-diagnostics", "--bin", &binary.name];
        arguments.extend(["--", "--cfg", "ONLINE_JUDGE", "--cap-lints=allow"]);
        arguments.extend(options.flags.iter().flatten().chain(&options.added_flags).map(String::as_str));
        let built = json::executable(&run(&arguments)?)
            .ok_or_else(|| BuildError::rejected("cargo built no program"))?;

        let folder = Temporary::scratch()?;
        let copy = folder.path().join(built.file_name().unwrap_or_default());
        fs::copy(&built, &copy).cannot("copy", &built)?;
        let build = Some(folder.path().to_owned());
        Ok(Program { is_from_source: true, build, ..Program::new(copy) }.under(options).keeping(folder))
    }

    fn choose(&self, mut binaries: Vec<Binary>) -> Result<Binary> {
        let names: Vec<String> = binaries.iter().map(|binary| binary.name.clone()).collect();
        binaries.retain(|binary| match &self.source {
            Some(source) => dunce::canonicalize(&binary.source).is_ok_and(|own| own == *source),
            None => binary.is_default || names.len() == 1,
        });
        binaries.pop().ok_or_else(|| {
            let manifest = shown(&self.root.join(MANIFEST));
            BuildError::Unusable(error!(
                Build,
                "name the source of a binary of {manifest}, which has [{}]",
                names.join(", ")
            ))
        })
    }
}

/// Leaves out of a complaint the lines that Cargo meant for programs.
fn without_json(mut error: BuildError) -> BuildError {
    if let BuildError::DoesNotCompile(error) = &mut error {
        let lines: Vec<&str> = error.message.lines().filter(|line| !line.starts_with("{\"")).collect();
        error.message = lines.join("\n");
    }
    error
}

/// Reads what Cargo says to programs.
#[cfg(feature = "formats")]
mod json {
    use serde_json::Value;

    use super::{Binary, Path, PathBuf, Result, error};

    pub(super) fn binaries(metadata: &[u8], manifest: &Path) -> Result<Vec<Binary>> {
        let metadata: Value =
            serde_json::from_slice(metadata).map_err(|error| error!(Build, "cargo metadata: {error}"))?;
        let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let mut binaries = Vec::new();
        for package in items(&metadata["packages"]) {
            if Path::new(&text(&package["manifest_path"])) != manifest {
                continue;
            }
            for target in items(&package["targets"]).iter().filter(|target| target["kind"][0] == "bin") {
                binaries.push(Binary {
                    name: text(&target["name"]),
                    source: text(&target["src_path"]).into(),
                    is_default: target["name"] == package["default_run"],
                });
            }
        }
        Ok(binaries)
    }

    pub(super) fn executable(messages: &[u8]) -> Option<PathBuf> {
        let messages = serde_json::Deserializer::from_slice(messages)
            .into_iter::<Value>()
            .map_while(std::result::Result::ok);
        messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).last()
    }
}

#[cfg(not(feature = "formats"))]
mod json {
    use super::{Binary, Path, PathBuf, Result, error, shown};

    pub(super) fn binaries(_: &[u8], manifest: &Path) -> Result<Vec<Binary>> {
        Err(error!(Build, "building {} needs solverlab's feature `formats`", shown(manifest)).into())
    }

    pub(super) fn executable(_: &[u8]) -> Option<PathBuf> {
        None
    }
}
