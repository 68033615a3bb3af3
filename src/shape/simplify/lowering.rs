//! Brings values nearer to zero, alone and together.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::draft::Draft;
use super::{Edit, Subject};
use crate::shape::expr::{FieldId, Value};
use crate::shape::input::{AtomIndex, Length};

/// How many values are tried alone, and how many in pairs.
const MAX_SINGLES: usize = 200;
const MAX_PAIRED: usize = 16;

/// A value that may be changed by itself, which a count may not.
#[derive(Clone, Copy)]
struct Slot {
    index: AtomIndex,
    field: FieldId,
    value: Value,
    simplest: Value,
}

fn slots(subject: &Subject<'_>) -> Vec<Slot> {
    let counts = subject.input.sequences.iter().filter_map(|sequence| match sequence.length {
        Length::Counted(count) => Some(count.name),
        Length::Free | Length::Fixed => None,
    });
    let counts: HashSet<AtomIndex> = counts.collect();
    let mut slots = Vec::new();
    for (index, atom) in subject.input.atoms.iter().enumerate() {
        if let Some(field) = atom.field()
            && !counts.contains(&index)
            && subject.shape[field].choices().len() != 1
        {
            slots.push(Slot { index, field, value: atom.value, simplest: subject.shape[field].simplest() });
        }
    }
    slots
}

/// The first of those that can still be lowered.
fn lowerable(subject: &Subject<'_>, most: usize) -> Vec<Slot> {
    slots(subject).into_iter().filter(|slot| slot.value != slot.simplest).take(most).collect()
}

fn setting(changes: Vec<(AtomIndex, Value)>) -> Edit<'static> {
    changing(move |_| changes.clone())
}

/// An edit whose changes are worked out only when it is needed.
fn changing(changes: impl Fn(&Subject<'_>) -> Vec<(AtomIndex, Value)> + Send + 'static) -> Edit<'static> {
    Box::new(move |subject| {
        let mut changes = changes(subject);
        changes.retain(|&(index, value)| subject.input.atoms[index].value != value);
        let mut draft = (!changes.is_empty()).then(|| Draft::of(subject))?;
        for (index, value) in changes {
            draft.atoms[index].value = value;
        }
        Some(draft.finish())
    })
}

/// Values between `simplest` and `value`: a few of the simplest, a round one, and then ever smaller steps.
fn steps(value: Value, simplest: Value) -> Vec<Value> {
    let (gap, sign) = (value - simplest, (value - simplest).signum());
    let mut steps = vec![simplest, simplest + sign, simplest + 2 * sign, value.abs()];
    steps.extend(value.abs().checked_ilog10().map(|zeros| value.signum() * 10i128.pow(zeros)));
    steps.extend(
        (1..Value::BITS)
            .map(|halvings| gap / (1 << (halvings - 1)) / 2)
            .take_while(|&step| step != 0)
            .map(|step| value - step),
    );
    let mut seen = HashSet::new();
    steps.retain(|&step| step != value && step.abs() <= value.abs() && seen.insert(step));
    steps
}

/// Changes all of a field's values, or a part of them, in one go.
pub(super) fn whole_fields(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    type Change = fn(&[Slot]) -> Vec<Value>;
    let flatten: Change = |slots| slots.iter().map(|slot| slot.simplest).collect();
    let changes: [Change; 5] =
        [flatten, ranks, shifted, |slots| divided(slots, 1000), |slots| divided(slots, 2)];
    let part_of = |field: Option<FieldId>, (part, parts): (usize, usize), change: Change| {
        changing(move |subject| {
            let mut slots = slots(subject);
            slots.retain(|slot| {
                field.map_or(subject.shape[slot.field].range().is_some(), |field| slot.field == field)
            });
            let slots = &slots[slots.len() * part / parts..slots.len() * (part + 1) / parts];
            slots.iter().map(|slot| slot.index).zip(change(slots)).collect()
        })
    };
    let fields: BTreeSet<FieldId> = lowerable(subject, usize::MAX).iter().map(|slot| slot.field).collect();
    let mut edits = Vec::new();
    for field in fields.iter().copied().map(Some).chain([None]) {
        edits.extend(changes.map(|change| part_of(field, (0, 1), change)));
    }
    for parts in [2, 4, 8, 16] {
        for &field in &fields {
            edits.extend((0..parts).map(|part| part_of(Some(field), (part, parts), flatten)));
        }
    }
    edits
}

/// The least values that are in the same order.
fn ranks(slots: &[Slot]) -> Vec<Value> {
    let mut values: Vec<Value> = slots.iter().map(|slot| slot.value).collect();
    values.sort_unstable();
    values.dedup();
    let least = slots.iter().map(|slot| slot.simplest).max().unwrap_or(0);
    slots.iter().map(|slot| least + values.partition_point(|&value| value < slot.value) as Value).collect()
}

/// Values with the same differences.
fn shifted(slots: &[Slot]) -> Vec<Value> {
    let room = slots.iter().map(|slot| slot.value - slot.simplest).min_by_key(|room| room.abs()).unwrap_or(0);
    slots.iter().map(|slot| slot.value - room).collect()
}

fn divided(slots: &[Slot], divisor: Value) -> Vec<Value> {
    slots.iter().map(|slot| slot.simplest + (slot.value - slot.simplest) / divisor).collect()
}

/// Lowers values that are equal, and keeps them so.
pub(super) fn equal_values(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    let mut groups: BTreeMap<(bool, Value), Vec<Slot>> = BTreeMap::new();
    for slot in lowerable(subject, 10 * MAX_SINGLES) {
        groups.entry((subject.shape[slot.field].range().is_some(), slot.value)).or_default().push(slot);
    }
    let mut edits = Vec::new();
    for group in groups.values().filter(|group| group.len() > 1).take(MAX_PAIRED) {
        let simplest = group.iter().map(|slot| slot.simplest).max().unwrap_or(0);
        for step in steps(group[0].value, simplest) {
            edits.push(setting(group.iter().map(|slot| (slot.index, step)).collect()));
        }
    }
    edits
}

pub(super) fn single_values(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    let mut edits = Vec::new();
    let slots = lowerable(subject, MAX_SINGLES);
    // Most values do not matter, so each gets its bold steps before any gets the timid ones.
    for tried in [0..2, 2..usize::MAX] {
        for slot in &slots {
            let steps = steps(slot.value, slot.simplest).into_iter().take(tried.end).skip(tried.start);
            edits.extend(steps.map(|step| setting(vec![(slot.index, step)])));
        }
    }
    edits
}

/// Lowers two values by the same amount, or moves an amount from one to a later one.
pub(super) fn pairs(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    let mut slots = if subject.is_small() { slots(subject) } else { Vec::new() };
    slots.retain(|slot| subject.shape[slot.field].range().is_some());
    let mut edits = Vec::new();
    for (at, first) in
        slots.iter().enumerate().filter(|(_, slot)| slot.value != slot.simplest).take(MAX_PAIRED)
    {
        for second in slots[at + 1..].iter().take(MAX_PAIRED / 2) {
            let by = |first_by, second_by| {
                setting(vec![(first.index, first.value - first_by), (second.index, second.value - second_by)])
            };
            let [room, second_room] = [first, second].map(|slot| slot.value - slot.simplest);
            if first.field == second.field {
                let high = subject.shape[second.field].range().and_then(|range| range.high.constant());
                let moved = high.map_or(room, |high| room.min(high - second.value));
                edits.push(by(moved, -moved));
            }
            if room.signum() == second_room.signum() {
                let shared = room.signum() * room.abs().min(second_room.abs());
                let amounts = BTreeSet::from([shared, shared / 2, shared.signum()]);
                edits.extend(amounts.into_iter().rev().map(|amount| by(amount, amount)));
            }
        }
    }
    edits
}

/// Swaps neighbouring elements, or two labels throughout. That shortens nothing, but often lets another edit do so.
pub(super) fn swaps(subject: &Subject<'_>) -> Vec<Edit<'static>> {
    let mut edits: Vec<Edit<'static>> = Vec::new();
    if !subject.is_small() {
        return edits;
    }
    let input = &subject.input;
    let labels: BTreeSet<(AtomIndex, Value)> =
        input.indices.iter().map(|index| (index.high.name, input.atoms[index.index].value)).collect();
    for (size, label) in labels.into_iter().take(MAX_PAIRED) {
        let swapped = input.indices.iter().filter(|index| index.high.name == size).filter_map(|index| {
            match label - input.atoms[index.index].value {
                0 => Some((index.index, label - 1)),
                1 => Some((index.index, label)),
                _ => None,
            }
        });
        edits.push(setting(swapped.collect()));
    }
    for starts in input.sequences.iter().flat_map(|sequence| sequence.starts.windows(3)) {
        let (start, middle, end) = (starts[0], starts[1], starts[2]);
        edits.push(Box::new(move |subject| {
            let mut atoms = subject.input.atoms.clone();
            atoms[start..end].rotate_left(middle - start);
            Some(crate::shape::input::text_of(subject.shape, atoms))
        }));
    }
    edits
}
