use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::cli::console::spinner;
use crate::cli::flags::CsvFlag;
use crate::cli::output::FINISHED;
use crate::cli::{App, Status};
use crate::games::bingo::screens::values::SeatValues;

/// For hidden cards: compute the value of the game for each seat, or how exploitable a strategy is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab bingo solve --against greedy")]
pub(in crate::cli) struct Solve {
    /// Give the best response's win rate against this strategy: {strategies}
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Solve {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let (rules, mut output) = (self.rules.rules()?, self.csv.open()?);
        let against =
            self.against.as_deref().map(|name| app.analysable_players(&[name], rules)).transpose()?;
        let spinner = spinner("Solving");
        let values = match against {
            Some(players) => SeatValues::against(&players[0], rules)?,
            None => SeatValues::of_game(rules)?,
        };
        drop(spinner);
        let saved = output.save(&values.rows(self.against.as_deref().unwrap_or_default()), FINISHED);
        output.tell("This is for hidden cards: neither player looks at the other's. For open cards, see `bingo deals`.")?;
        output.say(values)?;
        saved?;
        Ok(Status::AllHeld)
    }
}
