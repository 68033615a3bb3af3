//! Line charts and boards, as SVG.

use askama::Template;

use crate::coins::{Board, Cell, Press};

/// Okabe and Ito's palette, which stays distinct under colour blindness.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444"];

/// The plot's edges in a picture 480 wide: small enough for its text to stay legible on a phone.
const LEFT: f64 = 56.0;
const RIGHT: f64 = 462.0;
const HEIGHT: f64 = 210.0;
const LEGEND_COLUMNS: usize = 4;

/// Evenly spaced ticks, from `low` to `high`.
pub(super) struct Axis {
    pub(super) title: &'static str,
    pub(super) low: u32,
    pub(super) high: u32,
    pub(super) step: usize,
    pub(super) unit: &'static str,
}

impl Axis {
    /// How far along it `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value - f64::from(self.low)) / f64::from((self.high - self.low).max(1))
    }

    fn ticks(&self, place: impl Fn(f64) -> f64) -> Vec<(f64, String)> {
        (self.low..=self.high)
            .step_by(self.step)
            .map(|value| (place(value.into()).round(), format!("{value}{}", self.unit)))
            .collect()
    }
}

#[derive(Template)]
#[template(path = "chart.svg", escape = "html")]
pub(super) struct Chart {
    x_title: &'static str,
    y_title: &'static str,
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    bottom: f64,
    curves: Vec<Curve>,
}

struct Curve {
    name: String,
    colour: &'static str,
    points: String,
    legend: (usize, usize),
}

impl Chart {
    pub(super) fn new(x: &Axis, y: &Axis, series: Vec<(String, Vec<(f64, f64)>)>) -> Self {
        let columns = series.len().clamp(1, LEGEND_COLUMNS);
        let bottom = HEIGHT + 20.0 * (1 + series.len().div_ceil(columns)) as f64;
        let (across, up) =
            (|value| LEFT + (RIGHT - LEFT) * x.share(value), |value| bottom - HEIGHT * y.share(value));
        let curve = |(at, (name, points)): (usize, (String, Vec<(f64, f64)>))| Curve {
            name,
            colour: COLOURS[at % COLOURS.len()],
            points: points.iter().map(|&(x, y)| format!("{:.1},{:.1} ", across(x), up(y))).collect(),
            legend: (LEFT as usize + at % columns * (420 / columns), 16 + 20 * (at / columns)),
        };
        let curves = series.into_iter().enumerate().map(curve).collect();
        Self {
            x_title: x.title,
            y_title: y.title,
            x_ticks: x.ticks(across),
            y_ticks: y.ticks(up),
            bottom,
            curves,
        }
    }
}

/// A board, with the track of each coin.
#[derive(Template)]
#[template(path = "board.svg", escape = "html")]
pub(super) struct Picture {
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
    pub(super) fn new(board: &Board, presses: &[Press]) -> Self {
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
