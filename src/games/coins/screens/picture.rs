//! A board and its solution, as SVG.

use askama::Template;

use crate::base::render::chart::COLOURS;
use crate::games::coins::{Board, Cell, Press};

/// A board, with the track of each coin.
#[derive(Template)]
#[template(path = "board.svg", escape = "html")]
pub(crate) struct Picture {
    rows: usize,
    cols: usize,
    walls: Vec<Cell>,
    tracks: [Track; 2],
}

struct Track {
    colour: &'static str,
    start: Cell,
    /// Each coin keeps to its own side of a cell, so that shared stretches show both.
    offset: f64,
    points: String,
}

impl Picture {
    pub(crate) fn new(board: &Board, presses: &[Press]) -> Self {
        let track = |coin: usize| {
            let start = board.coins()[coin];
            let cells = presses.iter().scan(start, |cell, &press| {
                *cell = board.layout().slide(*cell, press);
                Some(*cell)
            });
            // The frame's row and column are -1.
            let point = |cell: Cell| format!("{},{} ", cell.col().cast_signed(), cell.row().cast_signed());
            Track {
                colour: COLOURS[coin],
                start,
                offset: [0.4, 0.6][coin],
                points: [start].into_iter().chain(cells).map(point).collect(),
            }
        };
        let (size, tracks) = (board.size(), [track(0), track(1)]);
        Self {
            rows: size.rows(),
            cols: size.cols(),
            walls: size.cells().filter(|&cell| board.is_wall(cell)).collect(),
            tracks,
        }
    }
}
