//! Names learned fields as a statement would.

use std::collections::HashSet;

use super::layout::layout;
use crate::shape::form::{Domain, Item, Shape};

pub(super) fn give(shape: &mut Shape) {
    let (sizes, positions, mut taken) = (shape.sizes(), layout(shape), HashSet::new());
    let has_cases = matches!(&shape.items[..], [_, Item::Repeat(repeat)] if repeat.body.len() > 1);
    for position in positions {
        let field = &shape[position.field];
        let is_index = field.range().is_some_and(|range| range.high.constant().is_none());
        let default = match field.domain {
            _ if field.name.is_empty() => continue,
            Domain::Number { .. } if has_cases && position.field.0 == 0 => "t",
            Domain::Number { .. } if sizes.contains(&position.field) => "n m q k",
            Domain::Number { .. } if position.is_list => "a b c d",
            Domain::Number { .. } if position.is_single_heading => "k p c d",
            Domain::Number { .. } if is_index => "u v i j l r",
            Domain::Number { .. } => "x y z w",
            Domain::Word { .. } | Domain::Choice(_) => "s text",
        };
        let suffixes = (1..).map(|round: u32| if round == 1 { String::new() } else { round.to_string() });
        let mut names =
            suffixes.flat_map(|suffix| default.split(' ').map(move |name| format!("{name}{suffix}")));
        shape.fields[position.field.0].name =
            names.find(|name| taken.insert(name.clone())).unwrap_or_default();
    }
}
