use super::rules::RuleFlags;
use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::io::text::printable;
use crate::base::render::table::Table;
use crate::cli::console::spinner;
use crate::cli::flags::CsvFlag;
use crate::cli::output::FINISHED;
use crate::cli::{App, Status};
use crate::games::bingo::exact::analysable;
use crate::games::bingo::exact::equilibrium::Equilibrium;
use crate::games::bingo::exact::finish::Finish;
use crate::games::bingo::exact::response::Response;
use crate::games::bingo::experiments::settings::rule_settings;
use crate::games::bingo::{Cards, Rules, Seat};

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

struct Finding {
    heading: String,
    /// Each seat's lower and upper bound.
    bounds: [[f64; 2]; 2],
    remark: String,
}

impl Solve {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        let (rules, mut output) = (self.rules.rules()?, self.csv.open()?);
        let Finding { heading, bounds, remark } = self
            .against
            .as_ref()
            .map_or_else(|| value_of_game(rules), |name| best_response(app, name, rules))?;

        let (mut rows, mut table) = (Vec::new(), Table::new(["seat", "win rate", "at least", "at most"]));
        for (seat, [low, high]) in Seat::BOTH.into_iter().zip(bounds) {
            let rate = (low + high) / 2.0;
            let row = Row::default()
                .value("seat", seat)
                .real("win_rate", rate, 12)
                .real("lower_bound", low, 12)
                .real("upper_bound", high, 12);
            rows.push(
                row.text("against", self.against.as_deref().unwrap_or_default()).and(&rule_settings(rules)),
            );
            table.row(
                [seat.to_string()].into_iter().chain([rate, low, high].map(|value| format!("{value:.10}"))),
            );
        }
        let saved = output.save(&rows, FINISHED);
        output.tell("This is for hidden cards: neither player looks at the other's. For open cards, see `bingo deals`.")?;
        let rules = Rules { cards: Cards::Hidden, ..rules };
        output.say(format_args!("{heading} ({rules})\n{table}\n{remark}\nA draw counts half."))?;
        saved?;
        Ok(Status::AllHeld)
    }
}

fn value_of_game(rules: Rules) -> Result<Finding> {
    let _spinner = spinner("Solving");
    let equilibrium = Equilibrium::of(rules)?;
    let remark = match equilibrium.gap() {
        None => {
            "The bounds meet, which proves the value: each seat has a strategy that is sure of it.".to_owned()
        }
        Some(gap) => format!(
            "The bounds do not meet: a gap of {gap:.1e} remains, and the win rate shown is its middle."
        ),
    };
    Ok(Finding {
        heading: "Value of the game".to_owned(),
        bounds: Seat::BOTH.map(|seat| equilibrium.bounds(seat)),
        remark,
    })
}

fn best_response(app: &App, name: &str, rules: Rules) -> Result<Finding> {
    let players = app.analysable_players(&[name], rules)?;
    let (strategy, name, _spinner) = (analysable(&players[0])?, printable(name), spinner("Solving"));
    let [first, second] =
        Seat::BOTH.map(|seat| Response::to(&Finish::of(strategy, seat.other(), rules), seat, rules).value());
    let remark = format!(
        "Over both seats it scores {:.4}%; 50% would mean that {name} cannot be exploited.",
        50.0 * (first + second)
    );
    Ok(Finding { heading: format!("Best response to {name}"), bounds: [[first; 2], [second; 2]], remark })
}
