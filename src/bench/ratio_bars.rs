//! Ratios and their intervals, drawn as bars on one logarithmic scale.

use askama::Template;

use crate::base::io::text::printable;
use crate::base::render::chart::COLOURS;
use crate::base::render::table::percent;
use crate::base::render::units::{figure, ratio_text};
use crate::base::stats::Estimate;

/// One contestant's result against the baseline.
pub(crate) struct Bar {
    pub(crate) name: String,
    pub(crate) ratio: Option<Estimate>,
    /// Its time or its score.
    pub(crate) value: String,
    pub(crate) verdict: String,
}

/// It is wide enough for every ratio of a page.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    least: f64,
    most: f64,
}

/// One group's bars.
#[derive(Template)]
#[template(path = "ratios.html")]
pub(crate) struct Bars {
    baseline_position: String,
    rows: Vec<Row>,
}

struct Row {
    name: String,
    colour: &'static str,
    /// Of the interval's ends and its middle, as percentages of the scale.
    positions: Option<[String; 3]>,
    value: String,
    verdict: String,
    ratio: String,
}

impl Scale {
    pub(crate) fn covering(ratios: impl Iterator<Item = Estimate>) -> Self {
        let widen = |scale: Self, Estimate { bounds, .. }| Self {
            least: scale.least.min(bounds.low),
            most: scale.most.max(bounds.high),
        };
        ratios.fold(Self { least: 0.98, most: 1.02 }, widen)
    }

    pub(crate) fn ends(self) -> [String; 2] {
        [self.least, self.most].map(figure)
    }

    /// The baseline's comes first.
    pub(crate) fn bars(self, bars: &[Bar]) -> Bars {
        let row = |(at, bar): (usize, &Bar)| Row {
            name: printable(&bar.name).into_owned(),
            colour: COLOURS[at % COLOURS.len()],
            positions: bar.ratio.map(|ratio| {
                [ratio.bounds.low, ratio.value, ratio.bounds.high].map(|end| self.position(end))
            }),
            value: bar.value.clone(),
            verdict: bar.verdict.clone(),
            ratio: bar
                .ratio
                .filter(|_| at > 0)
                .map(|ratio| format!("ratio {}", ratio_text(ratio)))
                .unwrap_or_default(),
        };
        Bars { baseline_position: self.position(1.0), rows: bars.iter().enumerate().map(row).collect() }
    }

    /// A margin keeps the outermost dots whole.
    fn position(self, ratio: f64) -> String {
        percent(0.03 + 0.94 * (ratio / self.least).ln() / (self.most / self.least).ln(), 2)
    }
}
