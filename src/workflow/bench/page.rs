//! A benchmark as one page that needs no network.

use askama::Template;

use crate::base::parallel::Completion;
use crate::base::render::chart::Chart;
use crate::bench::page::machine;
use crate::bench::ratio_bars::{Bar, Bars, Scale};

/// What an estimator puts on the page.
pub(crate) struct Page {
    /// Such as `CPU time`.
    pub(super) measure: &'static str,
    pub(super) warnings: Vec<String>,
    pub(super) title: String,
    /// What a dot and its bar stand for.
    pub(super) key: &'static str,
    pub(super) groups: Vec<GroupRatios>,
    pub(super) figures: Vec<Figure>,
}

pub(super) struct GroupRatios {
    pub(super) name: String,
    /// Such as `100 cases`.
    pub(super) subtitle: String,
    /// The baseline's first.
    pub(super) bars: Vec<Bar>,
    pub(super) remarks: Vec<String>,
}

/// A chart with its words.
pub(super) struct Figure {
    pub(super) title: &'static str,
    pub(super) subtitle: String,
    pub(super) caption: &'static str,
    pub(super) chart: Chart,
    pub(super) remarks: Vec<String>,
}

#[derive(Template)]
#[template(path = "bench.html")]
struct Html<'a> {
    page: &'a Page,
    is_partial: bool,
    machine: String,
    /// The ratios at the two ends of the bars' scale.
    scale: [String; 2],
    groups: Vec<(&'a GroupRatios, Bars)>,
}

impl Figure {
    pub(super) fn new(title: &'static str, caption: &'static str, chart: Chart) -> Self {
        Self { title, subtitle: String::new(), caption, chart, remarks: Vec::new() }
    }
}

impl Page {
    pub(crate) fn html(&self, completion: Completion) -> String {
        let scale =
            Scale::covering(self.groups.iter().flat_map(|group| &group.bars).filter_map(|bar| bar.ratio));
        let html = Html {
            page: self,
            is_partial: completion == Completion::Partial,
            machine: machine(),
            scale: scale.ends(),
            groups: self.groups.iter().map(|group| (group, scale.bars(&group.bars))).collect(),
        };
        html.to_string()
    }
}
