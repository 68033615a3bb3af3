//! Breadth-first search on packed positions, with a visited bitset and bitboard walls.
//!
//! A position is checked for a winning press as soon as it is reached, so the last and largest level
//! is never built. Expansion has no branch that depends on a wall or on the visited set.

use std::cell::RefCell;

use super::trail::{Node, Pair, Trail};
use crate::base::solver::Solver;
use crate::games::coins::geometry::Plane;
use crate::games::coins::{Board, Limit, Press, Solution, TwoCoins};

pub(super) struct Bitset;

/// Positions expanded between looks for a winning press.
const STRIDE: usize = 8;

thread_local! {
    static TRAIL: RefCell<Trail> = RefCell::default();
}

impl Solver<TwoCoins> for Bitset {
    fn name(&self) -> &str {
        "bitset"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        TRAIL.with_borrow_mut(|trail| Solution::new(search(board, problem.limit, trail), trail.len()))
    }
}

pub(super) fn search(board: &Board, limit: Limit, trail: &mut Trail) -> Option<Vec<Press>> {
    let (layout, size) = (board.layout(), board.size());
    trail.clear();
    trail.visit(Node::root(Pair::new(board.coins())));

    // Only a coin on the rim can fall, and few are, so one bit test clears most positions.
    let mut rim = Plane::default();
    (1..=size.rows()).for_each(|row| rim.0[row] = size.rim_bits(row));

    let slide = |Pair([a, b]), press| Pair::new([layout.slide(a, press), layout.slide(b, press)]);
    let falls = |pair: Pair, press| size.exits(pair.0[0]) >> press as u8 & 1 == 1;
    // The nodes before `scanned` do not win in one press; those before `level_end` are `depth` deep at most.
    let (mut expanded, mut scanned, mut level_end, mut depth) = (0, 0, 1, 0);
    let mut can_both_fall = false;
    while limit.allows(depth + 1) {
        for (at, node) in (scanned..).zip(&trail.nodes()[scanned..]) {
            let [a, b] = node.pair.0;
            if rim.has(a) | rim.has(b) {
                let winning = size.exits(a) ^ size.exits(b);
                if winning != 0 {
                    let mut presses = trail.presses_to(at);
                    presses.push(Press::first_of(winning));
                    return Some(presses);
                }
                can_both_fall = true;
            }
        }
        scanned = trail.len();
        if expanded == level_end {
            (level_end, depth) = (scanned, depth + 1);
        }
        if expanded == scanned || !limit.allows(depth + 2) {
            break;
        }
        let nodes = expanded..level_end.min(expanded + STRIDE);
        expanded = nodes.end;
        if can_both_fall {
            trail.expand(nodes, |pair, press| if falls(pair, press) { pair } else { slide(pair, press) });
        } else {
            trail.expand(nodes, slide);
        }
    }
    None
}
