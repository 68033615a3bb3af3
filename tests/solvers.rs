//! The solvers against a brute force that shares no code with them, and under symmetries.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solverlab::coins::{Board, Cell, Family, Limit, Recipe, SOLVERS, Size, TwoCoins};
use solverlab::harness::{Problem, Seed};

/// Tries every sequence of up to `presses` presses on the board's text.
fn brute_force(grid: &[&[u8]], coins: [(usize, usize); 2], presses: usize) -> Option<usize> {
    let after = |(down, right): (isize, isize)| {
        let moved = coins.map(|(row, col)| {
            let ahead = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
            Some(if *grid.get(ahead.0)?.get(ahead.1)? == b'#' { (row, col) } else { ahead })
        });
        match moved {
            [Some(a), Some(b)] => Some(1 + brute_force(grid, [a, b], presses - 1)?),
            [None, None] => None,
            _ => Some(1),
        }
    };
    [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|_| presses > 0).filter_map(after).min()
}

fn answers(board: &Board, limit: Limit) -> Vec<Option<usize>> {
    let problem = TwoCoins::new(limit);
    SOLVERS
        .iter()
        .map(|solver| problem.answer(board, &solver.solve(&problem, board)).unwrap().presses())
        .collect()
}

fn boards(size: &str) -> impl Strategy<Value = Board> {
    let generator = Recipe::new(Family::Mixed).size(size.parse().unwrap()).generator(Seed(11)).unwrap();
    any::<u32>().prop_map(move |index| generator.board(index.into()))
}

/// The board of `size` whose cell at `place(cell)` is the old `cell`.
fn moved(board: &Board, size: Size, place: impl Fn(Cell) -> Cell) -> Board {
    let walls: Vec<Cell> = board.size().cells().filter(|&cell| board.is_wall(cell)).map(&place).collect();
    Board::new(size, |cell| walls.contains(&cell), board.coins().map(place)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn solvers_match_brute_force(board in boards("6x6"), limit in 0..9usize) {
        let text = board.to_string();
        let grid: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
        let right = brute_force(&grid, board.coins().map(|coin| (coin.row(), coin.col())), limit);
        prop_assert_eq!(answers(&board, Limit::presses(limit as u32)), [right; 4]);
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn rotating_mirroring_and_swapping_keep_the_depth(board in boards("20x20")) {
        let (size, [a, b]) = (board.size(), board.coins());
        let rotated = moved(&board, Size::new(size.cols(), size.rows()).unwrap(), |cell| Cell::new(cell.col(), size.rows() - 1 - cell.row()));
        let mirrored = moved(&board, size, |cell| Cell::new(cell.row(), size.cols() - 1 - cell.col()));
        let swapped = Board::new(size, |cell| board.is_wall(cell), [b, a]).unwrap();
        let depth = answers(&board, Limit::NONE)[0];
        for image in [board, rotated, mirrored, swapped] {
            prop_assert_eq!(answers(&image, Limit::NONE), [depth; 4]);
        }
    }
}
