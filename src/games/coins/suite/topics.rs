//! What a suite must cover whatever the faults say: answers, depths, sizes, exits and slow boards.

use crate::games::coins::geometry::MAX_SIDE;
use crate::games::coins::{Answer, Board, Cell, Limit, Press, Size, Step};

/// What the first ten presses can do on a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub(super) depth: Answer,
    pub(super) positions: usize,
    /// A bit for each press and coin with which a shortest solution can end.
    endings: u8,
    can_merge: bool,
    can_drop_both: bool,
}

impl Profile {
    pub(super) fn of(board: &Board) -> Self {
        let mut profile =
            Self { depth: board.depth(), positions: 1, endings: 0, can_merge: false, can_drop_both: false };
        let mut seen = [[0u32; MAX_SIDE]; MAX_SIDE * MAX_SIDE];
        let mut is_new = |[a, b]: [Cell; 2]| {
            let row = &mut seen[a.row() * MAX_SIDE + a.col()][b.row()];
            std::mem::replace(row, *row | 1 << b.col()) >> b.col() & 1 == 0
        };
        is_new(board.coins());
        let mut level = vec![board.coins()];
        for _ in (1..).take_while(|&presses| Limit::default().allows(presses)) {
            for coins in std::mem::take(&mut level) {
                for press in Press::ALL {
                    match board.press(coins, press) {
                        Step::Moved(next) if is_new(next) => {
                            profile.positions += 1;
                            profile.can_merge |= next[0] == next[1];
                            level.push(next);
                        }
                        Step::Moved(_) => {}
                        Step::BothFell => profile.can_drop_both = true,
                        Step::OneFell => {
                            profile.endings |=
                                ending(press, usize::from(board.move_coin(coins[0], press).is_some()))
                        }
                    }
                }
            }
            if profile.endings != 0 {
                break;
            }
        }
        profile
    }
}

fn ending(press: Press, coin: usize) -> u8 {
    1 << (2 * press as usize + coin)
}

/// The depths that get a case of their own.
pub(super) const DEPTHS: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 30, 100];

/// The extreme sizes.
pub(super) const SIZES: [Size; 7] = [
    Size::of(1, 2),
    Size::of(2, 1),
    Size::of(1, 20),
    Size::of(20, 1),
    Size::of(2, 20),
    Size::of(20, 2),
    Size::LARGEST,
];

type Condition = dyn Fn(Size, &Profile) -> bool + Sync;

pub(super) struct Topic {
    pub(super) name: String,
    pub(super) holds: Box<Condition>,
}

/// Every topic, the narrowest first. `max_positions` is the most that any candidate reaches.
pub(super) fn all(max_positions: usize) -> Vec<Topic> {
    fn topic(name: impl Into<String>, holds: impl Fn(Size, &Profile) -> bool + Sync + 'static) -> Topic {
        Topic { name: name.into(), holds: Box::new(holds) }
    }
    let is_hopeless = |it: &Profile| it.depth.presses().is_none();
    let is_sealed = move |it: &Profile| is_hopeless(it) && !it.can_drop_both;

    let mut topics = vec![
        topic("slowest-for-bfs", move |_, it| it.positions == max_positions),
        // No press ever ends the game, so brute force makes all 4^10 of them.
        topic("slowest-for-brute-force", move |size, it| {
            size == Size::LARGEST && is_sealed(it) && it.positions > 100
        }),
        topic("unsolvable-nobody-moves", move |_, it| is_hopeless(it) && it.positions == 1),
        topic("unsolvable-sealed-in", move |size, it| is_sealed(it) && it.positions > 4 && size.area() < 50),
        topic("unsolvable-fall-together", move |_, it| {
            is_hopeless(it) && it.can_drop_both && !it.can_merge && it.positions > 2
        }),
        topic("unsolvable-coins-merge", move |_, it| is_hopeless(it) && it.can_drop_both && it.can_merge),
    ];
    for depth in DEPTHS {
        let kind = if Limit::default().allows(depth) { "answer" } else { "depth" };
        topics.push(topic(format!("{kind}-{depth}"), move |_, it| it.depth.presses() == Some(depth)));
    }
    let is_in_reach = |it: &Profile| it.endings != 0;
    topics
        .extend(SIZES.map(|wanted| {
            topic(format!("size-{wanted}"), move |size, it| size == wanted && is_in_reach(it))
        }));
    for (press, (coin, which)) in
        Press::ALL.into_iter().flat_map(|press| [(press, (0, "first")), (press, (1, "second"))])
    {
        let is_only_way = move |_, it: &Profile| it.endings == ending(press, coin) && it.depth.number() > 2;
        topics.push(topic(format!("exit-{}-{which}-coin", press.word()), is_only_way));
    }
    topics
}
