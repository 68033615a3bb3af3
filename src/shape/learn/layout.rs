//! Where each field of a shape stands, and which earlier numbers it may refer to.

use crate::shape::expr::FieldId;
use crate::shape::form::{Amount, Item, Scope, Shape};

/// Where a field stands.
pub(super) struct Position {
    pub(super) field: FieldId,
    pub(super) line: Scope,
    /// The innermost repeat, if that repeats nothing but its line.
    pub(super) repeat: Option<Scope>,
    pub(super) is_list: bool,
    /// Whether it occurs once in a file, or in a test case.
    pub(super) is_single_heading: bool,
    pub(super) earlier: Vec<Single>,
}

/// A number that can be named.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub(super) field: FieldId,
    pub(super) line: Scope,
    pub(super) is_heading: bool,
}

pub(super) fn layout(shape: &Shape) -> Vec<Position> {
    fn add_block(
        shape: &Shape,
        items: &[Item],
        repeat: Option<Scope>,
        mut earlier: Vec<Single>,
        positions: &mut Vec<Position>,
    ) {
        let outer = earlier.len();
        for item in items {
            if let Item::Repeat(inner) = item {
                add_block(
                    shape,
                    &inner.body,
                    (inner.body.len() == 1).then_some(inner.scope),
                    earlier.clone(),
                    positions,
                );
            }
            for line in item.lines() {
                for part in &line.parts {
                    let (field, is_list) = (part.field, !matches!(part.amount, Amount::One));
                    let is_single_heading = !is_list && repeat.is_none();
                    positions.push(Position {
                        field,
                        line: line.scope,
                        repeat,
                        is_list,
                        is_single_heading,
                        earlier: earlier.clone(),
                    });
                    if !is_list && shape[field].range().is_some() {
                        earlier.push(Single { field, line: line.scope, is_heading: repeat.is_none() });
                    }
                }
                if repeat.is_some() {
                    earlier.truncate(outer);
                }
            }
        }
    }
    let mut positions = Vec::new();
    add_block(shape, &shape.items, None, Vec::new(), &mut positions);
    positions
}
