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

use super::trail::{Node, Pair, Trail};
use crate::coins::geometry::{MAX_SIDE, Plane};
use crate::coins::{Board, Cell, Limit, Press, Solution, TwoCoins};
use crate::harness::Solver;

pub(super) struct IdaStar;

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl Solver<TwoCoins> for IdaStar {
    fn name(&self) -> &str {
        "idastar"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        SEARCH.with_borrow_mut(|search| {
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

#[derive(Default)]
struct Flood {
    floor: Plane,
    /// Level `d` holds the cells of distance `d` or less; level 0 is everything off the board.
    /// Those past `ready` are left from earlier boards.
    levels: Vec<Plane>,
    ready: usize,
}

impl Flood {
    /// Floods until a coin is reached, and gives its distance.
    fn reach_either(&mut self, board: &Board, limit: Limit) -> Option<usize> {
        let (size, [a, b]) = (board.size(), board.coins());
        let mut outside = Plane([u32::MAX; 32]);
        for row in 1..=MAX_SIDE {
            let inside = if row as u32 <= size.rows() as u32 { size.row_bits() } else { 0 };
            outside.0[row] = !inside;
            self.floor.0[row] = inside & !board.layout().walls.0[row];
        }
        if self.levels.is_empty() {
            self.levels.push(outside);
        }
        (self.levels[0], self.ready) = (outside, 0);

        while limit.allows(self.ready + 1) && self.grow() {
            let level = &self.levels[self.ready];
            if level.has(a) | level.has(b) {
                return Some(self.ready);
            }
        }
        None
    }

    /// Adds a level, and says whether it reached anything new.
    #[inline]
    fn grow(&mut self) -> bool {
        self.ready += 1;
        if self.levels.len() == self.ready {
            self.levels.push(Plane([u32::MAX; 32]));
        }
        let (earlier, later) = self.levels.split_at_mut(self.ready);
        let (last, next) = (&earlier[self.ready - 1].0, &mut later[0].0);
        let mut gained = 0;
        for row in 1..=MAX_SIDE {
            let beside = last[row - 1] | last[row + 1] | last[row] << 1 | last[row] >> 1;
            next[row] = last[row] | beside & self.floor.0[row];
            gained |= next[row] ^ last[row];
        }
        gained != 0
    }

    fn extend_to(&mut self, distance: usize) {
        while self.ready < distance {
            self.grow();
        }
    }

    /// The distance of a cell that is at most one step from a cell of `distance`.
    fn distance_near(&self, cell: Cell, distance: usize) -> usize {
        distance + 1
            - usize::from(self.levels[distance].has(cell))
            - usize::from(self.levels[distance - 1].has(cell))
    }

    /// Appends the presses that drop whichever coin has this `distance`.
    #[inline]
    fn walk_out(&self, [a, b]: [Cell; 2], distance: usize, presses: &mut Vec<Press>) {
        let mut coin = if self.levels[distance].has(a) { a } else { b };
        for nearer in self.levels[..distance].iter().rev() {
            let helps = |press| u8::from(nearer.has(coin.towards(press))) << press as u8;
            let press = Press::first_of(Press::ALL.into_iter().map(helps).sum());
            presses.push(press);
            coin = coin.towards(press);
        }
    }
}
