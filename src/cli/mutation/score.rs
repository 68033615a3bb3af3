//! `solverlab score`

use std::path::PathBuf;

use super::{FaultFlags, LANDMARK};
use crate::cli::Status;
use crate::cli::flags::CsvFlag;
use crate::cli::output::FINISHED;
use crate::error::Result;
use crate::io::text::{counted, shown};
use crate::io::walk::files_below;
use crate::io::whole_folder::WholeFolder;
use crate::mutation::choose;
use crate::problem::suite::layout::Format;
use crate::program::Program;
use crate::report::mutants::{fault_rows, score_table, survivors};

/// Rate a suite by the mutants and wrong solutions that it misses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab score tests --ref sol.cpp --out more-tests", mut_arg("suite", |suite| suite.hide(true)))]
pub(in crate::cli) struct Score {
    /// A folder or zip of cases, or a problem package
    #[arg(conflicts_with = "suite")]
    dir: PathBuf,
    /// Seek cases that expose what it misses, and write them to this other folder
    #[arg(long, alias = "add", value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    faults: FaultFlags,
}

impl Score {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let Self { dir, out, csv, mut faults } = self;
        let mut inputs = files_below(&dir)?;
        inputs.extend(faults.problem.files());
        inputs.extend(faults.wrong.iter().flat_map(|name| Program::files_named(name)));
        let mut output = csv.open_beside(&inputs)?;
        if let Some(out) = out.as_ref().filter(|out| {
            out.canonicalize()
                .ok()
                .zip(dir.canonicalize().ok())
                .is_some_and(|(out, dir)| dir.starts_with(out))
        }) {
            return Err(crate::error::bad_request!(
                "--out would replace the suite in {}; name another folder",
                shown(out)
            ));
        }
        let folder = out.as_deref().map(|out| WholeFolder::create(out, LANDMARK)).transpose()?;

        faults.problem.suite = Some(dir.clone());
        let mut lab = faults.lab()?;
        if let Some(suite) = &mut lab.material.suite {
            suite.fill_in_answers(&lab.task)?;
            std::mem::take(&mut suite.entries)
                .into_iter()
                .try_for_each(|entry| lab.pool.add_stored(entry, &lab.task))?;
        }
        // A package's validators have other flags for each group.
        if faults.problem.validator.is_some() {
            lab.warn_of_invalid_cases()?;
        }
        let mut stored: Vec<usize> = (0..lab.pool.candidates.len()).collect();
        if folder.is_some() {
            lab.make_cases(&faults, 0)?;
        }
        lab.calibrate()?;
        stored.sort_by_key(|&at| lab.pool.candidates[at].bytes);
        lab.rate(&[&stored])?;
        if folder.is_some() {
            lab.search()?;
        }

        let (score, in_pool) = (lab.score(stored), lab.score(0..lab.pool.candidates.len()));
        let saved = output.save(&fault_rows(&lab.suspects, &score), FINISHED);
        output.say(score_table(&lab.suspects, &[(&dir.to_string_lossy(), &score)]))?;
        if let Some(survivors) = survivors(&lab.suspects, &score, &in_pool) {
            output.say(survivors)?;
            if folder.is_none() {
                output.say("\nTo seek cases that expose more, add --out DIR.")?;
            }
        }
        if let Some((mut folder, out)) = folder.zip(out) {
            let choices = choose::additions(&lab.pool, &lab.suspects, &score);
            if choices.is_empty() {
                output.tell("\nNo case was found that exposes more, so nothing is written.")?;
            } else {
                lab.lay_out(&choices, Format::Plain, "", &faults, &mut folder)?;
                folder.commit()?;
                let gained = counted(in_pool.faults_with(1) - score.faults_with(1), "more fault");
                output.tell(format_args!(
                    "\nWrote {} to {}, for {gained}.",
                    counted(choices.len(), "case"),
                    shown(&out)
                ))?;
            }
        }
        saved.map(|()| Status::AllHeld)
    }
}
