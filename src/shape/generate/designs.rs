//! The designs with which a search for a slow input opens, and the small changes by which it goes on.

use super::design::Design;
use super::guidance::{Column, Share};
use super::pattern::Pattern::{self, *};
use super::recipe::{Branching, Split};
use super::style::Style::{self, *};
use crate::base::seed::{Rng, Seed};
use crate::shape::Shape;
use crate::shape::expr::FieldId;

const PLAIN_STYLES: [Style; 6] = [Uniform, Least, Greatest, Falling, Rising, Small];
const OTHER_STYLES: [Style; 6] = [Equal, Alternating, Ends, Sparse, NearGreatest, AnyMagnitude];
const ORDERS: [Pattern; 6] =
    [Counting(0), CountingDown(0), Fixed(1), LastDiffers, OrganPipe, AgainstMiddlePivot];
const AGAINST_HASHES: [Pattern; 5] =
    [AgainstCppHash, AgainstReservedCppHash, AgainstCppHashOfSums, AgainstPythonHash, AgainstPythonSet];
const OTHER_PATTERNS: [Pattern; 4] = [Periodic, GreatestPrime, ManyDivisors, AllOnes];
const BRANCHINGS: [Branching; 10] = [
    Branching::Random,
    Branching::Path,
    Branching::Star,
    Branching::Binary,
    Branching::Caterpillar,
    Branching::Broom,
    Branching::TwoPaths,
    Branching::Grid,
    Branching::Ladder,
    Branching::Funnel,
];

const FIRST: Style = Least;
const SECOND: Style = Style::Pattern(Fixed(1));
const EACH: Style = Style::Pattern(Counting(0));
const NEXT: Style = Style::Pattern(Counting(1));

/// A style for a column, and perhaps another for its second half.
type Halves = (Style, Option<Style>);

/// For two indices on one line, such as the ends of an edge or of a range. Neither column is slow without the other.
const PAIRS: [[Halves; 2]; 11] = [
    // A path, in either direction, and backwards
    [(EACH, None), (NEXT, None)],
    [(NEXT, None), (EACH, None)],
    [(Style::Pattern(CountingDown(0)), None), (Style::Pattern(CountingDown(1)), None)],
    // A star
    [(FIRST, None), (NEXT, None)],
    [(NEXT, None), (FIRST, None)],
    // A path or a star, and then the same question again and again
    [(EACH, Some(FIRST)), (NEXT, Some(FIRST))],
    [(NEXT, Some(FIRST)), (EACH, Some(Greatest))],
    [(FIRST, Some(FIRST)), (NEXT, Some(Uniform))],
    // Many ways to one vertex, and many ways on from it
    [(FIRST, Some(SECOND)), (SECOND, Some(NEXT))],
    // Long ranges
    [(FIRST, None), (Greatest, None)],
    [(Small, None), (NearGreatest, None)],
];

fn all_styles() -> Vec<Style> {
    let patterns = ORDERS.into_iter().chain(AGAINST_HASHES).chain(OTHER_PATTERNS);
    PLAIN_STYLES.into_iter().chain(OTHER_STYLES).chain(patterns.map(Style::Pattern)).collect()
}

impl Shape {
    /// The first is uniform.
    pub(crate) fn opening_designs(&self, seed: Seed) -> Vec<Design> {
        let all = |style| {
            let columns = self
                .field_ids()
                .map(|field| Column::of(if self.has_a_style(field) { style } else { Uniform }))
                .collect();
            Design { columns, branching: Branching::Random, split: Split::One, kinds: None, seed }
        };
        let mut designs: Vec<Design> = all_styles().into_iter().map(all).collect();
        for plain in PLAIN_STYLES.map(all) {
            designs.extend(self.neighbours(&plain));
        }
        // One column is extreme or hostile, and the others are tame.
        for field in self.field_ids().filter(|&field| self.has_a_style(field)) {
            let hostile = [Greatest, Least].into_iter().chain(AGAINST_HASHES.map(Style::Pattern));
            for (style, others) in hostile.flat_map(|style| [(style, Uniform), (style, Small)]) {
                let mut design = all(others);
                design.columns[field.0].style = style;
                designs.push(design);
            }
        }
        let mut distinct = Vec::new();
        for design in designs {
            if !distinct.contains(&design) {
                distinct.push(design);
            }
        }
        distinct
    }

    /// A design after one or two small changes.
    pub(crate) fn changed(&self, design: &Design, rng: &mut Rng) -> Design {
        let mut design = design.clone();
        let fields = self.designed_fields();
        for _ in 0..rng.between(1, 2) {
            let neighbours = self.neighbours(&design);
            if fields.is_empty() || !neighbours.is_empty() && rng.chance(0.4) {
                design = neighbours.get(rng.below(neighbours.len())).cloned().unwrap_or(design);
                continue;
            }
            let field = rng.pick(&fields);
            let column = &mut design.columns[field.0];
            match rng.below(4) {
                _ if !self.has_a_style(field) => column.size = rng.pick(&Share::ALL),
                0 => column.second_half = Some(rng.pick(&all_styles())).filter(|_| rng.chance(0.7)),
                _ => column.style = rng.pick(&all_styles()),
            }
        }
        if rng.chance(0.1) {
            design.seed = Seed(rng.bits());
        }
        design
    }

    /// The designs that differ from one in structure: in a size, a pair of indices, the graph, the tests or the queries.
    fn neighbours(&self, design: &Design) -> Vec<Design> {
        let mut neighbours = Vec::new();
        let mut add = |change: &dyn Fn(&mut Design)| {
            neighbours.push(design.clone());
            neighbours.last_mut().map(change);
        };
        for (ends, pair) in
            self.pairs_of_indices().into_iter().flat_map(|ends| PAIRS.map(|pair| (ends, pair)))
        {
            add(&|design| {
                for (end, (style, second_half)) in ends.into_iter().zip(pair) {
                    design.columns[end.0] = Column { second_half, ..Column::of(style) };
                }
            });
        }
        let sizes: Vec<FieldId> = self.field_ids().filter(|&field| self.has_a_size(field)).collect();
        for (field, share) in
            sizes.iter().filter(|_| sizes.len() > 1).flat_map(|field| Share::ALL.map(|share| (field, share)))
        {
            add(&|design| design.columns[field.0].size = share);
        }
        for branching in BRANCHINGS.into_iter().filter(|_| self.has_trees()) {
            add(&|design| design.branching = branching);
        }
        for split in Split::ALL.into_iter().filter(|_| self.test_count().is_some()) {
            add(&|design| design.split = split);
        }
        let kinds = self.max_kinds_of_line();
        for (first, second) in (0..kinds).flat_map(|first| (0..kinds).map(move |second| (first, second))) {
            add(&|design| design.kinds = Some([first, second]));
        }
        neighbours
    }

    /// Successive single numbers whose upper bounds name the same size.
    fn pairs_of_indices(&self) -> Vec<[FieldId; 2]> {
        let size = |field: FieldId| {
            self[field]
                .range()
                .filter(|_| !self[field].is_list && self.has_a_style(field))?
                .high
                .names()
                .next()
        };
        let fields: Vec<FieldId> = self.field_ids().collect();
        fields
            .windows(2)
            .filter(|pair| size(pair[0]).is_some() && size(pair[0]) == size(pair[1]))
            .map(|pair| [pair[0], pair[1]])
            .collect()
    }
}
