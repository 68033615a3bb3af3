//! Tables about bingo with open cards: solved deals, and reviewed games.

use crate::base::io::row::Row;
use crate::base::io::text::{counted, grouped, printable};
use crate::base::parallel::Completion;
use crate::base::render::screen::partial_label;
use crate::base::render::table::{Table, bar, percent};
use crate::base::stats::share;
use crate::games::bingo::card::spaced;
use crate::games::bingo::game::Game;
use crate::games::bingo::open::Analysis;
use crate::games::bingo::open::review::{Forms, ReviewedCall};
use crate::games::bingo::open::search::Nearest;
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Seat};

/// Such as "the first player wins".
pub(crate) fn outlook(winner: Winner) -> String {
    if winner == Winner::Draw { "it is a draw".to_owned() } else { format!("the {winner} player wins") }
}

/// It can be given back to `bingo deals`.
pub(crate) fn deal_row(deal: u64, game: &Game, analysis: Analysis) -> Row {
    let rules = game.rules();
    Row::default()
        .value("deal", deal)
        .value("winner", analysis.winner)
        .value("winning_openings", analysis.winning.len())
        .value("first_card", spaced(&game.card(Seat::First).0))
        .value("second_card", spaced(&game.card(Seat::Second).0))
        .value("lines", rules.lines)
        .value("check", rules.check)
        .value("ties", rules.ties)
}

pub(crate) fn call_row(game: u64, names: &[String; 2], call: &ReviewedCall) -> Row {
    Row::default()
        .value("game", game)
        .value("call", call.game.calls().len() + 1)
        .value("seat", call.game.turn())
        .value("number", call.number)
        .value("winner_before", call.winner_before)
        .value("winner_after", call.winner_after)
        .value("holding_calls", spaced(&call.holding))
        .text("player", &names[call.game.turn() as usize])
}

fn label(name: &str, seat: Seat) -> String {
    if name.is_empty() { seat.to_string() } else { format!("{} as {seat}", printable(name)) }
}

/// Each player's blunders, and when they come.
pub(crate) fn forms_text(Forms(forms): &Forms) -> String {
    let mut totals =
        Table::new(["player", "games", "with a blunder", "testing turns", "blunders", "of those turns"]);
    let mut times = Table::new(["player", "call", "blunders", ""]).text_in([3]);
    let most = forms.values().flat_map(|form| form.blunders).max().unwrap_or(0);
    for ((name, seat), form) in forms {
        let (mut label, blunders) = (label(name, Seat::BOTH[*seat]), form.blunders.iter().sum());
        let counts = [form.games, form.games_with_a_blunder, form.tests, blunders].map(grouped);
        totals
            .row([label.clone()].into_iter().chain(counts).chain([percent(share(blunders, form.tests), 1)]));
        for (call, count) in (1u32..).zip(form.blunders).filter(|&(_, count)| count > 0) {
            times.row([std::mem::take(&mut label), call.to_string(), grouped(count), bar(count, most)]);
        }
    }
    let key =
        "A blunder throws away a win or a draw. At a testing turn, some calls are blunders and some are not.";
    if most == 0 { format!("{totals}\n{key}") } else { format!("{totals}\n{key}\n\n{times}") }
}

/// The cards at each blunder of one game.
pub(crate) fn blunders_text(game: u64, names: &[String; 2], calls: &[ReviewedCall]) -> String {
    let blunder = |call: &ReviewedCall| {
        let cell = |seat, cell: Cell| match call.game.card(seat).number(cell) {
            _ if call.game.marked(seat).contains(cell) => "   * ".to_owned(),
            number if number == call.number => format!("{:>5}", format!("[{number}]")),
            number => format!("{number:>4} "),
        };
        let row = |row: &[Cell]| {
            Seat::BOTH.map(|seat| row.iter().map(|&at| cell(seat, at)).collect::<String>()).join("    ")
        };
        let rows: Vec<String> = Cell::ALL.chunks(5).map(|cells| row(cells).trim_end().to_owned()).collect();
        let seat = call.game.turn();
        format!(
            "Game {game}, call {}: {} calls {}. Before it {}, and after it {}.\n  {:29}second\n{}\nThese would have held: {}",
            call.game.calls().len() + 1,
            label(&names[seat as usize], seat),
            call.number,
            outlook(call.winner_before),
            outlook(call.winner_after),
            "first",
            rows.join("\n"),
            spaced(&call.holding)
        )
    };
    let blunders: Vec<String> = calls.iter().filter(|call| call.is_blunder()).map(blunder).collect();
    match calls.first() {
        _ if !blunders.is_empty() => blunders.join("\n\n"),
        Some(call) => format!("Game {game} has no blunder: from the start, {}.", outlook(call.winner_before)),
        None => format!("Game {game} has no call."),
    }
}

/// What a search for a deal that the second player wins came to. `game` starts with the nearest deal.
pub(crate) fn search_text(nearest: &Nearest, game: &Game, completion: Completion) -> String {
    let finding = match nearest.earliest_win {
        Some(0) => "the second player wins this one".to_owned(),
        Some(calls) => format!(
            "the second player wins none. In the nearest, it wins a position after {}",
            counted(calls, "call")
        ),
        None => "the second player wins none, nor any early position that was looked at".to_owned(),
    };
    let (tried, partial) = (counted(nearest.deals_tried, "deal"), partial_label(completion));
    let cards = Seat::BOTH.map(|seat| format!("  {seat:6}  {}", spaced(&game.card(seat).0))).join("\n");
    format!("Of {tried} tried ({}){partial}, {finding}:\n{cards}", game.rules())
}
