//! Java.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::java_outline::{Outline, files_mentioned, outline};
use super::{Language, Query, Syntax, jvm};
use crate::program::Program;
use crate::program::build::{Build, BuildError, Result, Source};
use crate::program::sys::UTF8_LOCALE;

pub(super) const JAVA: Language = Language {
    name: "Java",
    package_name: "java",
    extensions: &["java"],
    tools: &["javac"],
    query: Some(Query { arguments: &["-J-XshowSettings:properties", "-version"], mark: "java.home = " }),
    entry_point: "void main (",
    empty_program: "class Main { public static void main(String[] words) {} }",
    build,
    crash: jvm::crash,
    error_marks: &["Exception", "Error:"],
    syntax: Some(Syntax::Java),
    ..Language::PLAIN
};

/// `javac` ends before the JVM's optimising compiler pays off. Without that, it takes a third less CPU time.
const QUICK_START: &str = "-J-XX:TieredStopAtLevel=1";

fn build(build: &Build<'_>) -> Result<Program> {
    let outline =
        outline(&build.source.text, &build.source.path.file_stem().unwrap_or_default().to_string_lossy());
    let neighbours = neighbours(build, &outline);
    let texts: Vec<_> = neighbours.iter().map(|(name, source)| (name, &source.text)).collect();
    let folder = build.cached(texts, |folder| {
        let file = format!("{}.java", outline.file_stem);
        build.source.copy_to(folder.join(&file))?;
        let mut companions = Vec::new();
        for (number, source) in build.companions.iter().enumerate() {
            let copy =
                folder.join(format!("source-{number}")).join(source.path.file_name().unwrap_or_default());
            companions.push(source.copy_to(copy)?);
        }
        let compile = || {
            let mut command = build.command();
            command
                .arg(QUICK_START)
                .args(["-encoding", "UTF-8", "-d", ".", "-sourcepath", "beside"])
                .args(&build.flags)
                .arg(&file)
                .args(&companions);
            // The JVM can name non-ASCII classes only in a UTF-8 locale.
            command.current_dir(folder).envs([UTF8_LOCALE]);
            build.run_in(&[folder], command).map(drop)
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
    jvm::program(build, &folder, folder.clone(), Some(class))
}

/// The files that the source may need, by their paths as `javac` looks for them.
fn neighbours(build: &Build<'_>, outline: &Outline) -> BTreeMap<PathBuf, Source> {
    let own_folder = build.source.folder();
    // Someone else's source must not lead us out of its private copy by naming a long package.
    let may_go_up = !build.options.is_isolated || own_folder.ends_with(PathBuf::from_iter(&outline.package));
    let package_root =
        own_folder.ancestors().nth(outline.package.len()).filter(|_| may_go_up).unwrap_or(own_folder);
    let roots: Vec<&Path> = [package_root, own_folder]
        .into_iter()
        .chain(build.options.include.iter().map(PathBuf::as_path))
        .collect();
    let (mut found, mut wanted) = (BTreeMap::new(), files_mentioned(&build.source.text));
    while let Some(name) = wanted.pop() {
        if !found.contains_key(&name)
            && let Some(path) = roots
                .iter()
                .map(|root| root.join(&name))
                .find(|path| path.is_file() && *path != build.source.path)
            && let Ok(source) = Source::read(&path)
        {
            wanted.extend(files_mentioned(&source.text));
            found.insert(name, source);
        }
    }
    found
}
