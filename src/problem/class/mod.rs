//! A class: a folder or a zip of other people's work, with one program to judge for each student.

mod copy;
mod roster;

use std::path::{Path, PathBuf};

use super::archive::{MAX_UNPACKED_BYTES, is_archive, unpack};
use super::builder::holds_no_programs;
use super::package::Package;
use super::{Builder, Readiness, Role, Student, Submission};
use crate::base::error::{Context, Error, ErrorKind, Result, error};
use crate::base::events::Events;
use crate::base::io::temporary::Temporary;
use crate::base::io::text::{printable, shown};
use crate::base::io::walk::entries_of;
use crate::base::notice::LeftOut;
use crate::program::{Program, Runnable, is_code, is_source, ranked_as_main, with_dependencies};
use copy::{Copied, copy_parts};
use roster::{Handin, Part};

/// The teacher's own notes, the index of a download, and earlier results.
const OWN_NAMES: [&str; 3] = ["readme", "license", "makefile"];
const OWN_FILES: [&str; 1] = ["index.html"];
const OWN_EXTENSIONS: [&str; 5] = ["csv", "json", "class", "o", "pyc"];

/// So many of the files are named when none is a program.
const FILES_NAMED: usize = 3;

pub(crate) struct Class {
    /// The entries that are students' work.
    pub(crate) work: Vec<PathBuf>,
    members: Vec<Member>,
    /// Holds the unpacked download, and the private copies.
    _folder: Temporary,
}

struct Member {
    name: String,
    /// The private copy, and its programs in order; or why there are none.
    programs: Result<(PathBuf, Vec<PathBuf>)>,
}

impl Class {
    /// Whether a path that was given as a program stands for many.
    pub(crate) fn is_at(path: &Path) -> bool {
        if path.is_dir() { !Program::is_a_project(path) } else { path.is_file() && is_archive(path) }
    }

    /// An entry that `is_ours` is part of the problem, or an output.
    pub(crate) fn open(path: &Path, is_ours: &dyn Fn(&Path) -> bool, events: &dyn Events) -> Result<Self> {
        let folder = Temporary::scratch()?;
        let (root, entries) = entries_at(path, &folder.path().join("download"))?;
        let as_shown = |entry: &Path| path.join(entry.strip_prefix(&root).unwrap_or(entry));
        let mut handins = roster::handins(&entries);
        let is_no_work = |handin: &mut Handin| {
            let entry = &handin.parts[0].path;
            handin.student.is_none() && (is_the_teachers(entry) || is_ours(entry))
        };
        let others: Vec<PathBuf> =
            handins.extract_if(.., is_no_work).map(|handin| as_shown(&handin.parts[0].path)).collect();
        if handins.is_empty() || Package::is_at(&root) {
            return Err(holds_no_programs(path));
        }

        let mut work: Vec<PathBuf> =
            handins.iter().flat_map(|handin| &handin.parts).map(|part| part.path.clone()).collect();
        work.extend(
            [path.to_owned()]
                .into_iter()
                .chain(entries_of(path).unwrap_or_default())
                .filter(|file| is_archive(file)),
        );
        let mut members = Vec::new();
        for (number, Handin { student, mut parts }) in handins.into_iter().enumerate() {
            if student.is_none() {
                parts.extend(headers_beside(&parts[0].path));
            }
            let name = student.unwrap_or_else(|| as_shown(&parts[0].path).to_string_lossy().into_owned());
            let programs = programs_among(&parts, folder.path().join(number.to_string()), &name);
            members.push(Member { name, programs });
        }
        if members.iter().all(|member| member.programs.is_err()) && holds_cases(&work) {
            return Err(holds_no_programs(path));
        }
        events.left_out(&others, LeftOut::IsNoSubmission);
        Ok(Self { work, members, _folder: folder })
    }

    /// One for each student, whatever they sent.
    pub(crate) fn build(&self, builder: &Builder) -> Result<Vec<Submission>> {
        let runnable = |member: &Member| {
            let (copy, programs) = member.programs.as_ref().ok()?;
            Some(Runnable::chosen(&member.name, copy.clone(), programs[0].clone()))
        };
        let runnables: Vec<Runnable> = self.members.iter().filter_map(runnable).collect();
        let built = builder.submissions(&runnables, Role::Submission)?;
        builder.refuse_flags_idle_in(&built)?;

        let mut built = built.into_iter();
        let submission = |Member { name, programs }: &Member| match programs {
            Ok((_, programs)) => {
                let mut names = programs.iter().map(|program| program.to_string_lossy().into_owned());
                let student = Some(Student {
                    program: names.next(),
                    sent_no_program: false,
                    passed_over: names.collect(),
                });
                built.next().map(|submission| Submission { student, ..submission })
            }
            Err(why) => {
                let readiness = Readiness::NotRun(error!(Input, "{why}"));
                Some(Submission {
                    name: name.clone(),
                    readiness,
                    student: Some(Student {
                        sent_no_program: why.kind() == ErrorKind::Build,
                        ..Student::default()
                    }),
                })
            }
        };
        Ok(self.members.iter().filter_map(submission).collect())
    }
}

/// The entries of a folder or a zip, and those of any folder in it that is itself a download. Gives the folder in which
/// they lie, too. A zip is unpacked into `room`.
fn entries_at(given: &Path, room: &Path) -> Result<(PathBuf, Vec<PathBuf>)> {
    let is_zip = !given.is_dir();
    if is_zip {
        std::fs::create_dir_all(room).cannot("write", room)?;
        unpack(given, room, MAX_UNPACKED_BYTES, |_, is_link| is_link)?;
    }
    let top = if is_zip { room } else { given };
    let entries = entries_of(top)?;
    let work: Vec<PathBuf> = entries.iter().filter(|entry| !is_the_teachers(entry)).cloned().collect();
    if let [only] = &work[..]
        && !names_students(&work)
    {
        // People zip the folder and not what is in it, and put a download in a folder of its own.
        if is_zip && only.is_dir() {
            return entries_at(only, room);
        }
        if !is_zip && is_archive(only) {
            let download = entries_at(only, &room.join(".download"));
            if download.as_ref().is_ok_and(|(_, inner)| names_students(inner)) {
                return download;
            }
        }
    }
    let opened = |entry: PathBuf| {
        let inner = entries_of(&entry).ok().filter(|inner| names_students(inner));
        inner.filter(|_| !names_students(std::slice::from_ref(&entry))).unwrap_or_else(|| vec![entry])
    };
    Ok((top.to_owned(), entries.into_iter().flat_map(opened).collect()))
}

fn names_students(entries: &[PathBuf]) -> bool {
    roster::handins(entries).iter().any(|handin| handin.student.is_some())
}

fn holds_cases(entries: &[PathBuf]) -> bool {
    entries.iter().any(|entry| entry.extension().is_some_and(|extension| extension == "in"))
}

fn is_the_teachers(entry: &Path) -> bool {
    let is_among = |part: Option<&std::ffi::OsStr>, names: &[&str]| {
        part.is_some_and(|part| names.iter().any(|name| part.eq_ignore_ascii_case(name)))
    };
    let is_own = is_among(entry.file_stem(), &OWN_NAMES)
        || is_among(entry.file_name(), &OWN_FILES)
        || is_among(entry.extension(), &OWN_EXTENSIONS);
    entry.is_file() && !is_source(entry) && (is_own || is_code(entry))
}

/// The headers in the class's folder that a lone source includes.
fn headers_beside(source: &Path) -> Vec<Part> {
    let Ok(source) = std::path::absolute(source) else { return Vec::new() };
    let is_header = |file: &PathBuf| is_code(file) && !is_source(file) && file.parent() == source.parent();
    let part = |path: PathBuf| Some(Part { name: path.file_name()?.to_str()?.to_owned(), path });
    with_dependencies(vec![source.clone()], &[]).into_iter().filter(is_header).filter_map(part).collect()
}

/// Copies a student's work to `copy`, and lists the programs in it by their paths from there. The error is of the kind
/// `Build` if there surely are none.
fn programs_among(parts: &[Part], copy: PathBuf, student: &str) -> Result<(PathBuf, Vec<PathBuf>)> {
    let student = printable(student);
    let unopened = |error: Error| {
        error!(Input, "{student}: {}", error.to_string().replace(&*copy.join("").to_string_lossy(), ""))
    };
    let Copied { files, bad_zip } = copy_parts(parts, &copy).map_err(unopened)?;
    let bad_zip = bad_zip.map(unopened);
    let within = |file: &PathBuf| file.strip_prefix(&copy).unwrap_or(file).to_owned();
    let programs: Vec<PathBuf> = ranked_as_main(&files).iter().map(within).collect();
    if !programs.is_empty() {
        return Ok((copy, programs));
    }
    if let Some(error) = bad_zip {
        return Err(error);
    }
    let named: Vec<String> = files.iter().take(FILES_NAMED).map(|file| shown(&within(file))).collect();
    let more = if files.len() > FILES_NAMED { " and more" } else { "" };
    match &named[..] {
        [] => Err(error!(Build, "{student} holds no file")),
        _ => Err(error!(
            Build,
            "{student} holds no program in a known language, only {}{more}",
            named.join(", ")
        )),
    }
}
