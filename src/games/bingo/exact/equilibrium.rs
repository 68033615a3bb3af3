//! The value of the game, between bounds that best responses prove.
//!
//! Any strategy guarantees what the best response to it leaves. So each first-seat strategy gives a
//! lower bound on the first seat's value, and each second-seat strategy an upper bound. The seats
//! answer each other in turn, and the best of each is kept.

use super::finish::Finish;
use super::response::{Policy, Response};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::games::bingo::strategies::weighted::Weighted;
use crate::games::bingo::{Rules, Seat};

/// Bounds this close are taken to meet; rounding alone accounts for about 1e-13.
const MEETS: f64 = 1e-11;

const MAX_RESPONSES: usize = 40;

pub(crate) struct Equilibrium {
    /// The expected score that each seat's strategy is sure of, a draw counting half.
    pub(crate) guarantees: [f64; 2],
    pub(crate) policy: Policy,
}

impl Equilibrium {
    pub(crate) fn of(rules: Rules) -> Result<Self> {
        let mut latest = Response::to(&Finish::of(&Weighted, Seat::Second, rules), Seat::First, rules);
        let mut best: [Option<(f64, Response)>; 2] = [None, None];
        let mut met: Vec<Finish> = Vec::new();
        let guarantee =
            |best: &Option<(f64, Response)>| best.as_ref().map_or(-1.0, |(guarantee, _)| *guarantee);

        for seat in (0..MAX_RESPONSES).map(Seat::after) {
            interrupt::check()?;
            let finish = latest.finish();
            let is_repeat = met.iter().skip(seat as usize).step_by(2).any(|earlier| *earlier == finish);
            if is_repeat {
                break;
            }
            met.push(finish);
            let answer = Response::to(&finish, seat.other(), rules);
            let (sure_of, strategy) = (1.0 - answer.value(), std::mem::replace(&mut latest, answer));
            if sure_of > guarantee(&best[seat as usize]) {
                best[seat as usize] = Some((sure_of, strategy));
            }
            if 1.0 - guarantee(&best[0]) - guarantee(&best[1]) <= MEETS {
                break;
            }
        }
        let [first, second] = best.map(|best| best.expect("each seat responds at least once"));
        Ok(Self {
            guarantees: [first.0, second.0].map(|value| value.clamp(0.0, 1.0)),
            policy: Policy::of([&first.1, &second.1]),
        })
    }

    /// The least and the most that the game can be worth to `seat`.
    pub(crate) fn bounds(&self, seat: Seat) -> [f64; 2] {
        [self.guarantees[seat as usize], 1.0 - self.guarantees[seat.other() as usize]]
    }

    /// How far apart the bounds are, unless they meet.
    pub(crate) fn gap(&self) -> Option<f64> {
        Some(1.0 - self.guarantees[0] - self.guarantees[1]).filter(|&gap| gap > MEETS)
    }
}
