//! Single boards: their solutions, their CSV rows, and those on which the solvers disagree.

use std::fmt::Write as _;

use crate::base::cross_check::{Disagreement, Reply};
use crate::base::io::row::Row;
use crate::base::io::text::printable;
use crate::base::render::screen::Look;
use crate::games::coins::{Board, DEFAULT_SOLVER, Solution, TwoCoins};

/// Adds the answer's line, with the presses if they are wanted.
pub(crate) fn write_answer(solution: &Solution, with_presses: bool, text: &mut String) {
    let _ = match solution.presses {
        Some(_) if with_presses => writeln!(text, "{} {}", solution.answer(), solution.letters()),
        _ => writeln!(text, "{}", solution.answer()),
    };
}

/// Adds the board as it is at the start, and after each press.
pub(crate) fn draw_presses(board: &Board, solution: &Solution, text: &mut String) {
    let mut coins = board.coins().to_vec();
    text.push_str("start\n");
    board.draw(&coins, text);
    for (number, &press) in (1..).zip(solution.presses.iter().flatten()) {
        coins = coins.iter().filter_map(|&coin| board.move_coin(coin, press)).collect();
        let _ = writeln!(
            text,
            "\npress {number}: {}{}",
            press.word(),
            if coins.len() < 2 { ", and a coin falls" } else { "" }
        );
        board.draw(&coins, text);
    }
    text.push('\n');
}

pub(crate) fn board_row(problem: &TwoCoins, index: u64, board: &Board) -> Row {
    let solution = DEFAULT_SOLVER.solve(problem, board);
    Row::default()
        .value("board", index + 1)
        .value("rows", board.size().rows())
        .value("cols", board.size().cols())
        .value("wall_cells", board.layout().walls.count())
        .value("answer", solution.answer())
        .value("moves", solution.letters())
        .value("states", solution.states)
}

/// `check` is the command that cross-checks a board on stdin.
pub(crate) fn disagreement_text(disagreement: &Disagreement<Board>, check: &str, look: Look) -> String {
    let Disagreement { index, original, shrunk, replies } = disagreement;
    let mut text = format!("\n{} on board {}:\n{original}", look.bad("The solvers disagree"), index + 1);
    if shrunk != original {
        text += &format!("\nShrunk to:\n{shrunk}");
    }
    for Reply { solver, answer, is_wrong } in replies {
        let mark = if *is_wrong { "  <- wrong" } else { "" };
        text += &format!("\n  {}: {}{mark}", printable(solver), printable(answer));
    }
    let board = shrunk.to_string().replace('\n', r"\n");
    format!("{text}\n\nTo reproduce:\n  printf '{board}' | {check}")
}
