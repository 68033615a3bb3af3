//! Deepening search, pruned by each coin's distance to the edge.
//!
//! A coin's *distance* is the fewest presses that drop it, were it alone; a flood from the edge over
//! row bitboards finds it. If the two distances differ, the smaller one is the answer: walk the nearer
//! coin out, and the other cannot fall in that time. So only *tied* positions need searching, and most
//! boards need no search at all.
//!
//! Among tied positions, presses so far plus the distance bounds the answer from below. The bound
//! deepens one press at a time as in IDA*, but cut-off positions wait for the next bound instead of
//! being found again. Each is expanded once, so deep and unsolvable boards stay cheap.

use std::cell::RefCell;

use super::bitset;
use super::flood::Flood;
use super::trail::{Node, Pair, Trail};
use crate::base::solver::Solver;
use crate::games::coins::{Board, Limit, Press, Solution, TwoCoins};

/// On a board no wider than this every cell is on the edge, so distances prune nothing.
const THIN: usize = 2;

pub(super) struct IdaStar;

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl Solver<TwoCoins> for IdaStar {
    fn name(&self) -> &str {
        "idastar"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        let [first, second] = board.coins();
        let (a, b) = (board.size().exits(first), board.size().exits(second));
        if a != b && problem.limit.allows(1) {
            return Solution::new(Some(vec![Press::first_of(a ^ b)]), 1);
        }
        SEARCH.with_borrow_mut(|search| {
            if board.size().rows().min(board.size().cols()) <= THIN {
                return Solution::new(
                    bitset::search(board, problem.limit, &mut search.trail),
                    search.trail.len(),
                );
            }
            let presses = search.run(board, problem.limit);
            // The positions on the final walk are visited too.
            let walked = presses.as_ref().map_or(0, Vec::len);
            Solution::new(presses, (search.trail.len() + walked).max(1))
        })
    }
}

#[derive(Default)]
struct Search {
    flood: Flood,
    trail: Trail,
    /// Positions with their nearer coin's distance, by bound modulo 3: a press raises it by 0, 1 or 2.
    waiting: [Vec<(Node, usize)>; 3],
}

impl Search {
    fn run(&mut self, board: &Board, limit: Limit) -> Option<Vec<Press>> {
        self.trail.clear();
        let [a, b] = board.coins();
        let distance = self.flood.reach_either(board, limit)?;
        let level = &self.flood.levels[distance];
        if level.has(a) && level.has(b) {
            return self.break_tie(board, limit, distance);
        }
        let mut presses = Vec::with_capacity(distance);
        self.flood.walk_out([a, b], distance, &mut presses);
        Some(presses)
    }

    fn break_tie(&mut self, board: &Board, limit: Limit, distance: usize) -> Option<Vec<Press>> {
        let Self { flood, trail, waiting } = self;
        waiting.iter_mut().for_each(Vec::clear);
        waiting[distance % 3].push((Node::root(Pair::new(board.coins())), distance));

        let mut bound = distance;
        while limit.allows(bound) && waiting.iter().any(|nodes| !nodes.is_empty()) {
            while let Some((node, distance)) = waiting[bound % 3].pop() {
                let at = trail.len();
                if !trail.visit(node) {
                    continue;
                }
                let coins = node.pair.0;
                if !coins.iter().all(|&coin| flood.levels[distance].has(coin)) {
                    let mut presses = trail.presses_to(at);
                    flood.walk_out(coins, distance, &mut presses);
                    return Some(presses);
                }
                flood.extend_to(distance + 1);
                for press in Press::ALL {
                    let next = [board.layout().slide(coins[0], press), board.layout().slide(coins[1], press)];
                    let (a, b) =
                        (flood.distance_near(next[0], distance), flood.distance_near(next[1], distance));
                    let (nearer, both_fell) = (a.min(b), a + b == 0);
                    if !both_fell {
                        let raised = bound + 1 + nearer - distance;
                        waiting[raised % 3].push((Node::after(at, press, Pair::new(next)), nearer));
                    }
                }
            }
            bound += 1;
        }
        None
    }
}
