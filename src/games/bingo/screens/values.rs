//! What `bingo solve` finds: each seat's win rate with the best play, where the cards are hidden.

use std::fmt;

use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::io::text::printable;
use crate::base::render::table::Table;
use crate::games::bingo::exact::analysable;
use crate::games::bingo::exact::equilibrium::Equilibrium;
use crate::games::bingo::exact::finish::Finish;
use crate::games::bingo::exact::response::Response;
use crate::games::bingo::experiments::settings::rule_settings;
use crate::games::bingo::{Cards, Player, Rules, Seat};

pub(crate) struct SeatValues {
    heading: String,
    rules: Rules,
    /// Each seat's lower and upper bound.
    bounds: [[f64; 2]; 2],
    remark: String,
}

impl SeatValues {
    pub(crate) fn of_game(rules: Rules) -> Result<Self> {
        let equilibrium = Equilibrium::of(rules)?;
        let remark = match equilibrium.gap() {
            None => "The bounds meet, which proves the value: each seat has a strategy that is sure of it."
                .to_owned(),
            Some(gap) => format!(
                "The bounds do not meet: a gap of {gap:.1e} remains, and the win rate shown is its middle."
            ),
        };
        let bounds = Seat::BOTH.map(|seat| equilibrium.bounds(seat));
        Ok(Self { heading: "Value of the game".to_owned(), rules, bounds, remark })
    }

    /// Of the best response to a strategy.
    pub(crate) fn against(player: &Player, rules: Rules) -> Result<Self> {
        let (strategy, name) = (analysable(player)?, printable(player.name()));
        let [first, second] = Seat::BOTH
            .map(|seat| Response::to(&Finish::of(strategy, seat.other(), rules), seat, rules).value());
        let remark = format!(
            "Over both seats it scores {:.4}%; 50% would mean that {name} cannot be exploited.",
            50.0 * (first + second)
        );
        Ok(Self {
            heading: format!("Best response to {name}"),
            rules,
            bounds: [[first; 2], [second; 2]],
            remark,
        })
    }

    pub(crate) fn rows(&self, against: &str) -> Vec<Row> {
        let row = |(seat, [rate, low, high]): (Seat, [f64; 3])| {
            Row::default()
                .value("seat", seat)
                .real("win_rate", rate, 12)
                .real("lower_bound", low, 12)
                .real("upper_bound", high, 12)
                .text("against", against)
                .and(&rule_settings(self.rules))
        };
        self.each_seat().map(row).into()
    }

    /// With its win rate, and the bounds on that.
    fn each_seat(&self) -> [(Seat, [f64; 3]); 2] {
        Seat::BOTH.map(|seat| {
            let [low, high] = self.bounds[seat as usize];
            (seat, [f64::midpoint(low, high), low, high])
        })
    }
}

impl fmt::Display for SeatValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["seat", "win rate", "at least", "at most"]);
        for (seat, figures) in self.each_seat() {
            table.row([seat.to_string()].into_iter().chain(figures.map(|figure| format!("{figure:.10}"))));
        }
        let rules = Rules { cards: Cards::Hidden, ..self.rules };
        write!(f, "{} ({rules})\n{table}\n{}\nA draw counts half.", self.heading, self.remark)
    }
}
