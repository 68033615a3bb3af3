//! The equilibrium strategy of a player who never looks at the other card.

use crate::base::error::{Result, error};
use crate::games::bingo::exact::equilibrium::Equilibrium;
use crate::games::bingo::exact::response::Policy;
use crate::games::bingo::{Cells, Rules, Strategy, View};

pub(crate) struct Optimal(Policy);

impl Optimal {
    /// Solves the game, which takes a second or so.
    pub(crate) fn new(rules: Rules) -> Result<Self> {
        let equilibrium = Equilibrium::of(rules)?;
        match equilibrium.gap() {
            None => Ok(Self(equilibrium.policy)),
            Some(gap) => Err(error!(
                Inconclusive,
                "no strategy is proven optimal under these rules: the bounds stay {gap:.1e} apart"
            )),
        }
    }
}

impl Strategy for Optimal {
    fn name(&self) -> &str {
        "optimal"
    }

    #[inline(always)]
    fn choices(&self, view: &View<'_>) -> Cells {
        self.0.calls(view.own.marked())
    }

    #[inline(always)]
    fn choose_for_all(&self, marked: &mut [Cells]) -> bool {
        self.0.calls_for_all(marked);
        true
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
