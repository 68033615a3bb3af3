//! Learns a shape, makes inputs of one, checks inputs against one, and exports one as a program.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Context, Error, Result, error};
use crate::base::events::Events;
use crate::base::interrupt;
use crate::base::io::atomic_file::AtomicFile;
use crate::base::io::text::shown;
use crate::problem::suite::Suite;
use crate::problem::{Inputs, KnownShape, Learning, Task, read_input};
use crate::program::Runner;
use crate::search::shaped::{Extremes, Uniform};
use crate::shape::{Export, Shape};

/// Learns from the task's examples, and from so many inputs of its generator.
pub(crate) fn learn(task: &Task, generated: u64, events: &dyn Events) -> Result<KnownShape> {
    let known = task.needed_shape(Learning { generated, ..Learning::DEFAULT }, events)?;
    if known.file_stem().is_none() {
        return Err(error!(Input, "one of the files is a shape already, and no example"));
    }
    Ok(known)
}

/// Gives a Python program, and how many marked places it has.
pub(crate) fn export(task: &Task, export: Export, events: &dyn Events) -> Result<(String, usize)> {
    let known = task.needed_shape(Learning::DEFAULT, events)?;
    let open_points = task.open_points(&known);
    let marks = if export == Export::Checker { 1 } else { open_points.len() };
    Ok((known.shape.exported(export, &open_points), marks))
}

/// An earlier one may have been finished by hand, so it is never replaced.
pub(crate) fn save_program(path: &Path, program: &str) -> Result<()> {
    if path.exists() {
        return Err(error!(Overwrite, "{} is there already; remove it, or choose another name", shown(path)));
    }
    AtomicFile::create(path)?.finish(program.as_bytes())
}

/// Hands `take` each input with its number, from 1. A lone input is a uniform one of the greatest sizes.
pub(crate) fn generate(
    task: &Task,
    count: u64,
    fixed: &[(String, u64)],
    events: &dyn Events,
    mut take: impl FnMut(u64, &[u8]) -> Result<()>,
) -> Result<()> {
    let known = task.needed_shape(Learning::DEFAULT, events)?;
    task.list_gaps(events);
    let mut shape = known.shape;
    for (name, value) in fixed {
        shape = shape.with_fixed(name, *value)?;
    }
    let seed = task.spec.seed;
    let inputs: Box<dyn Inputs> =
        if count == 1 { Box::new(Uniform(shape, seed)) } else { Box::new(Extremes::new(shape, seed)) };
    for index in 0..count {
        interrupt::check()?;
        take(index + 1, &inputs.input(index, &mut Runner::default())?)?;
    }
    Ok(())
}

/// Saves an input as `NUMBER.in`. It replaces none that differs, as an answer beside that would no longer be its answer.
pub(crate) fn save_input(folder: &Path, number: u64, input: &[u8]) -> Result<()> {
    fs::create_dir_all(folder).cannot("write", folder)?;
    let path = folder.join(format!("{number}.in"));
    if path.exists() && read_input(&path)? != input {
        return Err(error!(
            Overwrite,
            "{} is there already, and differs; choose another folder",
            shown(&path)
        ));
    }
    AtomicFile::create(&path)?.finish(input)
}

pub(crate) struct CheckReport {
    pub(crate) checked: usize,
    /// Where and why each input that does not fit departs from the shape.
    pub(crate) errors: Vec<Error>,
}

/// Each path is an input, or a folder, a zip or a package of them.
pub(crate) fn check(shape: &Shape, paths: &[PathBuf], events: &dyn Events) -> Result<CheckReport> {
    let mut report = CheckReport { checked: 0, errors: Vec::new() };
    for path in paths {
        let suite = Suite::holds_many(path).then(|| Suite::open(path, events)).transpose()?;
        let files = match &suite {
            Some(suite) => suite.entries.iter().filter_map(|entry| entry.input_file()).collect(),
            None => vec![path.as_path()],
        };
        for file in files {
            let invalid = shape.check(&String::from_utf8_lossy(&read_input(file)?)).err();
            report.checked += 1;
            report.errors.extend(invalid.map(|invalid| invalid.in_file(&shown(file))));
        }
    }
    Ok(report)
}
