//! Writes what values one variable may take. Where the facts leave a gap, the samples fill it.

use std::collections::BTreeSet;

use super::fact::{Directness, Fact, Side};
use super::layout::{Layout, Variable, VariableId};
use super::term::{Function, Term};
use crate::shape::parse_number;

/// For a bound that neither the statement nor a sample gives.
const UNKNOWN_BOUND: i128 = 10;

pub(super) struct Domain {
    /// Such as `1..100`.
    pub(super) text: String,
    /// Whether some of it is only what the samples suggest.
    pub(super) is_guessed: bool,
}

pub(super) struct Known<'a> {
    id: VariableId,
    variable: &'a Variable,
    facts: &'a [Fact],
    /// Whether the statement counts from 0 or from 1.
    first_index: i128,
}

impl<'a> Known<'a> {
    pub(super) fn of(id: VariableId, layout: &'a Layout, facts: &'a [Fact]) -> Self {
        let first_index = if layout[id].is_word { 1 } else { layout.first_index() };
        Self { id, variable: &layout[id], facts, first_index }
    }

    /// `count` is the length of a list, as the shape writes it.
    pub(super) fn domain(&self, count: Option<&Term>) -> Domain {
        let choices = self.facts.iter().find_map(|fact| match fact {
            Fact::Choices(id, choices) if *id == self.id => Some(choices),
            _ => None,
        });
        let is_chosen = |choices: &&Vec<String>| {
            !self.variable.is_row_of_letters() && self.variable.seen.iter().all(|seen| choices.contains(seen))
        };
        match choices.filter(is_chosen) {
            Some(choices) => Domain { text: choice_text(choices), is_guessed: false },
            None if self.variable.is_word => {
                self.word(count.filter(|_| self.variable.is_row_of_letters()), choices)
            }
            None => self.number(choices.is_some()),
        }
    }

    /// The tightest of the most direct bounds on one side.
    pub(super) fn bound(&self, side: Side) -> Option<(Term, Directness)> {
        let bounds = self.facts.iter().filter_map(|fact| match fact {
            Fact::Bound { of, side: own, term, directness } if (*of, *own) == (self.id, side) => {
                Some((term, *directness))
            }
            _ => None,
        });
        let best = bounds.clone().map(|(_, directness)| directness).min()?;
        let mut terms: Vec<Term> = Vec::new();
        for (term, _) in bounds.filter(|(_, directness)| *directness == best) {
            let arguments = match (term, side) {
                (Term::Call(Function::Min, arguments), Side::High)
                | (Term::Call(Function::Max, arguments), Side::Low) => &arguments[..],
                _ => std::slice::from_ref(term),
            };
            terms.extend(arguments.iter().filter(|term| !terms.contains(term)).cloned().collect::<Vec<_>>());
        }
        let constants = terms.iter().filter_map(Term::constant);
        let tightest = if side == Side::Low { constants.max() } else { constants.min() };
        terms.retain(|term| term.constant().is_none());
        terms.extend(tightest.map(Term::Whole));
        let function = if side == Side::Low { Function::Max } else { Function::Min };
        Some((if terms.len() == 1 { terms.remove(0) } else { Term::Call(function, terms) }, best))
    }

    /// Both bounds, from the facts or else from these values that were seen.
    fn range(&self, seen: impl Iterator<Item = i128> + Clone) -> ([Term; 2], [bool; 2]) {
        let least = seen.clone().min().unwrap_or(1).min(self.first_index);
        let greatest = seen.max().unwrap_or(UNKNOWN_BOUND).max(least);
        let bounds = [(Side::Low, least), (Side::High, greatest)]
            .map(|(side, seen)| self.bound(side).unwrap_or((Term::Whole(seen), Directness::Guessed)));
        (
            bounds.clone().map(|(term, _)| term),
            bounds.map(|(_, directness)| directness == Directness::Guessed),
        )
    }

    fn number(&self, breaks_choices: bool) -> Domain {
        let numbers: Vec<(i128, u32)> =
            self.variable.seen.iter().filter_map(|word| parse_number(word)).collect();
        let decimals = numbers.iter().map(|&(_, decimals)| decimals).max().unwrap_or(0);
        let rounded = numbers.iter().flat_map(|&(digits, decimals)| {
            let unit = 10_i128.pow(decimals);
            [digits.div_euclid(unit), (digits + unit - 1).div_euclid(unit)]
        });
        let ([low, high], guessed) = self.range(rounded);
        let zeros = "0".repeat(decimals as usize);
        let low = match low {
            _ if decimals == 0 => low.to_string(),
            Term::Whole(whole) => format!("{whole}.{zeros}"),
            _ => format!("{low}+0.{zeros}"),
        };
        Domain { text: format!("{low}..{high}"), is_guessed: guessed.contains(&true) || breaks_choices }
    }

    fn word(&self, letters_in_row: Option<&Term>, choices: Option<&Vec<String>>) -> Domain {
        let lengths = self.variable.seen.iter().map(|word| word.chars().count() as i128);
        let ([low, high], [_, is_length_guessed]) = self.range(lengths.clone());
        let is_one_letter = lengths.max() == Some(1);
        let stated = self.facts.iter().find_map(|fact| match fact {
            Fact::Letters(id, letters) if *id == self.id => Some(letters.clone()),
            _ => None,
        });
        // The bounds of a row of digits are those of each digit.
        let digits = || match (letters_in_row, &low, &high) {
            (Some(_), Term::Whole(low @ 0..=9), Term::Whole(high @ 0..=9)) if !is_length_guessed => {
                Some((*low..=*high).map(|digit| digit.to_string()).collect())
            }
            _ => None,
        };
        let stated = stated.or_else(|| choices.map(|choices| choices.concat())).or_else(digits);
        let is_guessed = stated.is_none() || is_length_guessed && letters_in_row.is_none() && !is_one_letter;
        let letters = stated.unwrap_or_else(|| self.letters_seen());
        let length = letters_in_row.map_or_else(|| format!("{low}..{high}"), Term::to_string);
        Domain { text: format!("word {length} of {letters:?}"), is_guessed }
    }

    fn letters_seen(&self) -> String {
        let letters: BTreeSet<char> = self.variable.seen.iter().flat_map(|word| word.chars()).collect();
        // A hyphen in the first index is no range.
        let (hyphen, others): (String, String) = letters.into_iter().partition(|&letter| letter == '-');
        if self.variable.seen.is_empty() { "a-z".to_owned() } else { hyphen + &others }
    }
}

/// Numbers in a row make a range, which other bounds may then name.
fn choice_text(choices: &[String]) -> String {
    let mut numbers: Vec<i128> =
        choices.iter().filter_map(|choice| parse_number(choice)).map(|(digits, _)| digits).collect();
    numbers.sort_unstable();
    if numbers.len() == choices.len() && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
        return format!("{}..{}", numbers[0], numbers[numbers.len() - 1]);
    }
    choices.iter().map(|choice| format!("{choice:?}")).collect::<Vec<_>>().join(" or ")
}
