//! Writes what values one variable may take. Where the facts leave a gap, the samples fill it.

use std::collections::BTreeSet;

use crate::shape::parse_number;
use crate::statement::constraints::fact::{Directness, Fact, Side};
use crate::statement::format::layout::{Layout, Variable, VariableId};
use crate::statement::text::term::{Function, Term};

/// For a bound that neither the statement nor a sample gives.
const UNKNOWN_BOUND: i128 = 10;

/// Many problems have no input of size 1.
const SMALLEST_USUAL_SIZE: i128 = 2;

pub(crate) struct Domain {
    /// Such as `1..100`.
    pub(crate) text: String,
    /// Whether some of it is only what the samples suggest.
    pub(crate) is_guessed: bool,
}

pub(crate) struct Known<'a> {
    id: VariableId,
    variable: &'a Variable,
    facts: &'a [Fact],
    /// Whether the statement counts from 0 or from 1.
    first_index: i128,
    counts_tests: bool,
    is_a_count: bool,
}

impl<'a> Known<'a> {
    pub(crate) fn of(id: VariableId, layout: &'a Layout, facts: &'a [Fact]) -> Self {
        let first_index = if layout[id].is_word { 1 } else { layout.first_index() };
        let (counts_tests, is_a_count) = (layout.counts_tests(id), layout.is_a_count(id));
        Self { id, variable: &layout[id], facts, first_index, counts_tests, is_a_count }
    }

    /// `count` is the length of a list, as the shape writes it.
    pub(crate) fn domain(&self, count: Option<&Term>) -> Domain {
        let choices = self.choices();
        let is_chosen = |choices: &&[String]| {
            !self.variable.is_row_of_letters() && self.variable.seen.iter().all(|seen| choices.contains(seen))
        };
        match choices.filter(is_chosen) {
            Some(choices) => Domain { text: choice_text(choices), is_guessed: false },
            None if self.has_a_form_of_its_own() => {
                let words: BTreeSet<String> = self.variable.seen.iter().cloned().collect();
                Domain { text: choice_text(&Vec::from_iter(words)), is_guessed: true }
            }
            None if self.variable.is_word => self.word(count.filter(|_| self.variable.is_row_of_letters())),
            None => self.number(choices.is_some()),
        }
    }

    /// The most direct bounds on one side, as one.
    pub(crate) fn bound(&self, side: Side) -> Option<(Term, Directness)> {
        let bounds = self.facts.iter().filter_map(|fact| match fact {
            Fact::Bound { of, side: own, term, directness } if (*of, *own) == (self.id, side) => {
                Some((term, *directness))
            }
            _ => None,
        });
        let best = bounds.clone().map(|(_, directness)| directness).min()?;
        let takes_greatest = (side == Side::Low) != (best == Directness::Conditional);
        let function = if takes_greatest { Function::Max } else { Function::Min };
        let mut terms: Vec<Term> = Vec::new();
        for (term, _) in bounds.filter(|(_, directness)| *directness == best) {
            let arguments = match term {
                Term::Call(own, arguments) if *own == function => &arguments[..],
                _ => std::slice::from_ref(term),
            };
            terms.extend(arguments.iter().filter(|term| !terms.contains(term)).cloned().collect::<Vec<_>>());
        }
        let constants = terms.iter().filter_map(Term::constant);
        let constant = if takes_greatest { constants.max() } else { constants.min() };
        terms.retain(|term| term.constant().is_none());
        terms.extend(constant.map(Term::Whole));
        Some((if terms.len() == 1 { terms.remove(0) } else { Term::Call(function, terms) }, best))
    }

    /// Both bounds, from the facts or else from these values that were seen.
    fn range(&self, seen: impl Iterator<Item = i128> + Clone) -> ([Term; 2], [bool; 2]) {
        let least = seen.clone().min().unwrap_or(1);
        // Where a ceiling is stated alone, the floor goes without saying.
        let has_ceiling = self.bound(Side::High).is_some();
        let least = least.min(if has_ceiling || self.variable.is_word {
            self.first_index
        } else {
            self.unstated_floor()
        });
        // The rows of a grid are equally long.
        let is_fixed_length = self.variable.is_word
            && self.variable.seen.len() > 2
            && !has_ceiling
            && seen.clone().min() == seen.clone().max();
        let least = if is_fixed_length { seen.clone().min().unwrap_or(least) } else { least };
        let greatest = seen.max().unwrap_or(UNKNOWN_BOUND).max(least);
        let bounds = [(Side::Low, least), (Side::High, greatest)]
            .map(|(side, seen)| self.bound(side).unwrap_or((Term::Whole(seen), Directness::Guessed)));
        (
            bounds.clone().map(|(term, _)| term),
            bounds.map(|(_, directness)| directness == Directness::Guessed),
        )
    }

    /// How low it may go if the statement has no bound on it at all, where that is below the samples.
    fn unstated_floor(&self) -> i128 {
        match (self.counts_tests, self.is_a_count) {
            (true, _) => 1,
            (_, true) => SMALLEST_USUAL_SIZE,
            _ => i128::MAX,
        }
    }

    fn number(&self, breaks_choices: bool) -> Domain {
        let numbers: Vec<(i128, u32)> =
            self.variable.seen.iter().filter_map(|word| parse_number(word)).collect();
        let decimals = numbers.iter().map(|&(_, decimals)| decimals).max().unwrap_or(0);
        let rounded = numbers.iter().flat_map(|&(digits, decimals)| {
            let unit = 10_i128.pow(decimals);
            [digits.div_euclid(unit), (digits + unit - 1).div_euclid(unit)]
        });
        let ([low, high], mut guessed) = self.range(rounded);
        guessed[0] &= !self.counts_tests;
        let zeros = "0".repeat(decimals as usize);
        let low = match low {
            _ if decimals == 0 => low.to_string(),
            Term::Whole(whole) => format!("{whole}.{zeros}"),
            Term::Decimal(text) => {
                format!("{text}{}", &zeros[text.rsplit('.').next().map_or(0, str::len).min(zeros.len())..])
            }
            _ => format!("{low}+0.{zeros}"),
        };
        Domain { text: format!("{low}..{high}"), is_guessed: guessed.contains(&true) || breaks_choices }
    }

    fn word(&self, letters_in_row: Option<&Term>) -> Domain {
        let lengths = self.variable.seen.iter().map(|word| word.chars().count() as i128);
        let ([low, high], [_, is_length_guessed]) = self.range(lengths.clone());
        let is_one_letter = lengths.max() == Some(1);
        // The bounds of a row of digits are those of each digit.
        let digits = || match (letters_in_row, &low, &high) {
            (Some(_), Term::Whole(low @ 0..=9), Term::Whole(high @ 0..=9)) if !is_length_guessed => {
                Some((*low..=*high).map(|digit| digit.to_string()).collect())
            }
            _ => None,
        };
        let stated = self.stated_letters().or_else(digits);
        let is_guessed = stated.is_none() || is_length_guessed && letters_in_row.is_none() && !is_one_letter;
        let letters = stated.unwrap_or_else(|| self.letters_seen());
        let length = letters_in_row.map_or_else(|| format!("{low}..{high}"), Term::to_string);
        Domain { text: format!("word {length} of {letters:?}"), is_guessed }
    }

    /// Random letters would never make a time of day or a date, so only the samples' own words will do.
    fn has_a_form_of_its_own(&self) -> bool {
        let is_mixed = |word: &String| {
            word.contains(|letter: char| letter.is_ascii_digit()) && word.contains([':', '/', ',', '['])
        };
        let is_unstated = self.stated_letters().is_none() && !self.variable.is_row_of_letters();
        is_unstated && !self.variable.seen.is_empty() && self.variable.seen.iter().any(is_mixed)
    }

    /// A word's choices are those of each letter.
    pub(crate) fn stated_letters(&self) -> Option<String> {
        let letters = self.facts.iter().find_map(|fact| match fact {
            Fact::Letters(id, letters) if *id == self.id => Some(letters.clone()),
            _ => None,
        });
        letters.or_else(|| Some(self.choices()?.concat()))
    }

    fn choices(&self) -> Option<&[String]> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Choices(id, choices) if *id == self.id => Some(&choices[..]),
            _ => None,
        })
    }

    fn letters_seen(&self) -> String {
        let letters: BTreeSet<char> = self.variable.seen.iter().flat_map(|word| word.chars()).collect();
        // A hyphen goes first, where it is no range.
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
