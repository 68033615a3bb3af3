//! Boards made to break solutions. Each theme aims at a kind of fault that uniform boards miss, since
//! two thirds of those are over in three presses.

use super::anneal::Annealer;
use super::layouts::{coins_inside, maze, rim, scatter, thin_size, uniform};
use super::unsolvable;
use crate::base::seed::Rng;
use crate::games::coins::board::Layout;
use crate::games::coins::depths::Depths;
use crate::games::coins::geometry::MAX_SIDE;
use crate::games::coins::{Board, Cell, Size};

/// Makes a board no larger than the size, or nothing if it does not fit or its draws fail.
type Theme = fn(Size, &mut Rng) -> Option<Board>;

/// The themes, each as often as it should be drawn.
const THEMES: [Theme; 17] = [
    walled,
    walled,
    walled,
    deep,
    deep,
    near_the_limit,
    near_the_limit,
    detour,
    detour,
    merging,
    hopeless,
    hopeless,
    on_the_edge,
    on_the_edge,
    narrow,
    corridor,
    roomy,
];

/// Early boards are kept small: they are cheap to run and need little shrinking.
pub(super) fn size_cap(most: Size, index: u64) -> Size {
    let side = 5 + (index / 8).min(MAX_SIDE as u64) as usize;
    Size::of(most.rows().min(side), most.cols().min(side))
}

pub(crate) fn board(most: Size, rng: &mut Rng) -> Board {
    let themed = (0..4).find_map(|_| rng.pick(&THEMES)(most, rng));
    themed.unwrap_or_else(|| uniform(most, 0.3, rng))
}

/// A board of fewer than `area` cells, and no more than 30.
pub(crate) fn smaller_than(area: usize, rng: &mut Rng) -> Option<Board> {
    let cells = (area - 1).min(30);
    let short = rng.between(1, cells.isqrt());
    let size = Size::new(short, (cells / short).min(MAX_SIDE)).ok()?;
    Some(board(if rng.chance(0.5) { size } else { size.transposed() }, rng))
}

/// Sides from `least` to `typical`, but now and then one or both run to the full `most`.
fn some_size(most: Size, least: usize, typical: usize, rng: &mut Rng) -> Size {
    let mut side = |most: usize| match rng.below(10) {
        0 => most,
        1 => rng.between(least, most),
        _ => rng.between(least, typical.min(most)),
    };
    Size::new(side(most.rows()), side(most.cols())).unwrap_or(most)
}

/// A rim with only a few gaps, whatever its length.
fn nearly_closed(size: Size, rng: &mut Rng) -> Layout {
    let gaps = (1.0 + 3.0 * rng.fraction()) / (2 * (size.rows() + size.cols())) as f64;
    rim(size, 0.1 + 0.3 * rng.fraction(), gaps, rng)
}

fn walled(most: Size, rng: &mut Rng) -> Option<Board> {
    let size = some_size(most, 3, 7, rng);
    Some(coins_inside(rim(size, 0.4 * rng.fraction(), 0.2, rng), rng))
}

/// Any depth that the layout allows, the deepest most often.
fn deep(most: Size, rng: &mut Rng) -> Option<Board> {
    let size = some_size(most, 4, 9, rng);
    let layout = if rng.chance(0.2) { maze(size, rng) } else { nearly_closed(size, rng) };
    let depths = Depths::of(&layout);
    let depth = rng.between(2, depths.deepest() + 2).min(depths.deepest());
    Some(layout.with_coins(depths.index(depth, rng)?))
}

fn near_the_limit(most: Size, rng: &mut Rng) -> Option<Board> {
    let depth = rng.pick(&[8, 9, 10, 10, 10, 11, 11, 12]);
    let mut annealer = Annealer::new(nearly_closed(some_size(most, 6, 9, rng), rng));
    annealer.climb_to(depth, 6, rng);
    annealer.board(depth, rng)
}

/// Coins whose shortest ways out clash, so that they must first be put out of step.
fn detour(most: Size, rng: &mut Rng) -> Option<Board> {
    let size = some_size(most, 2, 6, rng);
    let size = Size::of(size.rows().min(10), size.cols().min(10));
    let layout = if rng.chance(0.5) { nearly_closed(size, rng) } else { scatter(size, 0.45, rng) };
    let depths = Depths::of(&layout);
    let detours = Some(depths.detours()).filter(|detours| !detours.is_empty())?;
    let coins = (0..6).map(|_| rng.pick(detours)).max_by_key(|&pair| depths.depth(pair))?;
    Some(layout.with_coins(coins))
}

/// Neighbouring coins with a wall behind one, so that a single press merges them.
fn merging(most: Size, rng: &mut Rng) -> Option<Board> {
    let mut layout = nearly_closed(some_size(most, 3, 7, rng), rng);
    let (size, press) = (layout.size, rng.pick(&crate::games::coins::Press::ALL));
    let front = size.cell(rng.below(size.area()));
    let (back, wall) = (front.towards(press.opposite()), front.towards(press));
    (size.contains(back) && size.contains(wall)).then(|| {
        layout.walls.set(wall, true);
        layout.with_coins([front, back])
    })
}

fn hopeless(most: Size, rng: &mut Rng) -> Option<Board> {
    let size = some_size(most, 1, 7, rng);
    unsolvable::fits(size).then(|| unsolvable::board(size, rng.pick(&[0.0, 0.2, 0.5, 0.9]), rng))
}

/// Coins on edges and corners, often of a full-width board, among so many walls that a wrong read
/// beyond the edge finds one and there is no other way out.
fn on_the_edge(most: Size, rng: &mut Rng) -> Option<Board> {
    let size = some_size(most, 1, 5, rng);
    let size = rng.pick(&[
        size,
        size,
        Size::new(size.rows(), most.cols()).ok()?,
        Size::new(most.rows(), size.cols()).ok()?,
    ]);
    let mut along = |side: usize| {
        let anywhere = rng.below(side);
        rng.pick(&[0, side - 1, anywhere, anywhere])
    };
    let [a, b] = [(); 2].map(|()| Cell::new(along(size.rows()), along(size.cols())));
    (a != b).then(|| scatter(size, rng.pick(&[0.0, 0.3, 0.6, 0.85, 1.0]), rng).with_coins([a, b]))
}

fn narrow(most: Size, rng: &mut Rng) -> Option<Board> {
    let size = thin_size(some_size(most, 2, MAX_SIDE, rng), rng);
    Some(uniform(size, 0.5 * rng.fraction(), rng))
}

/// One coin walled in and the other well along a corridor of full length: the only way out is a long
/// walk, in which one coordinate changes and passes through most of its values.
fn corridor(most: Size, rng: &mut Rng) -> Option<Board> {
    let is_upright = rng.chance(0.5);
    let most = if is_upright { most.transposed() } else { most };
    let size = Size::new(rng.between(5, 7), most.cols()).ok().filter(|size| size.rows() <= most.rows())?;
    let length = Some(size.cols()).filter(|&length| length >= 3)?;
    let walker = Cell::new(1, rng.between(length / 3, 2 * length / 3));
    let prisoner = Cell::new(rng.between(3, size.rows() - 2), rng.between(1, length - 2));
    let board = Layout::from_fn(size, |cell| cell.row() != walker.row()).with_coins([walker, prisoner]);
    let board = if rng.chance(0.5) { board.flipped() } else { board };
    Some(if is_upright { board.transposed() } else { board })
}

/// The largest size, few walls and a far way out or none: very many positions to get through.
fn roomy(most: Size, rng: &mut Rng) -> Option<Board> {
    let gaps = rng.pick(&[0.0, 0.02, 0.04]);
    Some(coins_inside(rim(most, 0.3 * rng.fraction(), gaps, rng), rng))
}
