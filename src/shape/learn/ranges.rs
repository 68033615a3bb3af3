//! Gives each number its range: the values seen, or an earlier number that bounds it.

use super::Caution;
use super::layout::{Single, layout};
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
    least_excess: Value,
    most_excess: Value,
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
            rival.most_excess <= 0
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
    for place in layout(shape) {
        let rival = |earlier: &Single| Rival {
            field: earlier.field,
            least_excess: Value::MAX,
            most_excess: Value::MIN,
            cost: 0.0,
            chances: 0.0,
        };
        let same_unit = |earlier: &&Single| shape[earlier.field].decimals() == shape[place.field].decimals();
        // Two numbers on a repeated line, such as l and r, are compared instead.
        seen[place.field.0].rivals = place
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
                (rival.least_excess, rival.most_excess) =
                    (rival.least_excess.min(excess), rival.most_excess.max(excess));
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
    let (seen, places) = (observe(shape, texts)?, layout(shape));
    let counts: Vec<Expr> = shape.counts().into_iter().cloned().collect();
    let is_count = |field: FieldId| counts.iter().flat_map(Expr::names).any(|name| name == field);
    let is_single =
        |field: FieldId| places.iter().any(|place| place.field == field && place.is_single_heading);

    // A row and a column have bounds of their own, which are given together.
    let is_a_grid = |size: FieldId| {
        let line_of =
            |field: FieldId| places.iter().find(|place| place.field == field).map(|place| place.line);
        line_of(size) == line_of(FieldId(size.0 + 1))
    };

    // A list's values point into a size. A single value is only taken for one of those, such as a first vertex.
    let mut bounds: Vec<Option<&Rival>> =
        shape.field_ids().map(|field| seen[field.0].bound(shape).filter(|_| !is_count(field))).collect();
    // Two indices on one line point into the same thing if they can, and that is the earlier size.
    for pair in places.windows(2).filter(|pair| pair[0].line == pair[1].line && pair[0].repeat.is_some()) {
        let [one, other] = [pair[0].field, pair[1].field];
        let Some(size) = bounds[one.0].zip(bounds[other.0]).map(|(one, other)| one.field.min(other.field))
        else {
            continue;
        };
        let rival = |field: FieldId| {
            seen[field.0].rivals.iter().find(|rival| rival.field == size && rival.most_excess <= 0)
        };
        if let (Some(first), Some(second), false) = (rival(one), rival(other), is_a_grid(size)) {
            (bounds[one.0], bounds[other.0]) = (Some(first), Some(second));
        }
    }
    let has_indices = |size: FieldId, bounds: &[Option<&Rival>]| {
        shape
            .field_ids()
            .any(|field| !is_single(field) && bounds[field.0].is_some_and(|bound| bound.field == size))
    };
    for field in shape.field_ids().filter(|&field| is_single(field) && !is_count(field)) {
        let is_vertex = |rival: &&Rival| {
            rival.most_excess <= 0 && seen[field.0].least >= 0 && has_indices(rival.field, &bounds)
        };
        let is_plausible =
            |rival: &&Rival| seen[field.0].gain(rival) > -seen[field.0].forgiven(LOSS_OF_A_SINGLE);
        bounds[field.0] = seen[field.0]
            .rivals
            .iter()
            .filter(is_vertex)
            .find(is_plausible)
            .filter(|_| !has_indices(field, &bounds));
    }
    let is_size = |field: FieldId| is_count(field) || has_indices(field, &bounds);
    let starts_at_zero = |size: FieldId| {
        shape.field_ids().any(|field| {
            seen[field.0].least <= 0
                && bounds[field.0].is_some_and(|bound| bound.field == size && bound.most_excess < 0)
        })
    };

    let main_size = shape.field_ids().find(|&field| is_size(field) && shape.test_count() != Some(field));

    let mut ranges = Vec::new();
    for field in shape.field_ids().filter(|&field| shape[field].range().is_some()) {
        let Seen { count, least, most, ref rivals } = seen[field.0];
        // If two numbers are always equal, there is no telling which of them counts, so they stay equal.
        let is_twin = |rival: &&Rival| {
            let is_chance =
                rival.most_excess != 0 && least == most || !is_size(rival.field) || !is_single(field);
            rival.least_excess == rival.most_excess && rival.most_excess.abs() <= 1 && !is_chance
        };
        // With few examples, a vertex next to the last may be there by chance; the last itself is always safe.
        let is_safe = |twin: &&Rival| bounds[field.0].is_none() || count >= 3 || twin.most_excess == 0;
        // No problem reads a number that is always 3. It is a number of things to choose, which a few examples happen to share.
        let is_a_choice =
            caution == Caution::Likely && is_single(field) && least == most && least > 1 && count > 1;
        let range = if count == 0 {
            Bounds::exactly(0)
        } else if let Some(twin) = rivals.iter().find(is_twin).filter(is_safe) {
            Bounds::exactly(Expr::named(twin.field, twin.most_excess))
        } else if is_size(field) {
            // No count falls to 0 unless it has been seen to.
            let linear = counts.iter().filter_map(Expr::linear).filter(|count| count.name == field);
            let enough = linear.map(|count| (count.factor - count.offset) / count.factor).max().unwrap_or(1);
            // Many problems need two elements, and their authors like to show it if one will do.
            let usual_least = if caution == Caution::Likely && main_size == Some(field) { 2 } else { 1 };
            Bounds::new(least.min(enough.max(usual_least)), most)
        } else if let Some(bound) = bounds[field.0] {
            let stops_short =
                bound.most_excess < 0 && (starts_at_zero(bound.field) || bound.chances > TELLING_MISSES);
            let first = Value::from(!is_single(field) || !starts_at_zero(bound.field));
            Bounds::new(least.min(first), Expr::named(bound.field, -Value::from(stops_short)))
        } else if let Some(size) =
            rivals.iter().find(|rival| is_size(rival.field) && rival.most_excess <= 0).filter(|_| is_a_choice)
        {
            Bounds::new(1, Expr::named(size.field, 0))
        } else {
            Bounds::new(least, most)
        };
        ranges.push((field, range));
    }
    for (field, range) in ranges {
        shape.set_range(field, range);
    }
    texts.iter().all(|text| shape.check(text).is_ok()).then_some(())
}
