//! A breadth-first search as people write it. Each `self.has(…)` is where one of them went wrong.

use std::cell::RefCell;
use std::collections::HashMap;

use super::Fault::{self, *};
use crate::games::coins::{Board, Cell};

/// Calls at which brute force is taken to be too slow; all 4¹⁰ sequences take 1.4 million.
const BRUTE_FORCE_CALLS: u64 = 1_000_000;

/// A row and a column, which may be off the board.
type Spot = (i32, i32);
type Coins = [Spot; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Outcome {
    Prints(i64),
    Crashes,
    TooSlow,
}

#[derive(Clone, Copy)]
struct Node {
    coins: Coins,
    presses: i64,
    last_press: Spot,
}

/// What a press comes to.
enum Next {
    At(Coins),
    Win,
    BothFell,
    Skipped,
}

/// A set of keys that is emptied by moving on to a new stamp.
struct Visited {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Visited {
    const KEYS: usize = 1 << 18;

    fn insert(&mut self, key: i32) -> bool {
        std::mem::replace(&mut self.stamps[key as usize % Self::KEYS], self.stamp) != self.stamp
    }
}

thread_local! {
    static VISITED: RefCell<Visited> = RefCell::new(Visited { stamps: vec![0; Visited::KEYS], stamp: 0 });
}

pub(super) struct Search<'a> {
    board: &'a Board,
    fault: Option<Fault>,
    rows: i32,
    cols: i32,
    start: Coins,
}

impl<'a> Search<'a> {
    pub(super) fn run(board: &'a Board, fault: Option<Fault>) -> Outcome {
        let (rows, cols) = (board.size().rows() as i32, board.size().cols() as i32);
        let start = board.coins().map(|coin| (coin.row() as i32, coin.col() as i32));
        let search = Self { board, fault, rows, cols, start };
        let outcome = VISITED.with_borrow_mut(|visited| {
            visited.stamp = visited.stamp.checked_add(1).unwrap_or_else(|| {
                visited.stamps.fill(0);
                1
            });
            search.explore(visited)
        });
        // Brute force stops at the best answer so far, so it is slow only where there is none.
        let is_slow = search.has(BruteForce)
            && outcome == Outcome::Prints(-1)
            && search.brute_force_calls() >= BRUTE_FORCE_CALLS;
        if is_slow { Outcome::TooSlow } else { outcome }
    }

    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    fn explore(&self, visited: &mut Visited) -> Outcome {
        let (limit, room) = (self.limit(), self.queue_room());
        let start = self.coins_as_read();
        if !self.has(DepthFirstVisited) {
            self.visit(visited, self.start_as_marked(start));
        }
        let mut queue = vec![Node { coins: start, presses: 0, last_press: (0, 0) }];
        let (mut taken, mut best, mut met_limit) = (0, None, false);

        while let Some(mut node) = if self.has(StackAsQueue) || self.has(DepthFirstVisited) {
            queue.pop()
        } else {
            queue.get(taken).copied()
        } {
            if self.has(GlobalCounter) {
                node.presses = taken as i64;
            }
            taken += 1;
            met_limit |= node.presses >= limit;
            if node.presses >= limit || self.has(DepthFirstVisited) && !self.visit(visited, node.coins) {
                continue;
            }
            for press in self.presses() {
                let presses = node.presses + 1;
                match self.press(node, press) {
                    Next::Win if self.has(DepthFirstVisited) => {
                        best = Some(presses.min(best.unwrap_or(presses)))
                    }
                    Next::Win => return Outcome::Prints(presses - i64::from(self.has(LastPressUncounted))),
                    Next::BothFell if self.has(BothFallReturns) => return Outcome::Prints(-1),
                    Next::BothFell if self.has(BothFallBreaks) => break,
                    Next::BothFell | Next::Skipped => {}
                    Next::At([a, b]) if a == b && self.has(MergeGivesUp) => return Outcome::Prints(-1),
                    Next::At(coins) => {
                        if self.has(DepthFirstVisited) || self.visit(visited, coins) {
                            queue.push(Node { coins, presses, last_press: press });
                        }
                        if self.has(NotRestored) {
                            node.coins = coins;
                        }
                    }
                }
            }
            if queue.len() > room {
                return Outcome::Crashes;
            }
        }
        let reads_empty_queue = self.has(NobodyCanMove) && taken == 1 || self.has(EmptyQueue) && !met_limit;
        if reads_empty_queue { Outcome::Crashes } else { Outcome::Prints(best.unwrap_or(-1)) }
    }

    fn limit(&self) -> i64 {
        match self.fault {
            Some(LimitNine) => 9,
            Some(LimitEleven) => 11,
            // As good as no limit, and it spares an unsolvable board the whole search.
            Some(LimitIgnored) => self.board.depth().number(),
            _ => 10,
        }
    }

    fn queue_room(&self) -> usize {
        match self.fault {
            Some(Queue100) => 100,
            Some(Queue400) => 400,
            Some(Queue1000) => 1000,
            _ => usize::MAX,
        }
    }

    fn coins_as_read(&self) -> Coins {
        let [first, second] = self.start;
        match self.fault {
            Some(OneCoinARow) if first.0 == second.0 => [first, (0, 0)],
            Some(ZeroMeansUnset) if first.0 == 0 => [second, (0, 0)],
            _ => self.start,
        }
    }

    fn start_as_marked(&self, [(r1, c1), (r2, c2)]: Coins) -> Coins {
        match self.fault {
            Some(WrongStartVisited) => [(r1, c2), (r2, c2)],
            Some(StartRowTwice) => [(r1, r1), (r2, c2)],
            Some(StartFirstRow) => [(r1, c1), (r1, c2)],
            Some(StartFirstColumn) => [(r1, c1), (r2, c1)],
            Some(StartTransposed) => [(c1, r1), (c2, r2)],
            Some(StartReordered) => [(r1, r2), (c1, c2)],
            _ => [(r1, c1), (r2, c2)],
        }
    }

    fn presses(&self) -> [Spot; 4] {
        let [up, down, left, right] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        match self.fault {
            Some(NoUp) => [down, down, left, right],
            Some(NoDown) => [up, up, left, right],
            Some(NoLeft) => [up, down, right, right],
            Some(DiagonalRight) => [up, down, left, (1, 1)],
            _ => [up, down, left, right],
        }
    }

    #[inline(always)]
    fn press(&self, Node { coins: [a, b], last_press, .. }: Node, press: Spot) -> Next {
        let (mut to_a, mut to_b) = (self.ahead(a, press), self.ahead(b, press));
        let (a_blocked, b_blocked) = (self.is_wall(to_a), self.is_wall(to_b));
        if self.has(NeverReverses) && press == (-last_press.0, -last_press.1)
            || self.has(BlockedStopsBoth) && (a_blocked || b_blocked)
        {
            return Next::Skipped;
        }
        match (!a_blocked && self.is_outside(to_a), !b_blocked && self.is_outside(to_b)) {
            (true, true) if self.has(BothFallWins) => return Next::Win,
            (true, true) => return Next::BothFell,
            (false, true) if self.has(OnlyFirstFalls) => return Next::Skipped,
            (true, false) if self.has(OnlySecondFalls) => return Next::Skipped,
            (true, false) | (false, true) => return Next::Win,
            (false, false) => {}
        }

        let put_back = |from: Spot, to: Spot| if self.has(RestoresRowOnly) { (from.0, to.1) } else { from };
        if a_blocked {
            to_a = put_back(a, to_a);
        }
        if b_blocked && !(a_blocked && self.has(ElseIfWall)) {
            to_b = put_back(b, to_b);
        }
        match self.fault {
            Some(BlockedHoldsBoth) if a_blocked || b_blocked => Next::Skipped,
            Some(FirstMustMove) if a_blocked => Next::Skipped,
            Some(MergeWins) if to_a == to_b => Next::Win,
            _ => Next::At([to_a, to_b]),
        }
    }

    fn ahead(&self, from: Spot, press: Spot) -> Spot {
        let step = |(row, col): Spot| (row + press.0, col + press.1);
        let mut to = step(from);
        while self.has(SlidesToWall) && !self.is_outside(to) && !self.is_wall(to) && !self.is_wall(step(to)) {
            to = step(to);
        }
        to
    }

    fn is_outside(&self, (row, col): Spot) -> bool {
        let (rows, cols) = (self.rows, self.cols);
        let (rows, cols) = match self.fault {
            Some(SidesSwapped) => (0..cols, 0..rows),
            Some(AssumesSquare) => (0..rows, 0..rows),
            Some(FirstRowOutside) => (1..rows, 0..cols),
            Some(LastColumnOutside) => (0..rows, 0..cols - 1),
            Some(ExtraRow) => (0..rows + 1, 0..cols),
            Some(ExtraColumn) => (0..rows, 0..cols + 1),
            _ => (0..rows, 0..cols),
        };
        !rows.contains(&row) || !cols.contains(&col)
    }

    #[inline(always)]
    fn is_wall(&self, (row, col): Spot) -> bool {
        let in_flat_array =
            |width: i32| ((row * width + col).div_euclid(width), (row * width + col).rem_euclid(width));
        let (row, col) = match self.fault {
            Some(ReadAboveBoard) if row < 0 => return true,
            Some(ReadBelowBoard) if row >= 20 => return true,
            Some(StartCellNotFloor) if self.start.contains(&(row, col)) => return true,
            Some(SecondStartNotFloor) if self.start[1] == (row, col) => return true,
            Some(WallBeforeBounds) => in_flat_array(20),
            Some(WallBeforeBoundsPacked) => in_flat_array(self.cols),
            Some(NegativeIndexWraps) => {
                (if row < 0 { self.rows - 1 } else { row }, if col < 0 { self.cols - 1 } else { col })
            }
            Some(SidesSwapped | AssumesSquare | FirstRowOutside | LastColumnOutside)
                if self.is_outside((row, col)) =>
            {
                return false;
            }
            _ => (row, col),
        };
        (0..self.rows).contains(&row)
            && (0..self.cols).contains(&col)
            && self.board.is_wall(Cell::new(row as usize, col as usize))
    }

    /// Marks a position, and says whether it is to be explored.
    #[inline(always)]
    fn visit(&self, visited: &mut Visited, [(r1, c1), (r2, c2)]: Coins) -> bool {
        const CELLS: i32 = 21 * 21;
        let (a, b) = (r1 * 21 + c1, r2 * 21 + c2);
        let key = match self.fault {
            Some(VisitedPerCoin) => return visited.insert(a) | visited.insert(CELLS + b),
            Some(VisitedOneGrid) => return visited.insert(a) | visited.insert(b),
            Some(KeyFirstCoin) => a,
            Some(KeySecondCoin) => b,
            Some(KeySum) => a + b,
            Some(KeyOffset) => (r1 - r2 + 21) * CELLS + c1 - c2 + 21,
            Some(KeyXor) => a ^ b,
            Some(KeyDecimal) => r1 * 1000 + c1 * 100 + r2 * 10 + c2,
            Some(KeyFourBits) => [r1, c1, r2, c2].iter().fold(0, |key, part| key << 4 | part & 15),
            Some(KeyWrongStride) => (r1 * self.rows + c1) * CELLS + r2 * self.rows + c2,
            Some(KeyRepeatsIndex) => a * CELLS + r2 * 21 + r2,
            _ => a * CELLS + b,
        };
        visited.insert(key)
    }

    /// How many sequences of up to ten presses keep both coins on the board.
    fn brute_force_calls(&self) -> u64 {
        let (mut level, mut calls) = (HashMap::from([(self.start, 1)]), 1);
        for _ in 0..self.limit() {
            let mut next = HashMap::new();
            for (coins, ways) in level {
                for press in self.presses() {
                    if let Next::At(coins) = self.press(Node { coins, presses: 0, last_press: press }, press)
                    {
                        *next.entry(coins).or_default() += ways;
                        calls += ways;
                    }
                }
            }
            level = next;
        }
        calls
    }
}
