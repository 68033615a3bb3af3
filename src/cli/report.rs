use std::path::PathBuf;

use super::coins::disagreement_text;
use super::console::{long_run, partial_label, print, spinner};
use super::flags::{SeedFlag, positive_count};
use super::{App, Status};
use crate::bingo::Rules;
use crate::coins::Limit;
use crate::error::Result;
use crate::experiment::main_job::Job;
use crate::harness::parallel::Completion;
use crate::io::text::shown;
use crate::io::whole_folder::WholeFolder;
use crate::report::{html, summary};

/// The main job: cross-check the solvers, sweep wall density, and play every bingo pairing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab report --out results")]
pub(super) struct Report {
    /// The folder for the results
    #[arg(long, value_name = "DIR", default_value = "solverlab-report")]
    out: PathBuf,
    /// Boards to cross-check, and as many again for the sweep of wall density
    #[arg(long, value_name = "N", default_value = "1M", value_parser = positive_count)]
    count: u64,
    /// Games for each pairing
    #[arg(long, value_name = "N", default_value = "1M", value_parser = positive_count)]
    games: u64,
    #[command(flatten)]
    seed: SeedFlag,
}

impl Report {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let mut folder = WholeFolder::create(&self.out, "index.html")?;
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

        summary::files(&job, &findings).into_iter().for_each(|(name, content)| folder.add(name, content));
        folder.add("index.html", html::page(&job, &findings));
        folder.add("suite-strength.svg", html::strength_picture(&findings));
        folder.commit()?;
        let completion = Completion::so_far();
        print(summary::text(&job, &findings))?;
        if let Some(disagreement) = findings.checks.iter().find_map(|part| part.result.disagreement.as_ref())
        {
            print(disagreement_text(disagreement, Limit::default()))?;
        }
        print(format_args!(
            "\nSeed {}. Open {}; the CSVs are beside it.{}",
            job.seed,
            shown(&self.out.join("index.html")),
            partial_label(completion)
        ))?;
        Ok(Status::of(findings.all_held(), completion))
    }
}
