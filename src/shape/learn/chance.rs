//! Tells a rule that the problem has from one that the examples keep by chance.
//!
//! By Bayes' theorem a rule is likelier than not if the odds of a problem having it exceed the chance that random
//! values would keep it in all the examples.

use super::runs::runs;
use crate::shape::Shape;
use crate::shape::expr::{FieldId, Value};
use crate::shape::graph::Graph;
use crate::shape::input::{Input, column, entries};
use crate::shape::rule::{Order, Relation, Rule};

/// The odds of a rule, where it could apply.
const DEFAULT: f64 = 1.0;
const COMMON: f64 = 0.3;
const RARE: f64 = 0.05;

/// The most letters that a problem's own alphabet, such as that of four directions, is taken to have.
const FEW_LETTERS: usize = 4;

pub(super) fn explains(shape: &Shape, inputs: &[Input], rule: &Rule) -> bool {
    let lengths = |field: FieldId| {
        runs(shape, inputs, field).map(move |run| entries(shape, run, &[field]).len() as f64)
    };
    let values = |field: FieldId| inputs.iter().flat_map(move |input| column(&input.atoms, field));
    let choices = |field: FieldId| match shape[field].alphabet().len() {
        0 => (values(field).max().unwrap_or(0) - values(field).min().unwrap_or(0) + 1) as f64,
        _ => f64::INFINITY,
    };
    let (odds, log_chance): (f64, f64) = match rule {
        Rule::Compare { relation, .. } => {
            let Some(later) = rule.last_field() else { return false };
            let count = values(later).count() as f64;
            let is_index = shape[later].range().is_some_and(|range| range.high.constant().is_none());
            match relation {
                Relation::Unequal => (if is_index { DEFAULT } else { RARE }, -count / choices(later)),
                Relation::Less | Relation::AtMost => {
                    (if is_index { DEFAULT } else { COMMON }, count * 0.5_f64.ln())
                }
                _ => (if is_index { RARE } else { COMMON }, count * 0.5_f64.ln()),
            }
        }
        // Of the k! orders of k values one is sorted, and k^k lists give k! permutations.
        Rule::Order(Order::Sorted | Order::Descending, field) => {
            (RARE, -lengths(*field).map(log_factorial).sum::<f64>())
        }
        Rule::Order(_, field) => {
            (COMMON, lengths(*field).map(|length| log_factorial(length) - length * length.ln()).sum())
        }
        // The birthday problem. Points, and values that rise, are more often distinct than not.
        Rule::Distinct(fields) => {
            let room: f64 = fields.iter().map(|&field| choices(field)).product();
            let pairs: f64 = lengths(fields[0]).map(|length| length * (length - 1.0) / 2.0).sum();
            let is_sorted = shape
                .rules
                .iter()
                .any(|(_, rule)| matches!(rule, Rule::Order(_, own) if fields.contains(own)));
            (if fields.len() > 1 || is_sorted { DEFAULT } else { RARE }, -pairs / room)
        }
        // People start a rising list at 1 about half of the time.
        Rule::End(_, field, _) => (COMMON, lengths(*field).count() as f64 * 0.5_f64.ln()),
        // People write edges from left to right, and so without a cycle, whether they must or not.
        Rule::Graph(Graph::Acyclic, [from, _]) => (RARE, lengths(*from).sum::<f64>() * 0.9_f64.ln()),
        _ => return false,
    };
    log_chance > odds.ln()
}

fn log_factorial(number: f64) -> f64 {
    (2..=number as Value).map(|factor| (factor as f64).ln()).sum()
}

/// The alphabet that words with these letters probably have. `count` is the number of letters in them all.
pub(super) fn likely_alphabet(seen: &[char], count: usize) -> Vec<char> {
    let mut letters = seen.to_vec();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let own = seen.iter().filter(|&letter| class.contains(letter)).count();
        // A few capitals or digits mostly stand for something, but "cat" is just a word.
        let is_chance = own > FEW_LETTERS || own > 0 && *class.start() == 'a' && count < 2 * own;
        letters.extend(class.filter(|_| is_chance));
    }
    letters.sort_unstable();
    letters.dedup();
    letters
}
