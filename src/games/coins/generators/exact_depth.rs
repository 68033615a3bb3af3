//! Boards of a chosen depth: make a layout deep enough, then read a placement off its backward pass.

use super::anneal::Annealer;
use super::{Family, Recipe};
use crate::base::error::{Result, error};
use crate::base::seed::{Rng, Seed};
use crate::games::coins::board::Layout;
use crate::games::coins::depths::Depths;
use crate::games::coins::{Board, Size};

/// Up to this many cells, every layout can be tried, so a refusal is a proof.
const PROVABLE_CELLS: usize = 16;

/// Steps spent deepening one board's own layout before falling back on the anchor.
const STEPS_A_BOARD: usize = 400;

/// Edits that set a board apart from the anchor.
const STEPS_FROM_ANCHOR: usize = 200;

/// The annealing runs that look for an anchor, in steps. Together they take a few seconds.
const ANCHOR_RUNS: [usize; 8] =
    [STEPS_A_BOARD, STEPS_A_BOARD, STEPS_A_BOARD, 4_000, 4_000, 20_000, 50_000, 300_000];

pub(super) struct ExactDepth {
    recipe: Recipe,
    depth: usize,
    /// A layout known to be deep enough, so that no board can fail once the first is out.
    anchor: Layout,
    /// Whether a fresh layout can be expected to get there in [`STEPS_A_BOARD`].
    is_easy: bool,
}

impl ExactDepth {
    pub(super) fn new(recipe: Recipe, depth: usize, seed: Seed) -> Result<Self> {
        let size = recipe.size;
        let positions = size.area() * (size.area() - 1) / 2;
        if depth == 0 {
            return Err(error!(Usage, "no board has depth 0: a coin needs a press to fall"));
        }
        let is_fixed_size = recipe.family != Family::Thin || size.rows().min(size.cols()) <= 2;
        let proven = (size.area() <= PROVABLE_CELLS && is_fixed_size).then(|| deepest_layout(size));
        if let Some((deepest, _)) = proven.filter(|&(deepest, _)| deepest < depth) {
            return Err(error!(
                Usage,
                "no {size} board has depth {depth}: the deepest has {deepest}; a larger size has deeper ones"
            ));
        }
        if depth > positions {
            return Err(error!(
                Usage,
                "no {size} board has depth {depth}: two coins have only {positions} positions"
            ));
        }

        let rng = &mut seed.branch("anchor").rng(0);
        let mut deepest = 0;
        for steps in ANCHOR_RUNS {
            let mut annealer = Annealer::new(recipe.layout(rng));
            if annealer.climb_to(depth, steps, rng) {
                return Ok(Self {
                    recipe,
                    depth,
                    anchor: annealer.layout(),
                    is_easy: steps == STEPS_A_BOARD,
                });
            }
            deepest = deepest.max(annealer.depth());
            // Longer runs gain a tenth or so on one of this length, never a half.
            if steps >= 20_000 && 2 * depth > 3 * deepest {
                break;
            }
        }
        proven.map(|(_, anchor)| Self { recipe, depth, anchor, is_easy: false }).ok_or_else(|| {
            error!(
                Inconclusive,
                "found no {} {size} board of depth {depth}: a short search reached {deepest}; \
                 ask for less, or search longer with `coins hardest`",
                recipe.family
            )
        })
    }

    pub(super) fn board(&self, rng: &mut Rng) -> Board {
        if self.is_easy {
            let mut annealer = Annealer::new(self.recipe.layout(rng));
            annealer.climb_to(self.depth, STEPS_A_BOARD, rng);
            if let Some(board) = annealer.board(self.depth, rng) {
                return board;
            }
        }
        let mut annealer = Annealer::new(self.anchor);
        (0..STEPS_FROM_ANCHOR).for_each(|_| annealer.step_above(self.depth, rng));
        annealer.board(self.depth, rng).expect("a layout has every depth up to its deepest")
    }
}

fn deepest_layout(size: Size) -> (usize, Layout) {
    let mut best = (0, Layout::open(size));
    let mut depths = Depths::of(&best.1);
    for walls in 0..1u32 << size.area() {
        let layout = Layout::from_fn(size, |cell| walls >> (cell.row() * size.cols() + cell.col()) & 1 == 1);
        depths.survey(&layout);
        if depths.deepest() > best.0 {
            best = (depths.deepest(), layout);
        }
    }
    best
}
