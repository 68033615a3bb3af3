use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::rules::RuleFlags;
use crate::base::error::{Result, error};
use crate::base::io::row::CsvText;
use crate::base::io::text::{counted, shown};
use crate::base::lock::lock;
use crate::cli::Status;
use crate::cli::console::long_run;
use crate::cli::experiment::ExperimentFlags;
use crate::cli::flags::{SeedFlag, positive_count};
use crate::cli::output::Output;
use crate::cli::units::duration;
use crate::games::bingo::Cards;
use crate::games::bingo::card::Card;
use crate::games::bingo::experiments::deals::{self, Solving};
use crate::games::bingo::game::Game;
use crate::games::bingo::open::Table;
use crate::games::bingo::open::search::search;
use crate::games::bingo::screens::open::{deal_row, search_text};
use crate::runs::shard::Shard;

/// For open cards: find who wins each deal with perfect play
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo deals --count 500 --check call --ties caller")]
pub(in crate::cli) struct Deals {
    /// A CSV with first_card and second_card, such as a game record; `-` is stdin [default: seeded deals]
    #[arg(conflicts_with_all = ["count", "seed"])]
    file: Option<PathBuf>,
    /// How many seeded deals
    #[arg(long, value_name = "N", default_value = "1000", value_parser = positive_count)]
    count: u64,
    /// Write a row for each deal, to --csv or else to stdout
    #[arg(long, conflicts_with = "resume")]
    per_deal: bool,
    /// Run all three solvers, and exit 1 if they differ; it is a hundred times as slow
    #[arg(long)]
    verify: bool,
    /// Search this long for a deal that the second player wins
    #[arg(long, value_name = "S", value_parser = duration, conflicts_with_all = ["file", "count", "per_deal", "verify", "shard", "resume"])]
    search: Option<Duration>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    experiment: ExperimentFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Deals {
    pub(super) fn run(mut self) -> Result<Status> {
        if self.rules.overrides().cards == Some(Cards::Hidden) {
            return Err(error!(
                Usage,
                "a deal is solved with open cards; for hidden ones, see `bingo solve`"
            ));
        }
        if self.per_deal {
            self.experiment.csv.csv.get_or_insert_with(|| "-".into());
        }
        let mut output = self.experiment.csv.open_beside(self.file.as_slice())?;
        if let Some(time) = self.search {
            return self.search(time, output);
        }
        let (deals, origin) = match &self.file {
            Some(path)
                if !path.is_file() && (self.experiment.resume || self.experiment.shard != Shard::WHOLE) =>
            {
                return Err(error!(
                    Usage,
                    "--shard and --resume must know the deals again later, so {} must be an ordinary file",
                    shown(path)
                ));
            }
            Some(path) => {
                (deals::Deals::listed(path.clone(), self.rules.overrides())?, format!("from {}", shown(path)))
            }
            None => {
                let (rules, seed) = (self.rules.rules()?, self.seed.seed);
                (
                    deals::Deals::Seeded { rules, seed, count: self.count },
                    format!("drawn at random ({rules}; seed {seed})"),
                )
            }
        };

        // The one table is either the rows or their sum.
        let mut no_table = Output::open(None)?;
        let (summary, rows) =
            if self.per_deal { (&mut no_table, &mut output) } else { (&mut output, &mut no_table) };
        let rows = Mutex::new(rows);
        let list = |index: u64, game: &Game, analysis| {
            lock(&rows).append_text(&CsvText::of(&[deal_row(index + 1, game, analysis)]))
        };
        let solving = Solving { deals, is_verified: self.verify, listener: self.per_deal.then_some(&list) };
        let finished = self.experiment.run(&[solving], "Solving deals", summary)?;
        let listed = lock(&rows).save(&[], &finished.ending);

        let (deals, shard, partial) =
            (counted(finished.results.cases(), "deal"), finished.shard_label(), finished.partial_label());
        output.say(format_args!(
            "{deals} {origin}{shard}{partial}\n{}",
            deals::deals_text(&finished.results.series[0].tally)
        ))?;
        if self.file.is_none() {
            output.say("Each deal is solved exactly, but they are a sample: other deals may differ.")?;
        }
        let status = finished.status()?;
        listed.map(|()| status)
    }

    fn search(&self, time: Duration, mut output: Output) -> Result<Status> {
        let (rules, bar) = (self.rules.rules()?, long_run("Deals tried", None));
        let ended = search(rules, self.seed.seed, Instant::now() + time, &|deals| bar.inc(deals));
        drop(bar);
        let Some(nearest) = &ended.done else { return Ok(Status::of(true, ended.ending?)) };
        let game = Game::new(rules, [Card::sorted(), Card::sorted().linked(&nearest.deal.links)]);
        let analysis = Table::of(&nearest.deal, rules).analysis(&nearest.deal);
        let saved = output.save(&[deal_row(1, &game, analysis)], &ended.ending);

        output.say(search_text(nearest, &game, ended.completion()))?;
        let completion = ended.ending?;
        saved.map(|()| Status::of(true, completion))
    }
}
