use std::path::PathBuf;

use super::rules::RuleFlags;
use crate::base::error::{Result, error};
use crate::base::io::row::Row;
use crate::base::io::text::{counted, shown};
use crate::base::parallel::{self, Completion};
use crate::cli::Status;
use crate::cli::console::{long_run, partial_label};
use crate::cli::flags::{CsvFlag, positive_count};
use crate::games::bingo::open::review::{Forms, review};
use crate::games::bingo::record::{Detail, RecordReader};
use crate::games::bingo::screens::open::{blunders_text, call_row, forms_text};

/// Set every call of recorded games against perfect play with open cards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo review games.csv --game 3")]
pub(in crate::cli) struct Review {
    /// Games as --record writes them; `-` is stdin
    file: PathBuf,
    /// Review only this game, counted from 1, and draw its cards at each blunder
    #[arg(long, value_name = "N", value_parser = positive_count)]
    game: Option<u64>,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Review {
    pub(super) fn run(self) -> Result<Status> {
        let mut output = self.csv.open_beside(std::slice::from_ref(&self.file))?;
        let mut reader = RecordReader::open(&self.file, self.rules.overrides(), Detail::Calls)?;
        let numbered =
            (1..=self.game.unwrap_or(u64::MAX)).zip(std::iter::from_fn(|| reader.next_game().transpose()));
        let wanted =
            numbered.filter(|(number, row)| self.game.is_none_or(|chosen| chosen == *number) || row.is_err());

        let bar = long_run("Reviewing games", None);
        let (mut forms, mut games, mut first_blunder, mut drawing) = (Forms::default(), 0u64, None, None);
        let ending = parallel::for_each(
            wanted,
            |(number, row)| row.map(|(game, names)| (number, names, review(&game))),
            |(number, names, calls)| {
                bar.inc(1);
                games += 1;
                forms.add(&names, &calls);
                first_blunder =
                    first_blunder.or(calls.iter().any(|call| call.is_blunder()).then_some(number));
                drawing = self.game.map(|_| blunders_text(number, &names, &calls));
                output.append(&calls.iter().map(|call| call_row(number, &names, call)).collect::<Vec<Row>>())
            },
        );
        drop(bar);
        if games == 0 && ending.as_ref().is_ok_and(|&completion| completion == Completion::Complete) {
            let what = self.game.map_or("games".to_owned(), |number| format!("game {number}"));
            return Err(error!(Input, "{} holds no {what}", shown(&self.file)));
        }

        let saved = output.save(&[], &ending);
        if let Some(drawing) = drawing {
            output.tell(drawing)?;
        } else if games > 0 {
            let partial = partial_label(*ending.as_ref().unwrap_or(&Completion::Partial));
            output.say(format_args!(
                "{} against perfect play, which sees both cards{partial}\n{}",
                counted(games, "game"),
                forms_text(&forms)
            ))?;
            if let Some(number) = first_blunder {
                output.say(format_args!(
                    "\nTo see the cards at each blunder of a game, add --game {number}."
                ))?;
            }
        }
        let completion = ending?;
        saved.map(|()| Status::of(true, completion))
    }
}
