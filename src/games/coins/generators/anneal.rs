//! Simulated annealing over wall layouts, towards a deep board.

use crate::base::seed::Rng;
use crate::games::coins::board::Layout;
use crate::games::coins::depths::Depths;
use crate::games::coins::{Board, Press};

/// Temperatures, in presses. Much above 1, a long corridor melts faster than it can be rebuilt.
const HOTTEST: f64 = 0.75;
const COLDEST: f64 = 0.2;

/// A walk through layouts, scoring each by its deepest placement of the coins.
pub(crate) struct Annealer {
    layout: Layout,
    depth: usize,
    depths: Depths,
}

impl Annealer {
    pub(crate) fn new(layout: Layout) -> Self {
        let depths = Depths::of(&layout);
        Self { layout, depth: depths.deepest(), depths }
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Tries one edit, and keeps it unless it loses more depth than is forgiven when the cooling has come
    /// `progress` of the way from 0 to 1.
    pub(crate) fn step(&mut self, progress: f64, rng: &mut Rng) {
        let temperature = HOTTEST + (COLDEST - HOTTEST) * progress;
        let forgiven = -temperature * (1.0 - rng.fraction()).ln();
        self.step_above(self.depth.saturating_sub(forgiven as usize), rng);
    }

    /// Tries one edit, and keeps it if the depth is still at least `floor`.
    pub(crate) fn step_above(&mut self, floor: usize, rng: &mut Rng) {
        let edited = edit(self.layout, rng);
        self.depths.survey(&edited);
        let depth = self.depths.deepest();
        if depth >= floor {
            (self.layout, self.depth) = (edited, depth);
        }
    }

    /// Cools over at most `steps` steps, and says whether it reached `depth`.
    pub(crate) fn climb_to(&mut self, depth: usize, steps: usize, rng: &mut Rng) -> bool {
        for step in 0..steps {
            if self.depth >= depth {
                break;
            }
            self.step(step as f64 / steps as f64, rng);
        }
        self.depth >= depth
    }

    /// A board of exactly `depth` on the current layout, if it is deep enough.
    pub(crate) fn board(&mut self, depth: usize, rng: &mut Rng) -> Option<Board> {
        self.depths.survey(&self.layout);
        Some(self.layout.with_coins(self.depths.index(depth, rng)?))
    }
}

/// Toggles a few cells that lie close together. Rerouting a corridor takes several at once, since
/// any one of them alone would cut it or short-circuit it.
fn edit(mut layout: Layout, rng: &mut Rng) -> Layout {
    let size = layout.size;
    let mut cell = size.cell(rng.below(size.area()));
    layout.toggle(cell);
    for _ in 0..rng.between(1, 3) {
        for _ in 0..rng.between(1, 2) {
            cell =
                Some(cell.towards(rng.pick(&Press::ALL))).filter(|&next| size.contains(next)).unwrap_or(cell);
        }
        layout.toggle(cell);
    }
    layout
}
