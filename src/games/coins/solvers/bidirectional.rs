//! Breadth-first search from the start and from the goal, until the two meet.
//!
//! The goal is every position in which some press drops exactly one coin. A press cannot simply be
//! undone: a coin facing a wall either just arrived or was already there, so a position has up to four
//! pasts for each press. The side that has visited less grows by a level. An open board has thousands
//! of goal positions, so they are listed only when the goal side's turn first comes.

use std::cell::RefCell;
use std::ops::Range;

use super::trail::{Node, Pair, Trail};
use crate::base::solver::Solver;
use crate::games::coins::{Board, Cell, Limit, Press, Solution, TwoCoins};

pub(super) struct Bidirectional;

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl Solver<TwoCoins> for Bidirectional {
    fn name(&self) -> &str {
        "bidirectional"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        SEARCH.with_borrow_mut(|search| {
            let presses = search.run(board, problem.limit);
            Solution::new(presses, search.forward.len() + search.backward.len())
        })
    }
}

#[derive(Default)]
struct Search {
    forward: Trail,
    backward: Trail,
}

impl Search {
    fn run(&mut self, board: &Board, limit: Limit) -> Option<Vec<Press>> {
        let start = Pair::new(board.coins());
        self.forward.clear();
        self.backward.clear();
        self.forward.visit(Node::root(start));
        if winning_press(board, start).is_some() {
            return limit.allows(1).then(|| self.join(board, start))?;
        }

        let goal_size = estimate_goal(board);
        let (mut ahead, mut behind) = (0..1, None);
        // Each round lengthens one side by a press, so the first meeting is a shortest one.
        for _ in (2..).take_while(|&presses| limit.allows(presses)) {
            let meeting = if self.forward.len() <= goal_size.max(self.backward.len()) {
                self.grow_forward(board, &mut ahead)
            } else {
                let behind = behind.get_or_insert_with(|| self.list_goal(board));
                self.grow_backward(board, behind)
            };
            if let Some(pair) = meeting {
                return self.join(board, pair);
            }
            if ahead.is_empty() || behind.as_ref().is_some_and(Range::is_empty) {
                break;
            }
        }
        None
    }

    fn grow_forward(&mut self, board: &Board, level: &mut Range<usize>) -> Option<Pair> {
        let (size, layout) = (board.size(), board.layout());
        let has_goal_side = self.backward.len() > 0;
        for at in level.clone() {
            let [a, b] = self.forward.nodes()[at].pair.0;
            // No press wins from here, so one that drops a coin drops both.
            let drops_both = size.exits(a);
            // Worked out ahead of the loop, where the compiler would branch on each wall.
            let after = |press| Pair::new([layout.slide(a, press), layout.slide(b, press)]);
            let next = [after(Press::Up), after(Press::Down), after(Press::Left), after(Press::Right)];
            for (index, &pair) in next.iter().enumerate() {
                if drops_both >> index & 1 == 1
                    || !self.forward.visit(Node::after(at, Press::ALL[index], pair))
                {
                    continue;
                }
                let is_goal = size.exits(pair.0[0]) != size.exits(pair.0[1]);
                if is_goal || has_goal_side && self.backward.contains(pair) {
                    return Some(pair);
                }
            }
        }
        *level = level.end..self.forward.len();
        None
    }

    fn grow_backward(&mut self, board: &Board, level: &mut Range<usize>) -> Option<Pair> {
        for at in level.clone() {
            let [a, b] = self.backward.nodes()[at].pair.0;
            for press in Press::ALL {
                for past_a in pasts(board, a, press) {
                    for past_b in pasts(board, b, press) {
                        let pair = Pair::new([past_a, past_b]);
                        if self.backward.visit(Node::after(at, press, pair)) && self.forward.contains(pair) {
                            return Some(pair);
                        }
                    }
                }
            }
        }
        *level = level.end..self.backward.len();
        None
    }

    fn list_goal(&mut self, board: &Board) -> Range<usize> {
        let floor = board.layout().floor();
        for &at_edge in &floor {
            let exits = board.size().exits(at_edge);
            if exits == 0 {
                continue;
            }
            for &other in &floor {
                if board.size().exits(other) != exits {
                    self.backward.visit(Node::root(Pair::new([at_edge, other])));
                }
            }
        }
        0..self.backward.len()
    }

    /// The presses from the start to `meeting`, on to the goal, and off the board.
    fn join(&self, board: &Board, meeting: Pair) -> Option<Vec<Press>> {
        let index = |trail: &Trail| trail.nodes().iter().rposition(|node| node.pair == meeting);
        let mut presses = self.forward.presses_to(index(&self.forward)?);
        let mut coins = meeting.0;
        for press in index(&self.backward).into_iter().flat_map(|at| self.backward.links_from(at)) {
            coins = coins.map(|coin| board.layout().slide(coin, press));
            presses.push(press);
        }
        presses.push(winning_press(board, Pair::new(coins))?);
        Some(presses)
    }
}

fn winning_press(board: &Board, Pair([a, b]): Pair) -> Option<Press> {
    let winning = board.size().exits(a) ^ board.size().exits(b);
    (winning != 0).then(|| Press::first_of(winning))
}

/// Where a coin now at `cell` may have been before `press`.
fn pasts(board: &Board, cell: Cell, press: Press) -> impl Iterator<Item = Cell> {
    let behind = cell.towards(press.opposite());
    let arrived = board.size().contains(behind) && !board.is_wall(behind);
    let stayed = board.is_wall(cell.towards(press));
    arrived.then_some(behind).into_iter().chain(stayed.then_some(cell))
}

/// About how many goal positions there are: open edge cells times floor cells.
fn estimate_goal(board: &Board) -> usize {
    let (size, walls) = (board.size(), &board.layout().walls);
    let open_in = |row: usize| (size.rim_bits(row) & !walls.0[row]).count_ones() as usize;
    (1..=size.rows()).map(open_in).sum::<usize>() * (size.area() - walls.count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::seed::Seed;
    use crate::games::coins::{Family, Recipe};

    #[test]
    fn the_goal_side_does_part_of_the_work() {
        let mazes = Recipe::new(Family::Maze).generator(Seed(1)).unwrap();
        let mut search = Search::default();
        let met_far_from_goal = (0..100).map(|index| mazes.board(index)).filter(|board| {
            let answer = search.run(board, Limit::NONE).map(|presses| presses.len());
            assert_eq!(answer, board.depth().presses());
            search
                .backward
                .len()
                .checked_sub(1)
                .is_some_and(|last| search.backward.links_from(last).count() > 2)
        });
        assert!(met_far_from_goal.count() > 10);
    }
}
