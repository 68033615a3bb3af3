//! Seeks a deal that the second player wins.
//!
//! Winning or losing gives a search nothing to climb, so a deal is rated by how many early positions the second
//! player wins. The search swaps two numbers of a card, and keeps the swap if the rating does not fall by much.

use std::time::Instant;

use super::{Position, Table};
use crate::base::error::Result;
use crate::base::parallel::{self, Ended, Progress, stop_if};
use crate::base::seed::{Rng, Seed};
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Cells, Rules};

/// Positions of up to this many calls are sampled, so many of each length.
const MAX_CALLS: usize = 14;
const SAMPLES: usize = 2000;

/// Swaps from each random start.
const STEPS: u32 = 12_000;

/// The deal that came nearest.
pub(crate) struct Nearest {
    pub(crate) deal: Position,
    pub(crate) deals_tried: u64,
    /// The fewest calls after which the second player was seen to win it; 0 if the search has succeeded.
    pub(crate) earliest_win: Option<usize>,
    rating: f64,
}

/// Searches until `deadline`, or until it finds one.
pub(crate) fn search(
    rules: Rules,
    seed: Seed,
    deadline: Instant,
    progress: Progress<'_>,
) -> Ended<Option<Nearest>> {
    let sample = sample(&mut seed.branch("positions").rng(0));
    let (mut best, mut deals_tried) = (None::<Nearest>, 0);
    let ending = parallel::until(
        (0..).take_while(|&start| start == 0 || Instant::now() < deadline),
        |(): &mut (), start| climb(rules, &sample, &mut seed.rng(start), deadline, progress),
        |nearest| {
            deals_tried += nearest.deals_tried;
            let is_found = nearest.earliest_win == Some(0);
            if best.as_ref().is_none_or(|best| nearest.rating > best.rating) {
                best = Some(nearest);
            }
            Ok(stop_if(is_found))
        },
    );
    Ended { done: best.map(|best| Nearest { deals_tried, ..best }), ending }
}

/// The start, and random positions of each length, shortest first.
fn sample(rng: &mut Rng) -> Vec<Cells> {
    let (mut cells, mut sample) = (Cell::ALL, vec![Cells::default()]);
    for calls in (1..=MAX_CALLS).flat_map(|calls| [calls; SAMPLES]) {
        rng.shuffle(&mut cells);
        sample.push(cells[..calls].iter().copied().collect());
    }
    sample
}

fn climb(
    rules: Rules,
    sample: &[Cells],
    rng: &mut Rng,
    deadline: Instant,
    progress: Progress<'_>,
) -> Result<Nearest> {
    let rated = |deal: Position| {
        let table = Table::of(&deal, rules);
        let won = sample.iter().filter(|&&called| table.winner(called) == Winner::Second);
        let lengths: Vec<usize> = won.map(|called| called.len()).collect();
        let rating = lengths
            .iter()
            .map(|&calls| if calls == 0 { f64::INFINITY } else { 0.5f64.powi(calls as i32) })
            .sum();
        progress(1);
        Nearest { deal, deals_tried: 1, earliest_win: lengths.first().copied(), rating }
    };
    let mut best = rated(Position::dealt(rng));
    let (mut deal, mut rating, mut deals_tried) = (best.deal, best.rating, 1);
    for step in 0..STEPS {
        if best.earliest_win == Some(0) || Instant::now() >= deadline || crate::base::interrupt::requested() {
            break;
        }
        let mut swapped = deal;
        swapped.links.swap(rng.below(CELLS), rng.below(CELLS));
        let next = rated(swapped);
        deals_tried += 1;
        // A loss is forgiven less and less.
        if next.rating >= rating * (1.0 - 0.3 * rng.fraction() * f64::from(STEPS - step) / f64::from(STEPS)) {
            (deal, rating) = (next.deal, next.rating);
        }
        if next.rating > best.rating {
            best = next;
        }
    }
    Ok(Nearest { deals_tried, ..best })
}
