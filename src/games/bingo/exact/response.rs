//! The backward pass: the best that a player who looks only at their own card can do against an
//! opponent's finishing times.

use rayon::prelude::*;

use super::finish::Finish;
use super::spaces::{Classes, SetIndex, Space};
use super::symmetry::{Image, SYMMETRY};
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::{Cells, Rules, Seat};

/// Calls whose values differ by less than rounding could are equally good.
const TIE: f64 = 1e-13;

pub(crate) struct Response {
    seat: Seat,
    rules: Rules,
    opponent: Finish,
    /// By layer and class: the expected score from there, a draw counting half, and the best calls.
    layers: Vec<Vec<(f64, Cells)>>,
}

impl Response {
    pub(crate) fn to(opponent: &Finish, seat: Seat, rules: Rules) -> Self {
        let classes = Classes::get();
        let mut layers = vec![Vec::<(f64, Cells)>::new(); CELLS + 2];
        for marks in (0..=CELLS).rev() {
            let score = |theirs| {
                let (calls, finished) =
                    rules.ending_of(if seat == Seat::First { [marks, theirs] } else { [theirs, marks] });
                f64::from(rules.winner(calls, finished).half_points(seat)) / 2.0
            };
            let on_finishing: f64 = opponent.chances().map(|(theirs, chance)| chance * score(theirs)).sum();
            let next = &layers[marks + 1];
            let solve = |(index, &set): (usize, &Cells)| {
                let options = || {
                    classes.successors(marks, index, set).map(|(cell, successor)| (cell, next[successor].0))
                };
                if set.lines() >= rules.lines {
                    (on_finishing, !set)
                } else if Seat::after(marks) == seat {
                    let best =
                        options().fold(0.0, |best, (_, value)| if value > best { value } else { best });
                    (
                        best,
                        Cells(options().map(|(cell, value)| u32::from(value >= best - TIE) << cell.0).sum()),
                    )
                } else {
                    (options().map(|(_, value)| value).sum::<f64>() / (CELLS - marks) as f64, !set)
                }
            };
            layers[marks] =
                classes.layer(marks).sets.par_iter().enumerate().with_min_len(1024).map(solve).collect();
        }
        Self { seat, rules, opponent: *opponent, layers }
    }

    /// Its expected score from the start.
    pub(crate) fn value(&self) -> f64 {
        self.layers[0][0].0
    }

    pub(crate) fn finish(&self) -> Finish {
        Finish::over(Classes::get(), self.seat, self.rules, |marks, index, _| self.layers[marks][index].1)
    }

    /// The best calls from `marked`, and the expected score given that the game is still on.
    pub(crate) fn advice(&self, marked: Cells) -> (Cells, f64) {
        let (images, marks) = (SYMMETRY.images(marked), marked.len());
        let index = Classes::get().layer(marks).sets.partition_point(|set| set.0 < images.canonical().0);
        let (value, best) = self.layers[marks][index];
        // Games that the opponent has already won add nothing to the value.
        let is_still_on = |&(at, _): &(usize, f64)| self.rules.next_count(at) > marks;
        let still_on: f64 = self.opponent.chances().filter(is_still_on).map(|(_, chance)| chance).sum();
        (
            SYMMETRY.taken_back(images.least(), best),
            if still_on > 0.0 { (value / still_on).min(1.0) } else { 0.0 },
        )
    }
}

/// A response for each seat, packed for quick look-up in play.
pub(crate) struct Policy {
    index: SetIndex,
    best: Vec<Cells>,
}

impl Policy {
    pub(crate) fn of(responses: [&Response; 2]) -> Self {
        let classes = Classes::get();
        let index = SetIndex::of((0..CELLS).flat_map(|marks| classes.sets(marks)));
        let mut best = vec![Cells::default(); (0..CELLS).map(|marks| classes.len(marks)).sum()];
        for marks in 0..CELLS {
            // Whose turn it is follows from the number of marks, so one table serves both seats.
            let layer = &responses[Seat::after(marks) as usize].layers[marks];
            classes.sets(marks).zip(layer).for_each(|(set, &(_, calls))| best[index.rank(set)] = calls);
        }
        Self { index, best }
    }

    /// The best calls from `marked`, which must not be the full card.
    #[inline(always)]
    pub(crate) fn calls(&self, marked: Cells) -> Cells {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => self.look_up(marked))
    }

    #[inline(always)]
    fn look_up(&self, marked: Cells) -> Cells {
        let least = SYMMETRY.images(marked).least();
        SYMMETRY.taken_back(least, self.best[self.index.rank(least.set())])
    }

    /// Replaces each set of marks by its best calls. Each step is a short loop of its own, so that the processor has
    /// many loads under way at once.
    #[inline(always)]
    pub(crate) fn calls_for_all(&self, marked: &mut [Cells]) {
        const AT_ONCE: usize = 64;
        for marked in marked.chunks_mut(AT_ONCE) {
            let (mut images, mut ranks) = ([Image::default(); AT_ONCE], [0; AT_ONCE]);
            for index in 0..marked.len() {
                images[index] = SYMMETRY.images(marked[index]).least();
            }
            for index in 0..marked.len() {
                ranks[index] = self.index.rank(images[index].set());
            }
            for index in 0..marked.len() {
                marked[index] = self.best[ranks[index]];
            }
            for index in 0..marked.len() {
                marked[index] = SYMMETRY.taken_back(images[index], marked[index]);
            }
        }
    }
}
