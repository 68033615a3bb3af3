//! Languages that run on the Java virtual machine.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Launcher;
use super::java::{self, Outline};
use super::source::{Build, Source};
use super::{BuildError, Result, find_executable};
use crate::program::sys::UTF8_LOCALE;
use crate::program::{Program, Runtime, Startup};

const OPTIONS: [&str; 4] =
    ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8"];

pub(super) fn java(build: &Build<'_>) -> Result<Program> {
    let outline = java::outline(
        &build.source.text,
        &build.source.path.file_stem().unwrap_or_default().to_string_lossy(),
    );
    let neighbours = neighbours(build, &outline);
    let texts: Vec<_> = neighbours.iter().map(|(name, source)| (name, &source.text)).collect();
    let folder = build.cached(texts, |folder| {
        let file = format!("{}.java", outline.file_stem);
        build.source.copy_to(folder.join(&file))?;
        let compile = || {
            let mut command = build.command();
            command
                .args(["-encoding", "UTF-8", "-d", ".", "-sourcepath", "beside"])
                .args(&build.flags)
                .arg(&file);
            // The JVM can name non-ASCII classes only in a UTF-8 locale.
            command.current_dir(folder).envs([UTF8_LOCALE]);
            build.run(command).map(drop)
        };
        // Alone first, as on a judge: a neighbour called `Stack.java` must not stand in for the library's.
        match compile() {
            Err(BuildError::DoesNotCompile(_)) if !neighbours.is_empty() => {
                for (name, source) in &neighbours {
                    source.copy_to(folder.join("beside").join(name))?;
                }
                compile()
            }
            result => result,
        }
    })?;
    let class = outline.main_class.ok_or_else(|| BuildError::rejected("no class has a main method"))?;
    on_the_jvm(build, &folder, ["-cp".into(), folder.clone().into(), class.into()])
}

/// The files that the source may need, by their paths as `javac` looks for them.
fn neighbours(build: &Build<'_>, outline: &Outline) -> BTreeMap<PathBuf, Source> {
    let own_folder = build.source.folder();
    let package_root = own_folder.ancestors().nth(outline.package.len()).unwrap_or(own_folder);
    let roots: Vec<&Path> = [package_root, own_folder]
        .into_iter()
        .chain(build.options.include.iter().map(PathBuf::as_path))
        .collect();
    let (mut found, mut wanted) = (BTreeMap::new(), java::files_mentioned(&build.source.text));
    while let Some(name) = wanted.pop() {
        if !found.contains_key(&name)
            && let Some(path) = roots
                .iter()
                .map(|root| root.join(&name))
                .find(|path| path.is_file() && *path != build.source.path)
            && let Ok(source) = Source::read(&path)
        {
            wanted.extend(java::files_mentioned(&source.text));
            found.insert(name, source);
        }
    }
    found
}

pub(super) fn kotlin(build: &Build<'_>) -> Result<Program> {
    let folder = build.cached((), |folder| {
        let mut command = build.command();
        for (number, source) in build.sources().enumerate() {
            command.arg(source.copy_to(
                folder.join(number.to_string()).join(source.path.file_name().unwrap_or_default()),
            )?);
        }
        command
            .args(["-include-runtime", "-nowarn", "-d", "program.jar"])
            .args(&build.flags)
            .current_dir(folder)
            .envs([UTF8_LOCALE]);
        build.run(command).map(drop)
    })?;
    on_the_jvm(build, &folder, ["-jar".into(), folder.join("program.jar").into()])
}

fn on_the_jvm(
    build: &Build<'_>,
    folder: &Path,
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<Program> {
    let beside_compiler =
        dunce::canonicalize(&build.tool).ok().and_then(|tool| find_executable(&tool.with_file_name("java")));
    let java = beside_compiler
        .or_else(|| find_executable(Path::new("java")))
        .ok_or_else(|| BuildError::MissingTool("java".into()))?;
    Ok(Program {
        build: Some(folder.to_owned()),
        runtime: Runtime::Jvm,
        launcher: dunce::canonicalize(&java)
            .ok()
            .and_then(|java| find_executable(&java.with_file_name("javac")))
            .map(|compiler| Launcher::Jvm { place: OPTIONS.len(), compiler }),
        startup: Startup::VirtualMachine,
        arguments: OPTIONS.into_iter().map(OsString::from).chain(arguments).collect(),
        environment: vec![(UTF8_LOCALE.0, UTF8_LOCALE.1.into())],
        ..Program::new(java)
    })
}
