//! Gives each number its range: the values seen, or an earlier number that bounds it.

use super::Caution;
use super::layout::{Position, Single, layout};
use crate::shape::expr::{Expr, FieldId, Value};
use crate::shape::form::{Bounds, Shape};

/// That values which never exceed an earlier number are bounded by it, against their having a small bound of their own.
const ODDS_OF_A_BOUND: f64 = 20.0;
/// How far below a true bound values may stay, as the logarithm of a ratio. Elements come within 2% of it, but
/// people choose a single value, such as a first vertex, from the lower 60%.
const LOSS_OF_AN_ELEMENT: f64 = 0.02;
const LOSS_OF_A_SINGLE: f64 = 0.5;
/// If a value should have equalled its bound this often and never did, it cannot: the chance is e^-5, or under 1%.
const TELLING_MISSES: f64 = 5.0;

/// What the examples show of one field.
#[derive(Clone)]
pub(super) struct Seen {
    pub(super) count: usize,
    pub(super) least: Value,
    pub(super) most: Value,
    /// For each earlier number that it can name.
    rivals: Vec<Rival>,
}

#[derive(Clone)]
struct Rival {
    field: FieldId,
    /// The range of the value less the rival's.
    min_excess: Value,
    max_excess: Value,
    /// The sum of the logarithms of the rival's values.
    cost: f64,
    /// The sum of 1 / value.
    chances: f64,
}

impl Seen {
    /// How much more briefly a rival, as the upper bound, describes the values than their greatest does.
    fn gain(&self, rival: &Rival) -> f64 {
        self.count as f64 * (self.most.max(1) as f64 + 1.0).ln() - rival.cost
    }

    fn forgiven(&self, loss_of_each: f64) -> f64 {
        ODDS_OF_A_BOUND.ln() + loss_of_each * self.count as f64
    }

    /// The rival that the values seem to be drawn up to. The greatest value seen flatters itself, so a
    /// small loss is forgiven.
    fn bound(&self, shape: &Shape) -> Option<&Rival> {
        let could_be = |rival: &&Rival| {
            rival.max_excess <= 0
                && self.least >= -1
                && self.gain(rival) > -self.forgiven(LOSS_OF_AN_ELEMENT)
                && shape[rival.field].decimals() == 0
        };
        // Among equals, the earliest. One or two values make all equal.
        if self.count <= 2 {
            return self.rivals.iter().find(could_be);
        }
        self.rivals.iter().filter(could_be).rev().max_by(|a, b| self.gain(a).total_cmp(&self.gain(b)))
    }
}

pub(super) fn observe(shape: &Shape, texts: &[&str]) -> Option<Vec<Seen>> {
    let blank = Seen { count: 0, least: Value::MAX, most: Value::MIN, rivals: Vec::new() };
    let mut seen = vec![blank; shape.fields.len()];
    let tests = shape.test_count();
    for position in layout(shape) {
        let rival = |earlier: &Single| Rival {
            field: earlier.field,
            min_excess: Value::MAX,
            max_excess: Value::MIN,
            cost: 0.0,
            chances: 0.0,
        };
        let same_unit =
            |earlier: &&Single| shape[earlier.field].decimals() == shape[position.field].decimals();
        // Two numbers on a repeated line, such as l and r, are compared instead.
        seen[position.field.0].rivals = position
            .earlier
            .iter()
            .filter(|earlier| earlier.is_heading && Some(earlier.field) != tests)
            .filter(same_unit)
            .map(rival)
            .collect();
    }
    let (mut latest, mut logarithms) = (vec![0; shape.fields.len()], vec![0.0; shape.fields.len()]);
    for text in texts {
        for atom in shape.read(text).ok()?.atoms {
            let Some(field) = atom.field().filter(|&field| shape[field].range().is_some()) else { continue };
            let seen = &mut seen[field.0];
            (seen.count, seen.least, seen.most) =
                (seen.count + 1, seen.least.min(atom.value), seen.most.max(atom.value));
            for rival in &mut seen.rivals {
                let excess = atom.value - latest[rival.field.0];
                (rival.min_excess, rival.max_excess) =
                    (rival.min_excess.min(excess), rival.max_excess.max(excess));
                rival.cost += logarithms[rival.field.0];
                rival.chances += 1.0 / (latest[rival.field.0].max(1) as f64);
            }
            (latest[field.0], logarithms[field.0]) = (atom.value, (atom.value.max(1) as f64 + 1.0).ln());
        }
    }
    Some(seen)
}

/// `None` if the examples do not fit even the structure.
pub(super) fn narrow(shape: &mut Shape, texts: &[&str], caution: Caution) -> Option<()> {
    let seen = observe(shape, texts)?;
    let mut narrower = Narrower {
        shape,
        seen: &seen,
        positions: layout(shape),
        counts: shape.counts(),
        bounds: Vec::new(),
        caution,
    };
    narrower.bound_elements();
    narrower.align_indices_on_a_line();
    narrower.bound_single_values();
    let numbers = shape.field_ids().filter(|&field| shape[field].range().is_some());
    let ranges: Vec<_> = numbers.map(|field| (field, narrower.range_of(field))).collect();
    for (field, range) in ranges {
        shape.set_range(field, range);
    }
    shape.fits_all(texts).then_some(())
}

struct Narrower<'a> {
    shape: &'a Shape,
    seen: &'a [Seen],
    positions: Vec<Position>,
    counts: Vec<&'a Expr>,
    /// For each field, the earlier number that it points into, if any.
    bounds: Vec<Option<&'a Rival>>,
    caution: Caution,
}

impl Narrower<'_> {
    fn is_count(&self, field: FieldId) -> bool {
        self.counts.iter().flat_map(|count| count.names()).any(|name| name == field)
    }

    fn is_single(&self, field: FieldId) -> bool {
        self.positions.iter().any(|position| position.field == field && position.is_single_heading)
    }

    /// A row and a column have bounds of their own, which are given together.
    fn is_of_a_grid(&self, size: FieldId) -> bool {
        let line_of = |field: FieldId| {
            self.positions.iter().find(|position| position.field == field).map(|position| position.line)
        };
        line_of(size) == line_of(FieldId(size.0 + 1))
    }

    fn has_indices(&self, size: FieldId) -> bool {
        let points_into_it = |field: FieldId| self.bounds[field.0].is_some_and(|bound| bound.field == size);
        self.shape.field_ids().any(|field| !self.is_single(field) && points_into_it(field))
    }

    fn is_size(&self, field: FieldId) -> bool {
        self.is_count(field) || self.has_indices(field)
    }

    fn is_main_size(&self, field: FieldId) -> bool {
        let mut sizes = self.shape.field_ids().filter(|&other| self.is_size(other));
        sizes.find(|&size| self.shape.test_count() != Some(size)) == Some(field)
    }

    fn starts_at_zero(&self, size: FieldId) -> bool {
        self.seen.iter().zip(&self.bounds).any(|(seen, bound)| {
            seen.least <= 0 && bound.is_some_and(|bound| bound.field == size && bound.max_excess < 0)
        })
    }

    /// A list's values may point into a size.
    fn bound_elements(&mut self) {
        let bound = |field: FieldId| self.seen[field.0].bound(self.shape).filter(|_| !self.is_count(field));
        self.bounds = self.shape.field_ids().map(bound).collect();
    }

    /// Two indices on one line point into the same thing if they can, and that is the earlier size.
    fn align_indices_on_a_line(&mut self) {
        for pair in
            self.positions.windows(2).filter(|pair| pair[0].line == pair[1].line && pair[0].repeat.is_some())
        {
            let [one, other] = [pair[0].field, pair[1].field];
            let (Some(of_one), Some(of_other)) = (self.bounds[one.0], self.bounds[other.0]) else { continue };
            let size = of_one.field.min(of_other.field);
            let rival = |field: FieldId| {
                self.seen[field.0].rivals.iter().find(|rival| rival.field == size && rival.max_excess <= 0)
            };
            if let (Some(first), Some(second)) = (rival(one), rival(other))
                && !self.is_of_a_grid(size)
            {
                (self.bounds[one.0], self.bounds[other.0]) = (Some(first), Some(second));
            }
        }
    }

    /// A single value is taken for an index only where a list has indices too, as a first vertex is beside edges.
    fn bound_single_values(&mut self) {
        for field in self.shape.field_ids() {
            if !self.is_single(field) || self.is_count(field) {
                continue;
            }
            let seen = &self.seen[field.0];
            let is_vertex =
                |rival: &&Rival| rival.max_excess <= 0 && seen.least >= 0 && self.has_indices(rival.field);
            let is_plausible = |rival: &&Rival| seen.gain(rival) > -seen.forgiven(LOSS_OF_A_SINGLE);
            let bound = seen.rivals.iter().filter(is_vertex).find(is_plausible);
            self.bounds[field.0] = bound.filter(|_| !self.has_indices(field));
        }
    }

    fn range_of(&self, field: FieldId) -> Bounds {
        let Seen { count, least, most, .. } = self.seen[field.0];
        if count == 0 {
            Bounds::exactly(0)
        } else if let Some(tied) = self.tied_to(field) {
            Bounds::exactly(Expr::named(tied.field, tied.max_excess))
        } else if self.is_size(field) {
            Bounds::new(least.min(self.default_min_size(field)), most)
        } else if let Some(bound) = self.bounds[field.0] {
            let starts_at_zero = self.starts_at_zero(bound.field);
            let stops_short = bound.max_excess < 0 && (starts_at_zero || bound.chances > TELLING_MISSES);
            let first = Value::from(!self.is_single(field) || !starts_at_zero);
            Bounds::new(least.min(first), Expr::named(bound.field, -Value::from(stops_short)))
        } else if let Some(size) = self.size_chosen_from(field) {
            Bounds::new(1, Expr::named(size, 0))
        } else {
            Bounds::new(least, most)
        }
    }

    /// If two numbers are always equal, there is no telling which of them counts, so they stay equal.
    fn tied_to(&self, field: FieldId) -> Option<&Rival> {
        let Seen { count, least, most, rivals } = &self.seen[field.0];
        let is_tied = |rival: &&Rival| {
            let is_chance = rival.max_excess != 0 && least == most
                || !self.is_size(rival.field)
                || !self.is_single(field);
            rival.min_excess == rival.max_excess && rival.max_excess.abs() <= 1 && !is_chance
        };
        // With few examples, a vertex next to the last may be there by chance; the last itself is always safe.
        let is_safe = |tied: &&Rival| self.bounds[field.0].is_none() || *count >= 3 || tied.max_excess == 0;
        rivals.iter().find(is_tied).filter(is_safe)
    }

    /// No count falls to 0 unless it has been seen to.
    fn default_min_size(&self, size: FieldId) -> Value {
        let linear = self.counts.iter().filter_map(|count| count.linear()).filter(|count| count.name == size);
        let enough = linear.map(|count| (count.factor - count.offset) / count.factor).max().unwrap_or(1);
        // Many problems need two elements, and their authors like to show it if one will do.
        enough.max(if self.caution == Caution::Likely && self.is_main_size(size) { 2 } else { 1 })
    }

    /// No problem reads a number that is always 3. It is a number of things to choose, which a few examples happen to share.
    fn size_chosen_from(&self, field: FieldId) -> Option<FieldId> {
        let Seen { count, least, most, ref rivals } = self.seen[field.0];
        let is_a_choice = self.caution == Caution::Likely
            && self.is_single(field)
            && least == most
            && least > 1
            && count > 1;
        let size = rivals.iter().find(|rival| self.is_size(rival.field) && rival.max_excess <= 0)?;
        is_a_choice.then_some(size.field)
    }
}
