//! Turns a source file into a program, compiling it once for each content, compiler and set of flags.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::language::{Language, opens_a_file};
use super::tool::{files_named, run_tool};
use super::{BuildError, BuildOptions, Result, cache, find_executable, java};
use crate::error::{Context, bad_request};
use crate::io::decode::decode;
use crate::io::fingerprint::fingerprint;
use crate::io::text::shown;
use crate::program::sys::{UTF8_LOCALE, path_from_bytes};
use crate::program::{Program, Runtime, Startup};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

/// Checks a Python source's syntax, and prints the real interpreter: version managers put a slow
/// shell script in front of it.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

pub(super) fn build(path: &Path, language: Language, options: &BuildOptions) -> Result<Program> {
    let bytes = read_source(path)?;
    let source = decode(&bytes);
    let mut flags: Vec<&str> = match &options.flags {
        Some(flags) => flags.iter().map(String::as_str).collect(),
        None => language.usual_flags().split_whitespace().collect(),
    };
    if options.sanitize {
        flags.extend(SANITIZERS.split(' '));
    }
    let build = Build {
        path: std::path::absolute(path).cannot("find", path)?,
        is_saved_cleanly: source.as_bytes() == bytes,
        source: &source,
        language,
        tool: find_tool(path, language, options)?,
        flags,
    };

    let mut program = Program::new(path.to_string_lossy().into_owned(), build.tool.clone());
    program.opens_a_file = opens_a_file(&source);
    program.can_be_sanitized = matches!(language, Language::C | Language::Cpp) && !options.sanitize;
    match language {
        Language::C | Language::Cpp | Language::Rust => build.native(&mut program, options.sanitize)?,
        Language::Java => build.java(&mut program)?,
        Language::Python | Language::JavaScript => build.script(&mut program)?,
    }
    Ok(program)
}

fn read_source(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes))
        .cannot("read", path)?;
    (bytes.len() as u64 <= MAX_SOURCE_BYTES)
        .then_some(bytes)
        .ok_or_else(|| bad_request!("{} is over the limit of 16 MB for a source", shown(path)).into())
}

fn find_tool(path: &Path, language: Language, options: &BuildOptions) -> Result<PathBuf> {
    let usual = language.tools().iter().map(PathBuf::from).collect();
    let names: Vec<PathBuf> = options.compiler.clone().map_or(usual, |compiler| vec![compiler]);
    let found = names.iter().find_map(|name| find_executable(name));
    found.ok_or_else(|| BuildError::MissingTool { source: path.to_owned(), tool: names[0].clone() })
}

struct Build<'a> {
    path: PathBuf,
    source: &'a str,
    /// Whether the file is plain UTF-8. If not, a converted copy is used.
    is_saved_cleanly: bool,
    language: Language,
    tool: PathBuf,
    flags: Vec<&'a str>,
}

impl Build<'_> {
    fn native(&self, program: &mut Program, sanitize: bool) -> Result<()> {
        let compile = |folder: &Path, link_statically: bool| {
            let mut command = self.native_command(folder)?;
            command.arg("-o").arg(folder.join("program"));
            if self.language == Language::Rust {
                command.args(link_statically.then_some("-Ctarget-feature=+crt-static"));
            } else {
                command.arg("-lm").args(link_statically.then_some("-static"));
            }
            command.args(&self.flags);
            run_tool(command).map(drop)
        };
        // A static program starts over twice as fast, but not every toolchain can link one.
        let folder = self.cached(|folder| {
            if !sanitize && compile(folder, true).is_ok() { Ok(()) } else { compile(folder, false) }
        })?;
        program.executable = folder.join("program");
        program.startup = Startup::Native;
        if sanitize {
            // Leaks are no fault in a solution.
            program.environment.push(("ASAN_OPTIONS", "detect_leaks=0".into()));
            (program.runtime, program.startup) = (Runtime::Sanitizers, Startup::Interpreter);
        }
        Ok(())
    }

    /// The compiler, given the source. What it leaves behind goes in `folder`.
    fn native_command(&self, folder: &Path) -> Result<Command> {
        let mut command = self.command();
        command.arg(self.readable_source(folder)?).env("ONLINE_JUDGE", "1").env("TMPDIR", folder);
        if self.language == Language::Rust {
            command.args(["--cfg", "ONLINE_JUDGE", "--crate-name", "program"]);
        } else {
            command.arg("-iquote").arg(self.folder()).arg("-DONLINE_JUDGE");
        }
        Ok(command)
    }

    fn java(&self, program: &mut Program) -> Result<()> {
        let outline = java::outline(self.source);
        let folder = self.cached(|folder| {
            let file = folder.join(format!("{}.java", outline.file_stem));
            fs::write(&file, self.source).cannot("write", &file)?;
            let mut command = self.command();
            command
                .args(["-encoding", "UTF-8", "-d", "."])
                .args(&self.flags)
                .arg(format!("{}.java", outline.file_stem));
            // The JVM can name non-ASCII classes only in a UTF-8 locale.
            command.current_dir(folder).envs([UTF8_LOCALE]);
            run_tool(command).map(drop)
        })?;
        let beside_compiler =
            self.tool.canonicalize().ok().and_then(|javac| find_executable(&javac.with_file_name("java")));
        program.executable = beside_compiler
            .or_else(|| find_executable(Path::new("java")))
            .ok_or_else(|| bad_request!("cannot find java"))?;
        let class = outline
            .main_class
            .ok_or_else(|| BuildError::DoesNotCompile("no class has a main method".to_owned()))?;
        let options = "-XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -cp";
        program.arguments =
            options.split(' ').map(OsString::from).chain([folder.into(), class.into()]).collect();
        (program.runtime, program.startup) = (Runtime::Jvm, Startup::VirtualMachine);
        program.environment.push((UTF8_LOCALE.0, UTF8_LOCALE.1.into()));
        Ok(())
    }

    fn script(&self, program: &mut Program) -> Result<()> {
        let mut script = self.path.clone();
        if !self.is_saved_cleanly && !self.source.lines().take(2).any(|line| line.contains("coding")) {
            script = self.copy_in(&self.cached(|folder| self.readable_source(folder).map(drop))?);
            // The copy must still find the modules beside the original.
            let inherited = std::env::var_os("PYTHONPATH").unwrap_or_default();
            let folders = [self.folder().to_owned()].into_iter().chain(std::env::split_paths(&inherited));
            program.environment.extend(std::env::join_paths(folders).map(|path| ("PYTHONPATH", path)));
        }
        program.startup = Startup::Interpreter;
        program.environment.push(("ONLINE_JUDGE", "1".into()));
        program.arguments = self.flags.iter().map(OsString::from).collect();
        let mut check = self.command();
        if self.language == Language::Python {
            program.environment.push(("PYTHONDONTWRITEBYTECODE", "1".into()));
            check.args(["-c", PYTHON_CHECK]);
        } else {
            program.runtime = Runtime::Node;
            check.arg("--check");
        }
        check.arg(&script);
        if let Some(interpreter) = find_executable(&path_from_bytes(run_tool(check)?.trim_ascii())) {
            program.executable = interpreter;
        }
        program.arguments.push(script.into());
        Ok(())
    }

    fn command(&self) -> Command {
        Command::new(&self.tool)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn copy_in(&self, folder: &Path) -> PathBuf {
        folder.join("source").with_extension(self.path.extension().unwrap_or_default())
    }

    /// The source itself, or a UTF-8 copy of it in `folder`.
    fn readable_source(&self, folder: &Path) -> Result<PathBuf> {
        if self.is_saved_cleanly {
            return Ok(self.path.clone());
        }
        let copy = self.copy_in(folder);
        fs::write(&copy, self.source).cannot("write", &copy)?;
        Ok(copy)
    }

    /// The cache folder for this build, filled by `compile` if it is not there yet.
    fn cached(&self, compile: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let tool = self.tool.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        // A wrapper such as rustup's stays the same when the compiler behind it changes.
        let mut ask_version = self.command();
        ask_version.arg("--version");
        let version = self.language.is_native().then(|| run_tool(ask_version).ok());
        let sources = (self.path.extension(), self.source, self.included_files()?);
        cache::entry(&format!("{:?}", (&self.tool, tool, version, &self.flags, sources)), compile)
    }

    /// The fingerprints of the files that the build reads, as the compiler lists them.
    fn included_files(&self) -> Result<Vec<String>> {
        // Asking takes a tenth of a second, and most solutions stand alone.
        let has_usual_flags = self.flags.join(" ") == self.language.usual_flags();
        if !self.language.is_native() || has_usual_flags && !self.language.may_include_files(self.source) {
            return Ok(Vec::new());
        }
        let draft = cache::draft()?;
        let list = if self.language == Language::Rust { "--emit=dep-info=-" } else { "-M" };
        let mut command = self.native_command(draft.path())?;
        command.arg(list).args(&self.flags);
        Ok(match run_tool(command) {
            Ok(rules) => files_named(&rules)
                .iter()
                .map(|file| fingerprint(&read_source(file).unwrap_or_default()))
                .collect(),
            // With no list, no earlier build can be trusted.
            Err(_) => vec![format!("{:?}", std::time::SystemTime::now())],
        })
    }
}
