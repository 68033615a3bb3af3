//! Each cell's distance from the edge, as a flood over row bitboards.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u32x8};

use crate::games::coins::geometry::{MAX_SIDE, Plane};
use crate::games::coins::{Board, Cell, Limit, Press};

/// The rows of a board and its frame, eight to a vector.
const VECTORS: usize = 3;

#[derive(Default)]
pub(super) struct Flood {
    floor: Plane,
    /// Level `d` holds the cells of distance `d` or less; level 0 is everything off the board.
    /// Those past `ready` are left from earlier boards.
    pub(super) levels: Vec<Plane>,
    ready: usize,
}

impl Flood {
    /// Floods until a coin is reached, and gives its distance.
    pub(super) fn reach_either(&mut self, board: &Board, limit: Limit) -> Option<usize> {
        dispatch!(Level::new(), simd => self.flood_in_registers(simd, board, limit))
    }

    #[inline(always)]
    fn flood_in_registers<S: Simd>(&mut self, simd: S, board: &Board, limit: Limit) -> Option<usize> {
        let (size, [a, b]) = (board.size(), board.coins());
        let (none, all) = (u32x8::splat(simd, 0), u32x8::splat(simd, u32::MAX));
        let (mut floor, mut level) = ([none; VECTORS], [none; VECTORS]);
        for part in 0..VECTORS {
            // The frame's first row wraps round to be the greatest.
            let rows =
                u32x8::load_array(simd, std::array::from_fn(|lane| (8 * part + lane).wrapping_sub(1) as u32));
            let inside = rows.simd_lt(size.rows() as u32).select(u32x8::splat(simd, size.row_bits()), none);
            floor[part] = inside & !u32x8::from_slice(simd, &board.layout().walls.0[8 * part..][..8]);
            level[part] = !inside;
        }
        store(floor, &mut self.floor);

        self.ready = 0;
        loop {
            if self.levels.len() == self.ready {
                self.levels.push(Plane([u32::MAX; 32]));
            }
            let stored = &mut self.levels[self.ready];
            store(level, stored);
            if stored.has(a) | stored.has(b) {
                return Some(self.ready);
            }

            let (last, mut gained) = ([all, level[0], level[1], level[2], all], none);
            for part in 0..VECTORS {
                let [above, here, below] = [last[part], last[part + 1], last[part + 2]];
                let beside = above.slide::<7>(here) | here.slide::<1>(below) | here << 1 | here >> 1;
                level[part] = here | beside & floor[part];
                gained |= level[part] ^ here;
            }
            if !limit.allows(self.ready + 1) || gained.simd_eq(0).all_true() {
                return None;
            }
            self.ready += 1;
        }
    }

    /// Adds a level, as only a tie needs.
    #[inline]
    fn grow(&mut self) {
        self.ready += 1;
        if self.levels.len() == self.ready {
            self.levels.push(Plane([u32::MAX; 32]));
        }
        let (earlier, later) = self.levels.split_at_mut(self.ready);
        let (last, next) = (&earlier[self.ready - 1].0, &mut later[0].0);

        for row in 1..=MAX_SIDE {
            let beside = last[row - 1] | last[row + 1] | last[row] << 1 | last[row] >> 1;
            next[row] = last[row] | beside & self.floor.0[row];
        }
    }

    pub(super) fn extend_to(&mut self, distance: usize) {
        while self.ready < distance {
            self.grow();
        }
    }

    /// The distance of a cell that is at most one step from a cell of `distance`.
    pub(super) fn distance_near(&self, cell: Cell, distance: usize) -> usize {
        distance + 1
            - usize::from(self.levels[distance].has(cell))
            - usize::from(self.levels[distance - 1].has(cell))
    }

    /// Appends the presses that drop whichever coin has this `distance`.
    #[inline]
    pub(super) fn walk_out(&self, [a, b]: [Cell; 2], distance: usize, presses: &mut Vec<Press>) {
        let mut coin = if self.levels[distance].has(a) { a } else { b };
        for nearer in self.levels[..distance].iter().rev() {
            let helps = |press| u8::from(nearer.has(coin.towards(press))) << press as u8;
            let press = Press::first_of(
                helps(Press::Up) | helps(Press::Down) | helps(Press::Left) | helps(Press::Right),
            );
            presses.push(press);
            coin = coin.towards(press);
        }
    }
}

#[inline(always)]
fn store<S: Simd>(rows: [u32x8<S>; VECTORS], plane: &mut Plane) {
    for (part, rows) in rows.into_iter().enumerate() {
        rows.store_slice(&mut plane.0[8 * part..][..8]);
    }
}
