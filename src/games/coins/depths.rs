//! One backward pass over a wall layout, which gives the depth of every placement of the coins.
//!
//! Two coins at different distances from the edge have the smaller distance as their depth (see the
//! `idastar` solver), so only pairs at equal distance need a table. Those are filled from the edge
//! inwards, and the few that need a detour are revisited until nothing improves.

use std::ops::Range;

use super::board::Layout;
use super::geometry::CELL_INDEXES;
use super::{Cell, Press};
use crate::base::seed::Rng;

/// The distance of a sealed cell, and the depth of an unsolvable pair.
const NEVER: u16 = u16::MAX;

/// The depths for one layout. Reuse it: a survey allocates nothing once warm.
pub(crate) struct Depths {
    /// Presses to drop a lone coin; 0 off the board.
    distance: [u16; CELL_INDEXES],
    /// A cell's place among those of its distance, and where its row of `tied` starts.
    rank: [u16; CELL_INDEXES],
    row_start: [u32; CELL_INDEXES],
    /// The cells that have a way out, nearest first, and the span of each distance.
    order: Vec<Cell>,
    rings: Vec<Range<usize>>,
    floor: usize,
    tied: Vec<u16>,
    /// Tied pairs that are deeper than their distance.
    detours: Vec<[Cell; 2]>,
    layout: Layout,
}

impl Depths {
    pub(crate) fn of(layout: &Layout) -> Self {
        let mut depths = Self {
            distance: [0; CELL_INDEXES],
            rank: [0; CELL_INDEXES],
            row_start: [0; CELL_INDEXES],
            order: Vec::new(),
            rings: Vec::new(),
            floor: 0,
            tied: Vec::new(),
            detours: Vec::new(),
            layout: *layout,
        };
        depths.survey(layout);
        depths
    }

    pub(crate) fn survey(&mut self, layout: &Layout) {
        if layout.size != self.layout.size {
            self.distance.fill(0);
        }
        self.layout = *layout;
        self.flood();
        self.fill_tied();
    }

    fn flood(&mut self) {
        let Layout { size, walls } = self.layout;
        self.order.clear();
        self.rings.clear();
        self.floor = size.area() - walls.count();
        for row in 0..size.rows() {
            let first = Cell::new(row, 0).index();
            self.distance[first..first + size.cols()].fill(NEVER);
            let mut open = !walls.0[row + 1] & size.rim_bits(row + 1);
            while open != 0 {
                let cell = Cell::new(row, open.trailing_zeros() as usize - 1);
                self.distance[cell.index()] = 1;
                self.order.push(cell);
                open &= open - 1;
            }
        }

        let mut ring = 0..self.order.len();
        while !ring.is_empty() {
            self.rings.push(ring.clone());
            for at in ring.clone() {
                for press in Press::ALL {
                    let next = self.order[at].towards(press);
                    if (self.distance[next.index()] == NEVER) & !walls.has(next) {
                        self.distance[next.index()] = self.rings.len() as u16 + 1;
                        self.order.push(next);
                    }
                }
            }
            ring = ring.end..self.order.len();
        }
    }

    fn fill_tied(&mut self) {
        let mut entries = 0;
        for ring in self.rings.iter().filter(|ring| ring.len() > 1) {
            for (rank, cell) in self.order[ring.clone()].iter().enumerate() {
                (self.rank[cell.index()], self.row_start[cell.index()]) = (rank as u16, entries as u32);
                entries += ring.len();
            }
        }
        self.tied.clear();
        self.tied.resize(entries, NEVER);
        self.detours.clear();

        for distance in 1..=self.rings.len() {
            let ring = self.rings[distance - 1].clone();
            for (first, second) in
                ring.clone().flat_map(|first| (first + 1..ring.end).map(move |second| (first, second)))
            {
                let pair = [self.order[first], self.order[second]];
                self.relax(pair);
                if usize::from(self.raw(pair)) > distance {
                    self.detours.push(pair);
                }
            }
        }
        while (0..self.detours.len()).fold(false, |improved, at| self.relax(self.detours[at]) | improved) {}
    }

    /// Lowers a tied pair's depth to one more than its best successor's, and says whether it fell.
    #[inline]
    fn relax(&mut self, [a, b]: [Cell; 2]) -> bool {
        let after = |press| self.raw([self.layout.slide(a, press), self.layout.slide(b, press)]);
        let depth = Press::ALL.into_iter().map(after).fold(NEVER, u16::min).saturating_add(1);
        let improved = depth < self.tied[self.entry(a, b)];
        if improved {
            for entry in [self.entry(a, b), self.entry(b, a)] {
                self.tied[entry] = depth;
            }
        }
        improved
    }

    #[inline]
    fn entry(&self, a: Cell, b: Cell) -> usize {
        self.row_start[a.index()] as usize + usize::from(self.rank[b.index()])
    }

    #[inline]
    fn raw(&self, [a, b]: [Cell; 2]) -> u16 {
        match (self.distance[a.index()], self.distance[b.index()]) {
            (from_a, from_b) if from_a != from_b => from_a.min(from_b),
            (0 | NEVER, _) => NEVER,
            _ if a == b => NEVER,
            _ => self.tied[self.entry(a, b)],
        }
    }

    /// The depth of coins on two floor cells.
    pub(crate) fn depth(&self, coins: [Cell; 2]) -> Option<usize> {
        Some(self.raw(coins)).filter(|&depth| depth != NEVER).map(usize::from)
    }

    /// The greatest depth of any placement, or 0. Every smaller depth occurs too, on the way out.
    pub(crate) fn deepest(&self) -> usize {
        let has_sealed_cell = self.order.len() < self.floor;
        let untied = self.rings.len().saturating_sub(usize::from(!has_sealed_cell));
        let tied = self.tied.iter().map(|&depth| depth.wrapping_add(1)).max().unwrap_or(0).saturating_sub(1);
        untied.max(tied.into())
    }

    /// A random placement of exactly this depth. Tied coins are the harder kind for a solver and the
    /// rarer by far, so they are taken half of the time when there are any.
    pub(crate) fn index(&self, depth: usize, rng: &mut Rng) -> Option<[Cell; 2]> {
        let ring = self.rings.get(depth.checked_sub(1)?).map_or(&[][..], |ring| &self.order[ring.clone()]);
        let in_ring = ring.iter().enumerate().flat_map(|(at, &a)| ring[..at].iter().map(move |&b| [a, b]));
        let tied: Vec<[Cell; 2]> = in_ring
            .chain(self.detours.iter().copied())
            .filter(|&pair| self.depth(pair) == Some(depth))
            .collect();
        let farther: Vec<Cell> = self
            .layout
            .floor()
            .into_iter()
            .filter(|cell| usize::from(self.distance[cell.index()]) > depth)
            .collect();

        let has_untied = !ring.is_empty() && !farther.is_empty();
        if has_untied && (tied.is_empty() || rng.chance(0.5)) {
            Some([rng.pick(ring), rng.pick(&farther)])
        } else {
            (!tied.is_empty()).then(|| rng.pick(&tied))
        }
    }

    /// Placements in which the coins are as far from the edge as each other, yet the shortest way out
    /// would drop both or merge them. Some cannot be parted at all.
    pub(crate) fn detours(&self) -> &[[Cell; 2]] {
        &self.detours
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::seed::Seed;
    use crate::games::coins::{Family, Limit, Recipe, SOLVERS, Size, TwoCoins};

    #[test]
    fn every_placement_agrees_with_the_baseline() {
        let mut depths = Depths::of(&Layout::open(Size::LARGEST));
        for (family, size) in [
            (Family::Rim, "6x7"),
            (Family::Uniform, "4x5"),
            (Family::Thin, "2x9"),
            (Family::Unsolvable, "5x7"),
        ] {
            let boards = Recipe::new(family).size(size.parse().unwrap()).generator(Seed(3)).unwrap();
            for layout in (0..25).map(|index| *boards.board(index).layout()) {
                depths.survey(&layout);
                let mut deepest = 0;
                let floor = layout.floor();
                for pair in
                    floor.iter().flat_map(|&a| floor.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
                {
                    let board = layout.with_coins(pair);
                    let depth = SOLVERS[0].solve(&TwoCoins::new(Limit::NONE), &board).answer().presses();
                    assert_eq!(depths.depth(pair), depth, "{board}");
                    deepest = deepest.max(depth.unwrap_or(0));
                }
                assert_eq!(depths.deepest(), deepest);
            }
        }
    }
}
