//! Turns a source file into a program, compiling it once for each content, compiler and set of flags.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::language::{Language, redirection_hint};
use super::tool::{Compiled, files_named, run_tool};
use super::{Built, CompileError, Limits, Program, Startup, cache, find_executable, java};
use crate::error::{Context, Result, bad_request};
use crate::io::fingerprint::fingerprint;
use crate::io::lines::decode_saved;
use crate::io::text::shown;

const MAX_SOURCE_BYTES: u64 = 16 << 20;

const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

/// Checks a Python source's syntax, and prints the real interpreter: version managers put a slow
/// shell script in front of it.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

/// The JVM can name non-ASCII classes only in a UTF-8 locale.
const UTF8_LOCALE: (&str, &str) =
    ("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" });

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<String>,
    pub(crate) sanitize: bool,
}

pub(super) fn build(
    path: &Path,
    language: Language,
    options: &BuildOptions,
    limits: Limits,
) -> Result<Built> {
    let bytes = read_source(path)?;
    let source = decode_saved(&bytes);
    let mut flags: Vec<&str> =
        options.flags.as_deref().unwrap_or(language.usual_flags()).split_whitespace().collect();
    flags.extend(SANITIZERS.split(' ').filter(|_| options.sanitize));
    let build = Build {
        path: std::path::absolute(path).cannot("find", path)?,
        is_saved_cleanly: source.as_bytes() == bytes,
        source: &source,
        language,
        tool: find_tool(path, language, options)?,
        flags,
    };

    let name = path.to_string_lossy().into_owned();
    let mut program = Program::new(name.clone(), build.tool.clone(), limits);
    program.hint = redirection_hint(&source);
    program.can_be_sanitized = matches!(language, Language::C | Language::Cpp) && !options.sanitize;
    let outcome = match language {
        Language::C | Language::Cpp | Language::Rust => build.native(&mut program, options.sanitize)?,
        Language::Java => build.java(&mut program)?,
        Language::Python | Language::JavaScript => build.script(&mut program)?,
    };
    Ok(outcome.map(|()| program).map_err(|message| CompileError { name, message }))
}

fn read_source(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes))
        .cannot("read", path)?;
    (bytes.len() as u64 <= MAX_SOURCE_BYTES)
        .then_some(bytes)
        .ok_or_else(|| bad_request!("{} is over the limit of 16 MB for a source", shown(path)))
}

fn find_tool(path: &Path, language: Language, options: &BuildOptions) -> Result<PathBuf> {
    let usual = language.tools().iter().map(PathBuf::from).collect();
    let names: Vec<PathBuf> = options.compiler.clone().map_or(usual, |compiler| vec![compiler]);
    names.iter().find_map(|name| find_executable(name)).ok_or_else(|| {
        bad_request!(
            "{} needs {}, which was not found; install it, or name another with --compiler",
            shown(path),
            shown(&names[0])
        )
    })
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
    fn native(&self, program: &mut Program, sanitize: bool) -> Compiled<()> {
        let compile = |folder: &Path, link_statically: bool| {
            let mut command = self.native_command(folder)?;
            command.arg("-o").arg(folder.join("program"));
            if self.language == Language::Rust {
                command.args(link_statically.then_some("-Ctarget-feature=+crt-static"));
            } else {
                command.arg("-lm").args(link_statically.then_some("-static"));
            }
            run_tool(command.args(&self.flags))
        };
        // A static program starts over twice as fast, but not every toolchain can link one.
        let built =
            self.cached(|folder| match (!sanitize).then(|| compile(folder, true)).transpose()? {
                Some(Ok(output)) => Ok(Ok(output)),
                _ => compile(folder, false),
            })?;
        if sanitize {
            // Leaks are no fault in a solution, and the checks' own memory is not the solution's.
            program.environment.push(("ASAN_OPTIONS", "detect_leaks=0".into()));
            program.overhead_kb = (512 << 10) + 2 * program.limits.memory_kb;
        }
        program.startup = if sanitize { Startup::Interpreter } else { Startup::Native };
        Ok(built.map(|folder| program.executable = folder.join("program")))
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

    fn java(&self, program: &mut Program) -> Compiled<()> {
        let outline = java::outline(self.source);
        let built = self.cached(|folder| {
            let file = folder.join(format!("{}.java", outline.file_stem));
            fs::write(&file, self.source).cannot("write", &file)?;
            let mut command = self.command();
            command
                .args(["-encoding", "UTF-8", "-d", "."])
                .args(&self.flags)
                .arg(format!("{}.java", outline.file_stem));
            run_tool(command.current_dir(folder).envs([UTF8_LOCALE]))
        })?;
        let beside_compiler =
            self.tool.canonicalize().ok().and_then(|javac| find_executable(&javac.with_file_name("java")));
        program.executable = beside_compiler
            .or_else(|| find_executable(Path::new("java")))
            .ok_or_else(|| bad_request!("cannot find java"))?;
        // The heap is limited instead of the process, which needs room for the JVM itself and the stack.
        let (heap, stack) = (program.limits.memory_kb, program.limits.stack_kb().min(256 << 10));
        let options = format!(
            "-Xmx{heap}k -Xss{stack}k -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -cp"
        );
        (program.startup, program.overhead_kb) = (Startup::VirtualMachine, (256 << 10) + 2 * stack);
        program.environment.push((UTF8_LOCALE.0, UTF8_LOCALE.1.into()));
        Ok(built.and_then(|folder| {
            let class = outline.main_class.ok_or("no class has a main method")?;
            program.arguments =
                options.split(' ').map(OsString::from).chain([folder.into(), class.into()]).collect();
            Ok(())
        }))
    }

    fn script(&self, program: &mut Program) -> Compiled<()> {
        let mut script = self.path.clone();
        if !self.is_saved_cleanly && !self.source.lines().take(2).any(|line| line.contains("coding")) {
            let copied = self.cached(|folder| self.readable_source(folder).map(|_| Ok(Vec::new())))?;
            script = copied.map_or(script, |folder| self.copy_in(&folder));
            // The copy must still find the modules beside the original.
            let inherited = std::env::var_os("PYTHONPATH").unwrap_or_default();
            let folders = [self.folder().to_owned()].into_iter().chain(std::env::split_paths(&inherited));
            program.environment.extend(std::env::join_paths(folders).map(|path| ("PYTHONPATH", path)));
        }
        program.startup = Startup::Interpreter;
        program.environment.push(("ONLINE_JUDGE", "1".into()));
        program.arguments = self.flags.iter().map(OsString::from).collect();
        let checked = if self.language == Language::Python {
            program.environment.push(("PYTHONDONTWRITEBYTECODE", "1".into()));
            run_tool(self.command().args(["-c", PYTHON_CHECK]).arg(&script))?
        } else {
            let (heap_mb, stack) = (program.limits.memory_kb >> 10, program.limits.stack_kb() / 2);
            program.arguments.extend(
                [format!("--max-old-space-size={heap_mb}"), format!("--stack-size={stack}")]
                    .map(OsString::from),
            );
            program.overhead_kb = 128 << 10;
            run_tool(self.command().arg("--check").arg(&script))?
        };
        program.arguments.push(script.into());
        Ok(checked.map(|interpreter| {
            program.executable = find_executable(Path::new(OsStr::from_bytes(interpreter.trim_ascii())))
                .unwrap_or_else(|| self.tool.clone());
        }))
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
        fs::write(&copy, self.source).cannot("write", &copy).map(|()| copy)
    }

    /// The cache folder for this build, filled by `compile` if it is not there yet.
    fn cached(&self, compile: impl FnOnce(&Path) -> Compiled<Vec<u8>>) -> Compiled<PathBuf> {
        let tool = self.tool.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        // A wrapper such as rustup's stays the same when the compiler behind it changes.
        let version =
            self.language.is_native().then(|| run_tool(self.command().arg("--version"))).transpose()?;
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
        Ok(match run_tool(self.native_command(draft.path())?.arg(list).args(&self.flags))? {
            Ok(rules) => files_named(&rules)
                .iter()
                .map(|file| fingerprint(&read_source(file).unwrap_or_default()))
                .collect(),
            // With no list, no earlier build can be trusted.
            Err(_) => vec![format!("{:?}", std::time::SystemTime::now())],
        })
    }
}
