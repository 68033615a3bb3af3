//! Charts, as SVG.

use askama::Template;

use super::units::{figure, time};
use crate::base::io::text::ending_of;

/// Okabe and Ito's palette, which stays distinct under colour blindness, and three more.
pub(crate) const COLOURS: [&str; 10] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444", "#7f3cb8", "#8c6d1f",
    "#e0245e",
];

/// Lines differ in their dashes too, so that colour is never the only sign.
const DASHES: [&str; 4] = ["none", "9 4", "2 4", "10 3 2 3"];

/// The plot's edges in a picture 480 wide: small enough for its text to stay legible on a phone.
const LEFT: f64 = 72.0;
const RIGHT: f64 = 456.0;
const HEIGHT: f64 = 210.0;

const LEGEND_WIDTH: usize = 456;
const LETTER_WIDTH: usize = 8;
const LONGEST_NAME: usize = 48;

/// A series has at most this many points drawn.
const MAX_POINTS: usize = 400;

/// The values on a linear axis span about so many of its steps at most.
const MAX_STEPS: f64 = 5.0;

pub(crate) struct Axis {
    title: String,
    is_logarithmic: bool,
    /// From one end to the other.
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Evenly spaced ticks, from `low` to at least `high`.
    pub(crate) fn linear(title: &str, low: u32, high: u32, step: u32, unit: &str) -> Self {
        let ticks = (0..=(high - low).div_ceil(step).max(1)).map(|tick| low + tick * step);
        Self {
            title: title.to_owned(),
            is_logarithmic: false,
            ticks: ticks.map(|value| (value.into(), format!("{value}{unit}"))).collect(),
        }
    }

    /// Round, evenly spaced ticks that cover `values`.
    pub(crate) fn covering(title: &str, values: impl Iterator<Item = f64>, unit: &str) -> Self {
        let (least, most) =
            values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
        let span = if most > least { most - least } else { 1.0 };
        let power = 10f64.powf((span / MAX_STEPS).log10().floor());
        let step = [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|step| span / step <= MAX_STEPS);
        let step = step.unwrap_or(10.0 * power);
        let (first, decimals) = ((least / step).floor(), (-step.log10().floor()).max(0.0) as usize);
        let steps = ((most / step).ceil() - first).clamp(1.0, 2.0 * MAX_STEPS) as u32;
        let ticks = (0..=steps).map(|tick| (first + f64::from(tick)) * step);
        Self {
            title: title.to_owned(),
            is_logarithmic: false,
            ticks: ticks.map(|value| (value, format!("{value:.decimals$}{unit}"))).collect(),
        }
    }

    /// Round ticks on a log scale that covers `values`, which are positive.
    fn logarithmic(title: &str, values: impl Iterator<Item = f64>, label: fn(f64) -> String) -> Self {
        let (least, most) = values
            .fold((f64::MAX, f64::MIN_POSITIVE), |(least, most), value| (least.min(value), most.max(value)));
        let (least, decades) = (least.min(most), (most / least.min(most)).log10());
        let steps: &[f64] = if decades < 1.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers =
            (least.log10().floor() as i32..=most.log10().ceil() as i32 + 7).step_by(1 + decades as usize / 6);
        let round: Vec<f64> =
            powers.flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power))).collect();
        let first = round.iter().rposition(|&tick| tick <= least).unwrap_or(0);
        let last = round.iter().position(|&tick| tick >= most).unwrap_or(round.len() - 1).max(first + 1);
        Self {
            title: title.to_owned(),
            is_logarithmic: true,
            ticks: round[first..=last].iter().map(|&tick| (tick, label(tick))).collect(),
        }
    }

    /// A log scale for nanoseconds.
    pub(crate) fn of_times(title: &str, values: impl Iterator<Item = f64>) -> Self {
        Self::logarithmic(title, values, |tick| time(tick).replace(".00 ", " ").replace(".0 ", " "))
    }

    pub(crate) fn of_sizes(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let label = |tick: f64| {
            if tick >= 1e5 {
                format!("{tick:e}")
            } else {
                figure(tick).split('.').next().unwrap_or_default().to_owned()
            }
        };
        Self::logarithmic(title, values, label)
    }

    pub(crate) fn ends(&self) -> [f64; 2] {
        [self.ticks[0].0, self.ticks[self.ticks.len() - 1].0]
    }

    /// How far along it `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let [low, high] = self.ends().map(scaled);
        (scaled(value) - low) / (high - low)
    }

    fn positioned_ticks(&self, position: impl Fn(f64) -> f64) -> Vec<(f64, String)> {
        self.ticks.iter().map(|(value, label)| (position(*value).round(), label.clone())).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Line,
    LineAndDots,
    Dots,
}

pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) points: Vec<(f64, f64)>,
    pub(crate) style: Style,
}

impl Series {
    pub(crate) fn line(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.to_owned(), points: points.into_iter().collect(), style: Style::Line }
    }
}

#[derive(Template)]
#[template(path = "chart.svg", escape = "html")]
pub(crate) struct Chart {
    x_title: String,
    y_title: String,
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    bottom: f64,
    curves: Vec<Curve>,
}

struct Curve {
    name: String,
    colour: &'static str,
    dashes: &'static str,
    /// Empty if the points are not joined.
    line: String,
    dots: Vec<(f64, f64)>,
    legend: (usize, usize),
}

impl Chart {
    pub(crate) fn new(x: &Axis, y: &Axis, series: Vec<Series>) -> Self {
        let longest =
            series.iter().map(|series| series.name.chars().count().min(LONGEST_NAME)).max().unwrap_or(0);
        let columns = (LEGEND_WIDTH / (44 + LETTER_WIDTH * longest)).clamp(1, series.len().max(1));
        let bottom = HEIGHT + 20.0 * (1 + series.len().div_ceil(columns)) as f64;
        let (across, up) =
            (|value| LEFT + (RIGHT - LEFT) * x.share(value), |value| bottom - HEIGHT * y.share(value));
        let curve = |(at, Series { name, points, style }): (usize, Series)| {
            let (stride, last) = (points.len().div_ceil(MAX_POINTS), points.len().saturating_sub(1));
            let drawn = points.iter().enumerate().filter(|(at, _)| at % stride == 0 || *at == last);
            let placed: Vec<(f64, f64)> = drawn
                .map(|(_, &(x, y))| ((10.0 * across(x)).round() / 10.0, (10.0 * up(y)).round() / 10.0))
                .collect();
            Curve {
                name: ending_of(&name, LONGEST_NAME),
                colour: COLOURS[at % COLOURS.len()],
                dashes: DASHES[at % DASHES.len()],
                line: placed
                    .iter()
                    .filter(|_| style != Style::Dots)
                    .map(|(x, y)| format!("{x},{y} "))
                    .collect(),
                dots: if style == Style::Line { Vec::new() } else { placed },
                legend: (16 + at % columns * (LEGEND_WIDTH / columns), 16 + 20 * (at / columns)),
            }
        };
        let curves = series.into_iter().enumerate().map(curve).collect();
        Self {
            x_title: ending_of(&x.title, LONGEST_NAME),
            y_title: ending_of(&y.title, 30),
            x_ticks: x.positioned_ticks(across),
            y_ticks: y.positioned_ticks(up),
            bottom,
            curves,
        }
    }
}
