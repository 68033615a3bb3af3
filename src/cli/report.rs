use std::path::PathBuf;

use super::coins::disagreement_text;
use super::console::{long_run, note, partial_label, print, spinner};
use super::flags::{SeedFlag, positive_count};
use super::{App, Status};
use crate::base::error::Result;
use crate::base::io::atomic_file::partial_path;
use crate::base::io::atomic_folder::AtomicFolder;
use crate::base::io::text::shown;
use crate::base::parallel::Completion;
use crate::games::bingo::Rules;
use crate::games::coins::Limit;
use crate::games::main_job::{Findings, Job, page, summary};
use crate::program::sys::exchange;
use crate::runs::is_partial_table;

const PAGE: &str = "index.html";

/// The main job: cross-check the solvers and play all bingo pairings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab report --out results")]
pub(super) struct Report {
    /// The folder for the results
    #[arg(long, value_name = "DIR", default_value = "solverlab-report")]
    out: PathBuf,
    /// Boards to cross-check, and as many again for the sweep of wall density
    #[arg(long, value_name = "N", default_value = "1M", value_parser = positive_count)]
    count: u64,
    /// Games for each pairing; one with perfect gets a 5,000th of them
    #[arg(long, value_name = "N", default_value = "1M", value_parser = positive_count)]
    games: u64,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Report {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let folder = AtomicFolder::create(&self.out, PAGE)?;
        let bar = spinner("Preparing the strategies");
        let players = app
            .strategy_names()
            .into_iter()
            .map(|name| app.player(name, Rules::default()))
            .collect::<Result<Vec<_>>>()?;
        drop(bar);

        let job = Job {
            seed: self.seed.seed,
            boards: self.count,
            games: self.games,
            solvers: &app.all_solvers(),
            players: &players,
        };
        let bar = long_run("Checking boards and playing games", Some(job.work()));
        let findings = job.run(&|done| bar.inc(done))?;
        drop(bar);

        let completion = findings.completion();
        let saved = self.save(folder, &job, &findings);
        print(summary::text(&job, &findings))?;
        if let Some(disagreement) =
            findings.checks.series.iter().find_map(|series| series.tally.disagreement.as_ref())
        {
            print(disagreement_text(disagreement, Limit::default()))?;
        }
        let page = shown(&saved?.join(PAGE));
        print(format_args!(
            "\nSeed {}. Open {page}; the CSVs are beside it.{}",
            job.seed,
            partial_label(completion)
        ))?;
        Ok(Status::of(findings.all_held(), completion))
    }

    /// Gives the folder to which the report went. A partial one goes beside a complete one.
    fn save(&self, mut folder: AtomicFolder, job: &Job<'_>, findings: &Findings) -> Result<PathBuf> {
        let mut path = self.out.clone();
        let holds_whole_report = path.join(PAGE).exists() && !is_partial_table(&path.join("bingo.csv"));
        if findings.completion() == Completion::Partial && holds_whole_report {
            path = partial_path(&path);
            folder = AtomicFolder::create(&path, PAGE)?;
            note(format_args!(
                "The partial report goes to {}; {} is left as it was.",
                shown(&path),
                shown(&self.out)
            ));
        }
        for (name, content) in summary::files(findings) {
            folder.add(name, content);
        }
        folder.add(PAGE, page::page(job, findings));
        folder.add("suite-strength.svg", page::strength_picture(findings));
        folder.commit(exchange).map(|()| path)
    }
}
