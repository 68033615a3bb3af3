use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::base::io::text::printable;
use crate::cli::flags::CsvFlag;
use crate::cli::output::FINISHED;
use crate::cli::{App, Status};
use crate::games::bingo::Chances;
use crate::games::bingo::screens::exact::{chances_row, chances_table};

/// Compute a pairing's exact chances, for strategies that look only at their own card
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo exact greedy random --lines 3")]
pub(in crate::cli) struct Exact {
    /// Who calls first: {strategies}
    first: String,
    /// Who calls second
    second: String,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Exact {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let (rules, mut output) = (self.rules.rules()?, self.csv.open()?);
        let players = app.analysable_players(&[&self.first, &self.second], rules)?;
        let (chances, names) =
            (Chances::of(&players[0], &players[1], rules)?, [players[0].name(), players[1].name()]);
        let saved = output.save(&[chances_row(names, &chances, rules)], FINISHED);
        output.say(format_args!(
            "{} against {} ({rules})\n{}",
            printable(names[0]),
            printable(names[1]),
            chances_table(names, &chances)
        ))?;
        saved?;
        Ok(Status::AllHeld)
    }
}
