//! The baseline: breadth-first search with a four-dimensional visited array, fresh for each board.

use crate::base::solver::Solver;
use crate::games::coins::geometry::MAX_SIDE;
use crate::games::coins::{Board, Cell, Press, Solution, Step, TwoCoins};

pub(super) struct Bfs;

struct Node {
    coins: [Cell; 2],
    presses: u32,
    /// The earlier node's place in the queue, and the press that led from it.
    from: Option<(u32, Press)>,
}

impl Solver<TwoCoins> for Bfs {
    fn name(&self) -> &str {
        "bfs"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        let mut visited = [[[[false; MAX_SIDE]; MAX_SIDE]; MAX_SIDE]; MAX_SIDE];
        let mut is_new =
            |[a, b]: [Cell; 2]| !std::mem::replace(&mut visited[a.row()][a.col()][b.row()][b.col()], true);
        is_new(board.coins());
        let mut queue = vec![Node { coins: board.coins(), presses: 0, from: None }];

        let mut head = 0;
        while let Some(&Node { coins, presses, .. }) = queue.get(head as usize)
            && problem.limit.allows(presses as usize + 1)
        {
            for press in Press::ALL {
                let from = Some((head, press));
                match board.press(coins, press) {
                    Step::OneFell => {
                        let steps = std::iter::successors(from, |&(node, _)| queue[node as usize].from);
                        let mut presses: Vec<Press> = steps.map(|(_, press)| press).collect();
                        presses.reverse();
                        return Solution::new(Some(presses), queue.len());
                    }
                    Step::Moved(coins) if is_new(coins) => {
                        queue.push(Node { coins, presses: presses + 1, from })
                    }
                    Step::Moved(_) | Step::BothFell => {}
                }
            }
            head += 1;
        }
        Solution::new(None, queue.len())
    }
}
