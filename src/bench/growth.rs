//! How times grow with size, and where contestants change places.

use std::collections::BTreeMap;

use super::standing::{Standing, TimedGroup};
use crate::base::stats::{Estimate, power_law};

/// A size at which more of the time than this is start-up tells nothing of growth.
const MAX_STARTUP: f64 = 0.7;

/// Bounds on an exponent that are further apart than this cannot even tell n from n³.
const WIDEST_FIT: f64 = 2.0;

/// Groups that differ only in size, smallest first.
pub(crate) struct Sweep<'a> {
    /// What they have in common; it may be empty.
    pub(crate) name: &'a str,
    pub(crate) groups: Vec<(u64, &'a TimedGroup)>,
}

/// What a sweep shows.
#[derive(Clone, Debug)]
pub(crate) struct Growth {
    pub(crate) name: String,
    /// For each contestant that is not wrong.
    pub(crate) fits: Vec<Fit>,
    pub(crate) crossings: Vec<Crossing>,
}

/// The power of the size by which a contestant's time grows, start-up aside.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub(crate) solver: String,
    pub(crate) exponent: Option<Estimate>,
    /// How many sizes it rests on.
    pub(crate) sizes: usize,
}

/// Where one contestant overtakes another as the size grows.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    pub(crate) overtakes: String,
    pub(crate) overtaken: String,
    /// The sizes on either side at which the order is clear.
    pub(crate) between: [u64; 2],
    pub(crate) near: f64,
}

pub(crate) fn sweeps(groups: &[TimedGroup]) -> Vec<Sweep<'_>> {
    let mut by_name = BTreeMap::<&str, BTreeMap<u64, &TimedGroup>>::new();
    for group in groups.iter().filter(|group| !group.label.ignores_size) {
        if let Some((size, name)) = &group.label.size {
            by_name.entry(name).or_default().entry(*size).or_insert(group);
        }
    }
    let sweeps =
        by_name.into_iter().map(|(name, groups)| Sweep { name, groups: groups.into_iter().collect() });
    sweeps.filter(|sweep| sweep.groups.len() > 1).collect()
}

fn is_whole(standing: &Standing) -> bool {
    standing.solved == standing.cases && !standing.is_out()
}

impl<'a> Sweep<'a> {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.groups[0].1.standings.iter().map(|standing| standing.solver.as_str())
    }

    /// A contestant's standings at the sizes where it solved every case.
    pub(crate) fn standings_of(&self, contestant: usize) -> impl Iterator<Item = (f64, &'a Standing)> {
        let standings =
            self.groups.iter().map(move |&(size, group)| (size as f64, &group.standings[contestant]));
        standings.filter(|(_, standing)| is_whole(standing))
    }

    pub(crate) fn growth(&self) -> Growth {
        let standings = self.groups[0].1.standings.iter().enumerate();
        let right = standings.filter(|(_, standing)| !standing.is_out());
        let fits = right.map(|(at, standing)| self.fit(at, &standing.solver)).collect();
        Growth { name: self.name.to_owned(), fits, crossings: self.crossings() }
    }

    fn fit(&self, contestant: usize, name: &str) -> Fit {
        let telling =
            self.standings_of(contestant).filter(|(_, standing)| standing.startup_share() <= MAX_STARTUP);
        let points: Vec<(f64, f64)> = telling
            .filter_map(|(size, standing)| {
                Some((size, standing.ns_per_case? - standing.startup_ns.unwrap_or(0.0)))
            })
            .collect();
        let exponent = power_law(&points).filter(|fit| fit.bounds.high - fit.bounds.low <= WIDEST_FIT);
        Fit { solver: name.to_owned(), exponent, sizes: points.len() }
    }

    fn crossings(&self) -> Vec<Crossing> {
        let names: Vec<&str> = self.names().collect();
        let mut crossings = Vec::new();
        for (a, b) in (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b))) {
            let clear: Vec<(u64, f64)> = self
                .groups
                .iter()
                .filter_map(|&(size, group)| Some((size, clear_log_ratio(group, a, b)?)))
                .collect();
            for pair in clear.windows(2).filter(|pair| pair[0].1 * pair[1].1 < 0.0) {
                let ((small, before), (large, after)) = (pair[0], pair[1]);
                let (overtakes, overtaken) =
                    if after < 0.0 { (names[b], names[a]) } else { (names[a], names[b]) };
                let near = small as f64 * (large as f64 / small as f64).powf(before / (before - after));
                crossings.push(Crossing {
                    overtakes: overtakes.to_owned(),
                    overtaken: overtaken.to_owned(),
                    between: [small, large],
                    near,
                });
            }
        }
        crossings
    }
}

/// The logarithm of `b`'s time over `a`'s, if its sign is sure.
fn clear_log_ratio(group: &TimedGroup, a: usize, b: usize) -> Option<f64> {
    let ratio =
        group.race.ratio(a, b).filter(|_| is_whole(&group.standings[a]) && is_whole(&group.standings[b]))?;
    (ratio.bounds.low > 1.0 || ratio.bounds.high < 1.0).then(|| ratio.value.ln())
}
